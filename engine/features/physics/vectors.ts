import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';

export const dot = (a: Vec2, b: Vec2): number => a[0] * b[0] + a[1] * b[1];
export const plus = (a: Vec2, b: Vec2, factor = 1): Vec2 => [a[0] + b[0] * factor, a[1] + b[1] * factor];
export const minus = (a: Vec2, b: Vec2): Vec2 => [a[0] - b[0], a[1] - b[1]];
export const times = (vector: Vec2, factor: number): Vec2 => plus([0, 0], vector, factor);
export const lengthOf = ([x, y]: Vec2): number => hypot(x, y);

/** 0, 0 stays as it is. */
export const unit = (vector: Vec2): Vec2 => times(vector, 1 / (lengthOf(vector) || 1));

/** The part of a vector that is square to a unit vector. */
export const without = (vector: Vec2, axis: Vec2): Vec2 => plus(vector, axis, -dot(vector, axis));
