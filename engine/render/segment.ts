import { grown } from '../world/entity';
import { addQuads, type Batch, type Style } from './batch';
import type { DrawItem } from './draw-item';

/** A move needs no more than moving its quads. */
export const RIGID = 1;
/** It was drawn between two steps, or asked to keep drawing, so it must be drawn again even if nothing changes. */
export const MOVING = 2;
/** Its drawer runs every frame. */
export const RESTLESS = 4;
/** It looks different as time passes, by its drawer or by a material. */
export const CHANGING = 8;
/** It is rigid, and has one quad. */
export const SINGLE = 16;
/** It is single, and its material is the plain one, which can add a shift. */
export const SHIFTABLE = 32;
/** Its quad is placed by its shift. See `QuadBuffer.shifts`. */
export const SHIFTED = 64;

/** Quads that are yet to be copied into a new segment, to start at `at` in it. */
export interface Arrival {
  /** The quads are in the staging buffer, not in the pass's own. */
  isNew: boolean;
  from: number;
  to: number;
  at: number;
}

/**
 * A run of the items of a pass, in drawing order, so that a change costs one segment and not the whole pass. What a crowd
 * needs is in columns, so that no item's objects are touched. Quads are counted from the segment's first.
 */
export class Segment {
  items: DrawItem[] = [];
  flags = new Uint8Array(0);
  /** Its world's place among those drawn. */
  worlds = new Uint32Array(0);
  /** Its object's entity index. */
  indexes = new Int32Array(0);
  depths = new Float64Array(0);
  /** Where its quads start. This column and the next have one more entry, for the end of the last item. */
  firstQuads = new Int32Array(1);
  /** The last batch before its output, or the one that its first quads are in. */
  firstBatches = new Int32Array(1);
  batches: Batch[] = [];
  quadCount = 0;
  /** Where its quads start in the pass's buffer. */
  base = 0;
  /** The blank quads to leave after it when the pass is laid out again, as a share of its own. */
  slack = 0;
  /** Absent once its quads are in the pass's buffer. */
  arrivals: Arrival[] | undefined;
  /** The places of the items that are drawn again every frame. */
  restless: number[] = [];
  /** One of its items is `MOVING`, or its object has changed. */
  needsPatch = false;

  /** Empties it, and makes room for `count` items. */
  reset(count: number): void {
    this.items = [];
    this.batches = [];
    this.arrivals = [];
    this.restless = [];
    this.quadCount = 0;
    this.needsPatch = false;
    if (count <= this.flags.length) return;
    const room = Math.ceil(count * 1.25);
    this.flags = grown(this.flags, room);
    this.worlds = grown(this.worlds, room);
    this.indexes = grown(this.indexes, room);
    this.depths = grown(this.depths, room);
    this.firstQuads = grown(this.firstQuads, room + 1);
    this.firstBatches = grown(this.firstBatches, room + 1);
  }

  /** Says that the output of the next item starts here, or that the output of the last ends here. */
  mark(): void {
    this.firstQuads[this.items.length] = this.quadCount;
    this.firstBatches[this.items.length] = this.batches.length - 1;
  }

  addQuads(style: Style, count: number): void {
    addQuads(this.batches, style, this.quadCount, count);
    this.quadCount += count;
  }

  /** Says where its last `to - from` quads are to be copied from. */
  expect(isNew: boolean, from: number, to: number): void {
    const last = this.arrivals?.at(-1);
    if (last?.isNew === isNew && last.to === from) last.to = to;
    else if (to > from) this.arrivals?.push({ isNew, from, to, at: this.quadCount - (to - from) });
  }

  /** Call it after `mark`, and after the item has been drawn. */
  add(item: DrawItem, flags: number): void {
    const i = this.take(item, flags);
    this.worlds[i] = item.drawn.place;
    this.indexes[i] = item.index;
    this.depths[i] = item.z;
  }

  /** Takes over the items of an older segment from `first` up to `end`, with their quads and batches. */
  addRun(old: Segment, first: number, end: number): void {
    const { firstQuads, firstBatches, worlds, indexes, depths } = this;
    const shift = this.quadCount - old.firstQuads[first];
    const numbers = this.addBatchesOf(old, first, end);
    this.expect(false, old.base + old.firstQuads[first], old.base + old.firstQuads[end]);
    for (let from = first; from < end; from++) {
      const i = this.take(old.items[from], old.flags[from]);
      worlds[i] = old.worlds[from];
      indexes[i] = old.indexes[from];
      depths[i] = old.depths[from];
      firstQuads[i] = old.firstQuads[from] + shift;
      firstBatches[i] = numbers[old.firstBatches[from] - old.firstBatches[first]];
    }
  }

  /** The items that have a flag. */
  having(flag: number): DrawItem[] {
    return this.items.filter((_, i) => this.flags[i] & flag);
  }

  private take(item: DrawItem, flags: number): number {
    const i = this.items.push(item) - 1;
    item.segment = this;
    this.flags[i] = flags;
    if (flags & MOVING) this.needsPatch = true;
    if (flags & RESTLESS) this.restless.push(i);
    return i;
  }

  /** Returns the new number of each batch, from the first item's on. */
  private addBatchesOf({ firstQuads, firstBatches, batches }: Segment, first: number, end: number): number[] {
    const numbers: number[] = [];
    for (let i = firstBatches[first]; i <= firstBatches[end]; i++) {
      const batch = i < 0 ? undefined : batches[i];
      if (batch && 'texture' in batch) {
        const from = Math.max(batch.firstQuad, firstQuads[first]);
        const to = Math.min(batch.firstQuad + batch.quadCount, firstQuads[end]);
        if (to > from) this.addQuads(batch, to - from);
      } else if (batch && i > firstBatches[first]) {
        // A mesh. One at the first item's own number was drawn before the run.
        this.batches.push(batch);
      }
      numbers.push(this.batches.length - 1);
    }
    return numbers;
  }
}
