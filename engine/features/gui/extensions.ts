// How other features arrange and dress the nodes of a GUI.

import type { Bounds } from '../../base/math/affine';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { Gui, GuiNode, GuiState, NodeValues } from './nodes';
import type { NodeKind } from './types';

/** The nodes of one GUI, in a game or in an editor's viewport. */
export interface GuiScope {
  world: World;
  state: GuiState;
  /** Absent in a viewport. */
  gui?: Gui;
}

/**
 * Places and sizes nodes, as a GUI opens and near the end of each step. It says whether it has changed anything.
 * `nextHandle` numbers the nodes that it makes.
 */
export const GUI_ARRANGER: ServiceKey<(scope: GuiScope, nextHandle: () => number) => boolean> = { name: 'GUI layout' };

/** Something that is drawn as a node would be, and that is no node. */
export interface Part extends Partial<NodeValues> {
  kind: NodeKind;
  /** Both are in the space of the node that it belongs to. It is cut to `within`. */
  bounds: Bounds;
  within?: Bounds;
  /** Only its border is drawn. */
  isHollow?: boolean;
}

/** What is drawn with a node. Each list runs from back to front. */
export interface Skin {
  /** Multiplies the node's own colour. */
  tint?: readonly number[];
  /** Drawn in place of the node, which is itself drawn where the list says `self`. */
  parts: (Part | 'self')[];
  /** Over the node's children. */
  over?: Part[];
  /** Over the whole GUI, and not clipped by the node's parents. */
  popup?: Part[];
}

export const GUI_SKINS: ServiceKey<(scope: GuiScope, node: GuiNode) => Skin | undefined> = { name: 'widget skins' };
