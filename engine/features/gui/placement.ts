import { type Affine, type Bounds, compose, identity, multiply } from '../../base/math/affine';
import type { Vec2, Vec3 } from '../../base/math/quaternion';
import { quatOfAngles } from '../../compat/defold/euler-order';
import { PIVOTS } from './fields';
import { type GuiNode, type GuiState, lineageOf, nodeAt } from './nodes';

/** Where a node is on the screen. */
export interface Placed {
  node: GuiNode;
  parent: Placed | undefined;
  /** From its own space to the screen's CSS pixels, from the bottom left. */
  matrix: Affine;
  /** From its `position` to the same. */
  positionSpace: Affine;
  /** How much the screen's size has scaled it, across and up. */
  adjustment: Vec2;
  alpha: number;
  layer: number;
}

const scaling = ([x, y]: Vec2, [dx, dy]: Vec2 = [0, 0]): Affine =>
  Object.assign(identity(), { 0: x, 4: y, 9: dx, 10: dy });

function adjusted([x, y]: Vec2, mode: GuiNode['adjustMode']): Vec2 {
  const uniform = mode === 'fit' ? Math.min(x, y) : Math.max(x, y);
  return mode === 'stretch' ? [x, y] : [uniform, uniform];
}

/** How the screen's size bears on a node, across and up. */
export interface ScreenAdjustment {
  /** What the area around it has been scaled by: the screen, or its parent. */
  around: Vec2;
  /** What its size is scaled by. */
  adjustment: Vec2;
  /** What its position is scaled by, and then moved by. */
  factors: Vec2;
  offset: Vec2;
}

/** `ofParent` is the `adjustment` of its parent, if it has one. */
export function adjustingOf(
  { screen, designSize, settings }: GuiState,
  node: GuiNode,
  ofParent?: Vec2,
): ScreenAdjustment {
  const adjusts = settings.adjust === 'eachNode' || (settings.adjust === 'topNodes' && !ofParent);
  const { left, bottom, right, top } = node.area ?? { left: 0, bottom: 0, right: screen[0], top: screen[1] };
  const room = [right - left, top - bottom];
  const around: Vec2 = !adjusts ? [1, 1] : (ofParent ?? [room[0] / designSize[0], room[1] / designSize[1]]);
  const adjustment = adjusted(around, node.adjustMode);
  const isAnchored = [node.xAnchor !== 'none', node.yAnchor !== 'none'];
  const factors = [0, 1].map((axis) => (isAnchored[axis] ? around : adjustment)[axis]) as Vec2;
  // A top node with no anchor keeps to the design area, which is centred on the screen.
  const offset = [left, bottom].map((start, axis) =>
    ofParent ? 0 : start + (adjusts ? (room[axis] - designSize[axis] * factors[axis]) / 2 : 0),
  ) as Vec2;
  return { around, adjustment, factors, offset };
}

/** Higher ones draw later. It is 0 for none, else one more than its index in the settings, and beyond all of those when raised. */
export function layerOf({ settings: { layers } }: GuiState, node: GuiNode, ofParent = 0): number {
  const count = layers.length + 1;
  const storey = Math.floor(ofParent / count) + (node.isRaised ? 1 : 0);
  return storey * count + (layers.indexOf(node.layer) + 1 || ofParent % count);
}

function place(state: GuiState, node: GuiNode, parent: Placed | undefined): Placed {
  const { around, adjustment, factors, offset } = adjustingOf(state, node, parent?.adjustment);
  // Each node is adjusted afresh, so its parent's adjustment is undone first.
  const outer = parent
    ? multiply(parent.matrix, scaling([1 / around[0], 1 / around[1]], parent.node.scroll))
    : identity();
  const [x, y, z] = node.position;
  const local = compose({
    position: [x * factors[0] + offset[0], y * factors[1] + offset[1], z],
    rotation: quatOfAngles(node.euler, state.eulerOrder),
    scale: [node.scale[0] * adjustment[0], node.scale[1] * adjustment[1], node.scale[2] || 1],
  });
  return {
    node,
    parent,
    matrix: multiply(outer, local),
    positionSpace: multiply(outer, scaling(factors, offset)),
    adjustment,
    alpha: node.color[3] * (parent && node.inheritAlpha ? parent.alpha : 1),
    layer: layerOf(state, node, parent?.layer),
  };
}

export function placeNode(state: GuiState, node: GuiNode): Placed {
  let placed: Placed | undefined;
  for (const each of lineageOf(state, node).reverse()) placed = place(state, each, placed);
  return placed as Placed;
}

/** The enabled nodes in drawing order: by layer, and within one as they are in the tree. */
export function placeAll(state: GuiState): Placed[] {
  const all: Placed[] = [];
  const visit = (handles: number[], parent: Placed | undefined): void => {
    for (const handle of handles) {
      const node = nodeAt(state, handle);
      if (!node.enabled) continue;
      const placed = place(state, node, parent);
      all.push(placed);
      visit(node.children, placed);
    }
  };
  visit(state.roots, undefined);
  return all.sort((a, b) => a.layer - b.layer);
}

/** In its own space. */
export function boxOf({ size: [width, height], pivot }: Pick<GuiNode, 'size' | 'pivot'>): Bounds {
  const [left, bottom] = [-PIVOTS[pivot][0] * width, -PIVOTS[pivot][1] * height];
  return { left, bottom, right: left + width, top: bottom + height };
}

/** The point of a space's own plane that lies under a point of the screen. Undefined when it is seen edge on. */
export function fromScreen(m: Affine, screenX: number, screenY: number, z = 0): Vec3 | undefined {
  const determinant = m[0] * m[4] - m[1] * m[3];
  const [x, y] = [screenX - m[9], screenY - m[10]];
  return determinant === 0 ? undefined : [(x * m[4] - y * m[3]) / determinant, (y * m[0] - x * m[1]) / determinant, z];
}
