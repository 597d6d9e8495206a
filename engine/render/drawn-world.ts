import { NONE } from '../world/hierarchy';
import type { World } from '../world/world';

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

  /** An object's place in outline order. */
  rankOf(index: number): number {
    if (this.rankedAt !== this.world.revisions.structure) this.rank();
    return this.ranks[index];
  }

  /** Call it once the pass holds the world as it is now. */
  catchUp(): void {
    const { revisions, transforms } = this.world;
    this.latest = revisions.latest;
    this.structure = revisions.structure;
    this.step = transforms.step;
    if (this.misfits.size > 0) this.misfits.clear();
  }

  private rank(): void {
    const { hierarchy, capacity } = this.world.state.objects;
    if (this.ranks.length < capacity) this.ranks = new Int32Array(capacity);
    let rank = 0;
    for (let at = hierarchy.first(NONE); at !== NONE; at = hierarchy.next(at)) this.ranks[at] = rank++;
    this.rankedAt = this.world.revisions.structure;
  }
}
