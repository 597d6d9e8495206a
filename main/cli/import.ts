import { dirname, join, resolve } from 'node:path';
import { describeProblem, hasErrors, type Problem, ProblemError } from '@diorama/engine/base/problem';
import { createRegistry } from '@diorama/engine/catalog/catalog';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import { Project } from '@diorama/engine/document/project';
import type { Progress } from '@diorama/engine/import/job';
import { runImport } from '@diorama/engine/import/run';
import { asFolder, type SourceFiles } from '@diorama/engine/import/source';
import { type FileOutcome, groupOutcomes, isImported, OUTCOMES } from '@diorama/engine/import/update/outcome';
import { planImport } from '@diorama/engine/import/update/plan';
import { type Doubt, targetChooser } from '@diorama/engine/import/update/target';
import type { Content } from '../files/atomic-write';
import { realLocation } from '../files/locations';
import { diskSource } from '../import/disk-source';
import { chooseLocation, reachOf, sourcePathOf } from '../import/network-shares';
import { writeImport } from '../import/write-import';
import { isFolder, isProject } from '../projects/folders';
import { loadProject } from '../projects/load';
import { defaultConfigDir } from '../projects/user-config';
import { Refusal } from '../refusal';
import { projectPathOf } from './inputs';
import { type LibraryOptions, libraryFinder } from './libraries';
import { countOf, printable, type Report } from './report';

/** On one line that is written over, and only to a terminal. */
function showProgress(progress?: Progress): void {
  const line = progress ? `${Math.round(progress.fraction * 100)}% ${printable(progress.label)}` : '';
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(0, process.stderr.columns - 1)}`);
}

const real = async (location: string): Promise<string> => (await realLocation(resolve(location))) ?? resolve(location);

export interface ImportOptions extends LibraryOptions {
  update?: string;
  separate?: boolean;
}

export interface ImportReport extends Report {
  result: { created: string[]; files: FileOutcome[]; unsupported: Problem[]; problems: Problem[] };
  lines: string[];
}

/** Files that need no attention are only counted. */
function describeOutcomes(files: FileOutcome[]): string[] {
  if (files.every(({ outcome }) => outcome === 'added')) return [];
  return groupOutcomes(files).flatMap(({ outcome, names }) => [
    `${OUTCOMES[outcome]} (${names.length})`,
    ...(outcome === 'unchanged' ? [] : names).map((name) => `  ${name}`),
  ]);
}

export async function importInto(
  typedSource: string,
  typedDir: string,
  options: ImportOptions = {},
): Promise<ImportReport> {
  const [location, dir] = [await chooseLocation(defaultConfigDir(), resolve(typedSource)), await real(typedDir)];
  const disk = diskSource(reachOf(defaultConfigDir(), () => dir));
  const before = (await isProject(dir)) ? await loadProject(dir) : undefined;
  const project = before?.project ?? new Project(createRegistry(), []);
  const read = new Map<string, Uint8Array | undefined>();
  const source: SourceFiles = {
    ...disk,
    read: async (path) => read.set(path, await disk.read(path)).get(path),
  };
  const doubts: Problem[] = [];
  // Nobody can be asked. A folder with no record is updated, as it always was, since that merge removes nothing.
  const isSame = async ({ record }: Doubt): Promise<boolean> => {
    if (!record || options.separate) return !options.separate;
    const message = `Its source, ${record.source}, has the same name and cannot be found, so this became a separate import. If it is the same file, delete the new folder and import with --update ${record.path}.`;
    doubts.push({ severity: 'warning', file: record.path, message });
    return false;
  };
  const update = options.update && projectPathOf(options.update);
  const converted = await runImport(source, location, {
    onProgress: showProgress,
    findLibraries: libraryFinder(options, { onProgress: (fraction, label = '') => showProgress({ fraction, label }) }),
    targetOf: targetChooser({ project, dir: sourcePathOf(dir), source: disk, update, isSame }),
  });
  showProgress();
  const { unsupported, problems } = converted;
  if (converted.files.size === 0)
    return { result: { created: [], files: [], unsupported, problems }, lines: ['Nothing was imported.'] };

  const readAsset = async (path: string): Promise<Uint8Array<ArrayBuffer>> =>
    (await before?.folder.read(path))?.bytes ?? new Uint8Array();
  const plan = await planImport(converted.converted, { project, dir: sourcePathOf(dir), readAsset });
  const known = new Set(before?.index.problems().map(describeProblem));
  before?.index.dispose();
  await project.hold(plan.touched, readAsset);
  const outcome = project.execute(plan.commands, { document: '/' });
  if (!outcome.ok) throw new ProblemError(outcome.problem.file, outcome.problem.message);
  const changes = new Map<string, Content | undefined>([
    ...project.pendingSaves().map(({ path, content }) => [path, content] as const),
    ...plan.writes,
  ]);

  const sourceDir = (await isFolder(location)) ? location : dirname(location);
  const isWithin = converted.isProject && asFolder(sourcePathOf(dir)).startsWith(asFolder(sourcePathOf(sourceDir)));
  const overwrites = [...changes].some(([path, content]) => {
    const original = read.get(sourcePathOf(join(dir, path)));
    return original && (content === undefined || !Buffer.from(content).equals(original));
  });
  if (isWithin || overwrites)
    throw new Refusal(`Importing into ${dir} would change the source. Choose a folder outside it.`);

  const saved = await writeImport(dir, changes, { mainScene: plan.mainScene, stamps: before?.stamps });
  const after = await loadProject(dir);
  const created = plan.files.filter(isImported).map(({ path }) => path);
  const own = new Set([...created, ...plan.records]);
  // A change in the source can also break a file of the user's.
  const isNew = (problem: Problem): boolean => !known.has(describeProblem(problem));
  const found = withLines(
    after.project,
    after.index.problems().filter((problem) => own.has(problem.file) || isNew(problem)),
  );
  const result = {
    created,
    files: plan.files,
    unsupported,
    problems: [...problems, ...doubts, ...plan.warnings, ...outcome.warnings, ...saved, ...found],
  };
  const lines = [
    ...unsupported.map(({ file, line, message }) => `Left behind: ${file}${line ? `:${line}` : ''}: ${message}`),
    ...describeOutcomes(plan.files),
    `Imported ${countOf(created.length, 'file')} into ${dir}${hasErrors(result.problems) ? ', with errors' : ''}.`,
    ...(converted.isProject
      ? ['To see whether it plays, run "diorama run" on it with --frames 1800 --press-keys.']
      : []),
  ];
  return { result, lines };
}
