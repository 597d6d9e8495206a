import { fileNameOf, folderOf, PREFAB_SUFFIX, stemOf } from '@diorama/engine/base/paths';
import { freeName } from '@diorama/engine/document/model/ids';
import { askForText } from '../../ui/dialog';
import type { Editor } from '../editor';
import { openFile } from '../navigation';
import { pathForName } from '../typed-name';

/** With the id of an `instance` in the open scene, that one becomes the variant's. Otherwise the variant opens. */
export function promptMakeVariant(editor: Editor, prefab: string, instance?: string): void {
  const outcomeNote = instance === undefined ? '' : ', and takes over the overrides of this instance';
  askForText('Make a variant', {
    label: `Name, without ${PREFAB_SUFFIX}. It follows ${fileNameOf(prefab)}${outcomeNote}.`,
    initial: freeName(`${stemOf(prefab)}-variant`, (name) =>
      editor.project.files.has(folderOf(prefab) + name + PREFAB_SUFFIX),
    ),
    confirm: 'Make variant',
    submit(name) {
      const to = pathForName(name, folderOf(prefab), PREFAB_SUFFIX);
      const document = instance === undefined ? to : (editor.store.getState().activeScene ?? '');
      const outcome = editor.project.execute([{ op: 'makeVariant', prefab, to, object: instance }], {
        document,
        label: 'Make variant',
      });
      if (!outcome.ok) return outcome.problem.message;
      if (instance === undefined) openFile(editor, to);
      return undefined;
    },
  });
}
