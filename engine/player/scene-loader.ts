import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { Emitter } from '../base/emitter';
import { own } from '../base/json';
import type { Bundle } from '../world/bundle';
import type { Game } from '../world/game';
import type { InputEvent } from '../world/input';
import { filesOfScene } from '../world/manifest';

/** Keeps some kinds of asset ready for use, and passes over the rest. What it has not been given, it loads when it is used. */
export interface AssetHolder {
  /** Resolves once the asset is ready or has been reported. It never rejects. */
  load(path: string): Promise<void>;
  /** Loads an edited asset again, if it has it. */
  refresh(path: string): void;
  /** Lets go of every other asset that is not in use. */
  keepOnly(paths: ReadonlySet<string>): void;
}

/** A level that is unloaded only to be loaded again finds its assets still there. */
const GRACE_MILLISECONDS = 2000;

interface Load {
  /** How much of a wait it stands for, in bytes. */
  weight: number;
  isDone: boolean;
}

/** Loads the assets of the scenes that a game has or has asked for, and lets go of all others. */
export class SceneLoader {
  /** Fires when an asset has arrived or been let go of. */
  readonly changes = new Emitter();
  private readonly holders: readonly AssetHolder[];
  private readonly loads = new Map<string, Load>();
  /** By scene, its files, and the loads of those that were not ready when it was first wanted. */
  private scenes = new Map<string, { files: Set<string>; awaited: Load[] }>();
  private uses: Bundle['uses'] | undefined;
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(holders: readonly AssetHolder[]) {
    this.holders = holders;
  }

  /** Call it after each step, and after the game has jumped in time or taken in edits. */
  follow({ bundle, worlds, state }: Game): void {
    const asked = Array.from(state.input.loads?.values() ?? [], ({ scene }) => scene);
    this.want(bundle, [...worlds.map(({ options }) => options.path), ...asked]);
  }

  /** Sets what must be loaded from now on: these scenes, and the files that the settings name. */
  want(bundle: Bundle, paths: readonly string[]): void {
    const wanted = new Set([SETTINGS_PATH, ...paths]);
    const known = bundle.uses === this.uses ? this.scenes : new Map();
    if (wanted.size === known.size && [...wanted].every((path) => known.has(path))) return;
    const added = [...wanted].filter((path) => !known.has(path));
    this.uses = bundle.uses;
    this.scenes = new Map(
      Array.from(wanted, (path) => [path, known.get(path) ?? { files: filesOfScene(bundle, path), awaited: [] }]),
    );
    const fresh: string[] = [];
    for (const [scene, { files, awaited }] of this.scenes) {
      for (const path of added.includes(scene) ? files : []) {
        const entry = own(bundle.manifest, path);
        if (!entry) continue;
        const load = this.loads.get(path) ?? { weight: 1 + (entry.headBytes ?? entry.bytes), isDone: false };
        if (!this.loads.has(path)) fresh.push(path);
        this.loads.set(path, load);
        if (!load.isDone) awaited.push(load);
      }
    }
    clearTimeout(this.timer);
    // What is going makes room before anything new comes.
    if (fresh.length > 0) this.release();
    else this.timer = setTimeout(() => this.release(), GRACE_MILLISECONDS);
    for (const path of fresh) void this.load(path);
  }

  /** From 0 to 1, which it reaches only when all the assets of these scenes are ready. */
  progressOf(scenes: readonly string[]): number {
    let [done, total] = [0, 0];
    for (const path of scenes) {
      const scene = this.scenes.get(path);
      if (scene?.awaited.every(({ isDone }) => isDone)) scene.awaited = [];
      for (const { weight, isDone } of scene?.awaited ?? []) {
        total += weight;
        if (isDone) done += weight;
      }
    }
    return total === 0 ? 1 : done / total;
  }

  /** What the game has yet to hear about the loads that it asked for. Progress goes in hundredths. */
  eventsFor({ state }: Game): InputEvent[] {
    return [...(state.input.loads ?? [])].flatMap(([id, { scene, progress: heard }]) => {
      // After a rewind, the assets can be further behind than the game was told.
      const progress = Math.max(heard ?? 0, Math.floor(100 * this.progressOf([scene])) / 100);
      return progress === heard ? [] : { load: { id, progress } };
    });
  }

  dispose(): void {
    clearTimeout(this.timer);
  }

  private async load(path: string): Promise<void> {
    const load = this.loads.get(path) as Load;
    await Promise.all(this.holders.map((holder) => holder.load(path)));
    load.isDone = true;
    this.changes.emit();
  }

  private release(): void {
    const kept = new Set([...this.scenes.values()].flatMap(({ files }) => [...files]));
    for (const path of this.loads.keys()) if (!kept.has(path)) this.loads.delete(path);
    for (const holder of this.holders) holder.keepOnly(kept);
    this.changes.emit();
  }
}
