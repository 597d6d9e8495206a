import { materialOf } from '@diorama/engine/assets/material/drawing/materials';
import type { JsonObject } from '@diorama/engine/base/json';
import type { Color } from '@diorama/engine/document/schema/fields';
import type { Drawer, Material, Texture, Textures } from '@diorama/engine/render/drawing';
import { Renderer } from '@diorama/engine/render/renderer';
import { emptyBundle } from '@diorama/engine/world/bundle';
import { Game } from '@diorama/engine/world/game';
import type { Editor } from '../../core/editor';
import { usePreferences } from '../../host/preferences';
import { Viewpoint } from '../../viewport/viewpoint';
import { releaseContext } from '../../viewport/webgl';

const BACKGROUND: Color = [0.06, 0.065, 0.1, 1];
const SAMPLE_SIDE = 256;
const FRAME_MS = 30;

export interface Shown {
  /** The material's path, or for a shader with no material, its own. */
  path: string;
  /** Undefined while they are unsound, which leaves the last ones in place. */
  values: JsonObject | undefined;
  /** A picture to draw; empty for the sample. */
  image: string;
}

/** Colours, straight lines and soft corners, so that most of what a shader does will show. */
function paintSample(): OffscreenCanvas {
  const context = new OffscreenCanvas(SAMPLE_SIDE, SAMPLE_SIDE).getContext('2d') as OffscreenCanvasRenderingContext2D;
  const gradient = context.createLinearGradient(0, 0, SAMPLE_SIDE, SAMPLE_SIDE);
  for (const [i, color] of ['#ffc857', '#f25f7f', '#5b63e8'].entries()) gradient.addColorStop(i / 2, color);
  context.fillStyle = gradient;
  context.roundRect(16, 16, 224, 224, 36);
  context.fill();
  context.globalCompositeOperation = 'source-atop';
  context.fillStyle = '#fff3';
  for (let i = 0; i < 64; i++) if ((i + (i >> 3)) % 2) context.fillRect(16 + (i % 8) * 28, 16 + (i >> 3) * 28, 28, 28);
  return context.canvas;
}

/** Draws one material on a picture. It keeps drawing only while the material uses time. */
export class MaterialStage {
  private readonly editor: Editor;
  private readonly canvas = document.createElement('canvas');
  private readonly renderer: Renderer;
  private readonly game: Game;
  private readonly viewpoint = new Viewpoint();
  private readonly stopListening: (() => void)[];
  private shown: Shown = { path: '', values: undefined, image: '' };
  private frameRequest = 0;
  private lastTime = 0;

  /** Throws when the browser has no WebGL2. */
  constructor(editor: Editor, parent: HTMLElement) {
    this.editor = editor;
    const drawer: Drawer = {
      type: 'sample',
      tags: () => ['tile'],
      bounds: () => undefined,
      draw: (_, painter) => {
        const texture = this.pictureIn(painter.textures);
        const [x, y] = [texture.width / 2, texture.height / 2];
        painter.use(this.materialIn(painter.textures), texture, 'alpha');
        painter.quad(-x, -y, x, y, 0, 0, 1, 1, [1, 1, 1, 1]);
      },
    };
    this.renderer = new Renderer(this.canvas, [{ drawers: [drawer] }], editor.disk.readAsset);
    const { settings } = editor.index;
    this.game = new Game(emptyBundle(settings), []);
    const world = this.game.createWorld({ path: '' });
    world.components.add(world.spawn('/sample'), { name: drawer.type }, {});
    const resizes = new ResizeObserver(this.invalidate);
    resizes.observe(this.canvas);
    this.stopListening = [
      () => resizes.disconnect(),
      this.renderer.textures.changes.subscribe(this.invalidate),
      usePreferences.subscribe(this.invalidate),
      editor.store.subscribe(
        ({ isGameRunning }, previous) => isGameRunning !== previous.isGameRunning && this.invalidate(),
      ),
      editor.index.changes.subscribe(({ files }) => {
        for (const path of files) this.renderer.textures.refresh(path);
      }),
    ];
    parent.append(this.canvas);
  }

  /** Call it again whenever a file has changed. */
  show(shown: Shown): void {
    const { bundle } = this.game;
    const texts = [...this.editor.project.registry.builtIns, ...this.editor.project.files].flatMap(([path, file]) =>
      file.kind === 'text' ? [[path, file.text]] : [],
    );
    const data = shown.values ? { [shown.path]: shown.values } : bundle.data;
    this.game.bundle = { ...bundle, texts: Object.fromEntries(texts), data };
    this.shown = shown;
    this.invalidate();
  }

  dispose(): void {
    cancelAnimationFrame(this.frameRequest);
    for (const stop of this.stopListening) stop();
    this.game.dispose();
    this.renderer.dispose();
    releaseContext(this.canvas);
    this.canvas.remove();
  }

  private pictureIn(textures: Textures): Texture {
    return this.shown.image === '' ? textures.painted('sample', paintSample) : textures.image(this.shown.image);
  }

  private materialIn(textures: Textures): Material {
    return materialOf(this.game.bundle, textures, { material: this.shown.path, constants: {} });
  }

  private readonly invalidate = (): void => {
    this.frameRequest ||= requestAnimationFrame((time) => this.draw(time));
  };

  private draw(time: number): void {
    const { renderer, viewpoint, canvas } = this;
    this.frameRequest = 0;
    if (canvas.clientWidth === 0) return;
    if (time - this.lastTime < FRAME_MS) {
      this.invalidate();
      return;
    }
    this.game.worlds[0].step(Math.min(time - this.lastTime, 100) / 1000);
    this.lastTime = time;
    const { width, height } = this.pictureIn(renderer.textures);
    viewpoint.size = [canvas.clientWidth, canvas.clientHeight];
    viewpoint.frame({ left: -width / 2, right: width / 2, bottom: -height / 2, top: height / 2 }, 8);
    renderer.resize(
      Math.round(canvas.clientWidth * devicePixelRatio),
      Math.round(canvas.clientHeight * devicePixelRatio),
    );
    renderer.render(this.game, { views: [viewpoint.view], background: BACKGROUND });
    const mayAnimate = usePreferences.getState().animatePreview && !this.editor.store.getState().isGameRunning;
    if (mayAnimate && renderer.animatedItems().length > 0) this.invalidate();
  }
}
