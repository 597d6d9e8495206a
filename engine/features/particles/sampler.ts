import { atan2, cos, DEGREES_TO_RADIANS, exp, sin } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { mix32 } from '../../base/math/random';
import { clamp, lerp } from '../../base/math/scalar';
import type { Color } from '../../document/schema/fields';
import { lifeTag, RECORD_LENGTH } from './births';
import type { ParticleDesc } from './descriptor';
import { type Stop, sampleStops, stopsOf } from './ramp';
import { scheduleAt } from './schedule';

/** In the emitter's space, or in the world's when sampled with birth records. */
export interface Particle {
  slot: number;
  life: number;
  /** Seconds since its birth. */
  age: number;
  lifetime: number;
  position: Vec2;
  velocity: Vec2;
  /** Radians, counter-clockwise. */
  rotation: number;
  size: Vec2;
  color: Color;
}

/** The index of each random number that a particle draws. The shader uses the same ones. */
export const DRAW = {
  lifetime: 0,
  rectX: 1,
  rectY: 2,
  discAngle: 3,
  discRadius: 4,
  spread: 5,
  speed: 6,
  rotation: 7,
  spin: 8,
  size: 9,
  hue: 10,
} as const;

/** Below this product of friction and age, the closed form cancels to noise and its series takes over. */
export const SERIES_BELOW = 0.1;

const AT_ORIGIN = [0, 0, 0, 0, 1, 0, 0, 1];

export const emitterSeed = (effectSeed: number, desc: ParticleDesc, index: number): number =>
  mix32(mix32(effectSeed + mix32(desc.seedSalt)) + index);

/** In radians. */
export const headingOfDesc = ({ direction: [x, y] }: ParticleDesc): number =>
  x === 0 && y === 0 ? Math.PI / 2 : atan2(y, x);

const colorStops = (desc: ParticleDesc): Stop[] =>
  stopsOf(desc.colorOverLifetime).map(({ at, value: [r, g, b, a = 1] }) => ({ at, value: [r, g, b, a] }));

/** Under linear drag `k`, after `t`: how far a unit of starting velocity, and a unit of acceleration, have carried. */
export function dragFactors(k: number, t: number): Vec2 {
  const x = k * t;
  if (x >= SERIES_BELOW) {
    const f = (1 - exp(-x)) / k;
    return [f, (t - f) / k];
  }
  const fall = t * t * (1 / 2 - x * (1 / 6 - x * (1 / 24 - x * (1 / 120 - x / 720))));
  return [t - k * fall, fall];
}

/** Turns a colour about the grey axis. */
function turnHue([r, g, b]: number[], radians: number): number[] {
  const [c, s] = [cos(radians), sin(radians) / Math.sqrt(3)];
  const grey = ((r + g + b) / 3) * (1 - c);
  return [r * c + (b - g) * s, g * c + (r - b) * s, b * c + (g - r) * s].map((part) => clamp(part + grey, 0, 1));
}

function randomsOf(seed: number, slot: number, life: number): (draw: number) => number {
  const base = mix32(mix32(seed + slot) + life);
  return (draw) => (mix32(base + Math.imul(draw, 0x9e3779b9)) >>> 8) / 0x1000000;
}

type Identity = Pick<Particle, 'slot' | 'life' | 'age' | 'lifetime'>;

function sampleParticle(desc: ParticleDesc, seed: number, identity: Identity, record: ArrayLike<number>): Particle {
  const { slot, life, age, lifetime } = identity;
  const random = randomsOf(seed, slot, life);
  const within = (range: Vec2, draw: number): number => lerp(range[0], range[1], random(draw));
  const turned = (x: number, y: number): Vec2 => [record[4] * x + record[6] * y, record[5] * x + record[7] * y];
  const scale = Math.sqrt(Math.abs(record[4] * record[7] - record[5] * record[6]));

  const discAngle = random(DRAW.discAngle) * 2 * Math.PI;
  const radius = Math.sqrt(random(DRAW.discRadius)) * desc.spawnPositionRadius;
  const start = turned(
    desc.spawnOffset[0] + (random(DRAW.rectX) - 0.5) * desc.spawnRectSize[0] + cos(discAngle) * radius,
    desc.spawnOffset[1] + (random(DRAW.rectY) - 0.5) * desc.spawnRectSize[1] + sin(discAngle) * radius,
  );
  const heading = headingOfDesc(desc) + (random(DRAW.spread) - 0.5) * desc.directionSpreadDegrees * DEGREES_TO_RADIANS;
  const way = turned(cos(heading), sin(heading));
  const speed = within(desc.speed, DRAW.speed);
  const [coast, fall] = dragFactors(desc.friction, age);
  const gravity = desc.gravity.map((part) => part * scale);
  const position = way.map((part, i) => record[i] + start[i] + part * speed * coast + gravity[i] * fall) as Vec2;
  const velocity = way.map((part, i) => part * speed * exp(-desc.friction * age) + gravity[i] * coast) as Vec2;

  const facing = Math.abs(velocity[0]) + Math.abs(velocity[1]) > 1e-6 ? velocity : way;
  const rotation =
    within(desc.initialRotationDegrees, DRAW.rotation) * DEGREES_TO_RADIANS +
    (desc.faceDirection
      ? atan2(facing[1], facing[0])
      : atan2(record[5], record[4]) + within(desc.angularVelocityDegrees, DRAW.spin) * DEGREES_TO_RADIANS * age);

  const factor = within(desc.sizeScale, DRAW.size) * scale;
  const size = sampleStops(stopsOf(desc.sizeOverLifetime), age / lifetime).map((side) => side * factor) as Vec2;
  const base = sampleStops(colorStops(desc), age / lifetime);
  const fade = (seconds: number, over: number): number => (over > 0 ? Math.min(1, seconds / over) : 1);
  const alpha = base[3] * fade(age, desc.fadeInSeconds) * fade(lifetime - age, desc.fadeOutSeconds);
  const hue = (random(DRAW.hue) - 0.5) * desc.hueVariationDegrees * DEGREES_TO_RADIANS;
  return { ...identity, position, velocity, rotation, size, color: [...turnHue(base, hue), alpha] as Color };
}

function* living(desc: ParticleDesc, seed: number, time: number, stride: number, end?: number): Generator<Identity> {
  const schedule = scheduleAt(desc, time, end);
  if (!schedule) return;
  const { slots, newest, newestAge, interval } = schedule;
  for (let back = Math.min(slots - 1, newest); back >= 0; back -= stride) {
    const [slot, life] = [(newest - back) % slots, Math.floor((newest - back) / slots)];
    const age = newestAge + back * interval;
    const lifetime = lerp(desc.lifetime[0], desc.lifetime[1], randomsOf(seed, slot, life)(DRAW.lifetime));
    if (age < lifetime) yield { slot, life, age, lifetime };
  }
}

export interface SampleOptions {
  /** The birth records of a world-space emitter. A slot without one is left out. */
  records?: Float32Array;
  /** Takes only every so many slots. */
  stride?: number;
  /** When it stopped emitting, in seconds since it was played. */
  end?: number;
}

/** The living particles of one emitter, oldest first, `time` seconds after it was played. */
export function sampleEmitter(desc: ParticleDesc, seed: number, time: number, options: SampleOptions = {}): Particle[] {
  const { records, stride = 1, end } = options;
  const particles: Particle[] = [];
  for (const identity of living(desc, seed, time, stride, end)) {
    const record = records?.subarray(identity.slot * RECORD_LENGTH, (identity.slot + 1) * RECORD_LENGTH);
    if (record && record[3] !== lifeTag(identity.life)) continue;
    particles.push(sampleParticle(desc, seed, identity, record ?? AT_ORIGIN));
  }
  return particles;
}

export function countLiving(desc: ParticleDesc, seed: number, time: number, end?: number): number {
  let count = 0;
  for (const _ of living(desc, seed, time, 1, end)) count++;
  return count;
}
