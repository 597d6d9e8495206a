import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { dot, minus, plus } from '@diorama/engine/base/math/vec2';

export const distance = (a: Vec2, b: Vec2): number => Math.hypot(a[0] - b[0], a[1] - b[1]);

/** To a whole number of steps, without float noise or a negative zero. */
export const roundTo = (value: number, step: number): number =>
  Number((Math.round(value / step) * step).toFixed(6)) + 0;

export function distanceToSegment(point: Vec2, from: Vec2, to: Vec2): number {
  const along = minus(to, from);
  return distance(point, plus(from, along, clamp(dot(minus(point, from), along) / dot(along, along) || 0, 0, 1)));
}
