import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';

export const add = (a: Vec2, b: Vec2, times = 1): Vec2 => [a[0] + b[0] * times, a[1] + b[1] * times];
export const subtract = (a: Vec2, b: Vec2): Vec2 => add(a, b, -1);
export const dot = (a: Vec2, b: Vec2): number => a[0] * b[0] + a[1] * b[1];
export const distance = (a: Vec2, b: Vec2): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** To a whole number of steps, without float noise or a negative zero. */
export const roundTo = (value: number, step: number): number =>
  Number((Math.round(value / step) * step).toFixed(6)) + 0;

export function distanceToSegment(point: Vec2, from: Vec2, to: Vec2): number {
  const along = subtract(to, from);
  return distance(point, add(from, along, clamp(dot(subtract(point, from), along) / dot(along, along) || 0, 0, 1)));
}
