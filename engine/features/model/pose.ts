import type { Channel, Clip, Model } from '../../assets/gltf/model';
import { type Affine, compose, multiply, type Pose } from '../../base/math/affine';
import { acos, sin } from '../../base/math/deterministic';

/** A clip at one moment, and how much of what lies beneath it it replaces, from 0 to 1. */
export interface Layer {
  clip: Clip;
  time: number;
  share: number;
}

/** By node. */
export interface Posture {
  /** From the node's space to the model's. */
  matrices: Affine[];
  weights: number[][];
}

type Local = Record<Channel['part'], number[]>;

const lerp = (a: number[], b: number[], t: number): number[] => a.map((value, i) => value + (b[i] - value) * t);

function normalized(q: number[]): number[] {
  const length = Math.sqrt(q.reduce((sum, part) => sum + part * part, 0));
  return length > 0 ? q.map((part) => part / length) : [0, 0, 0, 1];
}

/** The short way round. */
function slerp(a: number[], b: number[], t: number): number[] {
  const dot = a.reduce((sum, part, i) => sum + part * b[i], 0);
  const angle = Math.abs(dot) > 0.9995 ? 0 : acos(Math.abs(dot));
  const [from, to] = angle === 0 ? [1 - t, t] : [sin((1 - t) * angle), sin(t * angle)];
  return normalized(a.map((part, i) => part * from + b[i] * (dot < 0 ? -to : to)));
}

function sample({ times, values, width, interpolation, part }: Channel, time: number): number[] {
  let [low, high] = [0, times.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (times[middle] <= time) low = middle;
    else high = middle - 1;
  }
  const slot = (index: number): number[] => {
    const parts: number[] = [];
    for (let i = 0; i < width; i++) parts.push(values[index * width + i]);
    return parts;
  };
  const key = (index: number): number[] => slot(interpolation === 'cubic' ? index * 3 + 1 : index);
  const span = times[low + 1] - times[low];
  if (interpolation === 'step' || time <= times[low] || !(span > 0)) return key(low);
  const [from, to, t] = [key(low), key(low + 1), (time - times[low]) / span];
  if (interpolation === 'linear') return (part === 'rotation' ? slerp : lerp)(from, to, t);
  const [leaving, arriving, ease] = [slot(low * 3 + 2), slot(low * 3 + 3), t * t * (3 - 2 * t)];
  const curved = lerp(from, to, ease).map(
    (value, i) => value + span * t * (1 - t) * ((1 - t) * leaving[i] - t * arriving[i]),
  );
  return part === 'rotation' ? normalized(curved) : curved;
}

const atRest = ({ nodes }: Model): Local[] => nodes.map(({ pose, weights }) => ({ ...pose, weights }));

/** Must be deterministic, since objects follow bones. */
export function postureOf(model: Model, layers: readonly Layer[]): Posture {
  let locals = atRest(model);
  for (const { clip, time, share } of layers) {
    const posed = atRest(model);
    for (const channel of clip.channels) posed[channel.node][channel.part] = sample(channel, time);
    locals =
      share >= 1
        ? posed
        : locals.map((under, i) => ({
            position: lerp(under.position, posed[i].position, share),
            rotation: slerp(under.rotation, posed[i].rotation, share),
            scale: lerp(under.scale, posed[i].scale, share),
            weights: lerp(under.weights, posed[i].weights, share),
          }));
  }
  const matrices: Affine[] = [];
  for (const [i, { parent }] of model.nodes.entries()) {
    const local = compose(locals[i] as object as Pose);
    matrices.push(parent < 0 ? local : multiply(matrices[parent], local));
  }
  return { matrices, weights: locals.map(({ weights }) => weights) };
}
