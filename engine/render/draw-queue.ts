import type { Bounds } from '../base/math/affine';
import type { Component } from '../world/component';
import type { World } from '../world/world';
import type { Batch } from './batch';
import { BatchPainter } from './batch-painter';
import type { Lens } from './commands';
import { compareItems, type DrawItem, zOf } from './draw-item';
import type { Drawer, Textures } from './drawing';
import { DrawnWorld } from './drawn-world';
import type { QuadBuffer } from './quad-buffer';
import { QuadCulling } from './quad-culling';
import { RigidRuns } from './rigid-runs';
import { CHANGING, MOVING, RESTLESS, RIGID, type Segment, SHIFTED } from './segment';
import { joinBatches } from './segment-layout';
import { SEGMENT_SIZES, SegmentMerger, type SegmentSizes } from './segment-merger';
import type { PassSorter } from './sorter';

export interface QueueFrame {
  worlds: readonly World[];
  alpha: number;
  pixelsPerUnit: number;
  /** Changes whenever everything must be drawn again, as when a texture has loaded. */
  epoch: number;
  lenses?: readonly Lens[];
  pixelRatio?: number;
  /** Objects are drawn at whole multiples of this many world units. 0 leaves them where they are. */
  snap?: number;
}

/** With fewer items, asking each for its exact bounds is quick enough. */
const CROWD = 500;
/** With a page of changed objects for this many items, going through all items is quicker than finding their segments. */
const ITEMS_A_PAGE = 64;
/** With a new item for this many objects, ranking the whole outline is quicker than comparing places in it. */
const OBJECTS_AN_ITEM = 64;

/**
 * The components of one pass, sorted by layer, z and outline order, and turned into batches. A component that changes
 * is written again in place. One that comes, goes or no longer fits is merged in among the others, whose quads are kept.
 */
export class DrawQueue {
  batches: Batch[] = [];
  sorter: PassSorter | undefined;
  /** In the order of the items. The same list as `batches` unless the sorter has changed that. */
  private storedBatches: Batch[] = [];
  private readonly tags: readonly string[];
  private readonly without: readonly string[];
  private readonly drawers: ReadonlyMap<string, Drawer>;
  private readonly painter: BatchPainter;
  private readonly rigid: RigidRuns;
  private readonly merger: SegmentMerger;
  private readonly culling: QuadCulling;
  private segments: Segment[] = [];
  private itemCount = 0;
  private knownItems: DrawItem[] | undefined;
  /** With at least this many items, a crowd on the move is placed by shifts. Fewer do not pay for the texture. */
  private shiftsFrom: number;
  private worlds: DrawnWorld[] = [];
  /** The epoch of the last finished frame. */
  private epoch: number | undefined;

  /** The pass takes the components whose material has all of `tags` and none of `without`. */
  constructor(
    tags: readonly string[],
    drawers: ReadonlyMap<string, Drawer>,
    textures: Textures,
    without: readonly string[] = [],
    sizes: SegmentSizes = SEGMENT_SIZES,
  ) {
    this.tags = tags;
    this.without = without;
    this.drawers = drawers;
    this.shiftsFrom = 2 * sizes.long;
    this.painter = new BatchPainter(textures);
    this.rigid = new RigidRuns(this.painter.quads);
    this.merger = new SegmentMerger(this.painter, sizes);
    this.culling = new QuadCulling(this.painter.quads);
  }

  get items(): DrawItem[] {
    this.knownItems ??= ([] as DrawItem[]).concat(...this.segments.map(({ items }) => items));
    return this.inDrawnOrder(this.knownItems);
  }

  get quads(): QuadBuffer {
    return this.painter.quads;
  }

  update(frame: QueueFrame): void {
    const { painter } = this;
    const isSameScene = this.isSameScene(frame);
    // If a drawer throws, the segments are left half made, and the next frame must start over.
    this.epoch = undefined;
    painter.alpha = frame.alpha;
    painter.lenses = frame.lenses ?? [];
    painter.pixelRatio = frame.pixelRatio ?? 1;
    painter.pixelsPerUnit = frame.pixelsPerUnit;
    painter.snap = this.rigid.snap = frame.snap ?? 0;
    for (const world of frame.worlds) {
      world.transforms.flush();
      painter.enter(world);
    }
    if (isSameScene) this.patch();
    else this.startOver(frame.worlds);
    if (this.worlds.some(({ needsPlacing }) => needsPlacing)) this.merge();
    for (const drawn of this.worlds) drawn.catchUp();
    this.batches = this.sorter?.sort(this.segments, this.quads, frame.alpha) ?? this.storedBatches;
    this.culling.follow();
    this.epoch = frame.epoch;
  }

  /** The batches, less some of the quads that the lens cannot see. */
  batchesSeenBy(lens: Lens): readonly Batch[] {
    return this.culling.visible(this.batches, lens);
  }

  /** The batches, for drawing with a material other than their own. From then on every vertex is in world space. */
  unshiftedBatches(): readonly Batch[] {
    this.shiftsFrom = Infinity;
    if (this.quads.hasShifts) {
      this.quads.applyShifts();
      for (const { flags } of this.segments) for (let i = 0; i < flags.length; i++) flags[i] &= ~SHIFTED;
    }
    return this.batches;
  }

  /** In a crowd, it leaves out the rigid items whose quads lie outside `area`. */
  itemsNear(area: Bounds): DrawItem[] {
    const { quads } = this;
    if (this.itemCount < CROWD) return this.items;
    const found: DrawItem[] = [];
    for (const { items, flags, firstQuads, base } of this.segments) {
      for (let i = 0; i < items.length; i++) {
        let isNear = !(flags[i] & RIGID);
        for (let quad = firstQuads[i]; !isNear && quad < firstQuads[i + 1]; quad++)
          isNear = quads.mayReach(base + quad, area);
        if (isNear) found.push(items[i]);
      }
    }
    return this.inDrawnOrder(found);
  }

  /** Those that look different as time passes, by their drawer or by their material. */
  changingItems(): DrawItem[] {
    return this.segments.flatMap((segment) => segment.having(CHANGING));
  }

  private inDrawnOrder(items: DrawItem[]): DrawItem[] {
    return this.sorter && this.batches !== this.storedBatches ? this.sorter.inDrawnOrder(items) : items;
  }

  private isSameScene({ worlds, epoch, pixelsPerUnit, pixelRatio = 1, snap = 0 }: QueueFrame): boolean {
    return (
      epoch === this.epoch &&
      snap === this.painter.snap &&
      pixelRatio === this.painter.pixelRatio &&
      pixelsPerUnit === this.painter.pixelsPerUnit &&
      worlds.length === this.worlds.length &&
      this.worlds.every(({ world, structure }, i) => world === worlds[i] && world.revisions.upheaval <= structure)
    );
  }

  private startOver(worlds: readonly World[]): void {
    this.worlds = worlds.map((world, place) => new DrawnWorld(world, place));
    this.adopt(this.merger.startOver(this.segments, []));
  }

  private adopt(segments: Segment[]): void {
    this.segments = segments;
    this.storedBatches = joinBatches(segments);
    this.itemCount = segments.reduce((sum, { items }) => sum + items.length, 0);
    this.knownItems = undefined;
  }

  /** Redraws what changed in place, and notes what cannot be. */
  private patch(): void {
    const { rigid, worlds, itemCount } = this;
    if (itemCount === 0) return;
    const isEverywhere = !worlds.every((drawn) => drawn.markChanged(itemCount / ITEMS_A_PAGE));
    rigid.alpha = this.painter.alpha;
    rigid.startsShifting = isEverywhere && itemCount >= this.shiftsFrom;
    for (const segment of this.segments) {
      if (!isEverywhere && !segment.needsPatch) {
        for (const i of segment.restless) this.rewrite(segment, i);
        continue;
      }
      const { items, flags } = segment;
      segment.needsPatch = false;
      for (let i = 0; i < items.length; i++) {
        if (flags[i] & RIGID) i = rigid.move(segment, i, worlds[segment.worlds[i]]);
        if (i < items.length) this.rewrite(segment, i);
      }
    }
  }

  private rewrite(segment: Segment, i: number): void {
    const { flags, indexes } = segment;
    const drawn = this.worlds[segment.worlds[i]];
    const hasChanged = drawn.world.revisions.ofObject[indexes[i]] > drawn.latest;
    if (!(hasChanged || flags[i] & (MOVING | RESTLESS)) || drawn.isOutdated(indexes[i])) return;
    const { world, component, drawer, index, part, partCount, layer, z } = segment.items[i];
    const keepsPlace =
      !hasChanged ||
      ((drawer.parts?.(component) ?? 1) === partCount &&
        (drawer.layer?.(component) ?? 0) === layer &&
        zOf(world, component, drawer, index, part) === z);
    if (!keepsPlace || !this.painter.rewrite(segment, i)) drawn.misfits.add(index);
    if (flags[i] & MOVING) segment.needsPatch = true;
  }

  private belongs(drawer: Drawer, component: Component): boolean {
    const tags = drawer.tags(component, this.painter);
    for (const tag of this.tags) if (!tags.includes(tag)) return false;
    for (const tag of this.without) if (tags.includes(tag)) return false;
    return true;
  }

  /** Adds an item for each part of each component that this pass takes from an object. */
  private collect(drawn: DrawnWorld, index: number, items: DrawItem[]): void {
    const { world } = drawn;
    let next: DrawItem | undefined;
    for (const component of world.state.objects.components[index]) {
      const drawer = component.enabled ? this.drawers.get(component.type) : undefined;
      if (!drawer || !this.belongs(drawer, component)) continue;
      const layer = drawer.layer?.(component) ?? 0;
      const partCount = drawer.parts?.(component) ?? 1;
      for (let part = 0; part < partCount; part++) {
        const z = zOf(world, component, drawer, index, part);
        next = {
          world,
          drawn,
          component,
          drawer,
          index,
          part,
          partCount,
          layer,
          z,
          meshCount: 0,
          segment: undefined,
          next,
        };
        items.push(next);
      }
    }
    drawn.setItems(index, next);
  }

  /** Drops the items of outdated objects, and puts their new ones in. */
  private merge(): void {
    const fresh: DrawItem[] = [];
    const outdated = new Set<Segment>();
    for (const drawn of this.worlds) {
      const before = fresh.length;
      this.painter.enter(drawn.world);
      for (const index of drawn.outdated()) {
        for (let item = drawn.itemsAt(index); item?.segment; item = item.next) outdated.add(item.segment);
        this.collect(drawn, index, fresh);
      }
      if ((fresh.length - before) * OBJECTS_AN_ITEM > drawn.world.state.objects.count) drawn.rank();
    }
    if (fresh.length + outdated.size > 0)
      this.adopt(this.merger.merge(this.segments, outdated, fresh.sort(compareItems), this.worlds));
  }
}
