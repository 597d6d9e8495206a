import type { Subscribable } from '../base/emitter';
import type { Bounds } from '../base/math/affine';
import type { Vec2 } from '../base/math/quaternion';
import { clamp } from '../base/math/scalar';
import type { Problem } from '../base/problem';
import type { Color } from '../document/schema/fields';
import type { Settings } from '../document/schema/settings';
import type { Bundle } from '../world/bundle';
import type { Game } from '../world/game';
import { pixelBoxOf } from '../world/pixel-art';
import { defaultView, FULL_SCREEN, halfExtent, type ScreenRect, type View } from '../world/view';
import type { World } from '../world/world';
import type { Batch } from './batch';
import { timeAt } from './batch-painter';
import { editorCommands, type RenderCommand, SCREEN_TAG, screenCommand, worldCommands } from './commands';
import type { DrawItem } from './draw-item';
import { DrawQueue, type QueueFrame } from './draw-queue';
import type { CommandFrame, DrawContext, Drawer, Drawing, Geometry, Texture } from './drawing';
import type { AssetReader } from './file-loads';
import { Gpu } from './gpu';
import { TextureStore } from './texture-store';

export interface RenderOptions {
  /** How far between the last two steps, from 0 to 1. */
  alpha?: number;
  /** In place of the game's own cameras and its render script. */
  views?: View[];
  /** In place of the project's. */
  background?: Color;
  /** The alpha of `background` counts, so the page can show through the canvas. */
  isSeeThrough?: boolean;
}

export interface RenderStats {
  /** Frames drawn since the renderer was made. */
  frames: number;
  /** Of the last frame. */
  drawCalls: number;
  uploadedBytes: number;
  /** Of the pictures that its draw calls are made with, at four bytes a pixel. */
  textureBytes: number;
  /** Compiled programs that are held now. */
  programs: number;
}

/** Draws a game. It is a one-way projection: nothing here changes a world. */
export class Renderer {
  readonly textures: TextureStore;
  readonly stats: RenderStats = { frames: 0, drawCalls: 0, uploadedBytes: 0, textureBytes: 0, programs: 0 };
  /** What the last frame was drawn by, before features revised it, and the part of the canvas that it showed in. */
  drawnCommands: readonly RenderCommand[] = [];
  area = FULL_SCREEN;
  /** In world units: the pixels that it snapped objects to, or 0. */
  snap = 0;
  private readonly gpu: Gpu;
  private readonly drawings: readonly Drawing[];
  private readonly drawers: Map<string, Drawer>;
  private readonly queues = new Map<string, DrawQueue>();
  /** The queues of the last frame, in the order that it drew them. */
  private readonly drawn = new Map<string, DrawQueue>();
  private pixelsPerUnit = 1;
  /** See `Frame.screen`. */
  private screen: Vec2 = [1, 1];
  private bundle: Bundle | undefined;
  private reloads = 0;

  /** Throws when the browser has no WebGL2. */
  constructor(canvas: HTMLCanvasElement | OffscreenCanvas, drawings: readonly Drawing[], readAsset: AssetReader) {
    this.gpu = new Gpu(canvas);
    this.textures = new TextureStore(readAsset, Object.assign({}, ...drawings.map(({ fonts }) => fonts)));
    this.textures.gpuSide = this.gpu.longestTextureSide;
    this.drawings = drawings;
    this.drawers = new Map(drawings.flatMap(({ drawers = [] }) => drawers.map((drawer) => [drawer.type, drawer])));
  }

  /** Fires once for each version of a project's shaders that does not compile. */
  get shaderProblems(): Subscribable<Problem> {
    return this.gpu.materials.problems;
  }

  /** In device pixels. */
  resize(width: number, height: number): void {
    this.gpu.resize(Math.max(1, width), Math.max(1, height));
  }

  render(game: Game, options: RenderOptions = {}): void {
    const { alpha = 1 } = options;
    const { gpu, stats } = this;
    const worlds = game.worlds.filter((world) => world.state.enabled);
    const { settings } = game.bundle;
    const isBoxed = settings.pixelArt && !options.views;
    [this.screen, this.area] = isBoxed ? pixelArtScreen(settings, gpu.size) : [gpu.size, FULL_SCREEN];
    gpu.targetSize = this.screen;
    gpu.isSeeThrough = options.isSeeThrough === true;
    const views = options.views ?? this.viewsOf(worlds, alpha) ?? [defaultView(settings.designSize)];
    this.textures.configure(settings);
    this.pixelsPerUnit = resolutionOf(views[0], this.screen);
    this.snap = views[0].pixel ?? (isBoxed && views[0].halfWidth ? settings.designSize[1] / this.screen[1] : 0);
    if (game.bundle !== this.bundle) this.reloads++;
    this.bundle = game.bundle;
    this.prepare(game, views, alpha);
    let epoch = this.textures.revision + this.reloads;
    for (const drawing of this.drawings) epoch += drawing.epoch?.(this.textures) ?? 0;
    const commands = this.commandsOf(game, views, options);
    const lenses = commands.flatMap((each) => (each.op === 'draw' && !each.tags.includes(SCREEN_TAG) ? each.lens : []));
    const pixelRatio = this.screen[1] / game.state.input.screen[1];
    const frame: QueueFrame = {
      worlds,
      alpha,
      pixelsPerUnit: this.pixelsPerUnit,
      epoch,
      lenses,
      pixelRatio,
      snap: this.snap,
    };

    gpu.builtIns.time = worlds.length > 0 ? timeAt(worlds[0], alpha) : 0;
    gpu.geometries.uploadedBytes = 0;
    stats.drawCalls = 0;
    this.drawn.clear();
    const meshes: Batch[] = [];
    for (const command of commands) {
      if (command.op === 'mesh') meshes.push(command);
      this.perform(command, frame);
    }
    stats.frames++;
    stats.uploadedBytes = gpu.geometries.uploadedBytes;
    stats.programs = gpu.programCount;
    this.sweep(meshes);
  }

  /**
   * What the last frame drew in world space, from back to front. Picking goes through it in reverse.
   * With `area`, it may leave out what lies elsewhere.
   */
  drawnItems(area?: Bounds): DrawItem[] {
    return this.worldQueues().flatMap((queue) => (area ? queue.itemsNear(area) : queue.items));
  }

  /** The items whose look changes with time. */
  animatedItems(): DrawItem[] {
    return this.worldQueues().flatMap((queue) => queue.changingItems());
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

  private perform(command: RenderCommand, frame: QueueFrame): void {
    const { gpu } = this;
    if (command.op === 'clear') {
      gpu.aim(command.target, command.viewport);
      gpu.clear(command);
      return;
    }
    const queue = command.op === 'draw' ? this.queue(command, frame) : undefined;
    // A material that stands in for the quads' own could put them anywhere.
    const seen = command.style?.material ? queue?.unshiftedBatches() : queue?.batchesSeenBy(command.lens);
    const batches = command.op === 'mesh' ? [command] : (seen ?? []);
    // Aiming at a target is also what keeps it.
    if (batches.length > 0 || command.target) gpu.aim(command.target, command.viewport);
    gpu.draw(batches, queue?.quads, command.lens, command.style);
    this.stats.drawCalls += batches.length;
  }

  private prepare(game: Game, views: View[], alpha: number): void {
    const { gpu, textures } = this;
    gpu.builtIns = { imageRect: [0, 0, 1, 1] };
    gpu.hasSolids = false;
    for (const drawing of this.drawings) {
      Object.assign(gpu.builtIns, drawing.prepare?.(game, { alpha, screen: this.screen, views, textures }));
      for (const drawer of drawing.drawersOf?.(game) ?? []) {
        if (this.drawers.get(drawer.type) !== drawer) this.reloads++;
        this.drawers.set(drawer.type, drawer);
      }
    }
  }

  /** The newest world that has a camera decides. */
  private viewsOf(worlds: readonly World[], alpha: number): View[] | undefined {
    for (const world of worlds.toReversed()) {
      const views = this.drawings.flatMap((drawing) => drawing.views?.(world, { alpha, screen: this.screen }) ?? []);
      if (views.length > 0) return views;
    }
    return undefined;
  }

  private commandsOf(game: Game, views: View[], options: RenderOptions): readonly RenderCommand[] {
    const { alpha = 1, background = game.bundle.settings.background } = options;
    const { drawings, textures, screen, area } = this;
    const purpose = !options.views ? 'game' : options.views[0].camera ? 'inset' : 'scene';
    const frame: CommandFrame = {
      ...{ alpha, screen, purpose, area, views, textures },
      viewOf: (world, camera) =>
        drawings.map((drawing) => drawing.viewOf?.(world, camera, { alpha, screen })).find(Boolean),
      outlinesOf: (world) => drawings.flatMap((drawing) => drawing.outlines?.(world) ?? []),
    };
    let commands = options.views && editorCommands(views, background, screen);
    for (const drawing of drawings) commands ??= drawing.commands?.(game, frame);
    commands ??= [...worldCommands(views, background, screen), screenCommand(game.state.input.screen)];
    this.drawnCommands = commands;
    for (const drawing of drawings) commands = drawing.revise?.(game, commands, frame) ?? commands;
    return commands;
  }

  /** Brought up to date once a frame, however often it is drawn. */
  private queue(
    { tags, without }: { tags: readonly string[]; without?: readonly string[] },
    frame: QueueFrame,
  ): DrawQueue {
    const key = without ? `-${without}` : `+${tags}`;
    const queue = this.queues.get(key) ?? new DrawQueue(tags, this.drawers, this.textures, without);
    if (!this.queues.has(key)) queue.sorter = this.drawings.find((each) => each.createSorter)?.createSorter?.();
    if (!this.drawn.has(key)) queue.update(frame);
    this.queues.set(key, queue);
    this.drawn.set(key, queue);
    return queue;
  }

  private worldQueues(): DrawQueue[] {
    return [...this.drawn].flatMap(([key, queue]) => (key === `+${SCREEN_TAG}` ? [] : queue));
  }

  private sweep(meshes: Batch[]): void {
    const textures = new Set<Texture>();
    const geometries = new Set<Geometry>();
    for (const { batches } of [...this.queues.values(), { batches: meshes }]) {
      for (const batch of batches) {
        textures.add('mesh' in batch ? batch.mesh.texture : batch.texture);
        if ('mesh' in batch) geometries.add(batch.mesh.geometry);
      }
    }
    this.stats.textureBytes = 0;
    for (const { width, height } of textures) this.stats.textureBytes += width * height * 4;
    this.gpu.targets.sweep();
    this.textures.sweep(textures);
    this.gpu.geometries.sweep(geometries);
  }
}

/** The size that a game of pixel art is drawn at, and the part of the canvas that this is then scaled to. */
function pixelArtScreen({ designSize, smoothScrolling }: Settings, canvas: Vec2): [Vec2, ScreenRect] {
  const { scale, corner, size } = pixelBoxOf(designSize, canvas);
  const [w, h] = [size[0] / canvas[0], size[1] / canvas[1]];
  const area = { x: corner[0] / canvas[0], y: 1 - corner[1] / canvas[1] - h, w, h };
  return [smoothScrolling && scale > 1 ? size : designSize, area];
}

function resolutionOf(view: View, screen: Vec2): number {
  const distance = view.fov === undefined ? 1 : Math.max(1, Math.abs(view.position[2]));
  const exact = (screen[1] * view.viewport.h) / (2 * halfExtent(view, screen)[1] * distance);
  return clamp(2 ** Math.ceil(Math.log2(exact) - 1e-6), 1 / 4, 128) || 1;
}
