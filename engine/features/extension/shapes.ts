import type { Color } from '../../document/schema/fields';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { MeshShape, Pen, Rectangle } from './interface';

const MAX_CANVAS_SIDE = 2048;
const QUAD = { indices: Uint32Array.of(0, 1, 2, 0, 2, 3), uvs: Float32Array.of(0, 1, 1, 1, 1, 0, 0, 0) };

/** Triangles in a component's space. It is data, so that it can leave the sandbox that drew it. */
export interface Shape extends Required<Pick<MeshShape, 'blend' | 'isPremultiplied'>> {
  positions: Float32Array;
  uvs: Float32Array;
  indices: Uint32Array;
  color: Color;
  /** A path, which is empty for plain white; or pixels. */
  image: string | OffscreenCanvas | ImageBitmap;
}

/** Where drawing gets the shapes of extensions from: the game itself, or in an editor's viewport a sandbox. */
export interface ShapeSource {
  /** The same list until its look changes. `resolution` is device pixels to one of its own units. */
  shapesOf(world: World, component: Component, resolution?: number): readonly Shape[];
  /** Its look changes without the world saying so. */
  isPlaying?(component: Component): boolean;
}

export const SHAPE_SOURCE: ServiceKey<ShapeSource> = { name: 'extension shapes' };

export const shapeSourceOf = ({ services }: Game): ShapeSource | undefined => services.find(SHAPE_SOURCE);

/** Records what an extension draws. `canvases` are reused from one drawing to the next. */
export class Recorder implements Pen {
  readonly shapes: Shape[] = [];
  private readonly canvases: OffscreenCanvas[];
  private readonly resolution: number;
  private canvasCount = 0;

  constructor(canvases: OffscreenCanvas[], resolution: number) {
    this.canvases = canvases;
    this.resolution = resolution;
  }

  mesh({
    positions,
    indices,
    uvs,
    image = '',
    color = [1, 1, 1, 1],
    blend = 'alpha',
    isPremultiplied = false,
  }: MeshShape): void {
    const shape = {
      positions: Float32Array.from(positions),
      indices: Uint32Array.from(indices),
      uvs: uvs ? Float32Array.from(uvs) : new Float32Array(positions.length),
    };
    if (shape.indices.length % 3 !== 0 || shape.indices.some((index) => index * 2 >= positions.length))
      throw new Error('pen.mesh needs three indices for each triangle, each the number of a vertex, from 0.');
    if (shape.uvs.length !== positions.length) throw new Error('pen.mesh needs as many uvs as positions.');
    if (!['alpha', 'add', 'multiply', 'screen'].includes(blend))
      throw new Error(`There is no blend "${blend}". Choose alpha, add, multiply or screen.`);
    this.shapes.push({ ...shape, image, color: [color[0], color[1], color[2], color[3] ?? 1], blend, isPremultiplied });
  }

  canvas({ left, bottom, right, top }: Rectangle, paint: (context: OffscreenCanvasRenderingContext2D) => void): void {
    const [across, up] = [right - left, top - bottom];
    if (!(across > 0 && up > 0)) return;
    const scale = Math.min(this.resolution, MAX_CANVAS_SIDE / Math.max(across, up));
    const [width, height] = [across, up].map((side) => Math.max(1, Math.round(side * scale)));
    this.canvases[this.canvasCount] ??= new OffscreenCanvas(width, height);
    const canvas = this.canvases[this.canvasCount++];
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const context = canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;
    context.reset();
    context.setTransform(width / across, 0, 0, -height / up, (-left * width) / across, (top * height) / up);
    paint(context);
    const positions = Float32Array.of(left, bottom, right, bottom, right, top, left, top);
    this.shapes.push({
      ...QUAD,
      positions,
      image: canvas,
      color: [1, 1, 1, 1],
      blend: 'alpha',
      isPremultiplied: false,
    });
  }
}
