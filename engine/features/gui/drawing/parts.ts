import { compose, multiply } from '../../../base/math/affine';
import { quatFromRotation } from '../../../base/math/quaternion';
import { lerp } from '../../../base/math/scalar';
import type { Part } from '../extensions';
import { PIVOTS } from '../fields';
import type { GuiNode } from '../nodes';
import type { Placed } from '../placement';
import { defaultValues } from '../plan';

let blank: GuiNode | undefined;

/** A part as if it were a child of its node. */
export function placePart(owner: Placed, { bounds, within: _within, ...values }: Part): Placed {
  blank ??= {
    ...defaultValues('group'),
    ...{ handle: 0, id: '', kind: 'group', parent: 0, children: [], effects: [] },
    flipbook: { seconds: 0, rate: 1, isDone: false },
  };
  const { left, bottom, right, top } = bounds;
  const node: GuiNode = { ...blank, ...values };
  const { scale, euler, pivot, color } = node;
  node.size = [(right - left) / scale[0], (top - bottom) / scale[1]];
  const [x, y] = [lerp(left, right, PIVOTS[pivot][0]), lerp(bottom, top, PIVOTS[pivot][1])];
  const matrix = multiply(owner.matrix, compose({ position: [x, y, 0], rotation: quatFromRotation(euler), scale }));
  return { ...owner, node, matrix, alpha: owner.alpha * color[3] };
}
