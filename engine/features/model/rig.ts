import type { Clip, Model } from '../../assets/gltf/model';
import { clipsOf } from '../../assets/gltf/read';
import { didYouMean } from '../../base/suggest';
import { Playback, type Playhead } from '../../scripting/api/playback';
import type { Callback } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import type { Entity } from '../../world/entity';
import type { Address } from '../../world/messages';
import type { Layer } from './pose';
import type { ModelData } from './schema';

/** An animation that is playing, or fading out beneath a later one. */
export interface Track extends Playhead {
  name: string;
  rate: number;
  /** Seconds since it began, and how many it takes to replace what is beneath it. */
  age: number;
  blendDuration: number;
}

export interface ModelState {
  /** The values of its fields that it last followed, by which a write to one is noticed. */
  mesh: string;
  animation: string;
  /** The last is the current one. */
  tracks: Track[];
  /** Who hears that the current one is done: the callback if there is one, else the listener. */
  callback?: Callback;
  listener?: Address;
  /** Indices of the nodes whose meshes are not drawn. */
  hidden: number[];
  /** Morph weights that a script has set, in place of the animated ones. */
  weights?: number[];
  /** The objects that follow bones, by the index of the node. */
  bones: Map<number, Entity>;
}

/** The state is absent in the editor's viewport. */
export type ModelComponent = Component<ModelData, ModelState>;

/** A model with all the animations that a component can play on it. */
export interface Rig {
  model: Model;
  clips: ReadonlyMap<string, Clip>;
}

const joined = new WeakMap<Model, { others: Model[]; rig: Rig }[]>();

/** `modelAt` gives nothing for a file that is broken or still loading. */
export function rigOf(
  { mesh, animationFiles }: ModelData,
  modelAt: (path: string) => Model | undefined,
): Rig | undefined {
  const model = mesh === '' ? undefined : modelAt(mesh);
  if (!model) return undefined;
  const others = animationFiles.flatMap((path) => (path === '' ? [] : (modelAt(path) ?? [])));
  const known = joined.get(model) ?? [];
  const same = known.find(
    (each) => each.others.length === others.length && others.every((other, i) => each.others[i] === other),
  );
  if (same) return same.rig;
  const rig = { model, clips: clipsOf(model, others) };
  joined.set(model, [...known, { others, rig }]);
  return rig;
}

export function layersOf({ clips }: Rig, tracks: readonly Track[]): Layer[] {
  return tracks.flatMap((track) => {
    const clip = clips.get(track.name);
    return clip
      ? {
          clip,
          time: Playback.time(track),
          share: track.age < track.blendDuration ? track.age / track.blendDuration : 1,
        }
      : [];
  });
}

export function missingNameMessage(path: string, what: string, name: string, names: readonly string[]): string {
  const some =
    names.length > 0
      ? ` It has ${names.slice(0, 8).join(', ')}${names.length > 8 ? ' and more' : ''}.`
      : ' It has none.';
  return `${path} has no ${what} "${name}".${didYouMean(name, names) || some}`;
}
