import type { Bounds } from '@diorama/engine/base/math/affine';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';

export interface Catch {
  /** What to add to the offset on this axis. */
  correction: number;
  /** Runs along the shared edge, over both boxes. */
  guide: [from: Vec2, to: Vec2];
}

/** The two edges and the centre of a box on one axis. */
export function marksOf(
  { left, right, bottom, top }: Bounds,
  axis: 0 | 1,
): [low: number, centre: number, high: number] {
  const [low, high] = axis === 0 ? [left, right] : [bottom, top];
  return [low, (low + high) / 2, high];
}

/** The nearest meeting, within `reach`, of an edge or centre of the moved box with one of another. */
export function findCatch(
  box: Bounds,
  offset: Vec2,
  others: readonly Bounds[],
  axis: 0 | 1,
  reach: number,
): Catch | undefined {
  let best: { correction: number; at: number; other: Bounds } | undefined;
  const own = marksOf(box, axis);
  for (const other of others) {
    for (const at of marksOf(other, axis)) {
      for (const mark of own) {
        const correction = at - mark - offset[axis];
        if (Math.abs(correction) < Math.abs(best?.correction ?? reach)) best = { correction, at, other };
      }
    }
  }
  if (!best) return undefined;
  const across = axis === 0 ? 1 : 0;
  const span = [...marksOf(box, across).map((mark) => mark + offset[across]), ...marksOf(best.other, across)];
  const { at, correction } = best;
  const point = (along: number): Vec2 => (axis === 0 ? [at, along] : [along, at]);
  return { correction, guide: [point(Math.min(...span)), point(Math.max(...span))] };
}
