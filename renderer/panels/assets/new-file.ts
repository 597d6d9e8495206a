import type { JsonObject } from '@diorama/engine/base/json';
import { PREFAB_SUFFIX, SCENE_SUFFIX } from '@diorama/engine/base/paths';
import { formatDocument } from '@diorama/engine/document/io/project-file';
import { fittedToProject } from '../../core/editing/new-values';
import type { Editor } from '../../core/editor';
import { openFile } from '../../core/navigation';
import { pathForName } from '../../core/typed-name';
import { askForText } from '../../ui/dialog';
import type { MenuCommand, MenuEntry } from '../../ui/menu';
import { openPicker } from '../../ui/picker';

interface NewFileType {
  label: string;
  icon: string;
  suffix: string;
  content?(editor: Editor): JsonObject;
}

export const NEW_SCENE: NewFileType = {
  label: 'Scene',
  icon: 'clapperboard',
  suffix: SCENE_SUFFIX,
  content: (editor) => ({
    objects: [{ id: 'camera', components: [fittedToProject(editor, { id: 'camera', type: 'camera' })] }],
  }),
};

const NEW_PREFAB: NewFileType = {
  label: 'Prefab',
  icon: 'package',
  suffix: PREFAB_SUFFIX,
  content: () => ({ format: 2, objects: [{ id: 'root', isRoot: true }] }),
};

export function promptNewFile(editor: Editor, { label, suffix, content }: NewFileType, folder = '/'): void {
  askForText(`New ${label.toLowerCase()}`, {
    label: `Name, without ${suffix}. A "/" in it makes a folder.`,
    initial: '',
    confirm: 'Create',
    submit(name) {
      const file = pathForName(name, folder, suffix);
      const command = { op: 'createFile', file, text: content && formatDocument(content(editor)) } as const;
      const outcome = editor.project.execute([command], { document: file, label: `New ${label.toLowerCase()}` });
      if (!outcome.ok) return outcome.problem.message;
      openFile(editor, file);
      return undefined;
    },
  });
}

/** Scenes and prefabs, then the kinds that exist only as files, then components that can be shared as one. */
export function newFileMenu(editor: Editor, folder: string): MenuEntry[] {
  const { registry } = editor.project;
  const offered = registry.fileTypes.filter(({ template }) => template !== undefined);
  const isShared = ({ suffix }: NewFileType): boolean => {
    const type = registry.componentTypeForFile(suffix);
    return type !== undefined && !type.file;
  };
  const entry = (type: NewFileType): MenuCommand => ({
    label: type.label,
    icon: type.icon,
    run: () => promptNewFile(editor, type, folder),
  });
  const chooseShared = (): void =>
    openPicker({ placeholder: 'Choose a component to keep in a file', items: offered.filter(isShared).map(entry) });
  const fileKinds = offered.filter((type) => !isShared(type)).sort((a, b) => a.label.localeCompare(b.label));
  return [
    ...[NEW_SCENE, NEW_PREFAB].map(entry),
    'separator',
    ...fileKinds.map(entry),
    'separator',
    { label: 'Shared Component…', icon: 'puzzle', run: chooseShared },
  ];
}
