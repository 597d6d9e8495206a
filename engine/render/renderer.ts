import type { Color } from '../document/fields';
import type { Vec2 } from '../math/quaternion';
import { clamp } from '../math/scalar';
import type { Game } from '../world/game';
import { defaultView, FULL_SCREEN, halfExtent, projectionMatrix, type View, viewMatrix } from '../world/view';
import type { World } from '../world/world';
import { type DrawItem, DrawQueue, type QueueFrame, timeAt } from './draw-queue';
import type { DrawContext, Drawer, Drawing, Geometry, Texture } from './drawing';
import { Gpu } from './gpu';
import { type AssetReader, TextureStore } from './texture-store';

/** The material tags of each pass in world space, in drawing order. */
const WORLD_PASSES = [['model'], ['tile'], ['particle']];
/** Drawn last, once, in device pixels from the bottom left. */
const SCREEN_PASS = ['gui'];

export interface RenderOptions {
  /** How far between the last two steps, from 0 to 1. */
  alpha?: number;
  /** In place of the game's own cameras. */
  views?: View[];
  /** In place of the project's. */
  background?: Color;
}

export interface RenderStats {
  /** Frames drawn since the renderer was made. */
  frames: number;
  /** Of the last frame. */
  drawCalls: number;
  uploadedBytes: number;
}

/** Draws a game. It is a one-way projection: nothing here changes a world. */
export class Renderer {
  readonly textures: TextureStore;
  readonly stats: RenderStats = { frames: 0, drawCalls: 0, uploadedBytes: 0 };
  /** The cameras of the last frame, first to last. */
  drawnViews: readonly View[] = [];
  private readonly gpu: Gpu;
  private readonly drawings: readonly Drawing[];
  private readonly drawers: ReadonlyMap<string, Drawer>;
  private readonly queues = new Map<string, DrawQueue>();
  private pixelsPerUnit = 1;

  /** Throws when the browser has no WebGL2. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, drawings: readonly Drawing[], readAsset: AssetReader) {
    this.gpu = new Gpu(canvas);
    this.textures = new TextureStore(readAsset);
    this.drawings = drawings;
    this.drawers = new Map(drawings.flatMap(({ drawers = [] }) => drawers.map((drawer) => [drawer.type, drawer])));
  }

  /** In device pixels. */
  resize(width: number, height: number): void {
    this.gpu.resize(Math.max(1, width), Math.max(1, height));
  }

  render(game: Game, options: RenderOptions = {}): void {
    const { alpha = 1, background = game.bundle.settings.background } = options;
    const { gpu, stats } = this;
    const screen = gpu.size;
    const worlds = game.worlds.filter((world) => world.state.enabled);
    const views = options.views ?? this.viewsOf(worlds, alpha) ?? [defaultView(game.bundle.settings.designSize)];
    this.drawnViews = views;
    this.textures.setFilter(game.bundle.settings.textureFilter);
    this.pixelsPerUnit = resolutionOf(views[0], screen);
    const frame: QueueFrame = { worlds, alpha, pixelsPerUnit: this.pixelsPerUnit, epoch: this.textures.revision };
    const passes = [...WORLD_PASSES, SCREEN_PASS].map((tags) => this.queue(tags));
    for (const queue of passes) queue.update(frame);

    gpu.geometries.uploadedBytes = 0;
    stats.drawCalls = 0;
    gpu.setViewport(FULL_SCREEN);
    gpu.clear(background, true);
    views.forEach((view, i) => {
      gpu.setViewport(view.viewport);
      if (i > 0) gpu.clear(view.clearColor ? background : undefined, view.clearDepth);
      this.drawPasses(passes.slice(0, -1), view);
    });
    gpu.setViewport(FULL_SCREEN);
    this.drawPasses(passes.slice(-1), defaultView(screen));
    stats.frames++;
    stats.uploadedBytes = gpu.geometries.uploadedBytes;
    this.sweep();
  }

  /** What the last frame drew in world space, from back to front. Picking goes through it in reverse. */
  drawnItems(): DrawItem[] {
    return WORLD_PASSES.flatMap((tags) => this.queue(tags).items);
  }

  /** Those that look different as time passes. */
  animatedItems(): DrawItem[] {
    return WORLD_PASSES.flatMap((tags) => this.queue(tags).animated);
  }

  drawerOf(typeName: string): Drawer | undefined {
    return this.drawers.get(typeName);
  }

  /** For asking a drawer about bounds between frames. */
  contextOf(world: World): DrawContext {
    return { world, textures: this.textures, time: timeAt(world, 1), pixelsPerUnit: this.pixelsPerUnit };
  }

  dispose(): void {
    this.textures.dispose();
    this.gpu.dispose();
  }

  /** The newest world that has a camera decides. */
  private viewsOf(worlds: readonly World[], alpha: number): View[] | undefined {
    for (const world of worlds.toReversed()) {
      const views = this.drawings.flatMap((drawing) => drawing.views?.(world, { alpha, screen: this.gpu.size }) ?? []);
      if (views.length > 0) return views;
    }
    return undefined;
  }

  private queue(tags: readonly string[]): DrawQueue {
    const queue = this.queues.get(tags.join()) ?? new DrawQueue(tags, this.drawers, this.textures);
    this.queues.set(tags.join(), queue);
    return queue;
  }

  private drawPasses(queues: DrawQueue[], view: View): void {
    this.gpu.setMatrices(viewMatrix(view), projectionMatrix(view, this.gpu.size));
    for (const { batches, quads } of queues) {
      this.gpu.draw(batches, quads);
      this.stats.drawCalls += batches.length;
    }
  }

  private sweep(): void {
    const textures = new Set<Texture>();
    const geometries = new Set<Geometry>();
    for (const { batches } of this.queues.values()) {
      for (const batch of batches) {
        textures.add('mesh' in batch ? batch.mesh.texture : batch.texture);
        if ('mesh' in batch) geometries.add(batch.mesh.geometry);
      }
    }
    this.textures.sweep(textures);
    this.gpu.geometries.sweep(geometries);
  }
}

function resolutionOf(view: View, screen: Vec2): number {
  const distance = view.fov === undefined ? 1 : Math.max(1, Math.abs(view.position[2]));
  const exact = (screen[1] * view.viewport.h) / (2 * halfExtent(view, screen)[1] * distance);
  return clamp(2 ** Math.ceil(Math.log2(exact) - 1e-6), 1 / 4, 16) || 1;
}
