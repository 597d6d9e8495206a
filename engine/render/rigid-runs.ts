import { identity } from '../math/affine';
import type { DrawnWorld } from './drawn-world';
import { type ItemTable, MOVING, RIGID } from './item-table';
import type { QuadBuffer } from './quad-buffer';

/** Moves the quads of rigid items, without their drawers. */
export class RigidRuns {
  /** Something that it moved was between two steps. */
  hasMoving = false;
  private readonly matrix = identity();

  /** Updates the items from `first` on, and returns the first that needs more than a move, or the count of items. */
  move(table: ItemTable, first: number, drawn: DrawnWorld, alpha: number, quads: QuadBuffer): number {
    const { flags, worlds, indexes, firstQuads } = table;
    const { world, place, latest, step: drawnStep } = drawn;
    const { ofObject, ofLook } = world.revisions;
    const { origins, previousOrigins, movedIn, turnedIn, teleportedIn, step } = world.transforms;
    const count = table.items.length;
    let i = first;
    for (; i < count && flags[i] & RIGID && worlds[i] === place; i++) {
      const index = indexes[i];
      if (ofObject[index] > latest) {
        if (ofLook[index] > latest) break;
      } else if (!(flags[i] & MOVING)) continue;
      let blends = alpha < 1;
      if (turnedIn[index] >= drawnStep) {
        if (origins[index * 3 + 2] !== table.depths[i]) break;
        blends = world.transforms.interpolate(index, alpha, this.matrix) && blends;
        for (let quad = firstQuads[i]; quad < firstQuads[i + 1]; quad++) quads.move(quad, this.matrix);
      } else {
        let x = origins[index * 3];
        let y = origins[index * 3 + 1];
        blends &&= movedIn[index] === step && teleportedIn[index] !== step;
        if (blends) {
          x = previousOrigins[index * 3] + (x - previousOrigins[index * 3]) * alpha;
          y = previousOrigins[index * 3 + 1] + (y - previousOrigins[index * 3 + 1]) * alpha;
        }
        for (let quad = firstQuads[i], end = firstQuads[i + 1]; quad < end; quad++) quads.slide(quad, x, y);
      }
      flags[i] = blends ? flags[i] | MOVING : flags[i] & ~MOVING;
      if (blends) this.hasMoving = true;
    }
    return i;
  }
}
