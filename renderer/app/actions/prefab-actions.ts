import { fileNameOf, folderOf, hasSuffix, PREFAB_SUFFIX, rooted } from '@diorama/engine/base/paths';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { innerAddress, splitFirst } from '@diorama/engine/document/model/ids';
import { BASE, isBase } from '@diorama/engine/document/model/prefab-contents';
import type { Action } from '../../core/action';
import { promptMakeVariant } from '../../core/editing/make-variant';
import { canRearrange } from '../../core/editing/scene-conditions';
import type { Editor } from '../../core/editor';
import { openFile } from '../../core/navigation';
import { itemAt, select, selectCreated, selectedItems, selectedObjects, selectedRoots } from '../../core/selection';
import { pathForName } from '../../core/typed-name';
import { askForText } from '../../ui/dialog';
import type { Anchor } from '../../ui/menu';
import { openPicker } from '../../ui/picker';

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
        asRoot: true,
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

/** Opens the prefab with the same thing selected in it. `isInPlace` shows the open scene around it. */
function openPrefab(editor: Editor, isInPlace: boolean): void {
  const [instance] = selectedInstances(editor);
  const path = rooted(String(instance.values.prefab));
  const opened = editor.index.scene(path);
  const rootKey = instance.asRoot?.root?.key ?? '';
  const inner = selectedItems(editor)
    .filter(({ object }) => splitFirst(object.address)[0] === instance.address)
    .map(({ address }) => innerAddress(instance.address, address))
    .map((address) => (address === '' || address.startsWith('#') ? rootKey + address : address))
    .flatMap((address) => [address, `${BASE}/${address}`].find((each) => opened && itemAt(opened, each)) ?? []);
  const { activeScene: scene = '' } = editor.store.getState();
  editor.store.setState({ inPlace: isInPlace ? { prefab: path, scene, address: instance.address } : undefined });
  openFile(editor, path);
  if (inner.length > 0) select(editor, inner, path);
}

function chooseReplacement(editor: Editor, anchor?: Anchor): void {
  const objects = selectedRoots(editor).map(({ id }) => id);
  const paths = [...editor.project.files.keys()].filter(
    (path) => hasSuffix(path, [PREFAB_SUFFIX]) && path !== editor.scene?.path,
  );
  const items = paths.sort().map((prefab) => ({
    label: fileNameOf(prefab),
    icon: 'package',
    detail: folderOf(prefab),
    run: () =>
      selectCreated(
        editor,
        editor.edit(`Replace with ${fileNameOf(prefab)}`, [{ op: 'replaceWithPrefab', objects, prefab }]),
      ),
  }));
  openPicker({
    anchor,
    placeholder: 'Replace with prefab',
    empty: 'No prefabs yet. Select an object and choose Make Prefab.',
    items,
  });
}

/** The one selected instance, if it is of a prefab and not a GUI's template or a variant's base. */
function soleInstance(editor: Editor): ResolvedObject | undefined {
  const [instance, ...others] = selectedInstances(editor);
  const isOfPrefab = instance && hasSuffix(String(instance.values.prefab), [PREFAB_SUFFIX]) && !isBase(instance.record);
  return isOfPrefab && others.length === 0 ? instance : undefined;
}

const hasChanges = (editor: Editor): boolean =>
  selectedInstances(editor).some(({ record, asRoot }) => record.overrides || (asRoot && record.components.length > 0));

const hasInstance = (editor: Editor): boolean => selectedInstances(editor).length > 0;

const onInstances =
  (op: 'unpack' | 'removeOverrides' | 'applyOverride', label: string) =>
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
    run: (editor) => openPrefab(editor, false),
  },
  {
    id: 'prefab.editInPlace',
    label: 'Edit in Place',
    icon: 'scan',
    shortcuts: ['Shift+O'],
    isEnabled: (editor) => soleInstance(editor) !== undefined,
    run: (editor) => openPrefab(editor, true),
  },
  {
    id: 'prefab.makeVariant',
    label: 'Make Variant…',
    icon: 'git-branch',
    isEnabled: (editor) => soleInstance(editor) !== undefined,
    run(editor) {
      const instance = soleInstance(editor);
      if (instance) promptMakeVariant(editor, rooted(String(instance.values.prefab)), instance.id);
    },
  },
  {
    id: 'prefab.replace',
    label: 'Replace with Prefab…',
    icon: 'replace',
    shortcuts: ['Shift+P'],
    isEnabled: canRearrange,
    run: chooseReplacement,
  },
  {
    id: 'prefab.apply',
    label: 'Apply All',
    icon: 'package-check',
    isEnabled: hasChanges,
    run: onInstances('applyOverride', 'Apply all overrides'),
  },
  {
    id: 'prefab.revert',
    label: 'Revert All',
    icon: 'rotate-ccw',
    isEnabled: hasChanges,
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
