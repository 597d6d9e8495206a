import type { Color } from '../document/fields';
import { type Bounds, identity, multiplyAt } from '../math/affine';
import type { Component } from '../world/component';
import { indexOf } from '../world/entity';
import { NONE } from '../world/hierarchy';
import type { World } from '../world/world';
import type { Lens } from './commands';
import type { DrawItem } from './draw-item';
import type { BlendMode, DrawContext, Drawer, Material, MeshDraw, Painter, Texture, Textures } from './drawing';
import { QuadBuffer } from './quad-buffer';
import { RigidRuns } from './rigid-runs';

/** A run of quads that is one draw call. */
export interface QuadBatch {
  material: Material;
  texture: Texture;
  blend: BlendMode;
  firstQuad: number;
  quadCount: number;
}

/** The slot holds whatever its component last drew there. */
export interface MeshBatch {
  mesh: MeshDraw;
}

export type Batch = QuadBatch | MeshBatch;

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

export function timeAt({ state }: World, alpha: number): number {
  return state.time - (1 - alpha) * state.dt;
}

/**
 * The components of one pass, sorted by layer, z and outline order, and turned into batches. While the batches keep
 * their shape, only the components that changed are written again.
 */
export class DrawQueue implements Painter {
  readonly quads = new QuadBuffer();
  readonly matrix = identity();
  readonly textures: Textures;
  items: DrawItem[] = [];
  /** Those of `items` that are drawn again every frame. */
  animated: DrawItem[] = [];
  /** Those of `items` that look different as time passes, by their drawer or by their material. */
  changing: DrawItem[] = [];
  batches: Batch[] = [];
  world!: World;
  time = 0;
  pixelsPerUnit = 1;
  pixelRatio = 1;
  lenses: readonly Lens[] = [];
  private readonly tags: readonly string[];
  private readonly without: readonly string[];
  private readonly drawers: ReadonlyMap<string, Drawer>;
  private readonly objectMatrix = identity();
  private seen: { world: World; structure: number; latest: number }[] = [];
  private rigid = new RigidRuns();
  private epoch = -1;
  private alpha = 1;
  private hasMoving = false;
  private style: Pick<QuadBatch, 'material' | 'texture' | 'blend'> = {} as QuadBatch;
  private nextQuad = 0;
  private meshCount = 0;
  private usesTime = false;
  private followsView = false;
  /** While one item is written over its old output: the batch being filled, and whether the shape still holds. */
  private rewriting: DrawItem | undefined;
  private batchCursor = 0;
  private fits = true;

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
    this.textures = textures;
  }

  update({ worlds, alpha, pixelsPerUnit, epoch, lenses = [], pixelRatio = 1 }: QueueFrame): void {
    this.lenses = lenses;
    for (const world of worlds) world.transforms.flush();
    const isSameScene =
      epoch === this.epoch &&
      pixelRatio === this.pixelRatio &&
      pixelsPerUnit === this.pixelsPerUnit &&
      worlds.length === this.seen.length &&
      this.seen.every(({ world, structure }, i) => world === worlds[i] && structure === world.revisions.structure);
    this.epoch = epoch;
    this.alpha = alpha;
    this.pixelRatio = pixelRatio;
    this.pixelsPerUnit = pixelsPerUnit;
    if (!(isSameScene && this.patch())) this.rebuild(worlds);
    this.seen = worlds.map((world) => ({
      world,
      structure: world.revisions.structure,
      latest: world.revisions.latest,
    }));
  }

  /** In a crowd, it leaves out the rigid items whose quads lie outside `area`. */
  itemsNear(area: Bounds): DrawItem[] {
    return this.items.length < CROWD ? this.items : this.rigid.near(area, this.quads).map((i) => this.items[i]);
  }

  use(material: Material, texture: Texture, blend: BlendMode): void {
    if (material.usesTime) this.usesTime = true;
    this.style.material = material;
    this.style.texture = texture;
    this.style.blend = blend;
  }

  quad(
    left: number,
    bottom: number,
    right: number,
    top: number,
    u0: number,
    v0: number,
    u1: number,
    v1: number,
    color: Color,
  ): void {
    const { rewriting, batches, nextQuad } = this;
    if (rewriting) {
      if (!this.holdsQuad(batches[this.batchCursor])) this.batchCursor++;
      this.fits &&= nextQuad < rewriting.firstQuad + rewriting.quadCount && this.holdsQuad(batches[this.batchCursor]);
      if (!this.fits) return;
    } else {
      const last = batches[batches.length - 1];
      if (this.hasStyle(last)) last.quadCount++;
      else batches.push({ ...this.style, firstQuad: nextQuad, quadCount: 1 });
    }
    this.quads.write(this.nextQuad++, this.matrix, left, bottom, right, top, u0, v0, u1, v1, color);
  }

  corners(vertices: readonly number[], color: Color): void {
    const index = this.nextQuad;
    this.quad(0, 0, 0, 0, 0, 0, 0, 0, color);
    if (this.nextQuad > index) this.quads.place(index, this.matrix, vertices);
  }

  followView(): void {
    this.followsView = true;
  }

  mesh(mesh: MeshDraw): void {
    this.meshCount++;
    if (mesh.material.usesTime) this.usesTime = true;
    if (!this.rewriting) {
      this.batches.push({ mesh });
      return;
    }
    const slot = this.batches[++this.batchCursor];
    this.fits &&= this.meshCount <= this.rewriting.meshCount && slot !== undefined && 'mesh' in slot;
    if (this.fits) (slot as MeshBatch).mesh = mesh;
  }

  keepDrawing(): void {
    this.usesTime = true;
    this.followsView = true;
  }

  private hasStyle(batch: Batch | undefined): batch is QuadBatch {
    const { material, texture, blend } = this.style;
    return (
      batch !== undefined &&
      'texture' in batch &&
      batch.texture === texture &&
      batch.material.key === material.key &&
      batch.blend === blend
    );
  }

  private holdsQuad(batch: Batch | undefined): boolean {
    return (
      this.hasStyle(batch) && this.nextQuad >= batch.firstQuad && this.nextQuad < batch.firstQuad + batch.quadCount
    );
  }

  private enter(world: World): DrawContext {
    this.world = world;
    this.time = timeAt(world, this.alpha);
    return this;
  }

  private belongs(drawer: Drawer, component: Component): boolean {
    const tags = drawer.tags(component, this);
    for (const tag of this.tags) if (!tags.includes(tag)) return false;
    for (const tag of this.without) if (tags.includes(tag)) return false;
    return true;
  }

  private zOf({ world, component, drawer, index, part }: DrawItem): number {
    const m = world.transforms.matrices;
    const at = index * 12;
    const local = component.matrix;
    const z = local ? m[at + 2] * local[9] + m[at + 5] * local[10] + m[at + 8] * local[11] + m[at + 11] : m[at + 11];
    return z + (drawer.zOffset?.(component, part) ?? 0);
  }

  private paint(item: DrawItem): void {
    const { world, component, index } = item;
    const target = component.matrix ? this.objectMatrix : this.matrix;
    item.isMoving = world.transforms.interpolate(index, this.alpha, target) && this.alpha < 1;
    if (component.matrix) multiplyAt(this.matrix, 0, target, 0, component.matrix, 0);
    this.meshCount = 0;
    this.usesTime = false;
    item.drawer.draw(component, this, item.part);
    item.usesTime = this.usesTime;
    item.isMoving ||= this.followsView;
    this.hasMoving ||= item.isMoving;
    this.followsView = false;
  }

  /** The revision of a world that was last drawn. */
  private since(world: World): number {
    return this.seen.find((seen) => seen.world === world)?.latest ?? 0;
  }

  /** Redraws what changed in place. Returns false as soon as that would alter the order or the batches. */
  private patch(): boolean {
    const isQuiet = !this.hasMoving && this.seen.every(({ world, latest }) => world.revisions.latest === latest);
    const { rigid } = this;
    const items = isQuiet ? this.animated : this.items;
    let world: World | undefined;
    let since = 0;
    this.hasMoving = rigid.hasMoving = false;
    for (let i = 0; i < items.length; ) {
      const item = items[i];
      if (item.world !== world) {
        world = this.enter(item.world).world;
        since = this.since(world);
      }
      if (!this.rewrite(item, since)) return false;
      if (!isQuiet) rigid.note(i, item, items[i - 1]);
      i = isQuiet ? i + 1 : rigid.move(i + 1, world, since, this.alpha, this.quads);
    }
    this.hasMoving ||= rigid.hasMoving;
    return true;
  }

  private rewrite(item: DrawItem, since: number): boolean {
    const { world, component, drawer, usesTime } = item;
    if (world.revisions.ofObject[item.index] > since) {
      if ((drawer.parts?.(component) ?? 1) !== item.partCount) return false;
      if (this.zOf(item) !== item.z || (drawer.layer?.(component) ?? 0) !== item.layer) return false;
    } else if (!item.isMoving && !drawer.animated && !drawer.culls) return true;
    this.rewriting = item;
    this.fits = true;
    this.nextQuad = item.firstQuad;
    this.batchCursor = item.firstBatch;
    this.paint(item);
    return (
      this.fits &&
      item.usesTime === usesTime &&
      this.nextQuad === item.firstQuad + item.quadCount &&
      this.meshCount === item.meshCount
    );
  }

  private collect(world: World): void {
    const { hierarchy, components } = world.state.objects;
    this.enter(world);
    for (let index = hierarchy.first(NONE); index !== NONE; index = hierarchy.next(index)) {
      for (const component of components[index]) {
        const drawer = component.enabled ? this.drawers.get(component.type) : undefined;
        if (!drawer || !this.belongs(drawer, component)) continue;
        const layer = drawer.layer?.(component) ?? 0;
        const partCount = drawer.parts?.(component) ?? 1;
        for (let part = 0; part < partCount; part++) {
          const item: DrawItem = {
            part,
            partCount,
            world,
            component,
            drawer,
            index: indexOf(component.entity),
            layer,
            z: 0,
            firstQuad: 0,
            quadCount: 0,
            firstBatch: 0,
            meshCount: 0,
            isMoving: false,
            usesTime: false,
          };
          item.z = this.zOf(item);
          this.items.push(item);
        }
      }
    }
  }

  private rebuild(worlds: readonly World[]): void {
    this.items = [];
    for (const world of worlds) this.collect(world);
    // The sort is stable, so equal z keeps outline order.
    this.items.sort((a, b) => a.layer - b.layer || a.z - b.z);
    this.animated = this.items.filter(({ drawer }) => drawer.animated || drawer.culls);
    this.batches = [];
    this.rewriting = undefined;
    this.hasMoving = false;
    this.nextQuad = 0;
    for (const item of this.items) {
      if (item.world !== this.world) this.enter(item.world);
      item.firstQuad = this.nextQuad;
      item.firstBatch = this.batches.length - 1;
      this.paint(item);
      item.quadCount = this.nextQuad - item.firstQuad;
      item.meshCount = this.meshCount;
    }
    this.rigid = new RigidRuns(this.items);
    this.changing = this.items.filter(({ drawer, usesTime }) => drawer.animated || usesTime);
  }
}
