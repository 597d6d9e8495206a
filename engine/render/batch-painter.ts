import { type Affine, identity, multiplyAt } from '../base/math/affine';
import { snapToPixel } from '../base/math/scalar';
import type { Color } from '../document/schema/fields';
import type { World } from '../world/world';
import { hasStyle, type MeshBatch, type Style } from './batch';
import type { Lens } from './commands';
import type { DrawItem } from './draw-item';
import type { BlendMode, Material, MeshDraw, Painter, Texture, Textures } from './drawing';
import { QuadBuffer } from './quad-buffer';
import { QUAD_MATERIAL } from './quad-material';
import { CHANGING, MOVING, RESTLESS, RIGID, Segment, SHIFTABLE, SINGLE } from './segment';

/** An item that has shrunk by no more than this many quads, or by half, keeps its room and leaves the rest blank. */
const SPARE_QUADS = 16;

export function timeAt({ state }: World, alpha: number): number {
  return state.time - (1 - alpha) * state.dt;
}

/** Moves a matrix's origin onto whole pixels of this size. A size of 0 leaves it. */
export function snapOrigin(matrix: Affine, pixel: number): void {
  if (pixel === 0) return;
  matrix[9] = snapToPixel(matrix[9], pixel);
  matrix[10] = snapToPixel(matrix[10], pixel);
}

/** Turns what drawers draw into quads and batches: at the end of a segment, or over an item's old ones. */
export class BatchPainter implements Painter {
  readonly quads = new QuadBuffer();
  readonly matrix = identity();
  readonly textures: Textures;
  world!: World;
  alpha = 1;
  time = 0;
  pixelsPerUnit = 1;
  pixelRatio = 1;
  /** See `QueueFrame.snap`. */
  snap = 0;
  lenses: readonly Lens[] = [];
  private readonly objectMatrix = identity();
  private readonly style = {} as Style;
  private segment = new Segment();
  /** Where quads are being written, and the next of them. */
  private target = this.quads;
  private nextQuad = 0;
  private meshCount = 0;
  private flags = 0;
  /** While an item is written over its old output: the end of its quads, and the batch being filled. */
  private rewriting: DrawItem | undefined;
  private endQuad = 0;
  private batchCursor = 0;
  private fits = true;

  constructor(textures: Textures) {
    this.textures = textures;
  }

  enter(world: World): void {
    this.world = world;
    this.time = timeAt(world, this.alpha);
  }

  /** From now on `append` writes quads to the start of `target`. */
  restart(target: QuadBuffer): void {
    this.target = target;
    this.nextQuad = 0;
    this.rewriting = undefined;
  }

  /** Draws an item at the end of a new segment. */
  append(segment: Segment, item: DrawItem): void {
    const from = this.nextQuad;
    this.segment = segment;
    segment.mark();
    this.paint(item);
    item.meshCount = this.meshCount;
    segment.expect(true, from, this.nextQuad);
    segment.add(item, this.flags);
  }

  /** Draws an item over its old output. False if that would alter the batches, and the output is then spoilt. */
  rewrite(segment: Segment, i: number): boolean {
    const { items, flags, firstQuads, firstBatches, base } = segment;
    const item = items[i];
    this.segment = segment;
    this.target = this.quads;
    this.rewriting = item;
    this.fits = true;
    this.nextQuad = base + firstQuads[i];
    this.endQuad = base + firstQuads[i + 1];
    this.batchCursor = firstBatches[i];
    this.paint(item);
    const isSameKind = (this.flags & CHANGING) === (flags[i] & CHANGING);
    flags[i] = this.flags;
    const spare = this.endQuad - this.nextQuad;
    // Moving a rigid item would bring its blank quads back.
    const maxSpare = this.flags & RIGID ? 0 : Math.max(SPARE_QUADS, this.nextQuad - base - firstQuads[i]);
    if (!this.fits || !isSameKind || spare > maxSpare || this.meshCount !== item.meshCount) return false;
    if (spare > 0) this.quads.blank(this.nextQuad, this.endQuad);
    return true;
  }

  use(material: Material, texture: Texture, blend: BlendMode): void {
    if (material.usesTime) this.flags |= CHANGING;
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
    const index = this.claimQuad();
    if (index >= 0) this.target.write(index, this.matrix, left, bottom, right, top, u0, v0, u1, v1, color);
  }

  corners(vertices: readonly number[], color: Color): void {
    const index = this.claimQuad();
    if (index >= 0) this.target.writeCorners(index, this.matrix, vertices, color);
  }

  followView(): void {
    this.flags |= MOVING;
  }

  mesh(mesh: MeshDraw): void {
    this.meshCount++;
    if (mesh.material.usesTime) this.flags |= CHANGING;
    if (!this.rewriting) {
      this.segment.batches.push({ mesh });
      return;
    }
    const slot = this.segment.batches[++this.batchCursor];
    this.fits &&= this.meshCount <= this.rewriting.meshCount && slot !== undefined && 'mesh' in slot;
    if (this.fits) (slot as MeshBatch).mesh = mesh;
  }

  keepDrawing(): void {
    this.flags |= CHANGING | MOVING;
  }

  /** Where the next quad goes, or -1 if it does not fit among an item's old ones. */
  private claimQuad(): number {
    if (!this.rewriting) {
      this.segment.addQuads(this.style, 1);
      return this.nextQuad++;
    }
    if (this.fits && !this.holdsNextQuad()) {
      this.batchCursor++;
      this.fits = this.holdsNextQuad();
    }
    this.fits &&= this.nextQuad < this.endQuad;
    return this.fits ? this.nextQuad++ : -1;
  }

  private holdsNextQuad(): boolean {
    const { segment, batchCursor } = this;
    const quad = this.nextQuad - segment.base;
    const batch = batchCursor < 0 ? undefined : segment.batches[batchCursor];
    return hasStyle(batch, this.style) && quad >= batch.firstQuad && quad < batch.firstQuad + batch.quadCount;
  }

  private paint({ world, component, drawer, index, part }: DrawItem): void {
    if (world !== this.world) this.enter(world);
    if (world.state.time !== world.state.unscaledTime)
      this.time = world.timeOf(component.entity) - (1 - this.alpha) * world.dtOf(component.entity);
    const target = component.matrix ? this.objectMatrix : this.matrix;
    const isBetweenSteps = world.transforms.interpolate(index, this.alpha, target) && this.alpha < 1;
    snapOrigin(target, this.snap);
    if (component.matrix) multiplyAt(this.matrix, 0, target, 0, component.matrix, 0);
    this.meshCount = 0;
    this.flags =
      (isBetweenSteps ? MOVING : 0) |
      (drawer.rigid && !component.matrix ? RIGID : 0) |
      (drawer.animated || drawer.culls ? RESTLESS : 0) |
      (drawer.animated ? CHANGING : 0);
    const first = this.nextQuad;
    drawer.draw(component, this, part);
    if (this.flags & RIGID && this.nextQuad === first + 1)
      this.flags |= this.style.material === QUAD_MATERIAL ? SINGLE | SHIFTABLE : SINGLE;
  }
}
