import { boundsAround } from '@diorama/engine/base/math/bounds';
import type { Color } from '@diorama/engine/document/schema/fields';
import type { ParticleDesc } from '@diorama/engine/features/particles/descriptor';
import { drawing } from '@diorama/engine/features/particles/drawing';
import { type Effect, effectBounds } from '@diorama/engine/features/particles/effect';
import { previewEffects, seekEffect } from '@diorama/engine/features/particles/preview';
import { particleFxType, schema } from '@diorama/engine/features/particles/schema';
import { Renderer } from '@diorama/engine/render/renderer';
import { emptyBundle } from '@diorama/engine/world/bundle';
import { Game } from '@diorama/engine/world/game';
import type { View } from '@diorama/engine/world/view';
import type { World } from '@diorama/engine/world/world';
import type { Editor } from '../../core/editor';
import { cornersOf } from '../../viewport/overlay';
import { Viewpoint } from '../../viewport/viewpoint';
import { releaseContext } from '../../viewport/webgl';

/** Dark in both themes, since glowing particles vanish on white. */
const BACKGROUND: Color = [0.06, 0.065, 0.1, 1];
const FRAME_SECONDS = 1 / 30;
const LONGEST_STEP_SECONDS = 0.1;
/** The moments, as fractions of a lifetime, whose particles the picture makes room for. */
const FRAMED_MOMENTS = [0.25, 0.5, 0.75];
/** Bounds allow for each particle's faint rim, so the picture may crop them. */
const CLOSE_UP = 1.2;

interface Act {
  world: World;
  view: View;
}

function framingOf(world: World, effect: Effect, canvas: HTMLCanvasElement): View {
  const moments = effect.data.emitters.flatMap(({ startDelay, lifetime }) =>
    FRAMED_MOMENTS.map((fraction) => startDelay + fraction * lifetime[1]),
  );
  const corners = moments.flatMap((seconds) => {
    seekEffect(world, effect, seconds);
    const bounds = effectBounds(world, effect);
    return bounds ? cornersOf(bounds) : [];
  });
  seekEffect(world, effect, moments[0] ?? 0);
  const viewpoint = new Viewpoint();
  viewpoint.size = [canvas.width, canvas.height];
  const bounds = boundsAround(corners);
  if (bounds) viewpoint.frame(bounds, 2);
  viewpoint.zoom *= CLOSE_UP;
  return viewpoint.view;
}

/** Plays effects on any number of plain canvases, through one WebGL context. */
export class EffectTheatre {
  private readonly editor: Editor;
  private readonly surface = document.createElement('canvas');
  private readonly renderer: Renderer;
  private readonly acts = new Map<HTMLCanvasElement, Act>();
  private frameRequest = 0;
  private lastTime = 0;

  /** Throws when the browser has no WebGL2. */
  constructor(editor: Editor) {
    this.editor = editor;
    this.renderer = new Renderer(this.surface, [drawing], editor.disk.readAsset);
    this.frameRequest = requestAnimationFrame(this.draw);
  }

  /** Replaces whatever the canvas showed. The emitters must be valid. */
  show(canvas: HTMLCanvasElement, emitters: ParticleDesc[]): void {
    const { settings } = this.editor.index;
    const bundle = emptyBundle(settings);
    const world = new Game(
      bundle,
      this.editor.features.filter((feature) => feature.schema.name === schema.name),
    ).createWorld({ path: '' });
    previewEffects(world);
    const data = { autoplay: true, layer: 0, zOffset: 0, seed: 1, emitters };
    const effect = world.components.add(world.spawn('/effect'), particleFxType, data) as Effect;
    canvas.width = Math.max(1, canvas.clientWidth * devicePixelRatio);
    canvas.height = Math.max(1, canvas.clientHeight * devicePixelRatio);
    this.acts.get(canvas)?.world.game.dispose();
    this.acts.set(canvas, { world, view: framingOf(world, effect, canvas) });
    this.lastTime = 0;
  }

  dispose(): void {
    cancelAnimationFrame(this.frameRequest);
    for (const { world } of this.acts.values()) world.game.dispose();
    this.renderer.dispose();
    releaseContext(this.surface);
  }

  private readonly draw = (time: number): void => {
    this.frameRequest = requestAnimationFrame(this.draw);
    const elapsed = (time - this.lastTime) / 1000;
    // A playing game has the machine to itself, once there is a picture.
    if (elapsed < FRAME_SECONDS * 0.9 || (this.lastTime > 0 && this.editor.store.getState().isGameRunning)) return;
    this.lastTime = time;
    for (const [canvas, { world, view }] of this.acts) {
      world.step(Math.min(elapsed, LONGEST_STEP_SECONDS));
      this.renderer.resize(canvas.width, canvas.height);
      this.renderer.render(world.game, { views: [view], background: BACKGROUND });
      canvas.getContext('2d')?.drawImage(this.surface, 0, 0);
    }
  };
}
