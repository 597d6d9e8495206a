import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { IMAGE_SUFFIXES } from '../../base/paths';
import { liveData } from '../../document/schema/field-values';
import { type Color, type DataOf, field } from '../../document/schema/fields';
import { curveFault, gradientFault, type Ramp } from './ramp';

/** A number of particles at once, or a number each second. */
export type Emission = { burst: number } | { rate: number };

/** The largest pool of one emitter. */
export const MAX_PARTICLES = 200_000;
export const BUILT_IN_SHAPES = ['soft', 'disc', 'square', 'star', 'puff'] as const;

// These limits keep every product in the closed form within a shader's floats.
const MIN_RATE = 0.001;
const LENGTH = { min: -1e6, max: 1e6 };
const SECONDS = { max: 1e5, step: 0.01, unit: 's' };

function emissionFault(value: Json): string | undefined {
  const [kind, ...others] = isJsonObject(value) ? Object.keys(value) : [];
  if (others.length > 0 || (kind !== 'burst' && kind !== 'rate')) return 'must be { "burst": 32 } or { "rate": 20 }';
  const amount = (value as JsonObject)[kind];
  if (typeof amount !== 'number' || !Number.isFinite(amount)) return `needs a finite number for its ${kind}`;
  if (kind === 'rate') {
    return amount >= MIN_RATE && amount <= 1e6 ? undefined : `needs a rate from ${MIN_RATE} to 1000000, not ${amount}`;
  }
  return Number.isInteger(amount) && amount > 0 ? undefined : `needs a whole burst count above 0, not ${amount}`;
}

const hasRate = ({ emission }: JsonObject): boolean => isJsonObject(emission) && 'rate' in emission;
const spins = ({ faceDirection }: JsonObject): boolean => faceDirection !== true;

export const EMITTER_FIELDS = {
  emission: field.custom<Emission>(
    { rate: 20 },
    {
      doc: 'A burst at once, or a steady rate each second.',
      section: 'Emission',
      widget: 'emission',
      fault: emissionFault,
    },
  ),
  lifetime: field.range([1, 1.5], { doc: 'How long each particle lives.', above: 0, ...SECONDS }),
  prewarm: field.boolean(false, { doc: 'Starts a steady emitter as if it had already been running.' }),
  autoDisableWhenFinished: field.boolean(false, {
    doc: 'Disables the component once the longest-lived particle is gone.',
    label: 'Auto-disable',
  }),
  startDelay: field.number(0, { doc: 'The wait before the first particle.', min: 0, ...SECONDS }),
  duration: field.number(0, {
    doc: 'How long a steady emitter keeps emitting. 0 is for ever.',
    min: 0,
    ...SECONDS,
    shownWhen: hasRate,
  }),
  repeatSeconds: field.number(0, {
    doc: 'Fires the burst again at this interval, in a new pattern each time. 0 fires it once.',
    label: 'Repeat every',
    min: 0,
    ...SECONDS,
    shownWhen: (siblings) => !hasRate(siblings),
  }),
  simulationSpace: field.choice('local', ['local', 'world'], {
    doc: 'Local particles move with the emitter. World particles stay where they were born, as a trail does.',
    label: 'Space',
  }),
  spawnOffset: field.vec2([0, 0], {
    doc: 'The middle of the spawn area.',
    label: 'Offset',
    section: 'Spawn area',
    ...LENGTH,
  }),
  spawnRectSize: field.vec2([0, 0], {
    doc: 'The full size of a rectangle to be born in.',
    label: 'Rectangle',
    axes: ['w', 'h'],
    ...LENGTH,
    min: 0,
  }),
  spawnPositionRadius: field.number(0, {
    doc: 'The radius of a disc to be born in, added to the rectangle.',
    label: 'Radius',
    ...LENGTH,
    min: 0,
  }),
  direction: field.vec2([0, 1], {
    doc: 'The way that particles set off. Its length does not matter, and 0, 0 means up.',
    section: 'Motion',
    step: 0.01,
    ...LENGTH,
  }),
  directionSpreadDegrees: field.number(30, {
    doc: 'The full width of the fan around the direction. 360 is every way.',
    label: 'Spread',
    min: 0,
    max: 360,
    unit: '°',
  }),
  speed: field.range([100, 200], { doc: 'The speed at birth.', unit: 'px/s', ...LENGTH }),
  gravity: field.vec2([0, 0], { doc: 'A steady acceleration.', unit: 'px/s²', ...LENGTH }),
  friction: field.number(0, { doc: 'Linear drag: higher slows sooner.', min: 0, max: 1e4, step: 0.05, unit: '/s' }),
  faceDirection: field.boolean(false, {
    doc: "Points each particle's x axis along its velocity, in place of spinning it.",
    section: 'Rotation',
  }),
  initialRotationDegrees: field.range([0, 0], { doc: 'The angle at birth.', label: 'Angle', unit: '°', ...LENGTH }),
  angularVelocityDegrees: field.range([0, 0], {
    doc: 'How fast each particle turns, counter-clockwise.',
    label: 'Spin',
    unit: '°/s',
    ...LENGTH,
    shownWhen: spins,
  }),
  sprite: field.asset(IMAGE_SUFFIXES, { doc: 'The picture of each particle.', section: 'Look' }),
  shape: field.choice('soft', BUILT_IN_SHAPES, {
    doc: 'The built-in picture, for an emitter with no sprite.',
    shownWhen: ({ sprite }) => sprite === '',
  }),
  blendMode: field.choice('alpha', ['alpha', 'add'], { doc: 'Add makes overlapping particles glow.' }),
  colorOverLifetime: field.custom<Ramp<Color>>(
    [
      [1, 1, 1, 1],
      [1, 1, 1, 0],
    ],
    { doc: 'The colour from birth to death.', label: 'Color', widget: 'gradient', fault: gradientFault },
  ),
  sizeOverLifetime: field.custom<Ramp<Vec2>>(
    [
      [24, 24],
      [8, 8],
    ],
    { doc: 'The full width and height from birth to death.', label: 'Size', widget: 'curve', fault: curveFault },
  ),
  fadeInSeconds: field.number(0, {
    doc: 'Multiplies alpha up from 0 after birth.',
    label: 'Fade in',
    min: 0,
    ...SECONDS,
  }),
  fadeOutSeconds: field.number(0, {
    doc: 'Multiplies alpha down to 0 before death.',
    label: 'Fade out',
    min: 0,
    ...SECONDS,
  }),
  hueVariationDegrees: field.number(0, {
    doc: "The width of a random turn of each particle's hue. 360 gives every colour.",
    section: 'Variation',
    label: 'Hue variation',
    min: 0,
    max: 360,
    unit: '°',
  }),
  sizeScale: field.range([1, 1], { doc: "A random factor on each particle's size.", min: 0, max: 1000, step: 0.01 }),
  seedSalt: field.number(0, { doc: "Mixed into the effect's seed, for another pattern.", integer: true }),
};

/** All that one emitter is. A particle is a pure function of this, a seed, its slot, its life index and the time. */
export type ParticleDesc = DataOf<typeof EMITTER_FIELDS>;

/** A fresh descriptor with every omission filled in. The values must be valid. */
export function createDesc(values: Partial<ParticleDesc> = {}): ParticleDesc {
  return liveData(EMITTER_FIELDS, values as JsonObject);
}

/** Rounds up, except for what is a whole number but for float noise: 100 * 1.1 is 110. */
export const ceilExact = (value: number): number => Math.ceil(value * (1 - 1e-12));

/** The particles of a burst, or the reusable slots of a steady emitter. */
export function getParticleCount({ emission, lifetime }: ParticleDesc): number {
  return 'burst' in emission ? emission.burst : Math.max(1, ceilExact(emission.rate * lifetime[1]));
}

export const rangeFloat = (min: number, max: number): Vec2 => [min, max];
export const overLifetimeV2 = (start: Vec2, end: Vec2): Ramp<Vec2> => [[...start], [...end]];
export const overLifetimeV4 = (start: Color, end: Color): Ramp<Color> => [[...start], [...end]];

/** Sizes of these heights that keep the proportions of a picture. */
export function sizeFromSpriteHeight(
  sprite: { width: number; height: number },
  start: number,
  end: number,
): Ramp<Vec2> {
  const aspect = sprite.width / sprite.height;
  return overLifetimeV2([start * aspect, start], [end * aspect, end]);
}
