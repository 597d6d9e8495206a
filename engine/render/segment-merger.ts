import type { BatchPainter } from './batch-painter';
import { compareItems, type DrawItem } from './draw-item';
import type { DrawnWorld } from './drawn-world';
import { Segment } from './segment';
import { type Replacement, SegmentLayout } from './segment-layout';

/** Items to a segment. Few long ones are quick to go through, and a short one is quick to change. */
export interface SegmentSizes {
  long: number;
  short: number;
}

export const SEGMENT_SIZES: SegmentSizes = { long: 2048, short: 128 };
/** Of its own quads: the room that a segment is given to grow into, when it was made by a large or a small change. */
const [LONG_SLACK, SHORT_SLACK] = [1 / 16, 1 / 4];
const MAX_SPARE_SEGMENTS = 64;

/** What becomes of one segment. */
interface Edit {
  segment: Segment;
  /** The places of the items that stay, in order. */
  kept: number[];
  /** In order. */
  added: DrawItem[];
}

/** How many of `count` sorted items come before `item`, given that at least `low` do. */
function countBefore(item: DrawItem, itemAt: (i: number) => DrawItem, low: number, count: number): number {
  let [from, to] = [low, count];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (compareItems(itemAt(middle), item) < 0) from = middle + 1;
    else to = middle;
  }
  return from;
}

/** Drops items from a pass and sorts new ones in. It replaces only the segments that they are in, and draws only the new. */
export class SegmentMerger {
  private readonly painter: BatchPainter;
  private readonly sizes: SegmentSizes;
  private readonly layout: SegmentLayout;
  /** Replaced ones, whose columns are used again. */
  private readonly spares: Segment[] = [];

  constructor(painter: BatchPainter, sizes: SegmentSizes) {
    this.painter = painter;
    this.sizes = sizes;
    this.layout = new SegmentLayout(painter.quads);
  }

  /** `outdated` are the segments with items to drop, and `fresh` is sorted. Returns the new list. */
  merge(segments: Segment[], outdated: Set<Segment>, fresh: DrawItem[], worlds: readonly DrawnWorld[]): Segment[] {
    const edits = new Map<Segment, Edit>();
    const editOf = (segment: Segment): Edit => {
      const edit = edits.get(segment) ?? { segment, kept: keptPlaces(segment, worlds), added: [] };
      edits.set(segment, edit);
      return edit;
    };
    for (const segment of outdated) editOf(segment);
    const living = segments.filter((segment) => edits.get(segment)?.kept.length !== 0);
    if (living.length === 0) return this.startOver(segments, fresh);

    const lastAt = (i: number): DrawItem => {
      const { items } = living[i];
      return items[edits.get(living[i])?.kept.at(-1) ?? items.length - 1];
    };
    let at = 0;
    for (const item of fresh) {
      at = countBefore(item, lastAt, at, living.length - 1);
      editOf(living[at]).added.push(item);
    }
    // Very short neighbours are taken in, or what outlives a crowd would be left in ever more segments.
    const isEdited = segments.map((segment) => edits.has(segment));
    for (let i = 0; i < segments.length; i++) {
      const isBeside = (i > 0 && isEdited[i - 1]) || (i + 1 < segments.length && isEdited[i + 1]);
      if (isBeside && segments[i].items.length * 2 < this.sizes.short) editOf(segments[i]);
    }
    return this.replace(segments, edits);
  }

  /** Drops every item. */
  startOver(old: Segment[], fresh: DrawItem[]): Segment[] {
    this.painter.restart(this.painter.quads);
    const segments = this.build([{ segment: new Segment(), kept: [], added: fresh }], this.sizes.long, 0);
    this.layout.adopt(segments);
    // Only now, since the pass keeps its old list if a drawer throws.
    this.retire(old);
    return segments;
  }

  /** Each run of edited segments is replaced as one. */
  private replace(old: Segment[], edits: Map<Segment, Edit>): Segment[] {
    const { long, short } = this.sizes;
    const segments: Segment[] = [];
    const replacements: Replacement[] = [];
    this.painter.restart(this.layout.staging);
    for (let i = 0; i < old.length; ) {
      const run: Edit[] = [];
      for (; i < old.length && edits.has(old[i]); i++) run.push(edits.get(old[i]) as Edit);
      if (run.length === 0) {
        segments.push(old[i++]);
        continue;
      }
      const isLarge = run.reduce((sum, { added }) => sum + added.length, 0) > 2 * short;
      const first = segments.length;
      for (const segment of isLarge ? this.build(run, long, LONG_SLACK) : this.build(run, short, SHORT_SLACK))
        segments.push(segment);
      const { base, quadCount } = old[i - 1];
      replacements.push({ first, end: segments.length, oldStart: run[0].segment.base, oldEnd: base + quadCount });
    }
    this.layout.apply(segments, replacements);
    this.retire(edits.keys());
    return segments;
  }

  /** Equal segments of about `size` items, out of what the edits keep and add. */
  private build(edits: readonly Edit[], size: number, slack: number): Segment[] {
    const total = edits.reduce((sum, { kept, added }) => sum + kept.length + added.length, 0);
    const length = Math.ceil(total / Math.max(1, Math.round(total / size)));
    const segments: Segment[] = [];
    const withRoom = (): Segment => {
      if (segments.length === 0 || segments[segments.length - 1].items.length === length) {
        const segment = this.spares.pop() ?? new Segment();
        segment.reset(length);
        segment.slack = slack;
        segments.push(segment);
      }
      return segments[segments.length - 1];
    };
    for (const { segment: old, kept, added } of edits) {
      let taken = 0;
      const keepUpTo = (count: number): void => {
        while (taken < count) {
          const [segment, first] = [withRoom(), kept[taken]];
          const limit = Math.min(count, taken + length - segment.items.length);
          let end = first;
          for (; taken < limit && kept[taken] === end; taken++) end++;
          segment.addRun(old, first, end);
        }
      };
      const keptAt = (i: number): DrawItem => old.items[kept[i]];
      for (const item of added) {
        keepUpTo(countBefore(item, keptAt, taken, kept.length));
        this.painter.append(withRoom(), item);
      }
      keepUpTo(kept.length);
    }
    for (const segment of segments) segment.mark();
    return segments;
  }

  private retire(segments: Iterable<Segment>): void {
    for (const segment of segments) {
      segment.reset(0);
      if (this.spares.length < MAX_SPARE_SEGMENTS) this.spares.push(segment);
    }
  }
}

function keptPlaces({ items, worlds, indexes }: Segment, drawn: readonly DrawnWorld[]): number[] {
  const places: number[] = [];
  for (let i = 0; i < items.length; i++) if (!drawn[worlds[i]].isOutdated(indexes[i])) places.push(i);
  return places;
}
