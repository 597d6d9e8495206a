import { type Affine, type Bounds, identity, invert, multiply, transformPoint } from '../../base/math/affine';
import { hypot } from '../../base/math/deterministic';
import type { Callback } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import { indexOf } from '../../world/entity';
import type { World } from '../../world/world';
import { type Births, captureBirths, RECORD_LENGTH } from './births';
import { getParticleCount } from './descriptor';
import { countLiving, emitterSeed, sampleEmitter } from './sampler';
import { scheduleAt } from './schedule';
import type { ParticleFxData } from './schema';

export interface Playback {
  /** Its object's time when it was played. */
  startedAt: number;
  seed: number;
  /** When it was told to emit no more, in seconds since it was played. */
  end?: number;
  /** A script's function, and by emitter how many states it has heard of. */
  listener?: { callback: Callback; told: number[] };
  /** By emitter, a colour that a script multiplies it by. */
  tints?: (number[] | undefined)[];
  /** It only finishes what another component was playing, and its object then goes. */
  isRemnant?: boolean;
  /** By emitter. One in local space has none. */
  births: (Births | undefined)[];
}

/** Its state is absent until it is first played. */
export type Effect = Component<ParticleFxData, Playback | undefined>;

/** Bounds look at no more particles of an emitter than this. */
const BOUNDS_SAMPLES = 200;

/** Seconds since it was played. */
export const effectTime = (world: World, { state, entity }: Effect): number =>
  state ? world.timeOf(entity) - state.startedAt : 0;

function effectMatrix(world: World, effect: Effect, alpha: number): Affine {
  const matrix = identity();
  world.transforms.flush();
  world.transforms.interpolate(indexOf(effect.entity), alpha, matrix);
  return effect.matrix ? multiply(matrix, effect.matrix) : matrix;
}

/** Brings the birth records up to now, spreading the births of the last `dt` seconds along the emitter's path. */
export function recordBirths(world: World, effect: Effect, dt: number): void {
  const { state, data } = effect;
  if (!state) return;
  const time = effectTime(world, effect);
  world.transforms.flush();
  const isMoving = world.transforms.hasMoved(indexOf(effect.entity));
  let now: Affine | undefined;
  const matrixAgo = (seconds: number): Affine => {
    if (isMoving && seconds > 0 && seconds < dt && seconds <= time)
      return effectMatrix(world, effect, 1 - seconds / dt);
    now ??= effectMatrix(world, effect, 1);
    return now;
  };
  state.births = data.emitters.map((desc, i) => {
    const schedule = desc.simulationSpace === 'world' ? scheduleAt(desc, time, state.end) : undefined;
    if (!schedule) return undefined;
    const length = schedule.slots * RECORD_LENGTH;
    const known = state.births[i];
    const isCurrent = known?.records.length === length && known.next <= schedule.newest + 1;
    const births = isCurrent ? known : { records: new Float32Array(length), next: 0 };
    captureBirths(births, schedule, matrixAgo);
    return births;
  });
}

/** How many particles are alive now. */
export function liveCount(world: World, effect: Effect): number {
  const { state, data, enabled } = effect;
  if (!state || !enabled) return 0;
  const time = effectTime(world, effect);
  return data.emitters.reduce(
    (sum, desc, i) => sum + countLiving(desc, emitterSeed(state.seed, desc, i), time, state.end),
    0,
  );
}

/** What the spawn areas and living particles cover, in the component's own space. */
export function effectBounds(world: World, effect: Effect): Bounds | undefined {
  const { state, data } = effect;
  if (data.emitters.length === 0) return undefined;
  const bounds = { left: Infinity, bottom: Infinity, right: -Infinity, top: -Infinity };
  const cover = (x: number, y: number, halfWidth: number, halfHeight: number): void => {
    bounds.left = Math.min(bounds.left, x - halfWidth);
    bounds.right = Math.max(bounds.right, x + halfWidth);
    bounds.bottom = Math.min(bounds.bottom, y - halfHeight);
    bounds.top = Math.max(bounds.top, y + halfHeight);
  };
  const matrix = effectMatrix(world, effect, 1);
  data.emitters.forEach((desc, i) => {
    const [width, height] = desc.spawnRectSize;
    cover(...desc.spawnOffset, width / 2 + desc.spawnPositionRadius, height / 2 + desc.spawnPositionRadius);
    const records = state?.births[i]?.records;
    const toOwn = records ? invert(matrix) : identity();
    if (!state || !toOwn) return;
    const options = { records, end: state.end, stride: Math.ceil(getParticleCount(desc) / BOUNDS_SAMPLES) };
    const seed = emitterSeed(state.seed, desc, i);
    for (const { position, size } of sampleEmitter(desc, seed, effectTime(world, effect), options)) {
      const [x, y] = transformPoint(toOwn, ...position, records ? matrix[11] : 0);
      const reach = hypot(...size) / 2;
      cover(x, y, reach * hypot(toOwn[0], toOwn[3]), reach * hypot(toOwn[1], toOwn[4]));
    }
  });
  return bounds;
}
