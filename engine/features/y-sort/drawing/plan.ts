import { addQuads, type Batch } from '../../../render/batch';
import type { DrawItem } from '../../../render/draw-item';
import type { Segment } from '../../../render/segment';
import type { World } from '../../../world/world';
import type { Member } from '../members';

/** What one item draws with one batch: a mesh, or a run of quads. */
export interface Piece {
  item: DrawItem;
  member: Member;
  batch: Batch;
  /** In the pass's buffer. */
  firstQuad: number;
  quadCount: number;
}

/** The pieces of one Y-sort at one z, in outline order. They are drawn where the first of them would be. */
export interface Group {
  world: World;
  pieces: Piece[];
}

/** A pass from back to front: the batches that stay as they are, with groups between them. */
export type Plan = (Batch[] | Group)[];

/** Calls `visit` for each batch that an item has output in. */
function forEachPiece(
  { batches, firstBatches, firstQuads, base }: Segment,
  i: number,
  visit: (batch: Batch, firstQuad: number, quadCount: number) => void,
): void {
  for (let at = Math.max(0, firstBatches[i]); at <= firstBatches[i + 1]; at++) {
    const batch = batches[at];
    if ('mesh' in batch) {
      // One at the item's own number was drawn before it.
      if (at > firstBatches[i]) visit(batch, 0, 0);
      continue;
    }
    const from = Math.max(batch.firstQuad, firstQuads[i]);
    const to = Math.min(batch.firstQuad + batch.quadCount, firstQuads[i + 1]);
    if (to > from) visit(batch, base + from, to - from);
  }
}

export function planOf(segments: readonly Segment[], memberOf: (item: DrawItem) => Member | undefined): Plan {
  const plan: Plan = [];
  const groups = new Map<number, Group>();
  let last: DrawItem | undefined;
  let unsorted: Batch[] | undefined;
  for (const segment of segments) {
    for (const [i, item] of segment.items.entries()) {
      const { world, z, layer } = item;
      if (groups.size > 0 && (z !== last?.z || layer !== last.layer || world !== last.world)) groups.clear();
      last = item;
      const member = memberOf(item);
      if (member) {
        const group = groups.get(member.group) ?? { world, pieces: [] };
        if (!groups.has(member.group)) plan.push(group);
        groups.set(member.group, group);
        forEachPiece(segment, i, (batch, firstQuad, quadCount) =>
          group.pieces.push({ item, member, batch, firstQuad, quadCount }),
        );
        // A batch that went on past its quads would draw them a second time.
        unsorted = undefined;
        continue;
      }
      const batches = unsorted ?? [];
      if (!unsorted) plan.push(batches);
      unsorted = batches;
      forEachPiece(segment, i, (batch, firstQuad, quadCount) =>
        'mesh' in batch ? batches.push(batch) : addQuads(batches, batch, firstQuad, quadCount),
      );
    }
  }
  return plan;
}
