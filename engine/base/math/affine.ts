import { atan2, hypot, RADIANS_TO_DEGREES } from './deterministic';
import type { Quat, Vec3 } from './quaternion';
import { multiplyQuats, type Vec2 } from './quaternion';

/** A 3D affine matrix as four columns of three numbers: the x, y and z axes, then the origin. It can hold skew. */
export type Affine = Float64Array;
export const AFFINE_LENGTH = 12;

export interface Pose {
  position: Vec3;
  rotation: Quat;
  scale: Vec3;
}

/** An axis-aligned rectangle, y up. */
export interface Bounds {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export function identity(): Affine {
  return Float64Array.of(1, 0, 0, 0, 1, 0, 0, 0, 1, 0, 0, 0);
}

/** Writes the axes of a rotation and scale at `out[at]`. Takes scalars so that hot loops allocate nothing. */
export function writeAxes(
  out: Float64Array,
  at: number,
  x: number,
  y: number,
  z: number,
  w: number,
  scaleX: number,
  scaleY: number,
  scaleZ: number,
): void {
  out[at] = (1 - 2 * (y * y + z * z)) * scaleX;
  out[at + 1] = 2 * (x * y + z * w) * scaleX;
  out[at + 2] = 2 * (x * z - y * w) * scaleX;
  out[at + 3] = 2 * (x * y - z * w) * scaleY;
  out[at + 4] = (1 - 2 * (x * x + z * z)) * scaleY;
  out[at + 5] = 2 * (y * z + x * w) * scaleY;
  out[at + 6] = 2 * (x * z + y * w) * scaleZ;
  out[at + 7] = 2 * (y * z - x * w) * scaleZ;
  out[at + 8] = (1 - 2 * (x * x + y * y)) * scaleZ;
}

export function compose({ position, rotation, scale }: Pose, out: Affine = new Float64Array(AFFINE_LENGTH)): Affine {
  writeAxes(out, 0, ...rotation, ...scale);
  out.set(position, 9);
  return out;
}

/** `out[at] = a[aAt] * b[bAt]`. The output may be `b`, but not `a`. */
export function multiplyAt(out: Affine, at: number, a: Affine, aAt: number, b: Affine, bAt: number): void {
  for (let column = 0; column < AFFINE_LENGTH; column += 3) {
    const x = b[bAt + column];
    const y = b[bAt + column + 1];
    const z = b[bAt + column + 2];
    out[at + column] = a[aAt] * x + a[aAt + 3] * y + a[aAt + 6] * z;
    out[at + column + 1] = a[aAt + 1] * x + a[aAt + 4] * y + a[aAt + 7] * z;
    out[at + column + 2] = a[aAt + 2] * x + a[aAt + 5] * y + a[aAt + 8] * z;
  }
  out[at + 9] += a[aAt + 9];
  out[at + 10] += a[aAt + 10];
  out[at + 11] += a[aAt + 11];
}

export function multiply(a: Affine, b: Affine): Affine {
  const out = new Float64Array(AFFINE_LENGTH);
  multiplyAt(out, 0, a, 0, b, 0);
  return out;
}

export function transformPoint(m: Affine, x: number, y: number, z = 0): Vec3 {
  return [
    m[0] * x + m[3] * y + m[6] * z + m[9],
    m[1] * x + m[4] * y + m[7] * z + m[10],
    m[2] * x + m[5] * y + m[8] * z + m[11],
  ];
}

const axis = (m: Affine, index: number): Vec3 => [m[index * 3], m[index * 3 + 1], m[index * 3 + 2]];
const dot = (a: Vec3, b: Vec3): number => a[0] * b[0] + a[1] * b[1] + a[2] * b[2];
const scaled = (v: Vec3, factor: number): Vec3 => [v[0] * factor, v[1] * factor, v[2] * factor];

function cross(a: Vec3, b: Vec3): Vec3 {
  return [a[1] * b[2] - a[2] * b[1], a[2] * b[0] - a[0] * b[2], a[0] * b[1] - a[1] * b[0]];
}

/** Undefined when the matrix flattens space, as a scale of 0 does. */
export function invert(m: Affine): Affine | undefined {
  const [x, y, z] = [axis(m, 0), axis(m, 1), axis(m, 2)];
  const rows = [cross(y, z), cross(z, x), cross(x, y)];
  const determinant = dot(x, rows[0]);
  if (!(Math.abs(determinant) > 1e-30)) return undefined;
  const out = new Float64Array(AFFINE_LENGTH);
  rows.forEach((cofactors, row) => {
    const inverseRow = scaled(cofactors, 1 / determinant);
    for (let column = 0; column < 3; column++) out[column * 3 + row] = inverseRow[column];
    out[9 + row] = 0 - dot(inverseRow, axis(m, 3));
  });
  return out;
}

/** The factor by which it scales volumes. Negative for a mirror. */
export function determinant(m: Affine): number {
  return dot(axis(m, 0), cross(axis(m, 1), axis(m, 2)));
}

/** The heading of the x axis in the xy plane, in degrees. */
export function headingOf(m: Affine): number {
  return atan2(m[1], m[0]) * RADIANS_TO_DEGREES;
}

function unitOr(v: Vec3, fallback: Vec3): Vec3 {
  const length = hypot(...v);
  return length > 1e-15 ? scaled(v, 1 / length) : fallback;
}

function quatFromAxes(x: Vec3, y: Vec3, z: Vec3): Quat {
  // Each candidate is the same quaternion times one of its components; the longest is the best conditioned.
  const candidates: Quat[] = [
    [1 + x[0] - y[1] - z[2], x[1] + y[0], z[0] + x[2], y[2] - z[1]],
    [x[1] + y[0], 1 - x[0] + y[1] - z[2], y[2] + z[1], z[0] - x[2]],
    [z[0] + x[2], y[2] + z[1], 1 - x[0] - y[1] + z[2], x[1] - y[0]],
    [y[2] - z[1], z[0] - x[2], x[1] - y[0], 1 + x[0] + y[1] + z[2]],
  ];
  let best = 3;
  for (let i = 0; i < 3; i++) if (candidates[i][i] > candidates[best][best]) best = i;
  const [qx, qy, qz, qw] = candidates[best];
  const length = Math.sqrt(qx * qx + qy * qy + qz * qz + qw * qw);
  return [qx / length, qy / length, qz / length, qw / length];
}

/**
 * The nearest pose to a matrix: it keeps the origin and the x axis, and drops any skew. A mirror can be put on
 * either axis, so `mirrorX` says whether the x scale comes out negative. The z axis keeps facing the viewer.
 */
export function decompose(m: Affine, mirrorX = false): Pose {
  const [x, y, z] = [axis(m, 0), axis(m, 1), axis(m, 2)];
  const unitX = unitOr(scaled(x, mirrorX ? -1 : 1), unitOr(cross(y, z), [1, 0, 0]));
  let unitZ = unitOr(cross(unitX, y), unitOr(z, [0, 0, 1]));
  if (dot(unitZ, z) < 0) unitZ = scaled(unitZ, -1);
  const unitY = cross(unitZ, unitX);
  return {
    position: axis(m, 3),
    rotation: quatFromAxes(unitX, unitY, unitZ),
    scale: [dot(x, unitX), dot(y, unitY), dot(z, unitZ)],
  };
}

export function nearlyEqual(a: Affine, b: Affine): boolean {
  return a.every((value, i) => Math.abs(value - b[i]) <= 1e-6 * Math.max(1, Math.abs(value)));
}

/** `inner` as seen from outside `outer`. It is free of skew, so it is exact only where none arises. */
export function poseUnder(outer: Pose, inner: Pose | undefined): Pose {
  if (!inner) return outer;
  return {
    position: transformPoint(compose(outer), ...inner.position),
    rotation: multiplyQuats(outer.rotation, inner.rotation),
    scale: outer.scale.map((factor, axis) => factor * inner.scale[axis]) as Vec3,
  };
}

/** Transforms points of the plane z = 0, and drops z. */
export function transformAll(matrix: Affine, points: readonly Vec2[]): Vec2[] {
  return points.map(([x, y]) => transformPoint(matrix, x, y).slice(0, 2) as Vec2);
}
