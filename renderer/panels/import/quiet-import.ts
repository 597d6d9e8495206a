import { fileNameOf } from '@diorama/engine/base/paths';
import { describeProblem } from '@diorama/engine/base/problem';
import { hashOf } from '@diorama/engine/import/hash';
import { runImport } from '@diorama/engine/import/run';
import { asFolder, type SourceFiles } from '@diorama/engine/import/source';
import { recordsIn, sourceLocation } from '@diorama/engine/import/update/record';
import { targetChooser } from '@diorama/engine/import/update/target';
import type { Editor } from '../../core/editor';
import { dirOf } from '../../core/import-sources';
import { showPanel } from '../../core/navigation';
import { pressEnded } from '../../ui/pointer-drag';
import { toast } from '../../ui/toast';
import { addToProject, SERVER_SOURCE } from './import-flow';

/** Files of the project are read as the editor has them, which may not be on disk yet. */
function sourceFor(editor: Editor): SourceFiles {
  const root = asFolder(dirOf(editor));
  return {
    list: async () => undefined,
    async read(location) {
      const path = location.slice(root.length - 1);
      if (!location.startsWith(root)) return SERVER_SOURCE.read(location);
      return editor.project.files.has(path) ? editor.disk.readAsset(path) : undefined;
    },
  };
}

/** The record whose source has gone, and had just these bytes: it has been renamed. */
async function recordOfRenamed(editor: Editor, source: SourceFiles, location: string): Promise<string | undefined> {
  const hash = await hashOf((await source.read(location)) ?? new Uint8Array());
  for (const record of recordsIn(editor.project)) {
    const [old, hashes] = [sourceLocation(record, dirOf(editor)), Object.values(record.inputs)];
    if (old && hashes.length === 1 && hashes[0] === hash && !(await source.read(old))) return record.path;
  }
  return undefined;
}

/** Imports or updates one file with no dialog, as one undo step, and tells of it in a toast. */
export async function importQuietly(editor: Editor, location: string, record?: string): Promise<void> {
  const [source, name] = [sourceFor(editor), fileNameOf(location)];
  const update = record ?? (await recordOfRenamed(editor, source, location));
  const targetOf = targetChooser({
    project: editor.project,
    dir: dirOf(editor),
    source,
    update,
    isSame: async () => false,
  });
  const { converted, problems, unsupported } = await runImport(source, location, { targetOf });
  if (converted.length === 0) return toast('error', problems.map(describeProblem).join('\n'));
  // An edit would end a drag that is under way.
  await pressEnded();
  const kept = await addToProject(editor, converted, true, false);
  const [{ folder }] = converted;
  const left = [...problems, ...unsupported].map(({ message }) => `\n${message}`).slice(0, 3);
  if (kept.problems.length > 0) {
    toast('warning', `${name} has ${update ? 'changed' : 'come in'}, and needs a look.`, {
      label: 'Problems',
      run: () => showPanel(editor, 'problems'),
    });
  } else if (update === undefined) {
    const show = (): void => {
      editor.store.setState({ assetFolder: folder });
      showPanel(editor, 'assets');
    };
    toast('info', `${name} is now an atlas in ${folder}, which follows each save.${left.join('')}`, {
      label: 'Show',
      run: show,
    });
  } else toast('info', `Updated from ${name}.`);
}
