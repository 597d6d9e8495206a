import { asin, atan2, cosDegrees, RADIANS_TO_DEGREES, sinDegrees } from './deterministic';
import { clamp } from './scalar';

export type Vec2 = [x: number, y: number];
export type Vec3 = [x: number, y: number, z: number];
export type Vec4 = [x: number, y: number, z: number, w: number];
export type Quat = Vec4;

/** Degrees counter-clockwise about z, or about x, then y, then z. */
export type Rotation = number | Vec3;

export function quatFromRotation(rotation: Rotation): Quat {
  if (typeof rotation === 'number') return [0, 0, sinDegrees(rotation / 2), cosDegrees(rotation / 2)];
  const [sx, sy, sz] = rotation.map((angle) => sinDegrees(angle / 2));
  const [cx, cy, cz] = rotation.map((angle) => cosDegrees(angle / 2));
  return [
    sx * cy * cz - cx * sy * sz,
    cx * sy * cz + sx * cy * sz,
    cx * cy * sz - sx * sy * cz,
    cx * cy * cz + sx * sy * sz,
  ];
}

/** Degrees about x, then y, then z. */
export function quatToEuler([x, y, z, w]: Quat): Vec3 {
  const sinY = clamp(2 * (w * y - z * x), -1, 1);
  // Looking straight along z, turns about x and z are the same turn: give it all to z.
  if (Math.abs(sinY) > 1 - 1e-12) return [0, Math.sign(sinY) * 90, 2 * atan2(z, w) * RADIANS_TO_DEGREES];
  return [
    atan2(2 * (w * x + y * z), 1 - 2 * (x * x + y * y)) * RADIANS_TO_DEGREES,
    asin(sinY) * RADIANS_TO_DEGREES,
    atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z)) * RADIANS_TO_DEGREES,
  ];
}

/** The rotation that applies `b` first, then `a`. */
export function multiplyQuats([ax, ay, az, aw]: Quat, [bx, by, bz, bw]: Quat): Quat {
  return [
    aw * bx + ax * bw + ay * bz - az * by,
    aw * by - ax * bz + ay * bw + az * bx,
    aw * bz + ax * by - ay * bx + az * bw,
    aw * bw - ax * bx - ay * by - az * bz,
  ];
}
