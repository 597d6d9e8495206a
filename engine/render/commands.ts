import type { Vec2 } from '../base/math/quaternion';
import type { Color } from '../document/schema/fields';
import type { GpuStates, TargetSpec } from '../world/gpu-states';
import { defaultView, FULL_SCREEN, projectionMatrix, type ScreenRect, type View, viewMatrix } from '../world/view';
import type { Material, MeshDraw, Uniform } from './drawing';

/** The material tag of each pass in world space, in drawing order. */
const WORLD_TAGS = ['model', 'tile', 'particle'];
/** Drawn last, once, in CSS pixels from the bottom left. */
export const SCREEN_TAG = 'gui';

/** What a command changes about the things that it draws. */
export interface DrawStyle {
  states?: GpuStates;
  /** With no `states`: it is hidden where a solid is in front of it. */
  isAmongSolids?: boolean;
  /** In place of the material of each solid and each batch of quads. */
  material?: Material;
  uniforms?: Record<string, Uniform>;
  /** By a sampler's name or its index in its material. Index 0 is the component's own picture. */
  targets?: Record<string, TargetSpec & { readsDepth?: boolean }>;
}

export interface Lens {
  view: readonly number[];
  projection: readonly number[];
}

/** One step of a frame. Each stands alone: none leaves any state for the next. */
export type RenderCommand = {
  /** Absent for the screen. */
  target?: TargetSpec;
  viewport: ScreenRect;
} & (
  | { op: 'clear'; color?: Color; depth?: boolean; stencil?: number }
  /** Draws the components whose material has all of `tags` and none of `without`. */
  | { op: 'draw'; tags: readonly string[]; without?: readonly string[]; lens: Lens; style?: DrawStyle }
  /** One that `upscales` ends a frame by copying a target to the screen, and wants the device's pixels for that. */
  | { op: 'mesh'; mesh: MeshDraw; lens: Lens; style?: DrawStyle; upscales?: boolean }
);

export const lensOf = (view: View, screen: Vec2): Lens => ({
  view: viewMatrix(view),
  projection: projectionMatrix(view, screen),
});

/** The world through each view: models, then sprites and tile maps, then particles. */
export function worldCommands(views: readonly View[], background: Color, screen: Vec2): RenderCommand[] {
  const commands: RenderCommand[] = [{ op: 'clear', viewport: FULL_SCREEN, color: background, depth: true }];
  for (const [i, view] of views.entries()) {
    const { viewport, clearColor, clearDepth } = view;
    if (i > 0) commands.push({ op: 'clear', viewport, color: clearColor ? background : undefined, depth: clearDepth });
    const lens = lensOf(view, screen);
    for (const tag of WORLD_TAGS)
      commands.push({ op: 'draw', tags: [tag], viewport, lens, style: { isAmongSolids: true } });
  }
  return commands;
}

export function screenCommand(screen: Vec2): RenderCommand {
  return { op: 'draw', tags: [SCREEN_TAG], viewport: FULL_SCREEN, lens: lensOf(defaultView(screen), screen) };
}

/** An editor also shows what only a render script would draw, so that it can be picked and moved. */
export function editorCommands(views: readonly View[], background: Color, screen: Vec2): RenderCommand[] {
  const strays = views.map(
    (view): RenderCommand => ({
      op: 'draw',
      tags: [],
      without: [...WORLD_TAGS, SCREEN_TAG],
      viewport: view.viewport,
      lens: lensOf(view, screen),
      style: { isAmongSolids: true },
    }),
  );
  return [...worldCommands(views, background, screen), ...strays, screenCommand(screen)];
}
