import { toBase64 } from '@diorama/engine/base/base64';
import { fileNameOf, folderOf } from '@diorama/engine/base/paths';
import { messageOf, type Problem } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import type { Progress } from '@diorama/engine/import/job';
import { findImports, type ImportResult, runImport } from '@diorama/engine/import/run';
import { asFolder, type SourceFiles } from '@diorama/engine/import/source';
import { zipSync } from 'fflate';
import { createStore } from 'zustand';
import type { Editor } from '../../core/editor';
import { ASSETS_HISTORY } from '../../core/file-edits';
import { openFile, showPanel } from '../../core/navigation';
import { switchProject, useSession } from '../../core/session';
import { call, readSourceFile } from '../../host/server';
import { showDialog } from '../../ui/dialog';
import { DestinationForm, ImportProgress, ImportReport, type Report } from './ImportViews';

const SERVER_SOURCE: SourceFiles = {
  read: readSourceFile,
  list: async (location) => (await call('GET /api/import/list', { location })).files ?? undefined,
};

/** Undefined when the user cancels. */
function convert(source: SourceFiles, path: string): Promise<ImportResult | undefined> {
  const progress = createStore<Progress>(() => ({ fraction: 0, label: 'Looking at the files' }));
  let isWanted = true;
  // Once it is cancelled, the import ends at its next read.
  const read: SourceFiles['read'] = (each) => (isWanted ? source.read(each) : Promise.reject(new Error('Cancelled.')));
  return showDialog<ImportResult>(`Importing ${fileNameOf(path) || 'files'}`, (close) => {
    void runImport({ ...source, read }, path, { onProgress: progress.setState }).then(close);
    return <ImportProgress progress={progress} cancel={() => close()} />;
  }).finally(() => {
    isWanted = false;
  });
}

/** As one undo step. Like any other edit, it reaches the disk when it is saved. */
async function addToProject(editor: Editor, { files, mainScene }: ImportResult, name: string): Promise<void> {
  const { project, disk } = editor;
  await project.hold(
    [...files.keys()].filter((path) => project.files.has(path)),
    disk.readAsset,
  );
  const commands = Array.from(
    files,
    ([file, bytes]): Command => ({ op: 'createFile', file, base64: toBase64(bytes), replace: true }),
  );
  const gesture = editor.begin(`Import ${name}`, ASSETS_HISTORY);
  const outcome = gesture.update(commands);
  gesture.commit();
  if (!outcome.ok) throw new Error(outcome.problem.message.replace(/^Command \d+: /, ''));
  editor.store.setState({ assetFolder: folderOf(mainScene ?? [...files.keys()][0]) });
  showPanel(editor, 'assets');
  if (mainScene) openFile(editor, mainScene);
}

/** Asks where, writes the project there and opens it. Resolves to its warnings, or to undefined if it was not opened. */
function makeProject({ files }: ImportResult, sourceFolder: string): Promise<Problem[] | undefined> {
  const submit = async (dir: string): Promise<Problem[] | undefined> => {
    if (sourceFolder !== '/' && asFolder(dir.replaceAll('\\', '/')).startsWith(sourceFolder))
      throw new Error('That is inside the source, which an import never changes. Choose a folder outside it.');
    let problems: Problem[] | undefined;
    await switchProject(async () => {
      const bytes = zipSync(Object.fromEntries(Array.from(files, ([path, content]) => [path.slice(1), content])), {
        level: 0,
      });
      ({ problems } = await call('PUT /api/import/project', { dir }, { bytes: bytes as Uint8Array<ArrayBuffer> }));
      return call('POST /api/open', { dir });
    });
    return problems;
  };
  const name = fileNameOf(sourceFolder.slice(0, -1)) || 'Imported Game';
  return showDialog(
    'Import as a new project',
    (close) => <DestinationForm name={name} submit={(dir) => submit(dir).then(close)} cancel={() => close()} />,
    500,
  );
}

async function keep(source: SourceFiles, path: string, result: ImportResult): Promise<Problem[] | undefined> {
  const { editor } = useSession.getState();
  if (result.isProject) return makeProject(result, folderOf((await findImports(source, path))[0].path));
  if (!editor) throw new Error('Open a project first: this goes into one.');
  await addToProject(editor, result, fileNameOf(path) || 'files');
  return [];
}

/** The whole of an import, from converting to its report. */
export async function importFrom(source: SourceFiles, path: string): Promise<void> {
  const result = await convert(source, path);
  if (!result) return;
  const report: Report = { created: [], unsupported: result.unsupported, problems: result.problems };
  try {
    const warnings = result.files.size > 0 ? await keep(source, path, result) : [];
    if (!warnings) return;
    const found =
      useSession
        .getState()
        .editor?.index.problems()
        .filter(({ file }) => result.files.has(file)) ?? [];
    report.created = [...result.files.keys()].sort();
    report.problems = [...report.problems, ...warnings, ...found];
  } catch (error) {
    report.problems = [{ severity: 'error', file: `/${fileNameOf(path)}`, message: messageOf(error) }];
  }
  const title = report.created.length > 0 ? `Imported ${fileNameOf(path) || 'files'}` : 'Nothing was imported';
  await showDialog(title, (close) => <ImportReport report={report} close={() => close()} />, 640);
}

/** `location` is a file or a folder on this machine. */
export async function importLocation(location: string): Promise<void> {
  await importFrom(SERVER_SOURCE, (await call('GET /api/import/list', { location })).path);
}

/** Imports what was dropped, if any of it is in a foreign format. Resolves to whether it was. */
export async function importDropped(source: SourceFiles, locations: string[]): Promise<boolean> {
  const found = await findImports(source, '/');
  if (found.length === 0) return false;
  // With a real path, the files that it names can be found beside it.
  if (locations.length === 1) await importLocation(locations[0]);
  else await importFrom(source, found.length === 1 ? found[0].path : '/');
  return true;
}
