import { cos, hypot, sin } from './deterministic';
import type { Vec2 } from './quaternion';

export const dot = (a: Vec2, b: Vec2): number => a[0] * b[0] + a[1] * b[1];
/** `a + b * factor`. */
export const plus = (a: Vec2, b: Vec2, factor = 1): Vec2 => [a[0] + b[0] * factor, a[1] + b[1] * factor];
export const minus = (a: Vec2, b: Vec2): Vec2 => [a[0] - b[0], a[1] - b[1]];
export const times = (vector: Vec2, factor: number): Vec2 => plus([0, 0], vector, factor);
export const lengthOf = ([x, y]: Vec2): number => hypot(x, y);
export const distance = (a: Vec2, b: Vec2): number => hypot(a[0] - b[0], a[1] - b[1]);

/** Scales a vector to length 1. The zero vector stays zero. */
export const unit = (vector: Vec2): Vec2 => times(vector, 1 / (lengthOf(vector) || 1));

/** The part of a vector that is perpendicular to `axis`, which has length 1. */
export const without = (vector: Vec2, axis: Vec2): Vec2 => plus(vector, axis, -dot(vector, axis));

/** Counter-clockwise. */
export function rotated([x, y]: Vec2, radians: number): Vec2 {
  const [cosine, sine] = [cos(radians), sin(radians)];
  return [x * cosine - y * sine, x * sine + y * cosine];
}
