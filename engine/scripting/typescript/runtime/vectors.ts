import {
  atan2,
  cosDegrees,
  DEGREES_TO_RADIANS,
  hypot,
  RADIANS_TO_DEGREES,
  sinDegrees,
} from '../../../base/math/deterministic';
import { clamp, lerp } from '../../../base/math/scalar';

interface Vec3 {
  x: number;
  y: number;
  z: number;
}
type Vec3Like = { x: number; y: number; z?: number } | readonly number[];

/** Adding 0 turns -0 into 0, which would otherwise hash differently and flip `atan2`. */
const make = (x = 0, y = 0, z = 0): Vec3 => ({ x: x + 0, y: y + 0, z: z + 0 });

function read(value: Vec3Like): Vec3 {
  const { x, y, z } = Array.isArray(value) ? { x: value[0], y: value[1], z: value[2] } : ((value ?? {}) as Vec3);
  if (typeof x !== 'number' || typeof y !== 'number')
    throw new Error('This is not a vector. Write one as { x, y }, or vec.of(x, y).');
  return make(x, y, z);
}

const byParts =
  (combine: (a: number, b: number) => number) =>
  (first: Vec3Like, second: Vec3Like): Vec3 => {
    const [a, b] = [read(first), read(second)];
    return make(combine(a.x, b.x), combine(a.y, b.y), combine(a.z, b.z));
  };

const add = byParts((a, b) => a + b);
const sub = byParts((a, b) => a - b);
const multiply = byParts((a, b) => a * b);
const scale = (v: Vec3Like, factor: number): Vec3 => multiply(v, make(factor, factor, factor));

function dot(a: Vec3Like, b: Vec3Like): number {
  const { x, y, z } = multiply(a, b);
  return x + y + z;
}

function length(v: Vec3Like): number {
  const { x, y, z } = read(v);
  return hypot(x, y, z);
}

function withLength(v: Vec3Like, wanted: number): Vec3 {
  const [{ x, y, z }, now] = [read(v), length(v)];
  return now === 0 ? make() : make((x / now) * wanted, (y / now) * wanted, (z / now) * wanted);
}

function rotate(v: Vec3Like, degrees: number): Vec3 {
  const [{ x, y, z }, cos, sin] = [read(v), cosDegrees(degrees), sinDegrees(degrees)];
  return make(x * cos - y * sin, x * sin + y * cos, z);
}

function angleOf(v: Vec3Like): number {
  const { x, y } = read(v);
  return atan2(y, x) * RADIANS_TO_DEGREES;
}

/** `typings/helpers.txt` says what each does. None changes what it is given. */
export const vec = {
  of: make,
  copy: read,
  add,
  sub,
  multiply,
  scale,
  dot,
  length,
  withLength,
  rotate,
  angle: angleOf,
  lengthSquared: (v: Vec3Like): number => dot(v, v),
  distance: (a: Vec3Like, b: Vec3Like): number => length(sub(a, b)),
  normalize: (v: Vec3Like): Vec3 => withLength(v, 1),
  limit: (v: Vec3Like, longest: number): Vec3 => (length(v) > longest ? withLength(v, longest) : read(v)),
  direction: (from: Vec3Like, to: Vec3Like): Vec3 => withLength(sub(to, from), 1),
  cross(first: Vec3Like, second: Vec3Like): Vec3 {
    const [a, b] = [read(first), read(second)];
    return make(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
  },
  lerp: (from: Vec3Like, to: Vec3Like, fraction: number): Vec3 => byParts((a, b) => lerp(a, b, fraction))(from, to),
  moveToward(from: Vec3Like, to: Vec3Like, distance: number): Vec3 {
    const way = sub(to, from);
    return length(way) <= distance ? read(to) : add(from, withLength(way, distance));
  },
  perpendicular: (v: Vec3Like): Vec3 => rotate(v, 90),
  project: (v: Vec3Like, onto: Vec3Like): Vec3 => scale(onto, dot(v, onto) / (dot(onto, onto) || 1)),
  reflect: (v: Vec3Like, normal: Vec3Like): Vec3 => sub(v, scale(vec.project(v, normal), 2)),
  fromAngle: (degrees: number, size = 1): Vec3 => rotate(make(size), degrees),
  angleTo: (from: Vec3Like, to: Vec3Like): number => angleOf(sub(to, from)),
  equals: (a: Vec3Like, b: Vec3Like, tolerance = 1e-6): boolean => length(sub(a, b)) <= tolerance,
};

const wrap = (degrees: number): number => degrees - 360 * Math.ceil((degrees - 180) / 360);
const difference = (from: number, to: number): number => wrap(to - from);

export const angle = {
  toRadians: (degrees: number): number => degrees * DEGREES_TO_RADIANS,
  toDegrees: (radians: number): number => radians * RADIANS_TO_DEGREES,
  wrap,
  difference,
  lerp: (from: number, to: number, fraction: number): number => from + difference(from, to) * fraction,
  moveToward: (from: number, to: number, degrees: number): number =>
    from + clamp(difference(from, to), -degrees, degrees),
  toRotation: (degrees: number): object => ({ ...make(0, 0, sinDegrees(degrees / 2)), w: cosDegrees(degrees / 2) }),
  fromRotation: ({ x, y, z, w }: Vec3 & { w: number }): number =>
    atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)) * RADIANS_TO_DEGREES,
};

export const scalar = {
  clamp,
  lerp,
  inverseLerp: (from: number, to: number, value: number): number => (from === to ? 0 : (value - from) / (to - from)),
  moveToward: (from: number, to: number, amount: number): number =>
    Math.abs(to - from) <= amount ? to : from + Math.sign(to - from) * amount,
};
