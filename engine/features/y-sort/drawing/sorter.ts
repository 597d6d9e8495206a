import { addQuads, type Batch, type MeshBatch } from '../../../render/batch';
import type { DrawItem } from '../../../render/draw-item';
import type { Strip } from '../../../render/drawing';
import type { QuadBuffer } from '../../../render/quad-buffer';
import type { Segment } from '../../../render/segment';
import type { PassSorter } from '../../../render/sorter';
import type { World } from '../../../world/world';
import { adopterOf, heightOf, type Member, membersOf } from '../members';
import { ySortType } from '../schema';
import { DescendingOrder } from './descending-order';
import { type Group, type Piece, type Plan, planOf } from './plan';

/** Sorts the groups of one pass in each frame. Only indices are uploaded for it, and only when the order has changed. */
export class YSorter implements PassSorter {
  private readonly order = new DescendingOrder();
  private segments: readonly Segment[] = [];
  /** What the plan knows of the worlds' outlines. */
  private version = '';
  private plan: Plan = [];
  /** By group, the places of its pieces as they were last drawn. A piece that has strips comes once for each. */
  private drawn = new Map<Group, Uint32Array>();
  /** While a frame is sorted: how many quads have their indices, and the strip that the last batch ends with. */
  private quadCount = 0;
  private lastStrip: { batch: MeshBatch; range: [number, number] } | undefined;

  sort(segments: readonly Segment[], quads: QuadBuffer, alpha: number): Batch[] | undefined {
    if (!this.follow(segments, quads)) return undefined;
    const batches: Batch[] = [];
    this.quadCount = 0;
    for (const part of this.plan) {
      if (Array.isArray(part)) for (const batch of part) batches.push(batch);
      else for (const batch of this.sortGroup(part, quads, alpha)) batches.push(batch);
    }
    return batches;
  }

  inDrawnOrder(items: readonly DrawItem[]): DrawItem[] {
    const wanted = new Set(items);
    // Each group's items take the places that its items had, in their new order.
    const turns = new Map<DrawItem, Iterator<DrawItem>>();
    for (const [{ pieces }, places] of this.drawn) {
      const sorted = new Set(Array.from(places, (place) => pieces[place].item).filter((item) => wanted.has(item)));
      const turn = sorted.values();
      for (const item of sorted) turns.set(item, turn);
    }
    return items.map((item) => turns.get(item)?.next().value ?? item);
  }

  /** Makes the plan again if the pass or an outline has changed. False when nothing in the pass is sorted. */
  private follow(segments: readonly Segment[], quads: QuadBuffer): boolean {
    const isSamePass = segments === this.segments;
    this.segments = segments;
    const worlds = segments[0]?.items[0].world.game.worlds ?? [];
    const sorting = worlds.filter(({ components }) => components.all(ySortType).some(({ enabled }) => enabled));
    const version = sorting.map((world) => [world.id, world.revisions.structure, adopterOf(world)]).join();
    if (isSamePass && version === this.version) return this.drawn.size > 0;
    this.version = version;
    const members = new Map<World, (Member | undefined)[]>(sorting.map((world) => [world, membersOf(world)]));
    this.plan = sorting.length > 0 ? planOf(segments, ({ world, index }) => members.get(world)?.[index]) : [];
    const groups = this.plan.flatMap((part) => (Array.isArray(part) ? [] : part));
    this.drawn = new Map(groups.map((group) => [group, new Uint32Array(0)]));
    let needed = 0;
    for (const { pieces } of groups) for (const { quadCount } of pieces) needed += quadCount * 6;
    if (needed > quads.sorted.indices.length) quads.sorted.indices = new Uint32Array(Math.ceil(needed / 4) * 6);
    return groups.length > 0;
  }

  private sortGroup(group: Group, quads: QuadBuffer, alpha: number): Batch[] {
    const { world, pieces } = group;
    const { order } = this;
    /** Each with the place of its piece. */
    const strips: [place: number, strip: Strip][] = [];
    const hasStrips = new Set<number>();
    for (let i = 0; i < pieces.length; i++) {
      const { batch, member } = pieces[i];
      if (!('mesh' in batch) || !batch.mesh.strips || member.point) continue;
      hasStrips.add(i);
      for (const strip of batch.mesh.strips()) strips.push([i, strip]);
    }
    // Strips come first, so that a thing is drawn over the tiles that are level with it.
    const count = strips.length + pieces.length;
    order.reserve(count);
    const { keys } = order;
    for (let i = 0; i < strips.length; i++) keys[i] = strips[i][1].y;
    for (let i = 0; i < pieces.length; i++) keys[strips.length + i] = heightOf(world, pieces[i].member, alpha);

    const sorted = order.sort(count);
    const known = this.drawn.get(group);
    const places = known?.length === count ? known : new Uint32Array(count);
    this.drawn.set(group, places);
    const batches: Batch[] = [];
    this.lastStrip = undefined;
    for (let i = 0; i < count; i++) {
      const isStrip = sorted[i] < strips.length;
      const place = isStrip ? strips[sorted[i]][0] : sorted[i] - strips.length;
      const piece = pieces[place];
      places[i] = place;
      if (isStrip) this.addStrip(batches, piece.batch as MeshBatch, strips[sorted[i]][1]);
      else if (piece.quadCount > 0 || !hasStrips.has(place)) this.addPiece(batches, piece, quads);
    }
    return batches;
  }

  private addPiece(batches: Batch[], { batch, firstQuad, quadCount }: Piece, quads: QuadBuffer): void {
    this.lastStrip = undefined;
    if ('mesh' in batch) {
      batches.push(batch);
      return;
    }
    const { sorted } = quads;
    const { indices } = sorted;
    addQuads(batches, batch, quads.capacity + this.quadCount, quadCount);
    for (let corner = firstQuad * 4; corner < (firstQuad + quadCount) * 4; corner += 4) {
      const at = this.quadCount++ * 6;
      if (indices[at + 1] === corner + 1) continue;
      indices[at] = indices[at + 3] = corner;
      indices[at + 1] = corner + 1;
      indices[at + 2] = indices[at + 4] = corner + 2;
      indices[at + 5] = corner + 3;
      sorted.hasChanged = true;
    }
  }

  /** Neighbouring strips with nothing between them are one draw call. */
  private addStrip(batches: Batch[], batch: MeshBatch, { first, count }: Strip): void {
    const last = this.lastStrip;
    if (last?.batch === batch && last.range[0] + last.range[1] === first) {
      last.range[1] += count;
      return;
    }
    this.lastStrip = { batch, range: [first, count] };
    batches.push({ mesh: { ...batch.mesh, range: this.lastStrip.range } });
  }
}
