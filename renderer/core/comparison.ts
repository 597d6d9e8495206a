import type { JsonObject } from '@diorama/engine/base/json';
import { messageOf } from '@diorama/engine/base/problem';
import { Comparison, type Difference, partsOf } from '@diorama/engine/document/commands/comparison';
import { parseFile } from '@diorama/engine/document/io/project-file';
import type { Change } from '@diorama/engine/document/model/patch';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import { createStore } from 'zustand';
import { toast } from '../ui/toast';
import { runBigEdit } from './editing/big-edit';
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

function refreshed(
  { project }: Editor,
  compared: Omit<Compared, 'differences'>,
  change?: Change,
): Compared | undefined {
  const file = project.files.get(compared.path);
  if (file?.kind !== 'scene') return undefined;
  const found = compared.comparison.differences(compared.path, file.scene, change);
  return { ...compared, differences: new Map(found.map((each) => [each.key, each])) };
}

/** One scene at a time is compared. It follows each edit, and its file when that is moved. */
export const comparedOf = perEditor((editor) => {
  const store = createStore<Compared | undefined>(() => undefined);
  editor.index.changes.subscribe((change) => {
    const compared = store.getState();
    if (compared && (change.files.size > 0 || change.objects.has(compared.path)))
      store.setState(
        refreshed(editor, { ...compared, path: change.moves.get(compared.path) ?? compared.path }, change),
        true,
      );
  });
  return store;
});

/** `read` gives the old text of the scene, and of each of its tile maps. A map that it rejects is not compared. */
export async function compareWith(
  editor: Editor,
  path: string,
  label: string,
  read: (path: string) => Promise<string>,
): Promise<void> {
  const { project } = editor;
  const readOld = async (file: string): Promise<ProjectFile> => parseFile(project.registry, file, await read(file));
  try {
    const old = await readOld(path);
    if (old.kind !== 'scene') throw new Error('It is no scene.');
    const parts = new Map<string, JsonObject>();
    for (const part of partsOf(project, old.scene)) {
      const file = await readOld(part).catch((error) =>
        toast('warning', `${part} is not compared: ${messageOf(error)}`),
      );
      if (file?.kind === 'data') parts.set(part, file.values);
    }
    comparedOf(editor).setState(
      refreshed(editor, { path, label, comparison: new Comparison(project, old.scene, parts) }),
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

export function revertAll(editor: Editor, { path, comparison, differences }: Compared): void {
  runBigEdit(editor, 'Reverting', differences.size, () => {
    const file = editor.project.files.get(path);
    if (file?.kind === 'scene') editor.edit('Revert all', comparison.revertAll(path, file.scene), path);
  });
}
