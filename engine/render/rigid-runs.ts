import { identity } from '../base/math/affine';
import { snapToPixel } from '../base/math/scalar';
import { snapOrigin } from './batch-painter';
import type { DrawnWorld } from './drawn-world';
import { BLOCK_SHIFT, type QuadBuffer } from './quad-buffer';
import { MOVING, RIGID, type Segment, SHIFTABLE, SHIFTED, SINGLE } from './segment';

/** Moves the quads of rigid items, without their drawers. */
export class RigidRuns {
  /** How far between the last two steps the frame is. */
  alpha = 1;
  /** See `QueueFrame.snap`. */
  snap = 0;
  /** Whether an item that slides is placed by its shift from now on. */
  startsShifting = false;
  private readonly quads: QuadBuffer;
  private readonly matrix = identity();

  constructor(quads: QuadBuffer) {
    this.quads = quads;
  }

  /** Updates the items from `first` on, and returns the first that needs more than a move, or the count of items. */
  move(segment: Segment, first: number, drawn: DrawnWorld): number {
    let i = this.slide(segment, first, drawn);
    while (this.place(segment, i, drawn)) i = this.slide(segment, i + 1, drawn);
    return i;
  }

  /** Items of one quad, with a new x and y at most: the bulk of a crowd. It calls no method, which halves its time. */
  private slide(segment: Segment, first: number, drawn: DrawnWorld): number {
    const { flags, worlds, indexes, firstQuads, base } = segment;
    const { world, place, latest, step: drawnStep } = drawn;
    const { ofObject, ofLook } = world.revisions;
    const { origins, previousOrigins, movedIn, turnedIn, step } = world.transforms;
    const { alpha, snap, quads } = this;
    const { offsets, positions, shifts } = quads;
    const movedBlocks = quads.moved.blocks;
    const shiftedBlocks = quads.shifted.blocks;
    const count = segment.items.length;
    const blendedStep = alpha < 1 ? step : -1;
    const starts = this.startsShifting ? SHIFTABLE : 0;
    let seen = 0;
    let i = first;
    for (; i < count; i++) {
      const old = flags[i];
      if ((old & RIGID) === 0 || worlds[i] !== place) break;
      const index = indexes[i];
      if ((old & MOVING) === 0 && ofObject[index] <= latest) continue;
      // The offsets hold the axes as last drawn, which may have been part of the way through a turn in that step. A
      // teleport counts as a turn.
      if ((old & SINGLE) === 0 || ofLook[index] > latest || turnedIn[index] >= drawnStep) break;
      let x = origins[index * 3];
      let y = origins[index * 3 + 1];
      let flag = old & ~MOVING;
      if (movedIn[index] === blendedStep) {
        const fromX = previousOrigins[index * 3];
        const fromY = previousOrigins[index * 3 + 1];
        x = fromX + (x - fromX) * alpha;
        y = fromY + (y - fromY) * alpha;
        flag |= MOVING;
      }
      if (snap > 0) {
        x = snapToPixel(x, snap);
        y = snapToPixel(y, snap);
      }
      if (flag & starts) flag |= SHIFTED;
      if (flag !== old) flags[i] = flag;
      seen |= flag;
      const quad = base + firstQuads[i];
      if (flag & SHIFTED) {
        shifts[quad * 2] = x;
        shifts[quad * 2 + 1] = y;
        shiftedBlocks[quad >> BLOCK_SHIFT] = 1;
        if (old & SHIFTED) continue;
        x = y = 0;
      }
      const from = quad * 8;
      const at = quad * 12;
      positions[at] = offsets[from] + x;
      positions[at + 1] = offsets[from + 1] + y;
      positions[at + 3] = offsets[from + 2] + x;
      positions[at + 4] = offsets[from + 3] + y;
      positions[at + 6] = offsets[from + 4] + x;
      positions[at + 7] = offsets[from + 5] + y;
      positions[at + 9] = offsets[from + 6] + x;
      positions[at + 10] = offsets[from + 7] + y;
      movedBlocks[quad >> BLOCK_SHIFT] = 1;
    }
    segment.needsPatch ||= (seen & MOVING) !== 0;
    quads.hasShifts ||= (seen & SHIFTED) !== 0;
    return i;
  }

  /** Places one item by its whole matrix. False unless it is rigid, and has kept its look and its z. */
  private place(segment: Segment, i: number, drawn: DrawnWorld): boolean {
    const { flags, firstQuads, base } = segment;
    if (i === segment.items.length || !(flags[i] & RIGID) || segment.worlds[i] !== drawn.place) return false;
    const { transforms, revisions } = drawn.world;
    const index = segment.indexes[i];
    if (revisions.ofLook[index] > drawn.latest || transforms.origins[index * 3 + 2] !== segment.depths[i]) return false;
    const isMoving = transforms.interpolate(index, this.alpha, this.matrix) && this.alpha < 1;
    snapOrigin(this.matrix, this.snap);
    for (let quad = firstQuads[i]; quad < firstQuads[i + 1]; quad++) this.quads.move(base + quad, this.matrix);
    flags[i] = (flags[i] & ~(MOVING | SHIFTED)) | (isMoving ? MOVING : 0);
    segment.needsPatch ||= isMoving;
    return true;
  }
}
