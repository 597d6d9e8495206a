import { imageSize } from '../../base/image-size';
import type { JsonObject } from '../../base/json';
import { atan2, cosDegrees, exp, RADIANS_TO_DEGREES, sinDegrees } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import { EMITTER_FIELDS, MAX_PARTICLES } from '../../features/particles/descriptor';
import { MAX_STOPS } from '../../features/particles/ramp';
import { decodePng, encodePng } from '../bitmaps';
import { frameNameOf } from './atlases';
import type { Message } from './text-format';
import { rectOf, sheetOf } from './tiles';
import { keptPath, type Unit } from './unit';
import { blendModeOf, lean, turnOf } from './values';

const MOMENTS = Array.from({ length: MAX_STOPS }, (_, i) => i / (MAX_STOPS - 1));
/** In seconds. A stretch that goes by velocity is multiplied by the way that a particle goes in this time. */
const BLUR_SECONDS = 1 / 120;

/** A value over the life of an emitter or a particle, from 0 to 1. */
interface Curve {
  at(moment: number): number;
  mean: number;
  /** Each particle's value is up to this much either side. */
  spread: number;
  varies: boolean;
}

/** A cubic Hermite spline, whose points carry their tangents. Its mean is taken up to the moment `until`. */
function curveOf(property: Message | undefined, fallback: number, until = 1): Curve {
  const points = (property?.blocks('points') ?? []).map((each) => ({
    x: each.number('x'),
    y: each.number('y'),
    slope: each.number('t_y') / (each.number('t_x', 1) || 1),
  }));
  const at = (moment: number): number => {
    const next = points.findIndex(({ x }) => x > moment);
    if (next <= 0) return points.at(next)?.y ?? fallback;
    const [a, b] = [points[next - 1], points[next]];
    const [span, t] = [b.x - a.x, (moment - a.x) / (b.x - a.x)];
    return a.y + (b.y - a.y) * t * t * (3 - 2 * t) + span * t * (1 - t) * (a.slope * (1 - t) - b.slope * t);
  };
  const mean =
    Array.from({ length: 32 }, (_, i) => at(((i + 0.5) / 32) * until)).reduce((sum, value) => sum + value) / 32;
  return {
    at,
    mean,
    spread: Math.abs(property?.number('spread') ?? 0),
    varies: points.some(({ y }) => y !== points[0].y),
  };
}

const curvesIn = (
  holder: Message,
  list: string,
  prefix: string,
  until = 1,
): ((key: string, fallback?: number) => Curve) => {
  const properties = new Map(holder.blocks(list).map((each) => [each.text('key'), each]));
  return (key, fallback = 0) => curveOf(properties.get(prefix + key), fallback, until);
};

const neat = (value: number): number => Number(clamp(value, -1e5, 1e5).toPrecision(4)) + 0;
const rangeOf = ({ mean, spread }: Pick<Curve, 'mean' | 'spread'>, least = -Infinity): Vec2 =>
  [mean - spread, mean + spread].map((end) => neat(Math.max(least, end))) as Vec2;
const turned = ([x, y]: readonly number[], degrees: number): Vec2 => [
  x * cosDegrees(degrees) - y * sinDegrees(degrees),
  x * sinDegrees(degrees) + y * cosDegrees(degrees),
];

interface Picture {
  sprite: string;
  size: Vec2;
  /** Whether it is a frame of an animation that plays. */
  isAnimated: boolean;
}

/** The first frame of an emitter's animation, as a file of its own. */
async function pictureOf(unit: Unit, emitter: Message, notes: Set<string>): Promise<Picture> {
  const source = await unit.open(emitter.text('tile_source'), emitter);
  const name = emitter.text('animation');
  const animation = source?.blocks('animations').find((each) => each.text('id') === name);
  const isAnimated =
    animation !== undefined &&
    animation.text('playback') !== 'PLAYBACK_NONE' &&
    (animation.blocks('images').length > 1 || animation.number('start_tile') !== animation.number('end_tile'));
  const none: Picture = { sprite: '', size: [32, 32], isAnimated };
  if (!source) return none;
  if (isAnimated) notes.add('an animated picture shows its first frame');
  if (source.file.endsWith('.atlas')) {
    const entry =
      animation?.blocks('images')[0] ??
      source.blocks('images').find((each) => frameNameOf(source, each.text('image')) === name);
    const path = entry && unit.find(entry.text('image'), entry);
    return path === undefined
      ? none
      : { sprite: unit.need(path), size: imageSize(await unit.project.bytes(path)) ?? none.size, isAnimated };
  }
  const sheet = await sheetOf(unit, source);
  const tile = animation?.number('start_tile', 1) ?? 1;
  if (sheet?.columns === 1 && sheet.rows === 1) return { sprite: unit.need(sheet.image), size: sheet.size, isAnimated };
  const bitmap = sheet && decodePng(await unit.project.bytes(sheet.image));
  if (!sheet || !bitmap || !Number.isInteger(tile) || tile < 1 || tile > sheet.columns * sheet.rows) return none;
  const [left, top, width, height] = rectOf(sheet, tile - 1);
  const pixels = new Uint8Array(width * height * 4);
  for (let y = 0, from = (top * bitmap.width + left) * 4; y < height; y++, from += bitmap.width * 4)
    pixels.set(bitmap.pixels.subarray(from, from + width * 4), y * width * 4);
  const sprite = `${keptPath(source.file)}.${tile}.png`;
  unit.writes.set(sprite, encodePng({ width, height, pixels }));
  return { sprite, size: sheet.size, isAnimated };
}

/** Where particles are born, and the way that they set off. */
function launchOf(emitter: Message, [width, height]: Vec2): JsonObject {
  const turn = turnOf(emitter);
  const kind = emitter.choice(
    'type',
    'EMITTER_TYPE_',
    { CIRCLE: 'round', SPHERE: 'round', '2DCONE': 'cone', CONE: 'cone', BOX: 'box' },
    'CIRCLE',
  );
  // A cone stands on its tip. Its stand-in is a box around the same middle.
  const [middle, box] = kind === 'cone' ? [(height * 2) / 3, [width * 0.6, height * 0.6]] : [0, [width, height]];
  const [x, y] = emitter.vector('position', [0, 0]);
  const [dx, dy] = turned([0, middle], turn);
  const spawnOffset = [neat(x + dx), neat(y + dy)];
  if (kind === 'round') return { spawnOffset, spawnPositionRadius: neat(width / 2), directionSpreadDegrees: 360 };
  const [cos, sin] = [Math.abs(cosDegrees(turn)), Math.abs(sinDegrees(turn))];
  return {
    spawnOffset,
    spawnRectSize: [neat(box[0] * cos + box[1] * sin), neat(box[0] * sin + box[1] * cos)],
    direction: turned([0, 1], turn).map((part) => Number(part.toFixed(4)) + 0),
    directionSpreadDegrees: kind === 'cone' ? neat(2 * atan2(width / 2, height) * RADIANS_TO_DEGREES) : 0,
  };
}

/** `push` is the speed that radial forces are worth. */
function forcesOf(
  emitter: Message,
  shared: Message[],
  life: number,
  notes: Set<string>,
): { gravity: Vec2; friction: number; push: number } {
  const forces = { gravity: [0, 0] as Vec2, friction: 0, push: 0 };
  for (const modifier of [...emitter.blocks('modifiers'), ...shared]) {
    const isOwn = !shared.includes(modifier);
    const curve = curvesIn(modifier, 'properties', 'MODIFIER_KEY_');
    const { mean } = curve('MAGNITUDE');
    const kind = modifier.text('type').replace('MODIFIER_TYPE_', '');
    const pull = ([x, y]: Vec2): unknown =>
      Object.assign(forces, { gravity: [forces.gravity[0] + x, forces.gravity[1] + y] });
    if (kind === 'ACCELERATION') pull(turned([0, mean], turnOf(modifier) + (isOwn ? turnOf(emitter) : 0)));
    else if (kind === 'DRAG') forces.friction += Math.max(0, mean);
    else if (kind === 'RADIAL') {
      notes.add('a radial force is a steady push');
      const [place, from] = [modifier.vector('position', [0, 0]), isOwn ? [0, 0] : emitter.vector('position', [0, 0])];
      const away = turned([from[0] - place[0], from[1] - place[1]], isOwn ? turnOf(emitter) : 0);
      const [distance, reach] = [Math.hypot(...away), curve('MAX_DISTANCE').mean];
      if (distance < 1)
        forces.push += Math.sign(mean) * Math.min((Math.abs(mean) * life) / 2, Math.sqrt(2 * Math.abs(mean * reach)));
      else if (distance < reach) pull([(away[0] / distance) * mean, (away[1] / distance) * mean]);
    } else notes.add(`a ${kind.slice(0, 20).toLowerCase()} modifier is left out`);
  }
  return forces;
}

/** Two ends will do for what is a straight line. */
function rampOf(valueAt: (moment: number) => number[]): number[][] {
  const values = MOMENTS.map((moment) => valueAt(moment).map(neat));
  const [first, last] = [values[0], values[MAX_STOPS - 1]];
  const isStraight = values.every((value, i) =>
    value.every((part, k) => Math.abs(first[k] + (last[k] - first[k]) * MOMENTS[i] - part) <= 0.01 * Math.max(1, part)),
  );
  return isStraight ? [first, last] : values;
}

/** `share` is how much of its duration has passed when it stops emitting. */
function emissionOf(emitter: Message, notes: Set<string>): { fields: JsonObject; share: number } {
  const born = curvesIn(emitter, 'properties', 'EMITTER_KEY_');
  const life = Math.max(0.001, born('PARTICLE_LIFE_TIME', 1).mean);
  const loops = emitter.text('mode') === 'PLAY_MODE_LOOP';
  const most = clamp(emitter.number('max_particle_count', 128), 1, MAX_PARTICLES / 4);
  const [wanted, duration] = [
    clamp(born('SPAWN_RATE').mean, 0.001, 1e5),
    clamp(emitter.number('duration'), 0.001, 1e4),
  ];
  const startDelay = neat(Math.max(0, emitter.number('start_delay')));
  // Defold emits nothing while an emitter has its most particles.
  if (!loops && duration <= life) {
    const seconds = Math.min(duration, most / wanted);
    return {
      fields: { emission: { rate: neat(wanted) }, duration: neat(seconds), startDelay },
      share: seconds / duration,
    };
  }
  if (most / life < wanted) notes.add('an emitter that reaches its most particles emits evenly, and not in waves');
  const fields = {
    emission: { rate: neat(clamp(most / life, 0.001, wanted)) },
    duration: loops ? 0 : neat(duration),
    prewarm: loops && emitter.number('start_offset') > 0,
    startDelay,
  };
  return { fields, share: 1 };
}

async function emitterOf(unit: Unit, emitter: Message, shared: Message[], notes: Set<string>): Promise<JsonObject> {
  const emission = emissionOf(emitter, notes);
  const [born, aging] = [
    curvesIn(emitter, 'properties', 'EMITTER_KEY_', emission.share),
    curvesIn(emitter, 'particle_properties', 'PARTICLE_KEY_'),
  ];
  if (emitter.blocks('properties').some((each) => curveOf(each, 0).varies))
    notes.add("a value that changes over an emitter's life is its mean");
  if (emitter.number('inherit_velocity') !== 0) notes.add("particles do not inherit their emitter's velocity");
  if (!/^\/builtins\/|^$/.test(emitter.text('material'))) notes.add("an emitter's own material is left out");
  const lifetime = rangeOf(born('PARTICLE_LIFE_TIME', 1), 0.001);
  const life = (lifetime[0] + lifetime[1]) / 2;
  const { gravity, friction, push } = forcesOf(emitter, shared, life, notes);
  const { sprite, size: frame, isAnimated } = await pictureOf(unit, emitter, notes);
  const size = born('PARTICLE_SIZE');
  // Defold heeds the size mode only for an animation. A still picture always has the particle's size.
  const isAuto = isAnimated && emitter.text('size_mode') === 'SIZE_MODE_AUTO';
  const sides = isAuto ? frame : frame.map((side) => (side / Math.max(1, ...frame)) * size.mean);
  const variation = isAuto || size.mean <= 0 ? 0 : Math.min(size.spread / size.mean, 999);
  const orientation = emitter.text('particle_orientation');
  const faces = /(MOVEMENT|INITIAL)_DIRECTION/.test(orientation);
  const [angle, roll, spin, speed] = [
    born('PARTICLE_ROTATION'),
    aging('ROTATION'),
    born('PARTICLE_ANGULAR_VELOCITY'),
    born('PARTICLE_SPEED'),
  ];
  const spins = orientation.endsWith('ANGULAR_VELOCITY') ? aging('ANGULAR_VELOCITY', 1).mean : 0;
  const blendMode = blendModeOf(emitter);
  if (blendMode !== 'alpha' && blendMode !== 'add') notes.add(`${blendMode} blending is alpha blending`);
  const [scale, stretches] = [
    aging('SCALE', 1),
    ['X', 'Y'].map((axis) => [born(`PARTICLE_STRETCH_FACTOR_${axis}`), aging(`STRETCH_FACTOR_${axis}`)]),
  ];
  const isBlurred = emitter.flag('stretch_with_velocity') && stretches[1].some(({ mean }) => mean !== 0);
  if (isBlurred) notes.add("a stretch with velocity goes by a typical particle's speed");
  const launch = launchOf(emitter, [Math.abs(born('SIZE_X').mean), Math.abs(born('SIZE_Y').mean)]);
  // A round emitter has no direction, so its typical particle sets off sideways.
  const start = ((launch.direction ?? [1, 0]) as Vec2).map((part) => part * (speed.mean + push));
  const speedAt = (age: number): number => {
    const kept = exp(-friction * age);
    const pulledFor = friction > 0 ? (1 - kept) / friction : age;
    return Math.hypot(...start.map((part, axis) => part * kept + gravity[axis] * pulledFor));
  };
  const stretchAt = (axis: number, moment: number): number =>
    (stretches[axis][0].mean + stretches[axis][1].at(moment)) *
    (axis === 1 && isBlurred ? speedAt(moment * life) * BLUR_SECONDS : 1);
  // A property of an emitter that is 0 is left out of the file.
  const channels = ['RED', 'GREEN', 'BLUE', 'ALPHA'].map((name) => [born(`PARTICLE_${name}`), aging(name, 1)]);
  if (channels.some(([start]) => start.spread > 0)) notes.add('colours have no spread');
  return lean(EMITTER_FIELDS, {
    ...emission.fields,
    lifetime,
    simulationSpace: emitter.text('space') === 'EMISSION_SPACE_EMITTER' ? 'local' : 'world',
    ...launch,
    speed: rangeOf({ ...speed, mean: speed.mean + push }),
    gravity: gravity.map((part) => neat(Math.abs(part) < 1e-3 ? 0 : part)),
    friction: Math.min(neat(friction), 1e4),
    faceDirection: faces,
    // Defold's particles point with their top, and ours with their right side.
    initialRotationDegrees: rangeOf({ ...angle, mean: angle.mean + roll.at(0) + (faces ? -90 : turnOf(emitter)) }),
    angularVelocityDegrees: rangeOf({
      mean: spin.mean * spins + (roll.at(1) - roll.at(0)) / life,
      spread: Math.abs(spin.spread * spins),
    }),
    sprite,
    blendMode: blendMode === 'add' ? 'add' : 'alpha',
    colorOverLifetime: rampOf((moment) => channels.map(([start, later]) => clamp(start.mean * later.at(moment), 0, 1))),
    sizeOverLifetime: rampOf((moment) =>
      sides.map((side, axis) => Math.abs(side * Math.max(0, scale.at(moment)) * (1 + stretchAt(axis, moment)))),
    ),
    sizeScale: rangeOf({ mean: 1, spread: variation }, 0),
  });
}

export async function convertParticles(unit: Unit, out: string): Promise<void> {
  const effect = await unit.project.message(unit.path);
  const notes = new Set([
    `curves are ${MAX_STOPS} straight pieces or fewer`,
    "a particle's direction does not depend on where it is born",
  ]);
  // Defold draws emitters by their z.
  const all = effect
    .blocks('emitters')
    .toSorted((a, b) => a.vector('position', [0, 0, 0])[2] - b.vector('position', [0, 0, 0])[2]);
  const emitters: JsonObject[] = [];
  for (const emitter of all) emitters.push(await emitterOf(unit, emitter, effect.blocks('modifiers'), notes));
  unit.warn(`Particles are computed from their age here, so the effect is an approximation: ${[...notes].join('; ')}.`);
  unit.document(out, {
    autoplay: false,
    lingers: true,
    emitterNames: all.map((each) => each.text('id', 'emitter')),
    emitters,
  });
}
