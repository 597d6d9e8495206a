import { isWithinField } from '@diorama/engine/base/field-path';
import type { Json } from '@diorama/engine/base/json';
import { renamerOf } from '@diorama/engine/document/follow/objects';
import { componentAddress, splitAddress } from '@diorama/engine/document/model/ids';
import type { Rename, Renaming } from '@diorama/engine/document/model/renaming';
import type { Project } from '@diorama/engine/document/project';
import { LEVEL_WORLD, type LiveEdit } from '@diorama/engine/player/inspection/protocol';

/** An object or a component, as the project's files name it. `object` has no leading slash. */
export interface Placement {
  scene: string;
  object: string;
  component?: string;
}

/** A value that the user gave the running game. `field` is the path that they edited. */
export interface Tweak extends Placement {
  field: string;
  value: Json;
  /** For an object that the game has spawned: the same object in its prefab. */
  inPrefab?: Placement;
}

/** A tweak by the names that the game knows, with the whole field that the game got for it and the step. */
interface Entry {
  tweak: Tweak;
  edit: LiveEdit;
  /** It puts the player where this play starts, which is nothing to keep. */
  isStart?: boolean;
}

const isOn = (a: Placement, b: Placement): boolean =>
  a.scene === b.scene && a.object === b.object && a.component === b.component;

/**
 * The tweaks in the recording of this play. The game gets this list whenever it is simulated again, and Stop offers it,
 * so the two cannot disagree. It also knows what the project has renamed since the game was built.
 */
export class Tweaks {
  /** In the order in which the game meets them. */
  private entries: Entry[] = [];
  /** The scenes of the game, each with its path today and how its ids have changed, oldest first. */
  private scenes = new Map<string, { path: string; renames: Rename[] }>();
  private readonly project: Project;

  constructor(project: Project) {
    this.project = project;
    project.renamings.subscribe((renaming) => this.note(renaming));
  }

  get isEmpty(): boolean {
    return this.entries.every(({ isStart }) => isStart);
  }

  /** The play began with the player at the pointer. */
  get hasStart(): boolean {
    return this.entries.some(({ isStart }) => isStart);
  }

  /** What the project now calls something that the game has. */
  locate<T extends Placement>(live: T): T {
    const { path = live.scene, renames = [] } = this.scenes.get(live.scene) ?? {};
    const address = live.component === undefined ? live.object : componentAddress(live.object, live.component);
    const [object, component] = splitAddress(renames.reduce((id, rename) => rename(id) ?? id, address));
    return { ...live, scene: path, object, component };
  }

  /** Call when the game is built anew from these scenes. Returns the tweaks for it to repeat, by the names that it has. */
  rebuild(scenes: readonly string[]): LiveEdit[] {
    this.entries = this.entries.map(({ tweak: old, edit, isStart }) => {
      const tweak = { ...this.locate(old), inPrefab: old.inPrefab && this.locate(old.inPrefab) };
      return { tweak, edit: { ...edit, id: `/${tweak.object}`, component: tweak.component }, isStart };
    });
    this.scenes = new Map(scenes.map((path) => [path, { path, renames: [] }]));
    return this.entries.map(({ edit }) => edit);
  }

  /** As in the game, it replaces the later tweaks of the same whole field. */
  add(tweak: Tweak, edit: LiveEdit): void {
    const isReplaced = ({ tweak: other, edit: { field, frame } }: Entry): boolean =>
      isOn(other, tweak) && field === edit.field && frame > edit.frame;
    const kept = this.entries.filter((entry) => !isReplaced(entry));
    this.entries = [...kept, { tweak, edit }].sort((a, b) => a.edit.frame - b.edit.frame);
  }

  /** Call before a play starts. Without a tweak, it starts as the scene has it. */
  setStart(tweak?: Tweak): void {
    this.entries = this.entries.filter(({ isStart }) => !isStart);
    if (!tweak) return;
    // Its names are today's, so the renames since the last play do not apply to them.
    this.scenes.clear();
    const { object, field, value } = tweak;
    this.entries.unshift({
      tweak,
      edit: { world: LEVEL_WORLD, id: `/${object}`, field, value, frame: 0 },
      isStart: true,
    });
  }

  /** The scene has taken over this field. It reaches the game with the next `rebuild`. */
  remove(live: Placement, wholeField: string): void {
    this.entries = this.entries.filter(({ tweak, edit }) => !isOn(tweak, live) || edit.field !== wholeField);
  }

  /** The user has resumed at this step, so the later ones are gone. */
  forgetAfter(frame: number): void {
    this.entries = this.entries.filter(({ edit }) => edit.frame <= frame);
  }

  /** Empties the list, and gives the last value of each field by the project's names. What was spawned goes by its prefab. */
  take(): Tweak[] {
    let last: Tweak[] = [];
    for (const { inPrefab, ...live } of this.entries.flatMap(({ tweak, isStart }) => (isStart ? [] : tweak))) {
      const tweak = { ...live, ...inPrefab };
      last = last.filter((other) => !isOn(other, tweak) || !isWithinField(other.field, tweak.field)).concat(tweak);
    }
    this.entries = [];
    return last.map((tweak) => this.locate(tweak));
  }

  private note(renaming: Renaming): void {
    for (const scene of this.scenes.values()) {
      if (renaming.kind === 'files') scene.path = renaming.paths.get(scene.path) ?? scene.path;
      if (renaming.kind === 'objects') scene.renames.push(renamerOf(this.project, renaming, scene.path));
    }
  }
}
