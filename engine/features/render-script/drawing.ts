import { screenQuadCommand } from '@diorama/engine/render/screen-quad';
import { materialOf } from '../../assets/material/drawing/materials';
import { transformPoint } from '../../base/math/affine';
import type { Color } from '../../document/schema/fields';
import {
  type DrawStyle,
  type Lens,
  lensOf,
  type RenderCommand,
  screenCommand,
  worldCommands,
} from '../../render/commands';
import type { CommandFrame, Drawing, Material } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import type { Game } from '../../world/game';
import { defaultView, FULL_SCREEN } from '../../world/view';
import { linesMesh } from './drawing/meshes';
import { textCommand } from './drawing/texts';
import { type Pen, type Projection, RENDER_STATE, type RenderState } from './state';

function lensOfProjection({ bundle, state }: Game, projection: Projection): Lens {
  if (projection.mode === 'matrices') return projection;
  const { mode, near, far } = projection;
  const [design, { screen }] = [bundle.settings.designSize, state.input];
  const zoom = mode === 'fit' ? Math.min(screen[0] / design[0], screen[1] / design[1]) : projection.zoom;
  const extent = mode === 'stretch' ? {} : { halfWidth: screen[0] / zoom / 2, halfHeight: screen[1] / zoom / 2 };
  return lensOf({ ...defaultView(design), ...extent, near, far }, screen);
}

/** Turns what the last step recorded into the commands of one frame. */
class Replay {
  private readonly game: Game;
  private readonly state: RenderState;
  private readonly frame: CommandFrame;
  private readonly background: Color;

  constructor(game: Game, state: RenderState, frame: CommandFrame) {
    this.game = game;
    this.state = state;
    this.frame = frame;
    this.background = state.clearColor ?? game.bundle.settings.background;
  }

  commands(): RenderCommand[] {
    const { game, state, frame } = this;
    const { recorded, projection, lines, texts } = state;
    const lens = projection ? lensOfProjection(game, projection) : lensOf(frame.views[0], frame.screen);
    const commands =
      recorded.length > 0 ? recorded.flatMap((each) => this.replay(each)) : this.byDefault(projection && lens);
    const items = [
      ...(lines.frame === game.state.frame ? lines.items : []),
      ...(state.showsOutlines ? this.outlines() : []),
    ];
    if (items.length > 0) {
      const pen = lines.frame === game.state.frame ? lines.pen : undefined;
      const viewport = projection || pen ? FULL_SCREEN : frame.views[0].viewport;
      const mesh = linesMesh(items, frame.textures.white, frame.screen);
      commands.push({ op: 'mesh', mesh, lens: (pen && this.lens(pen, frame.screen)) ?? lens, viewport });
    }
    if (texts?.frame === game.state.frame)
      commands.push(...texts.items.map((text) => textCommand(text, game.state.input.screen, frame)));
    return commands;
  }

  private outlines(): RenderState['lines']['items'] {
    return this.game.worlds
      .filter(({ state }) => state.enabled)
      .flatMap((world) =>
        this.frame.outlinesOf(world).flatMap(({ entity, points, color: css }) => {
          const corners = points.map(([x, y]) => transformPoint(world.transforms.worldMatrix(entity), x, y));
          const color = [...[1, 3, 5].map((at) => Number.parseInt(css.slice(at, at + 2), 16) / 255), 1] as Color;
          return corners.map((from, i) => ({ from, to: corners[(i + 1) % corners.length], color }));
        }),
      );
  }

  private byDefault(lens: Lens | undefined): RenderCommand[] {
    const { views, screen } = this.frame;
    const world = worldCommands(lens ? [defaultView(screen)] : views, this.background, screen);
    return [
      ...(lens ? world.map((command) => ({ ...command, lens })) : world),
      screenCommand(this.game.state.input.screen),
    ];
  }

  private material(path: string | undefined): Material | undefined {
    return path === undefined
      ? undefined
      : materialOf(this.game.bundle, this.frame.textures, { material: path, constants: {} });
  }

  /** Undefined for a camera that is gone. */
  private lens({ camera, view, projection, viewport }: Pen, size: [number, number]): Lens | undefined {
    if (camera === undefined) return { view, projection };
    const world = camera === 'main' ? undefined : this.game.world(camera.world);
    const component = camera === 'main' ? undefined : world?.components.byId(camera.entity, camera.component ?? '');
    const seen = camera === 'main' ? this.frame.views[0] : world && component && this.frame.viewOf(world, component);
    return seen && lensOf({ ...seen, viewport }, size);
  }

  private replay(command: RenderState['recorded'][number]): RenderCommand[] {
    const { pen } = command;
    const { targets } = this.state;
    const target = targets.get(pen.target ?? 0);
    if (pen.target !== undefined && !target) return [];
    const size = target?.size ?? this.frame.screen;
    const place = { target, viewport: pen.viewport };
    // As on a graphics card, clearing ignores the viewport.
    if (command.op === 'clear') return [{ ...command, target, viewport: FULL_SCREEN }];
    if (command.op === 'scene')
      return worldCommands(this.frame.views, this.background, size).map((each) => ({ ...each, target }));
    const bound = Object.entries(pen.textures).filter(([, id]) => targets.has(Math.abs(id)));
    const style: DrawStyle = {
      states: pen.states,
      material: this.material(pen.material),
      uniforms: command.constants,
      targets: Object.fromEntries(
        bound.map(([slot, id]) => [slot, { ...targets.get(Math.abs(id)), readsDepth: id < 0 }]),
      ) as DrawStyle['targets'],
    };
    if (command.op === 'draw') {
      const lens = this.lens(pen, size);
      return lens ? [{ op: 'draw', tags: command.tags, lens, style, ...place }] : [];
    }
    const material = this.material(command.material) ?? style.material ?? QUAD_MATERIAL;
    return [{ ...screenQuadCommand(material, this.frame.textures.white), style: { ...style, material }, ...place }];
  }
}

export const drawing: Drawing = {
  commands(game, frame) {
    const state = game.state.resources.get(RENDER_STATE.name) as RenderState | undefined;
    return state && new Replay(game, state, frame).commands();
  },
};
