import type { Command } from '@diorama/engine/document/commands/command';
import type { ResolvedObject } from '@diorama/engine/document/expansion';
import { poseOf } from '@diorama/engine/document/expansion';
import { freeName, splitFirst } from '@diorama/engine/document/ids';
import { PREFAB_SUFFIX, rooted } from '@diorama/engine/document/paths';
import type { Bounds } from '@diorama/engine/math/affine';
import type { Editor } from '../editor/editor';
import { openFile } from '../editor/navigation';
import { isInsidePrefab, select, selectCreated, selectedItems, selectedObjects, topmost } from '../editor/selection';
import { askForText } from '../ui/dialog';
import { roundTo } from '../viewport/geometry';
import { alignOffsets, distributeOffsets, type Mark } from '../viewport/tools/arrange';
import { selectedMovables } from '../viewport/tools/movables';
import { translateBy } from '../viewport/tools/transforms';
import type { Action } from './action';
import { canRearrange } from './edit-actions';

/** The selected objects that lie inside no other of them, in outline order. */
function selectedRoots(editor: Editor): ResolvedObject[] {
  const { scene } = editor;
  const items = selectedObjects(editor).map((object) => ({ object, address: object.address }));
  const chosen = new Set(scene && topmost(scene, items).map(({ object }) => object));
  return [...(scene?.descendants() ?? [])].filter((object) => chosen.has(object));
}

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
    isEnabled: (editor) => editor.viewports.has(editor.scene?.path ?? '') && selectedItems(editor).length >= least,
    run(editor) {
      const stage = editor.viewports.get(editor.scene?.path ?? '')?.stage;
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

function promptMakePrefab(editor: Editor): void {
  const roots = selectedRoots(editor);
  const { activeScene = '', assetFolder } = editor.store.getState();
  askForText('Make a prefab', {
    label: `Name, without ${PREFAB_SUFFIX}. It goes in ${assetFolder}, and an instance takes the place of the selection.`,
    initial: roots[0].record.id,
    confirm: 'Make prefab',
    submit(name) {
      const command = {
        op: 'makePrefab',
        objects: roots.map(({ id }) => id),
        prefab: `${name.startsWith('/') ? '' : assetFolder}${name}${PREFAB_SUFFIX}`,
      } as const;
      const outcome = editor.project.execute([command], { document: activeScene, label: 'Make prefab' });
      selectCreated(editor, outcome);
      return outcome.ok ? undefined : outcome.problem.message;
    },
  });
}

/** The scene's own instances that are selected, or that a selected object is inside of. */
function selectedInstances(editor: Editor): ResolvedObject[] {
  const instances = selectedObjects(editor).flatMap(({ address }) => editor.scene?.get(splitFirst(address)[0]) ?? []);
  return [...new Set(instances)].filter(({ values }) => typeof values.prefab === 'string' && values.prefab !== '');
}

/** Opens the prefab with the same thing selected in it. */
function openPrefab(editor: Editor): void {
  const [instance] = selectedInstances(editor);
  const inner = selectedItems(editor).filter(
    (item) => isInsidePrefab(item) && splitFirst(item.address)[0] === instance.address,
  );
  const path = rooted(String(instance.values.prefab));
  openFile(editor, path);
  if (inner.length > 0 && editor.index.scene(path))
    select(
      editor,
      inner.map(({ address }) => splitFirst(address)[1] ?? ''),
      path,
    );
}

const hasInstance = (editor: Editor): boolean => selectedInstances(editor).length > 0;

const onInstances =
  (op: 'unpack' | 'removeOverrides', label: string) =>
  (editor: Editor): void =>
    selectCreated(
      editor,
      editor.edit(
        label,
        selectedInstances(editor).map(({ id }) => ({ op, object: id })),
      ),
    );

export const PREFAB_ACTIONS: Action[] = [
  {
    id: 'prefab.make',
    label: 'Make Prefab…',
    icon: 'package-plus',
    shortcuts: ['P'],
    isEnabled: canRearrange,
    run: promptMakePrefab,
  },
  {
    id: 'prefab.open',
    label: 'Open Prefab',
    icon: 'package-search',
    shortcuts: ['O'],
    isEnabled: hasInstance,
    run: openPrefab,
  },
  {
    id: 'prefab.revert',
    label: 'Revert All',
    icon: 'rotate-ccw',
    isEnabled: (editor) => selectedInstances(editor).some(({ record }) => record.overrides),
    run: onInstances('removeOverrides', 'Revert all overrides'),
  },
  {
    id: 'prefab.unpack',
    label: 'Unpack',
    icon: 'package-open',
    isEnabled: hasInstance,
    run: onInstances('unpack', 'Unpack'),
  },
];
