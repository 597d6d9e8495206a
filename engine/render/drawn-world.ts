import { PAGE_SLOTS } from '../world/entity';
import { NONE } from '../world/hierarchy';
import type { World } from '../world/world';
import type { DrawItem } from './draw-item';

/** What a pass knows of one world: how far it has drawn it, and which of its objects must be placed again. */
export class DrawnWorld {
  readonly world: World;
  /** Its place among the worlds that are drawn. */
  readonly place: number;
  /** The world's revisions and its transforms' step, as of the last frame. */
  latest = 0;
  structure = -1;
  step = 0;
  /** The entity indexes of objects with an item that no longer fits its place in the order or in the batches. */
  readonly misfits = new Set<number>();
  /** By entity index: one of the object's items, which leads to the others. */
  private readonly items: (DrawItem | undefined)[] = [];
  private ranks = new Int32Array(0);
  private rankedAt = -1;

  constructor(world: World, place: number) {
    this.world = world;
    this.place = place;
  }

  get needsPlacing(): boolean {
    return this.misfits.size > 0 || this.structure !== this.world.revisions.structure;
  }

  /** Whether an object's items are to be dropped and made again. */
  isOutdated(index: number): boolean {
    return this.world.revisions.ofMakeup[index] > this.structure || (this.misfits.size > 0 && this.misfits.has(index));
  }

  itemsAt(index: number): DrawItem | undefined {
    return index < this.items.length ? this.items[index] : undefined;
  }

  setItems(index: number, first: DrawItem | undefined): void {
    const { items } = this;
    if (!first && index >= items.length) return;
    while (items.length < index) items.push(undefined);
    items[index] = first;
  }

  /** The entity indexes for which `isOutdated` holds, once each. */
  outdated(): number[] {
    const { revisions, state } = this.world;
    const indexes = revisions.rearrangedSince(this.structure, state.objects.components.length);
    for (const index of this.misfits) if (revisions.ofMakeup[index] <= this.structure) indexes.push(index);
    return indexes;
  }

  /** Marks the segments of the objects that moved or look different. False if it gave up, past `maxPages` of them. */
  markChanged(maxPages: number): boolean {
    const { items, latest } = this;
    const { revisions } = this.world;
    if (revisions.latest === latest) return true;
    const { ofPage, ofObject } = revisions;
    const pages: number[] = [];
    for (let page = 0, end = items.length / PAGE_SLOTS; page < end; page++)
      if (ofPage[page] > latest && pages.push(page) > maxPages) return false;
    for (const page of pages) {
      const end = Math.min(items.length, (page + 1) * PAGE_SLOTS);
      for (let index = page * PAGE_SLOTS; index < end; index++) {
        if (ofObject[index] <= latest || this.isOutdated(index)) continue;
        for (let item = items[index]; item?.segment; item = item.next) item.segment.needsPatch = true;
      }
    }
    return true;
  }

  /** Negative when the object at `a` comes before that at `b` in the outline. */
  compare(a: number, b: number): number {
    const { revisions, state } = this.world;
    return this.rankedAt === revisions.structure
      ? this.ranks[a] - this.ranks[b]
      : state.objects.hierarchy.compare(a, b);
  }

  /** Makes `compare` quick at any depth until the outline next changes, at the cost of one walk through it. */
  rank(): void {
    const { revisions, state } = this.world;
    const { hierarchy, capacity } = state.objects;
    if (this.rankedAt === revisions.structure) return;
    if (this.ranks.length < capacity) this.ranks = new Int32Array(capacity);
    let rank = 0;
    for (let at = hierarchy.first(NONE); at !== NONE; at = hierarchy.next(at)) this.ranks[at] = rank++;
    this.rankedAt = revisions.structure;
  }

  /** Call it once the pass holds the world as it is now. */
  catchUp(): void {
    const { revisions, transforms } = this.world;
    this.latest = revisions.latest;
    this.structure = revisions.structure;
    this.step = transforms.step;
    if (this.misfits.size > 0) this.misfits.clear();
  }
}
