import { multiply4 } from '../../base/math/matrix4';
import type { Vec2, Vec3 } from '../../base/math/quaternion';
import { type Lens, type RenderCommand, SCREEN_TAG } from '../../render/commands';
import { FULL_SCREEN, type ScreenRect } from '../../world/view';

/** One look at the world, by a camera or a render script: what it is seen through, and where on the screen. */
export interface Pass {
  lens: Lens;
  viewport: ScreenRect;
}

/** The different ones among a frame's commands. Those into a target count only if none goes to the screen, as under a post effect. `area` is the part of the canvas that shows the game. */
export function worldPassesOf(commands: readonly RenderCommand[], area = FULL_SCREEN): Pass[] {
  const draws = commands.flatMap((each) => (each.op === 'draw' && !each.tags.includes(SCREEN_TAG) ? each : []));
  const shown = draws.some(({ target }) => !target) ? draws.filter(({ target }) => !target) : draws;
  const passes = shown.map(({ lens, viewport: { x, y, w, h } }) => ({
    lens,
    viewport: { x: area.x + x * area.w, y: area.y + y * area.h, w: w * area.w, h: h * area.h },
  }));
  return [...new Map(passes.map((pass) => [JSON.stringify(pass), pass])).values()];
}

/** In pixels from the top left of a screen of this size. Undefined for a point behind a perspective lens. */
export function screenPointOf({ lens, viewport }: Pass, screen: Vec2, point: Vec3): Vec2 | undefined {
  const m = multiply4(lens.projection, lens.view);
  const [x, y, w] = [0, 1, 3].map(
    (row) => m[row] * point[0] + m[4 + row] * point[1] + m[8 + row] * point[2] + m[12 + row],
  );
  if (w <= 0) return undefined;
  return [
    (viewport.x + (viewport.w * (x / w + 1)) / 2) * screen[0],
    (1 - viewport.y - (viewport.h * (y / w + 1)) / 2) * screen[1],
  ];
}
