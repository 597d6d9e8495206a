import type { Bounds } from '../../base/math/affine';
import type { Vec2 } from '../../base/math/quaternion';
import type { ServiceKey } from '../../world/services';
import type { GuiNode, GuiScope } from '../gui/api';

/** What another feature knows of the nodes that it gives meaning to. Lengths are in a node's own space. */
export interface Containers {
  /** The size that its words need. */
  measure(node: GuiNode): Vec2 | undefined;
  /** For one that is as high as the highest of its children, shown or not: how much higher it is than that. */
  headroomOf(node: GuiNode): number | undefined;
  /** Where it puts a child, if it is not for a layout to say. */
  slotOf(node: GuiNode, child: GuiNode): Bounds | undefined;
  /** Tells it how far its children reach, with any padding, once all have their places. */
  settle(node: GuiNode, content: Bounds): void;
}

/** Arranges a GUI, and says whether anything has changed. */
export const LAYOUT: ServiceKey<(scope: GuiScope, containers?: Containers) => boolean> = { name: 'layouts' };
