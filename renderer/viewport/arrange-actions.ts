import type { Bounds } from '@diorama/engine/base/math/affine';
import type { Command } from '@diorama/engine/document/commands/command';
import { poseOf } from '@diorama/engine/document/model/expansion';
import { freeName } from '@diorama/engine/document/model/ids';
import type { Action } from '../core/action';
import { canRearrange } from '../core/editing/scene-conditions';
import type { Editor } from '../core/editor';
import { select, selectedItems, selectedRoots } from '../core/selection';
import { roundTo } from './geometry';
import { viewportsOf } from './open-viewports';
import { alignOffsets, distributeOffsets, type Mark } from './tools/arrange';
import { selectedMovables } from './tools/movables';
import { translateBy } from './tools/transforms';

/** The group takes the place of the first, in the middle of those that were its siblings. */
function group(editor: Editor): void {
  const { scene } = editor;
  const roots = selectedRoots(editor);
  if (!scene) return;
  const id = freeName('group', (name) => !!scene.scene.byId(name) || !!scene.scene.get(name));
  const positions = roots
    .filter(({ parent }) => parent === roots[0].parent)
    .map(({ values }) => poseOf(values).position);
  const middle = (axis: number): number =>
    roundTo(positions.reduce((sum, position) => sum + position[axis], 0) / positions.length, 1);
  const commands: Command[] = [
    { op: 'addObjects', objects: [{ id }], parent: scene.parentOf(roots[0])?.id, before: roots[0].id },
    { op: 'set', object: id, field: 'position', value: [middle(0), middle(1), 0] },
    ...roots.map((object): Command => ({ op: 'reparent', object: object.id, parent: id })),
  ];
  if (editor.edit('Group', commands).ok) select(editor, [id]);
}

function lineUp(
  id: string,
  label: string,
  icon: string,
  axis: 0 | 1,
  least: number,
  offsetsOf: (boxes: Bounds[]) => number[],
): Action {
  return {
    id,
    label,
    icon,
    isEnabled: (editor) => viewportsOf(editor).has(editor.scene?.path ?? '') && selectedItems(editor).length >= least,
    run(editor) {
      const stage = viewportsOf(editor).get(editor.scene?.path ?? '')?.stage;
      const movables = stage ? selectedMovables(editor, stage) : [];
      if (movables.length < least) return;
      const offsets = offsetsOf(movables.map(({ item }) => stage?.shapeOf([item.address]) as Bounds));
      editor.edit(
        label,
        movables.flatMap((movable, i) => translateBy([movable], axis === 0 ? [offsets[i], 0] : [0, offsets[i]])),
      );
    },
  };
}

const align = (name: string, label: string, icon: string, axis: 0 | 1, mark: Mark): Action =>
  lineUp(`align.${name}`, `Align ${label}`, `align-${icon}`, axis, 2, (boxes) => alignOffsets(boxes, axis, mark));

export const ARRANGE_ACTIONS: Action[] = [
  { id: 'arrange.group', label: 'Group', icon: 'group', shortcuts: ['Mod+G'], isEnabled: canRearrange, run: group },
  align('left', 'Left Edges', 'start-vertical', 0, 0),
  align('centreX', 'Centres Across', 'center-vertical', 0, 1),
  align('right', 'Right Edges', 'end-vertical', 0, 2),
  align('top', 'Top Edges', 'start-horizontal', 1, 2),
  align('centreY', 'Centres Up and Down', 'center-horizontal', 1, 1),
  align('bottom', 'Bottom Edges', 'end-horizontal', 1, 0),
  lineUp('distribute.x', 'Distribute Across', 'align-horizontal-distribute-center', 0, 3, (boxes) =>
    distributeOffsets(boxes, 0),
  ),
  lineUp('distribute.y', 'Distribute Up and Down', 'align-vertical-distribute-center', 1, 3, (boxes) =>
    distributeOffsets(boxes, 1),
  ),
];
