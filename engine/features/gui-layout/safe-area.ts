import type { Bounds } from '../../base/math/affine';
import { pixelBoxOf } from '../../world/pixel-art';
import { extraOf, type GuiScope, nodeAt } from '../gui/api';
import { safeAreaType } from './schema';

/** In the GUI's screen pixels: how much is covered at the left, top, right and bottom. */
function insetsOf({ world: { game }, state: { screen, preview } }: GuiScope): number[] {
  const { insets = [0, 0, 0, 0], window } = preview ? { ...preview, window: undefined } : game.state.input;
  if (!window) return insets.map((share, side) => share * screen[side % 2]);
  // The bars about pixel art take up some of it.
  const { corner, scale } = pixelBoxOf(screen, window);
  return insets.map((share, side) => Math.ceil(Math.max(0, share * window[side % 2] - corner[side % 2]) / scale));
}

/** Says whether any has changed. */
export function fitSafeAreas(scope: GuiScope): boolean {
  const { state } = scope;
  let hasChanged = false;
  for (const handle of state.roots) {
    const node = nodeAt(state, handle);
    const margin = extraOf(node, safeAreaType)?.margin;
    if (margin === undefined) continue;
    const [left, top, right, bottom] = insetsOf(scope).map((inset, side) =>
      Math.max(inset, (margin / 100) * state.screen[side % 2]),
    );
    const area: Bounds = { left, bottom, right: state.screen[0] - right, top: state.screen[1] - top };
    hasChanged ||= JSON.stringify(area) !== JSON.stringify(node.area);
    node.area = area;
  }
  return hasChanged;
}
