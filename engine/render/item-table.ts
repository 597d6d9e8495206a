import { grown } from '../world/entity';
import type { DrawItem } from './draw-item';

/** A move needs no more than moving its quads. */
export const RIGID = 1;
/** It was drawn between two steps, or asked to keep drawing, so it must be drawn again even if nothing changes. */
export const MOVING = 2;
/** Its drawer runs every frame. */
export const RESTLESS = 4;
/** It looks different as time passes, by its drawer or by a material. */
export const CHANGING = 8;

/** The items of a pass in drawing order. What a crowd needs is in columns, so that no item's objects are touched. */
export class ItemTable {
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

  /** Empties it, and makes room for `count` items. */
  reset(count: number): void {
    this.items = [];
    if (count <= this.flags.length) return;
    const room = Math.ceil(count * 1.5);
    this.flags = grown(this.flags, room);
    this.worlds = grown(this.worlds, room);
    this.indexes = grown(this.indexes, room);
    this.depths = grown(this.depths, room);
    this.firstQuads = grown(this.firstQuads, room + 1);
    this.firstBatches = grown(this.firstBatches, room + 1);
  }

  /** Says where the output of the next item starts, or where that of the last ends. */
  begin(firstQuad: number, firstBatch: number): void {
    this.firstQuads[this.items.length] = firstQuad;
    this.firstBatches[this.items.length] = firstBatch;
  }

  add(item: DrawItem, flags: number): void {
    const i = this.items.push(item) - 1;
    this.flags[i] = flags;
    this.worlds[i] = item.drawn.place;
    this.indexes[i] = item.index;
    this.depths[i] = item.z;
  }

  /** Adds items of another table. Their quads now start at `firstQuad`, and `batches` has their batches' new numbers. */
  addRun(old: ItemTable, first: number, end: number, firstQuad: number, batches: readonly number[]): void {
    const { items, firstQuads, firstBatches } = this;
    const start = items.length;
    this.flags.set(old.flags.subarray(first, end), start);
    this.worlds.set(old.worlds.subarray(first, end), start);
    this.indexes.set(old.indexes.subarray(first, end), start);
    this.depths.set(old.depths.subarray(first, end), start);
    const shift = firstQuad - old.firstQuads[first];
    const firstBatch = old.firstBatches[first];
    for (let from = first, to = start; from < end; from++, to++) {
      items.push(old.items[from]);
      firstQuads[to] = old.firstQuads[from] + shift;
      firstBatches[to] = batches[old.firstBatches[from] - firstBatch];
    }
  }

  /** The places of the items that have a flag. */
  having(flag: number): number[] {
    const { flags, items } = this;
    const found: number[] = [];
    for (let i = 0; i < items.length; i++) if (flags[i] & flag) found.push(i);
    return found;
  }
}
