import { PREFAB_SUFFIX, rooted } from '@diorama/engine/base/paths';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { splitFirst } from '@diorama/engine/document/model/ids';
import type { Action } from '../../core/action';
import type { Editor } from '../../core/editor';
import { openFile } from '../../core/navigation';
import { canRearrange } from '../../core/scene-conditions';
import {
  isInsidePrefab,
  select,
  selectCreated,
  selectedItems,
  selectedObjects,
  selectedRoots,
} from '../../core/selection';
import { pathForName } from '../../core/typed-name';
import { askForText } from '../../ui/dialog';

function promptMakePrefab(editor: Editor): void {
  const roots = selectedRoots(editor);
  const { activeScene = '', assetFolder } = editor.store.getState();
  askForText('Make a prefab', {
    label: `Name, without ${PREFAB_SUFFIX}. It goes in ${assetFolder === '/' ? "the project's top folder" : assetFolder}, and an instance takes the place of the selection.`,
    initial: roots[0].record.id,
    confirm: 'Make prefab',
    submit(name) {
      const command = {
        op: 'makePrefab',
        objects: roots.map(({ id }) => id),
        prefab: pathForName(name, assetFolder, PREFAB_SUFFIX),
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
