import { toBase64 } from '@diorama/engine/base/base64';
import { fileNameOf, folderOf, hasSuffix } from '@diorama/engine/base/paths';
import { describeProblem, messageOf } from '@diorama/engine/base/problem';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import type { Command } from '@diorama/engine/document/commands/command';
import type { Progress } from '@diorama/engine/import/job';
import {
  type Converted,
  findImports,
  type ImportOptions,
  type ImportResult,
  runImport,
} from '@diorama/engine/import/run';
import { asFolder, type SourceFiles } from '@diorama/engine/import/source';
import { isImported } from '@diorama/engine/import/update/outcome';
import { type ImportPlan, planImport } from '@diorama/engine/import/update/plan';
import { type ImportRecord, sourceLocation, sourceNameOf } from '@diorama/engine/import/update/record';
import { FOLLOWED_SUFFIXES } from '@diorama/engine/import/update/status';
import { type Doubt, projectRecord, targetChooser } from '@diorama/engine/import/update/target';
import { zipSync } from 'fflate';
import { createStore } from 'zustand';
import type { Editor } from '../../core/editor';
import { ASSETS_HISTORY } from '../../core/file-edits';
import { dirOf } from '../../core/import-sources';
import { openFile, showPanel } from '../../core/navigation';
import { switchProject, useSession } from '../../core/session';
import { call, readSourceFile } from '../../host/server';
import { ask, showDialog } from '../../ui/dialog';
import { counted } from '../../ui/format';
import { DestinationForm, ImportProgress, ImportReport, type NextStep, type Report } from './ImportViews';
import { findLibraries } from './Libraries';

export const SERVER_SOURCE: SourceFiles = {
  read: readSourceFile,
  list: async (location) => (await call('GET /api/import/list', { location })).files ?? undefined,
  namesIn: async (dir) => (await call('GET /api/import/names', { dir })).names,
};

/** A file or a folder to import. `update` is the path of the record that it belongs to. */
interface Request {
  path: string;
  update?: string;
}

async function askIfSame({ source, folder, record }: Doubt, cancel: () => void): Promise<boolean> {
  const reason = record
    ? `${folder} was imported from a file of this name, but it is not known whether this is that file.`
    : `${folder} has files with no record of their import, so it is not known whether they came from this file.`;
  const message = `${reason} Updating merges this file into that folder, and keeps your edits.`;
  const choice = await ask(`Update the earlier ${fileNameOf(source)}?`, message, [
    'Cancel',
    'Update it',
    'Import separately',
  ]);
  if (choice === undefined || choice === 'Cancel') cancel();
  return choice === 'Update it';
}

/** Undefined when the user cancels. */
function convert(source: SourceFiles, { path, update }: Request): Promise<ImportResult | undefined> {
  const { editor } = useSession.getState();
  const progress = createStore<Progress>(() => ({ fraction: 0, label: 'Looking at the files' }));
  let isWanted = true;
  // Once it is cancelled, the import ends at its next read.
  const read: SourceFiles['read'] = (each) => (isWanted ? source.read(each) : Promise.reject(new Error('Cancelled.')));
  return showDialog<ImportResult>(`Importing ${fileNameOf(path) || 'files'}`, (close) => {
    const cancel = (): void => {
      isWanted = false;
      close();
    };
    const isSame = async (doubt: Doubt): Promise<boolean> => isWanted && askIfSame(doubt, cancel);
    const options: ImportOptions = {
      onProgress: progress.setState,
      findLibraries: (urls) => findLibraries(urls, cancel),
    };
    if (editor) {
      const dir = source === SERVER_SOURCE ? dirOf(editor) : undefined;
      options.targetOf = targetChooser({ project: editor.project, dir, source, update, isSame });
    }
    void runImport({ ...source, read }, path, options).then(close);
    return <ImportProgress progress={progress} cancel={cancel} />;
  }).finally(() => {
    isWanted = false;
  });
}

/** What has become of the files, and what is newly wrong with the project. */
type Kept = Pick<Report, 'files' | 'problems'>;

function keptBy(plan: ImportPlan, editor: Editor | undefined, known?: ReadonlySet<string>): Kept {
  const own = new Set([...plan.files.filter(isImported).map(({ path }) => path), ...plan.records]);
  const found = editor?.index
    .problems()
    .filter((each) => own.has(each.file) || known?.has(describeProblem(each)) === false);
  return { files: plan.files, problems: [...plan.warnings, ...(found ?? [])] };
}

/** As one undo step, on top of any unsaved edits. Like any other edit, it reaches the disk when it is saved. */
export async function addToProject(
  editor: Editor,
  sources: Converted[],
  isOnDisk: boolean,
  showsNew = true,
): Promise<Kept> {
  const { project, disk, index } = editor;
  let [plan, isStale]: [ImportPlan | undefined, boolean] = [undefined, true];
  // A file may change on disk while others are being read, and the plan must not write over that.
  while (!plan || isStale) {
    isStale = false;
    const stop = project.changes.subscribe(() => {
      isStale = true;
    });
    try {
      plan = await planImport(sources, {
        project,
        dir: isOnDisk ? dirOf(editor) : undefined,
        readAsset: disk.readAsset,
      });
      await project.hold(plan.touched, disk.readAsset);
    } finally {
      stop();
    }
  }
  const writes = Array.from(
    plan.writes,
    ([file, bytes]): Command => ({ op: 'createFile', file, base64: toBase64(bytes), replace: true }),
  );
  const known = new Set(index.problems().map(describeProblem));
  const isUpdate = sources.every(({ record }) => record);
  const name = sources.length === 1 ? fileNameOf(sources[0].source) : counted(sources.length, 'file');
  const gesture = editor.begin(`${isUpdate ? 'Update' : 'Import'} ${name}`, ASSETS_HISTORY);
  const outcome = gesture.update([...plan.commands, ...writes]);
  gesture.commit();
  if (!outcome.ok) throw new Error(outcome.problem.message.replace(/^Command \d+: /, ''));
  // An update leaves the user where they were working.
  if (!isUpdate && showsNew) {
    editor.store.setState({ assetFolder: folderOf(plan.mainScene ?? plan.records[0]) });
    showPanel(editor, 'assets');
    if (plan.mainScene) openFile(editor, plan.mainScene);
  }
  return keptBy({ ...plan, warnings: [...plan.warnings, ...outcome.warnings] }, editor, known);
}

/** Writes a new project in `dir` and opens it, or opens the one that is there and updates it. Undefined if it was not opened. */
async function intoFolder(typedDir: string, converted: Converted, isOnDisk: boolean): Promise<Kept | undefined> {
  const { path: dir } = await call('POST /api/import/choose', { location: typedDir });
  if (isOnDisk && asFolder(dir).startsWith(folderOf(converted.source)))
    throw new Error('That is inside the source, which an import never changes. Choose a folder outside it.');
  const openOne = (): Editor | undefined => {
    const { editor } = useSession.getState();
    return editor && dirOf(editor) === dir ? editor : undefined;
  };
  // A folder that does not exist is answered for by its nearest parent.
  const listing = await call('GET /api/browse', { dir });
  if (listing.isProject && listing.dir.replaceAll('\\', '/').normalize() === dir) {
    if (!openOne()) await switchProject(() => call('POST /api/open', { dir }));
    const editor = openOne();
    return editor && addToProject(editor, [{ ...converted, record: projectRecord(editor.project) }], isOnDisk);
  }
  const plan = await planImport([{ ...converted, record: undefined }], {
    project: { registry: createRegistry(), files: new Map() },
    dir: isOnDisk ? dir : undefined,
    readAsset: async () => new Uint8Array(),
  });
  await switchProject(async () => {
    const files = Object.fromEntries(Array.from(plan.writes, ([path, content]) => [path.slice(1), content]));
    const bytes = zipSync(files, { level: 0 }) as Uint8Array<ArrayBuffer>;
    plan.warnings.push(...(await call('PUT /api/import/project', { dir }, { bytes })).problems);
    return call('POST /api/open', { dir });
  });
  return openOne() && keptBy(plan, openOne());
}

function askForFolder(converted: Converted, isOnDisk: boolean): Promise<Kept | undefined> {
  const name = fileNameOf(folderOf(converted.source).slice(0, -1)) || 'Imported Game';
  return showDialog(
    'Import as a project',
    (close) => (
      <DestinationForm
        name={name}
        submit={(dir) => intoFolder(dir, converted, isOnDisk).then(close)}
        cancel={() => close()}
      />
    ),
    500,
  );
}

/** It comes back after a trial, unless the user has gone on from that to the game or its code. */
async function showReport(title: string, report: Report): Promise<void> {
  const next = await showDialog<NextStep>(title, (close) => <ImportReport report={report} close={close} />, 640);
  const { editor } = useSession.getState();
  if (editor && next === 'conflicts') showPanel(editor, 'problems');
  if (editor && next === 'trial' && !(await editor.actions.get('replay.trial')?.run(editor)))
    await showReport(title, report);
}

/** The whole of an import, from converting to its report. */
async function importFrom(source: SourceFiles, requests: Request[], name: string): Promise<void> {
  const results: ImportResult[] = [];
  for (const request of requests) {
    const result = await convert(source, request);
    if (!result) return;
    results.push(result);
  }
  const sources = results.flatMap(({ converted }) => converted);
  const report: Report = {
    files: [],
    unsupported: results.flatMap(({ unsupported }) => unsupported),
    problems: results.flatMap(({ problems }) => problems),
  };
  const keep = async (): Promise<Kept | undefined> => {
    const [{ editor }, isOnDisk] = [useSession.getState(), source === SERVER_SOURCE];
    if (sources.length === 0) return { files: [], problems: [] };
    if (sources[0].isProject && !requests[0].update) return askForFolder(sources[0], isOnDisk);
    if (!editor) throw new Error('Open a project first: this goes into one.');
    return addToProject(editor, sources, isOnDisk);
  };
  try {
    const kept = await keep();
    if (!kept) return;
    report.files = kept.files;
    report.isGame = sources[0]?.isProject;
    report.problems = [...report.problems, ...kept.problems];
  } catch (error) {
    report.problems = [{ severity: 'error', file: `/${name}`, message: messageOf(error) }];
  }
  const verb = report.files.every(({ outcome }) => outcome === 'added') ? 'Imported' : 'Updated from';
  const title = report.files.length > 0 ? `${verb} ${name}` : 'Nothing was imported';
  await showReport(title, report);
}

/** `location` is a file or a folder on this machine. With `update`, it becomes the source of that record. */
export async function importLocation(location: string, update?: string): Promise<void> {
  const { path } = await call('POST /api/import/choose', { location });
  await importFrom(SERVER_SOURCE, [{ path, update }], fileNameOf(path) || 'files');
}

/** Imports the sources of these records again, as one undo step. */
export async function updateFrom(editor: Editor, records: readonly ImportRecord[]): Promise<void> {
  const requests = records.map((record) => ({
    path: sourceLocation(record, dirOf(editor)) ?? '',
    update: record.path,
  }));
  await importFrom(
    SERVER_SOURCE,
    requests,
    records.length === 1 ? sourceNameOf(records[0]) : counted(records.length, 'source'),
  );
}

/** Imports what was dropped, if any of it is in a foreign format. Resolves to whether it was. */
export async function importDropped(source: SourceFiles, locations: string[]): Promise<boolean> {
  const found = await findImports(source, '/');
  // Without a real path, the project's own copy is what can be edited and followed.
  const isKeptAsSource = locations.length !== 1 && found.every((each) => hasSuffix(each.path, FOLLOWED_SUFFIXES));
  if (found.length === 0 || isKeptAsSource) return false;
  const path = found.length === 1 ? found[0].path : '/';
  // With a real path, the files that it names can be found beside it.
  if (locations.length === 1) await importLocation(locations[0]);
  else await importFrom(source, [{ path }], fileNameOf(path) || 'files');
  return true;
}
