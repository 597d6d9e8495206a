import { AFFINE_LENGTH, type Bounds, identity } from '../math/affine';
import type { World } from '../world/world';
import type { DrawItem } from './draw-item';
import type { QuadBuffer } from './quad-buffer';

const NOT_RIGID = -1;

/** Moves the quads of a pass's rigid items. What that needs is in columns, so that no item's objects are touched. */
export class RigidRuns {
  /** Something that it moved was between two steps, so it must be moved again even if nothing changes. */
  hasMoving = false;
  private readonly matrix = identity();
  /** By item: its entity index, or `NOT_RIGID`. */
  private readonly indexes: Int32Array;
  /** By item, and one more for the end of the last. */
  private readonly firstQuads: Int32Array;
  private readonly depths: Float64Array;
  private readonly isMoving: Uint8Array;

  constructor(items: readonly DrawItem[] = []) {
    this.indexes = new Int32Array(items.length);
    this.firstQuads = new Int32Array(items.length + 1);
    this.depths = new Float64Array(items.length);
    this.isMoving = new Uint8Array(items.length);
    items.forEach((item, i) => {
      this.firstQuads[i + 1] = item.firstQuad + item.quadCount;
      this.note(i, item, items[i - 1]);
    });
  }

  /** Call it whenever an item has been drawn. A run ends where the world changes. */
  note(i: number, { drawer, component, index, world, z, isMoving }: DrawItem, before: DrawItem | undefined): void {
    this.indexes[i] = drawer.rigid && !component.matrix && before?.world === world ? index : NOT_RIGID;
    this.depths[i] = z;
    this.isMoving[i] = Number(isMoving);
  }

  /** The items that are not rigid, or that have a quad that may reach into `area`. */
  near(area: Bounds, quads: QuadBuffer): number[] {
    const { indexes, firstQuads } = this;
    const found: number[] = [];
    for (let i = 0; i < indexes.length; i++) {
      let isNear = indexes[i] === NOT_RIGID;
      for (let quad = firstQuads[i]; !isNear && quad < firstQuads[i + 1]; quad++) isNear = quads.mayReach(quad, area);
      if (isNear) found.push(i);
    }
    return found;
  }

  /** Updates the items from `first` on, and returns the first that needs more than a move, or the count of items. */
  move(first: number, { transforms, revisions }: World, since: number, alpha: number, quads: QuadBuffer): number {
    const { indexes, firstQuads, depths, isMoving, matrix } = this;
    const { ofObject, ofLook } = revisions;
    const { matrices } = transforms;
    let i = first;
    for (; i < indexes.length; i++) {
      const index = indexes[i];
      if (index === NOT_RIGID) break;
      if (ofObject[index] > since) {
        if (ofLook[index] > since || matrices[index * AFFINE_LENGTH + 11] !== depths[i]) break;
      } else if (isMoving[i] === 0) continue;
      const hasTurned = transforms.hasTurned(index);
      const blends =
        (hasTurned
          ? transforms.interpolate(index, alpha, matrix)
          : transforms.interpolateOrigin(index, alpha, matrix)) && alpha < 1;
      isMoving[i] = blends ? 1 : 0;
      if (blends) this.hasMoving = true;
      for (let quad = firstQuads[i]; quad < firstQuads[i + 1]; quad++)
        quads.move(quad, matrix, hasTurned ? matrix : matrices, hasTurned ? 0 : index * AFFINE_LENGTH);
    }
    return i;
  }
}
