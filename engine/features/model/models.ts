import type { Model } from '../../assets/gltf/model';
import { readModel } from '../../assets/gltf/read';
import { own } from '../../base/json';
import { decompose, multiply } from '../../base/math/affine';
import { messageOf } from '../../base/problem';
import { Playback } from '../../scripting/api/playback';
import type { ScriptRuntime } from '../../scripting/api/runtime';
import { scriptsOf } from '../../scripting/api/service';
import { urlOf } from '../../scripting/api/urls';
import { hash, vector3 } from '../../scripting/api/values';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import { type Box, boxAround, boxesOf } from './deform';
import { type Posture, postureOf } from './pose';
import { layersOf, type ModelComponent, type ModelState, missingNameMessage, type Rig, rigOf, type Track } from './rig';

/** Blends that interrupt each other pile up. Beyond this many, the oldest is dropped. */
const MAX_TRACKS = 8;

export interface PlayOptions extends Pick<ModelState, 'callback' | 'listener'> {
  playback: number;
  offset?: number;
  blendDuration?: number;
  playbackRate?: number;
}

const boxTable = (box: Box | undefined): object => ({
  min: vector3(box?.min ?? [0, 0]),
  max: vector3(box?.max ?? [0, 0]),
});

/** Plays the models of one game. It keeps only parsed files; all else is in their components' state. */
export class Models {
  private readonly game: Game;
  private readonly parsed = new Map<string, Model | undefined>();

  constructor(game: Game) {
    this.game = game;
  }

  forgetFiles(): void {
    this.parsed.clear();
  }

  /** Starts it afresh when it is new or has another file, and plays whatever its `animation` has been set to. */
  follow(world: World, component: ModelComponent): void {
    const { data, state: old } = component;
    if (old?.mesh !== data.mesh) {
      if (old) this.remove(world, component);
      component.state = { mesh: data.mesh, animation: '', tracks: [], hidden: [], bones: new Map() };
      this.checkSurfaces(world, component);
    }
    const { state } = component;
    if (!this.rig(component) || state.animation === data.animation) return;
    state.animation = data.animation;
    if (data.animation === '') {
      this.cancel(component);
      state.tracks = [];
      return;
    }
    try {
      this.play(world, component, data.animation, {
        playback: data.playback,
        offset: old ? 0 : data.offset,
        playbackRate: data.playbackRate,
      });
    } catch (error) {
      this.game.problems.emit({
        severity: 'error',
        file: world.options.path,
        message: `${world.idOf(component.entity)}#${component.id}: ${messageOf(error)}`,
      });
    }
  }

  remove(world: World, component: ModelComponent): void {
    this.cancel(component);
    for (const bone of component.state.bones.values()) world.destroyLater(bone);
  }

  play(world: World, component: ModelComponent, name: string, options: PlayOptions): void {
    const { playback, offset, blendDuration = 0, playbackRate: rate = 1, callback, listener } = options;
    const { data, state } = component;
    const { clips } = this.requireRig(component);
    const clip = clips.get(name);
    if (!clip) throw new Error(missingNameMessage(data.mesh, 'animation', name, [...clips.keys()]));
    if (rate < 0 || blendDuration < 0) throw new Error('playback_rate and blend_duration cannot be negative.');
    const track: Track = { ...Playback.start(playback, clip.duration, offset), name, rate, age: 0, blendDuration };
    this.scripts?.release(state.callback);
    Object.assign(state, {
      animation: name,
      callback,
      listener,
      tracks: [...(blendDuration > 0 ? state.tracks : []), track].slice(-MAX_TRACKS),
    });
    Object.assign(data, { animation: name, playback, playbackRate: rate });
    world.components.redraw(component);
  }

  /** It keeps the pose that it has. */
  cancel({ state }: ModelComponent): void {
    for (const track of state.tracks) track.isDone = true;
    this.scripts?.release(state.callback);
    state.callback = undefined;
    state.listener = undefined;
  }

  advance(world: World, component: ModelComponent, dt: number): void {
    const { state, data, entity, id } = component;
    const current = state.tracks.at(-1);
    if (!current || (current.age >= current.blendDuration && (current.isDone || current.playback === 0))) return;
    current.rate = data.playbackRate;
    const hasEnded = state.tracks.map((track) => Playback.advance(track, dt * track.rate)).at(-1);
    for (const track of state.tracks) track.age += dt;
    state.tracks.splice(
      0,
      state.tracks.findLastIndex(({ age, blendDuration }) => age >= blendDuration),
    );
    world.components.redraw(component);
    if (!hasEnded) return;
    const { callback, listener } = state;
    state.callback = undefined;
    state.listener = undefined;
    const [name, details] = ['model_animation_done', { animation_id: hash(current.name), playback: current.playback }];
    if (callback) this.scripts?.finish(callback, hash(name), details, urlOf(world, entity, id));
    else if (listener)
      world.post({ to: listener, name, data: details, sender: { world: world.id, entity, component: id } });
  }

  moveBones(world: World, component: ModelComponent): void {
    if (component.state.bones.size === 0 || !this.rig(component)) return;
    const { matrices } = this.posture(component);
    for (const [node, bone] of component.state.bones) {
      if (!world.isAlive(bone) || !matrices[node]) continue;
      world.transforms.setPose(
        bone,
        decompose(component.matrix ? multiply(component.matrix, matrices[node]) : matrices[node]),
      );
    }
  }

  /** The id of a child object that follows a bone. It is made when it is first asked for. */
  boneObject(world: World, component: ModelComponent, name: string): string {
    const { entity, id, state, data } = component;
    const names = this.requireRig(component).model.nodes.map((node) => node.name);
    const node = names.indexOf(name);
    if (node < 0) throw new Error(missingNameMessage(data.mesh, 'bone', name, names));
    if (!world.isAlive(state.bones.get(node) ?? -1)) {
      state.bones.set(node, world.spawn(`${world.idOf(entity)}/${id}/${name.replace(/[#:/]/g, '_')}`, entity));
      this.moveBones(world, component);
    }
    return world.idOf(state.bones.get(node) as number);
  }

  /** The nodes with a mesh that have this name, or whose mesh has it. */
  meshesNamed(component: ModelComponent, name: string): number[] {
    const { nodes } = this.requireRig(component).model;
    const found = nodes.flatMap((node, i) =>
      node.primitives.length > 0 && (node.name === name || node.meshName === name) ? i : [],
    );
    if (found.length > 0) return found;
    throw new Error(
      missingNameMessage(
        component.data.mesh,
        'mesh',
        name,
        nodes.flatMap((node) => (node.primitives.length > 0 ? node.name : [])),
      ),
    );
  }

  box(component: ModelComponent): object {
    return boxTable(boxAround(boxesOf(this.requireRig(component).model)));
  }

  meshBoxes(component: ModelComponent): [string, object][] {
    const { model } = this.requireRig(component);
    return boxesOf(model).flatMap((box, i) => (box ? [[model.nodes[i].name, boxTable(box)] as [string, object]] : []));
  }

  /** The morph weights of the model's first mesh that has morph targets. */
  weights(component: ModelComponent): number[] {
    const animated = this.posture(component).weights.find(({ length }) => length > 0) ?? [];
    return animated.map((weight, i) => (component.state.weights ? (component.state.weights[i] ?? 0) : weight));
  }

  private checkSurfaces(world: World, component: ModelComponent): void {
    const { data, entity, id } = component;
    const rig = data.surfaces.length > 0 ? this.rig(component) : undefined;
    const names = [
      ...new Set(rig?.model.nodes.flatMap(({ primitives }) => primitives.map(({ finish }) => finish.name))),
    ];
    for (const { name } of rig ? data.surfaces.filter((surface) => !names.includes(surface.name)) : []) {
      const message = `${world.idOf(entity)}#${id}: ${missingNameMessage(data.mesh, 'material', name, names)}`;
      this.game.problems.emit({ severity: 'warning', file: world.options.path, message });
    }
  }

  private get scripts(): ScriptRuntime | undefined {
    return scriptsOf({ game: this.game });
  }

  private posture(component: ModelComponent): Posture {
    const rig = this.requireRig(component);
    return postureOf(rig.model, layersOf(rig, component.state.tracks));
  }

  private rig({ data }: ModelComponent): Rig | undefined {
    return rigOf(data, (path) => this.modelAt(path));
  }

  private requireRig(component: ModelComponent): Rig {
    const rig = this.rig(component);
    if (!rig)
      throw new Error(
        component.data.mesh === ''
          ? 'The model has no mesh. Give it a glTF file.'
          : `${component.data.mesh} could not be loaded.`,
      );
    return rig;
  }

  /** A broken file is reported once. */
  private modelAt(path: string): Model | undefined {
    if (this.parsed.has(path)) return this.parsed.get(path);
    const read = (each: string): Uint8Array | undefined => own(this.game.bundle.assets, each);
    this.parsed.set(path, undefined);
    try {
      const bytes = read(path);
      if (!bytes) throw new Error('It is not part of this game. Write its path as one string.');
      this.parsed.set(path, readModel(path, bytes, read));
    } catch (error) {
      this.game.problems.emit({
        severity: 'error',
        file: path,
        message: `${path} cannot be loaded. ${messageOf(error)}`,
      });
    }
    return this.parsed.get(path);
  }
}
