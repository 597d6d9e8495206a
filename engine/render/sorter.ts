import type { Batch } from './batch';
import type { DrawItem } from './draw-item';
import type { QuadBuffer } from './quad-buffer';
import type { Segment } from './segment';

/** Draws a pass in another order than the one that its quads are stored in, so that moving them moves no vertices. */
export interface PassSorter {
  /**
   * Called after each update of its pass. `segments` is another list whenever an item has come or gone. Returns the draw
   * calls, which may refer to `quads.sorted`, or undefined to leave the pass as it is.
   */
  sort(segments: readonly Segment[], quads: QuadBuffer, alpha: number): Batch[] | undefined;
  /** Some of the pass's items, in the order that it last drew them. */
  inDrawnOrder(items: readonly DrawItem[]): DrawItem[];
}
