import type { Bounds } from '@diorama/engine/base/math/affine';
import { marksOf } from './guides';

/** Which of a box's marks lines up: its low edge, its centre or its high edge. */
export type Mark = 0 | 1 | 2;

/** How far to move each box on an axis so that one mark of all of them meets that mark of the whole group. */
export function alignOffsets(boxes: readonly Bounds[], axis: 0 | 1, mark: Mark): number[] {
  const marks = boxes.map((box) => marksOf(box, axis));
  const low = marks.reduce((least, [edge]) => Math.min(least, edge), Infinity);
  const high = marks.reduce((most, [, , edge]) => Math.max(most, edge), -Infinity);
  return marks.map((own) => [low, (low + high) / 2, high][mark] - own[mark]);
}

/** How far to move each box so that the gaps between them are equal. The outer two stay. */
export function distributeOffsets(boxes: readonly Bounds[], axis: 0 | 1): number[] {
  const marks = boxes.map((box) => marksOf(box, axis));
  const ordered = marks.toSorted((a, b) => a[1] - b[1]);
  const room = ordered[ordered.length - 1][2] - ordered[0][0];
  const gap = (room - marks.reduce((total, [low, , high]) => total + high - low, 0)) / (marks.length - 1);
  const offsets = new Map<number[], number>();
  let next = ordered[0][0];
  for (const own of ordered) {
    offsets.set(own, next - own[0]);
    next += own[2] - own[0] + gap;
  }
  return marks.map((own) => offsets.get(own) ?? 0);
}
