import { identity, multiplyAt } from '../base/math/affine';
import type { Color } from '../document/schema/fields';
import type { World } from '../world/world';
import type { Lens } from './commands';
import type { DrawItem } from './draw-item';
import type { BlendMode, Material, MeshDraw, Painter, Texture, Textures } from './drawing';
import { CHANGING, type ItemTable, MOVING, RESTLESS, RIGID } from './item-table';
import { QuadBuffer } from './quad-buffer';
import { QuadShuffle } from './quad-shuffle';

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

type Style = Pick<QuadBatch, 'material' | 'texture' | 'blend'>;

export function timeAt({ state }: World, alpha: number): number {
  return state.time - (1 - alpha) * state.dt;
}

function hasStyle(batch: Batch | undefined, { material, texture, blend }: Style): batch is QuadBatch {
  return (
    batch !== undefined &&
    'texture' in batch &&
    batch.texture === texture &&
    batch.material.key === material.key &&
    batch.blend === blend
  );
}

/** Turns what drawers draw into quads and batches: after those that it has, or over an item's old ones. */
export class BatchPainter implements Painter {
  readonly quads = new QuadBuffer();
  readonly matrix = identity();
  readonly textures: Textures;
  batches: Batch[] = [];
  /** How many quads the batches hold. */
  quadCount = 0;
  world!: World;
  alpha = 1;
  time = 0;
  pixelsPerUnit = 1;
  pixelRatio = 1;
  lenses: readonly Lens[] = [];
  private readonly objectMatrix = identity();
  private readonly style = {} as Style;
  private readonly shuffle = new QuadShuffle();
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

  /** Starts again with no batches. Then come `append`, `appendRun` if it keeps any old quads, and `finish`. */
  restart(keepsQuads: boolean): void {
    this.batches = [];
    this.rewriting = undefined;
    this.quadCount = this.nextQuad = 0;
    this.shuffle.reset();
    this.target = keepsQuads ? this.shuffle.staging : this.quads;
  }

  finish(): void {
    this.shuffle.apply(this.quads, this.quadCount);
    this.target = this.quads;
  }

  /** Draws an item after all the others, and returns its flags. */
  append(item: DrawItem): number {
    const { nextQuad, quadCount } = this;
    this.paint(item);
    if (this.target !== this.quads) this.shuffle.insert(nextQuad, this.nextQuad, quadCount);
    item.meshCount = this.meshCount;
    return this.flags;
  }

  /**
   * Takes over the batches of some items of an older table, for quads that come after all the others.
   * Returns the new number of each batch, from the first item's on.
   */
  appendRun({ firstQuads, firstBatches }: ItemTable, first: number, end: number, old: readonly Batch[]): number[] {
    const numbers: number[] = [];
    this.shuffle.keep(firstQuads[first], firstQuads[end], this.quadCount);
    for (let i = firstBatches[first]; i <= firstBatches[end]; i++) {
      const batch: Batch | undefined = old[i];
      if (batch && 'texture' in batch) {
        const from = Math.max(batch.firstQuad, firstQuads[first]);
        const to = Math.min(batch.firstQuad + batch.quadCount, firstQuads[end]);
        if (to > from) this.addQuads(batch, to - from);
      } else if (i > firstBatches[first]) {
        // A mesh. One at the first item's own number was drawn before the run.
        this.batches.push(batch);
      }
      numbers.push(this.batches.length - 1);
    }
    return numbers;
  }

  /** Draws an item over its old output. False if that would alter the batches, and the output is then spoilt. */
  rewrite({ items, flags, firstQuads, firstBatches }: ItemTable, i: number): boolean {
    const item = items[i];
    this.rewriting = item;
    this.fits = true;
    this.nextQuad = firstQuads[i];
    this.endQuad = firstQuads[i + 1];
    this.batchCursor = firstBatches[i];
    this.paint(item);
    const isSameKind = (this.flags & CHANGING) === (flags[i] & CHANGING);
    flags[i] = this.flags;
    return this.fits && isSameKind && this.nextQuad === this.endQuad && this.meshCount === item.meshCount;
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
      this.batches.push({ mesh });
      return;
    }
    const slot = this.batches[++this.batchCursor];
    this.fits &&= this.meshCount <= this.rewriting.meshCount && slot !== undefined && 'mesh' in slot;
    if (this.fits) (slot as MeshBatch).mesh = mesh;
  }

  keepDrawing(): void {
    this.flags |= CHANGING | MOVING;
  }

  /** Where the next quad goes, or -1 if it does not fit among an item's old ones. */
  private claimQuad(): number {
    if (!this.rewriting) {
      this.addQuads(this.style, 1);
      return this.nextQuad++;
    }
    if (!this.holdsNextQuad()) this.batchCursor++;
    this.fits &&= this.nextQuad < this.endQuad && this.holdsNextQuad();
    return this.fits ? this.nextQuad++ : -1;
  }

  private holdsNextQuad(): boolean {
    const { nextQuad } = this;
    const batch = this.batches[this.batchCursor];
    return hasStyle(batch, this.style) && nextQuad >= batch.firstQuad && nextQuad < batch.firstQuad + batch.quadCount;
  }

  private addQuads(style: Style, quadCount: number): void {
    const last = this.batches.at(-1);
    const { material, texture, blend } = style;
    if (hasStyle(last, style)) last.quadCount += quadCount;
    else this.batches.push({ material, texture, blend, firstQuad: this.quadCount, quadCount });
    this.quadCount += quadCount;
  }

  private paint({ world, component, drawer, index, part }: DrawItem): void {
    if (world !== this.world) this.enter(world);
    const target = component.matrix ? this.objectMatrix : this.matrix;
    const isBetweenSteps = world.transforms.interpolate(index, this.alpha, target) && this.alpha < 1;
    if (component.matrix) multiplyAt(this.matrix, 0, target, 0, component.matrix, 0);
    this.meshCount = 0;
    this.flags =
      (isBetweenSteps ? MOVING : 0) |
      (drawer.rigid && !component.matrix ? RIGID : 0) |
      (drawer.animated || drawer.culls ? RESTLESS : 0) |
      (drawer.animated ? CHANGING : 0);
    drawer.draw(component, this, part);
  }
}
