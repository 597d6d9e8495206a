import { messageOf } from '@diorama/engine/base/problem';
import { Comparison, type Difference } from '@diorama/engine/document/commands/comparison';
import { parseFile } from '@diorama/engine/document/io/project-file';
import { createStore } from 'zustand';
import { toast } from '../ui/toast';
import type { Editor } from './editor';
import { openFile, showPanel } from './navigation';
import { perEditor } from './per-editor';

export interface Compared {
  path: string;
  /** Finishes the sentence "Compared with ...". */
  label: string;
  comparison: Comparison;
  /** By key. */
  differences: ReadonlyMap<string, Difference>;
}

function refreshed({ project }: Editor, compared: Omit<Compared, 'differences'>): Compared | undefined {
  const file = project.files.get(compared.path);
  if (file?.kind !== 'scene') return undefined;
  const found = compared.comparison.differences(compared.path, file.scene);
  return { ...compared, differences: new Map(found.map((each) => [each.key, each])) };
}

/** One scene at a time is compared. It follows each edit, and its file when that is moved. */
export const comparedOf = perEditor((editor) => {
  const store = createStore<Compared | undefined>(() => undefined);
  editor.index.changes.subscribe(({ files, objects, moves }) => {
    const compared = store.getState();
    if (compared && (files.has(compared.path) || objects.has(compared.path)))
      store.setState(refreshed(editor, { ...compared, path: moves.get(compared.path) ?? compared.path }), true);
  });
  return store;
});

export async function compareWith(editor: Editor, path: string, label: string, text: Promise<string>): Promise<void> {
  try {
    const old = parseFile(editor.project.registry, path, await text);
    if (old.kind !== 'scene') throw new Error('It is no scene.');
    comparedOf(editor).setState(
      refreshed(editor, { path, label, comparison: new Comparison(editor.project, old.scene) }),
      true,
    );
    openFile(editor, path);
    showPanel(editor, 'outline');
  } catch (error) {
    toast('error', `Cannot compare with ${label}: ${messageOf(error)}`);
  }
}

export function revertDifference(editor: Editor, { path, comparison }: Compared, { key, id }: Difference): void {
  const file = editor.project.files.get(path);
  if (file?.kind === 'scene') editor.edit(`Revert ${id}`, comparison.revert(path, file.scene, key), path);
}
