import type { JsonObject } from '@diorama/engine/base/json';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { fileNameOf, folderOf } from '@diorama/engine/base/paths';
import { poseOf } from '@diorama/engine/document/model/expansion';
import { guiType, NODE_TYPES } from '@diorama/engine/features/gui/types';
import type { Action } from '../../core/action';
import { addObjects, objectForFile } from '../../core/editing/scene-additions';
import type { Editor } from '../../core/editor';
import { openFile, startRename } from '../../core/navigation';
import { selectedItems, selectedObjects } from '../../core/selection';
import { openPicker } from '../../ui/picker';
import { viewportsOf } from '../../viewport/open-viewports';
import { chooseWidget } from './add-widget';
import { isGuiFile, useGuiView } from './preview';

const isEditingGui = (editor: Editor): boolean => isGuiFile(editor.scene?.path);

/** Under the selected node, or else at the top. The object that holds the settings takes no children. */
function addNode(editor: Editor, label: string, object: JsonObject, at?: Vec2): void {
  const parent = selectedObjects(editor).findLast(
    ({ components }) => !components.some(({ type }) => type?.name === 'guiSettings'),
  );
  addObjects(editor, label, [object], { parent: parent?.address, at });
  startRename(editor);
}

/** A GUI whose nodes are placed about the screen, and not about its own origin, is in its place only at the origin. */
function isWholeScreen({ index }: Editor, path: string): boolean {
  const scene = index.scene(path);
  const reach = Math.min(...index.settings.designSize) / 4;
  const places = scene?.childrenOf(null).map((address) => poseOf(scene.get(address)?.values ?? {}).position) ?? [];
  return places.some(([x, y]) => Math.min(x, y) > reach);
}

function selectedGuiFile(editor: Editor): string | undefined {
  const components = selectedItems(editor).flatMap(({ object, component }) => component ?? object.components);
  return components.find(({ type }) => type?.name === guiType.name)?.values.file as string | undefined;
}

export const GUI_ACTIONS: Action[] = [
  {
    id: 'feature.add.widget',
    label: 'Add Widget…',
    icon: 'square-mouse-pointer',
    isEnabled: isEditingGui,
    run: chooseWidget,
  },
  ...Object.entries(NODE_TYPES).map(
    ([kind, { name, label, icon }]): Action => ({
      id: `feature.add.${name}`,
      label: `Add ${label.replace('node', 'Node')}`,
      icon,
      isEnabled: isEditingGui,
      run: (editor) => addNode(editor, `Add ${label}`, { id: kind, components: [{ id: kind, type: name }] }),
    }),
  ),
  {
    id: 'feature.add.guiTemplate',
    label: 'Add Template…',
    icon: 'package',
    isEnabled: isEditingGui,
    run(editor, anchor) {
      const { files, registry } = editor.project;
      const items = [...files.keys()]
        .filter((path) => isGuiFile(path) && path !== editor.scene?.path)
        .map((path) => ({
          label: fileNameOf(path),
          detail: folderOf(path),
          icon: guiType.icon,
          run: () =>
            addNode(
              editor,
              'Add template',
              objectForFile(registry, path, editor.scene?.path ?? '') ?? {},
              isWholeScreen(editor, path) ? [0, 0] : undefined,
            ),
        }));
      openPicker({
        anchor,
        placeholder: 'Add template',
        empty: 'Any other GUI file can be one. Make it with New in Assets.',
        items,
      });
    },
  },
  {
    id: 'feature.editGui',
    label: 'Edit GUI',
    icon: guiType.icon,
    isEnabled: (editor) => selectedGuiFile(editor) !== undefined,
    run: (editor) => openFile(editor, selectedGuiFile(editor) ?? ''),
  },
  {
    id: 'view.guis',
    label: 'Show GUIs in Scenes',
    icon: guiType.icon,
    isChecked: () => useGuiView.getState().isShownInScenes,
    run(editor) {
      useGuiView.setState(({ isShownInScenes }) => ({ isShownInScenes: !isShownInScenes }));
      for (const viewport of viewportsOf(editor).values()) viewport.invalidate();
    },
  },
];
