import type { Bounds } from '../base/math/affine';
import type { Component } from '../world/component';
import type { World } from '../world/world';
import { type Batch, BatchPainter } from './batch-painter';
import type { Lens } from './commands';
import { compareItems, type DrawItem, zOf } from './draw-item';
import type { Drawer, Textures } from './drawing';
import { DrawnWorld } from './drawn-world';
import { CHANGING, ItemTable, MOVING, RESTLESS, RIGID } from './item-table';
import type { QuadBuffer } from './quad-buffer';
import { QuadCulling } from './quad-culling';
import { RigidRuns } from './rigid-runs';

export interface QueueFrame {
  worlds: readonly World[];
  alpha: number;
  pixelsPerUnit: number;
  /** Changes whenever everything must be drawn again, as when a texture has loaded. */
  epoch: number;
  lenses?: readonly Lens[];
  pixelRatio?: number;
}

/** With fewer items, asking each for its exact bounds is quick enough. */
const CROWD = 500;

/** How many of the sorted items at `places` come before `item`, given that at least `low` do. */
function countBefore(item: DrawItem, items: readonly DrawItem[], places: Int32Array, low: number): number {
  let [from, to] = [low, places.length];
  while (from < to) {
    const middle = (from + to) >> 1;
    if (compareItems(items[places[middle]], item) < 0) from = middle + 1;
    else to = middle;
  }
  return from;
}

/**
 * The components of one pass, sorted by layer, z and outline order, and turned into batches. A component that changes
 * is written again in place. One that comes, goes or no longer fits is merged in among the others, whose quads are kept.
 */
export class DrawQueue {
  private readonly tags: readonly string[];
  private readonly without: readonly string[];
  private readonly drawers: ReadonlyMap<string, Drawer>;
  private readonly painter: BatchPainter;
  private readonly rigid = new RigidRuns();
  private readonly culling: QuadCulling;
  private table = new ItemTable();
  /** The table before the last merge, whose columns the next will use. */
  private spare = new ItemTable();
  /** The places of the items that are drawn again every frame. */
  private restless: number[] = [];
  private worlds: DrawnWorld[] = [];
  /** That of the last frame that was finished. */
  private epoch: number | undefined;
  private hasMoving = false;

  /** The pass takes the components whose material has all of `tags` and none of `without`. */
  constructor(
    tags: readonly string[],
    drawers: ReadonlyMap<string, Drawer>,
    textures: Textures,
    without: readonly string[] = [],
  ) {
    this.tags = tags;
    this.without = without;
    this.drawers = drawers;
    this.painter = new BatchPainter(textures);
    this.culling = new QuadCulling(this.painter.quads);
  }

  get items(): DrawItem[] {
    return this.table.items;
  }

  get batches(): Batch[] {
    return this.painter.batches;
  }

  get quads(): QuadBuffer {
    return this.painter.quads;
  }

  update(frame: QueueFrame): void {
    const { painter } = this;
    const isSameScene = this.isSameScene(frame);
    // If a drawer throws, the table is left half made, and the next frame must start over.
    this.epoch = undefined;
    painter.alpha = frame.alpha;
    painter.lenses = frame.lenses ?? [];
    painter.pixelRatio = frame.pixelRatio ?? 1;
    painter.pixelsPerUnit = frame.pixelsPerUnit;
    for (const world of frame.worlds) {
      world.transforms.flush();
      painter.enter(world);
    }
    if (isSameScene) this.patch();
    else this.startOver(frame.worlds);
    if (!isSameScene || this.worlds.some(({ needsPlacing }) => needsPlacing)) this.merge();
    for (const drawn of this.worlds) drawn.catchUp();
    this.culling.follow();
    this.epoch = frame.epoch;
  }

  /** The batches, less some of the quads that the lens cannot see. */
  batchesSeenBy(lens: Lens): readonly Batch[] {
    return this.culling.visible(this.batches, lens);
  }

  /** In a crowd, it leaves out the rigid items whose quads lie outside `area`. */
  itemsNear(area: Bounds): DrawItem[] {
    const { items, flags, firstQuads } = this.table;
    const { quads } = this;
    if (items.length < CROWD) return items;
    const found: DrawItem[] = [];
    for (let i = 0; i < items.length; i++) {
      let isNear = !(flags[i] & RIGID);
      for (let quad = firstQuads[i]; !isNear && quad < firstQuads[i + 1]; quad++) isNear = quads.mayReach(quad, area);
      if (isNear) found.push(items[i]);
    }
    return found;
  }

  /** Those that look different as time passes, by their drawer or by their material. */
  changingItems(): DrawItem[] {
    return this.table.having(CHANGING).map((i) => this.items[i]);
  }

  private isSameScene({ worlds, epoch, pixelsPerUnit, pixelRatio = 1 }: QueueFrame): boolean {
    return (
      epoch === this.epoch &&
      pixelRatio === this.painter.pixelRatio &&
      pixelsPerUnit === this.painter.pixelsPerUnit &&
      worlds.length === this.worlds.length &&
      this.worlds.every(({ world, structure }, i) => world === worlds[i] && world.revisions.upheaval <= structure)
    );
  }

  private startOver(worlds: readonly World[]): void {
    this.worlds = worlds.map((world, place) => new DrawnWorld(world, place));
    this.table.reset(0);
    this.restless = [];
    this.hasMoving = false;
  }

  /** Redraws what changed in place, and notes what cannot be. */
  private patch(): void {
    const { table, rigid, worlds, painter } = this;
    const isQuiet = !this.hasMoving && worlds.every(({ world, latest }) => world.revisions.latest === latest);
    this.hasMoving = rigid.hasMoving = false;
    if (isQuiet) {
      for (const i of this.restless) this.rewrite(i);
      return;
    }
    for (let i = 0; i < table.items.length; i++) {
      if (table.flags[i] & RIGID) i = rigid.move(table, i, worlds[table.worlds[i]], painter.alpha, painter.quads);
      if (i < table.items.length) this.rewrite(i);
    }
    this.hasMoving ||= rigid.hasMoving;
  }

  private rewrite(i: number): void {
    const { table } = this;
    const drawn = this.worlds[table.worlds[i]];
    const hasChanged = drawn.world.revisions.ofObject[table.indexes[i]] > drawn.latest;
    if (!(hasChanged || table.flags[i] & (MOVING | RESTLESS)) || drawn.isOutdated(table.indexes[i])) return;
    const { world, component, drawer, index, part, partCount, layer, z } = table.items[i];
    const keepsPlace =
      !hasChanged ||
      ((drawer.parts?.(component) ?? 1) === partCount &&
        (drawer.layer?.(component) ?? 0) === layer &&
        zOf(world, component, drawer, index, part) === z);
    if (!keepsPlace || !this.painter.rewrite(table, i)) drawn.misfits.add(index);
    if (table.flags[i] & MOVING) this.hasMoving = true;
  }

  private belongs(drawer: Drawer, component: Component): boolean {
    const tags = drawer.tags(component, this.painter);
    for (const tag of this.tags) if (!tags.includes(tag)) return false;
    for (const tag of this.without) if (tags.includes(tag)) return false;
    return true;
  }

  /** Adds an item for each part of each component that this pass takes from a world's outdated objects. */
  private collect(drawn: DrawnWorld, items: DrawItem[]): void {
    const { world } = drawn;
    const { components } = world.state.objects;
    this.painter.enter(world);
    for (let index = 0; index < components.length; index++) {
      if (!drawn.isOutdated(index)) continue;
      for (const component of components[index]) {
        const drawer = component.enabled ? this.drawers.get(component.type) : undefined;
        if (!drawer || !this.belongs(drawer, component)) continue;
        const layer = drawer.layer?.(component) ?? 0;
        const partCount = drawer.parts?.(component) ?? 1;
        for (let part = 0; part < partCount; part++) {
          const z = zOf(world, component, drawer, index, part);
          items.push({ world, drawn, component, drawer, index, part, partCount, layer, z, meshCount: 0 });
        }
      }
    }
  }

  /** The places of the items that stay, in order. */
  private keptPlaces(): Int32Array {
    const { items, worlds, indexes } = this.table;
    const places = new Int32Array(items.length);
    let count = 0;
    for (let i = 0; i < items.length; i++) if (!this.worlds[worlds[i]].isOutdated(indexes[i])) places[count++] = i;
    return places.subarray(0, count);
  }

  /** Drops the items of outdated objects, and puts their new ones in. */
  private merge(): void {
    const { painter, table: old, spare: table, batches: oldBatches } = this;
    const fresh: DrawItem[] = [];
    for (const drawn of this.worlds) if (drawn.needsPlacing) this.collect(drawn, fresh);
    fresh.sort(compareItems);
    const kept = this.keptPlaces();
    if (fresh.length === 0 && kept.length === old.items.length && (kept.length > 0 || oldBatches.length === 0)) return;

    [this.table, this.spare] = [table, old];
    table.reset(kept.length + fresh.length);
    painter.restart(kept.length > 0);
    let taken = 0;
    const keepUpTo = (count: number): void => {
      while (taken < count) {
        const first = kept[taken];
        let end = first;
        for (; taken < count && kept[taken] === end; taken++) end++;
        const firstQuad = painter.quadCount;
        table.addRun(old, first, end, firstQuad, painter.appendRun(old, first, end, oldBatches));
      }
    };
    for (const item of fresh) {
      keepUpTo(countBefore(item, old.items, kept, taken));
      table.begin(painter.quadCount, painter.batches.length - 1);
      const flags = painter.append(item);
      table.add(item, flags);
      if (flags & MOVING) this.hasMoving = true;
    }
    keepUpTo(kept.length);
    table.begin(painter.quadCount, painter.batches.length - 1);
    painter.finish();
    old.reset(0);
    this.restless = table.having(RESTLESS);
  }
}
