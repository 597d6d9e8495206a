import type { Bounds } from '../../base/math/affine';
import { insetsInPixels } from '../../world/pixel-art';
import { extraOf, type GuiScope, nodeAt } from '../gui/api';
import { safeAreaType } from './schema';

/** Says whether any has changed. */
export function fitSafeAreas({ world, state }: GuiScope): boolean {
  const insets = insetsInPixels({ ...(state.preview ?? world.game.state.input), screen: state.screen });
  let hasChanged = false;
  for (const handle of state.roots) {
    const node = nodeAt(state, handle);
    const margin = extraOf(node, safeAreaType)?.margin;
    if (margin === undefined) continue;
    const [left, top, right, bottom] = insets.map((inset, side) =>
      Math.max(inset, (margin / 100) * state.screen[side % 2]),
    );
    const area: Bounds = { left, bottom, right: state.screen[0] - right, top: state.screen[1] - top };
    hasChanged ||= JSON.stringify(area) !== JSON.stringify(node.area);
    node.area = area;
  }
  return hasChanged;
}
