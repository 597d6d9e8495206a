import { identity } from '../base/math/affine';
import type { DrawnWorld } from './drawn-world';
import { type ItemTable, MOVING, RIGID } from './item-table';
import { BLOCK_SHIFT, type QuadBuffer } from './quad-buffer';

/** Moves the quads of rigid items, without their drawers. */
export class RigidRuns {
  /** Something that it moved was between two steps. */
  hasMoving = false;
  private readonly matrix = identity();

  /** Updates the items from `first` on, and returns the first that needs more than a move, or the count of items. */
  move(table: ItemTable, first: number, drawn: DrawnWorld, alpha: number, quads: QuadBuffer): number {
    let i = this.slide(table, first, drawn, alpha, quads);
    while (this.place(table, i, drawn, alpha, quads)) i = this.slide(table, i + 1, drawn, alpha, quads);
    return i;
  }

  /** Items of one quad, with a new x and y at most: the bulk of a crowd. It calls nothing, which halves its time. */
  private slide(table: ItemTable, first: number, drawn: DrawnWorld, alpha: number, quads: QuadBuffer): number {
    const { flags, worlds, indexes, firstQuads } = table;
    const { world, place, latest, step: drawnStep } = drawn;
    const { ofObject, ofLook } = world.revisions;
    const { origins, previousOrigins, movedIn, turnedIn, teleportedIn, step } = world.transforms;
    const { offsets, positions } = quads;
    const { blocks } = quads.moved;
    const count = table.items.length;
    const isBetweenSteps = alpha < 1;
    let moving = 0;
    let i = first;
    for (; i < count; i++) {
      const flag = flags[i];
      if ((flag & RIGID) === 0 || worlds[i] !== place) break;
      const index = indexes[i];
      if (ofObject[index] > latest) {
        if (ofLook[index] > latest) break;
      } else if ((flag & MOVING) === 0) continue;
      const quad = firstQuads[i];
      // The offsets hold the axes as last drawn, which may have been part of the way through a turn in that step.
      if (turnedIn[index] >= drawnStep || firstQuads[i + 1] !== quad + 1) break;
      let x = origins[index * 3];
      let y = origins[index * 3 + 1];
      if (isBetweenSteps && movedIn[index] === step && teleportedIn[index] !== step) {
        const fromX = previousOrigins[index * 3];
        const fromY = previousOrigins[index * 3 + 1];
        x = fromX + (x - fromX) * alpha;
        y = fromY + (y - fromY) * alpha;
        flags[i] = flag | MOVING;
        moving = MOVING;
      } else flags[i] = flag & ~MOVING;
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
      blocks[quad >> BLOCK_SHIFT] = 1;
    }
    if (moving) this.hasMoving = true;
    return i;
  }

  /** Places one item by its whole matrix. False unless it is rigid, and has kept its look and its z. */
  private place(table: ItemTable, i: number, drawn: DrawnWorld, alpha: number, quads: QuadBuffer): boolean {
    const { flags, firstQuads } = table;
    if (i === table.items.length || !(flags[i] & RIGID) || table.worlds[i] !== drawn.place) return false;
    const { transforms, revisions } = drawn.world;
    const index = table.indexes[i];
    if (revisions.ofLook[index] > drawn.latest || transforms.origins[index * 3 + 2] !== table.depths[i]) return false;
    const isMoving = transforms.interpolate(index, alpha, this.matrix) && alpha < 1;
    for (let quad = firstQuads[i]; quad < firstQuads[i + 1]; quad++) quads.move(quad, this.matrix);
    flags[i] = isMoving ? flags[i] | MOVING : flags[i] & ~MOVING;
    this.hasMoving ||= isMoving;
    return true;
  }
}
