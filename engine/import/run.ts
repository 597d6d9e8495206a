import { fileNameOf, folderOf, hasSuffix, stemOf } from '../base/paths';
import { type Problem, toProblem } from '../base/problem';
import { decodeText } from '../base/text';
import { freeName } from '../document/model/ids';
import { IMPORTERS } from './importers';
import { type Importer, ImportJob, type Progress } from './job';
import { asFolder, IMPORT_LIMITS, type SourceFiles, safeName } from './source';

/** A file to import, with the importer that has recognized it. */
export interface Found {
  path: string;
  importer: Importer;
}

export interface ImportResult {
  /** By project path. Each source file gives all of its files or none. */
  files: Map<string, Uint8Array>;
  /** They are a whole project, with its settings. */
  isProject: boolean;
  mainScene: string | undefined;
  /** One for each thing that was left behind. */
  unsupported: Problem[];
  problems: Problem[];
}

async function importerOf(
  source: SourceFiles,
  path: string,
  importers: readonly Importer[],
): Promise<Importer | undefined> {
  const candidates = importers.filter(({ suffixes }) => hasSuffix(path, suffixes));
  let text = '';
  try {
    if (candidates.some(({ recognizes }) => recognizes))
      text = decodeText(path, (await source.read(path)) ?? new Uint8Array());
  } catch {
    // What is not text is recognized by its ending or not at all.
  }
  return candidates.find(({ recognizes }) => recognizes?.(text, path) ?? true);
}

/** What can be imported at a path: a file, the project that a folder holds, or else each file beneath the folder. */
export async function findImports(source: SourceFiles, path: string, importers = IMPORTERS): Promise<Found[]> {
  const paths = (await source.list(path)) ?? [path];
  if (paths.length > IMPORT_LIMITS.files)
    throw new Error(`The folder has more than ${IMPORT_LIMITS.files} files. Choose one inside it.`);
  const makers = importers.filter(({ makesProject }) => makesProject);
  const projects = paths.filter((each) => makers.some(({ suffixes }) => hasSuffix(each, suffixes)));
  const top = projects.find((each) => folderOf(each) === asFolder(path));
  if (!top && projects.length > 1)
    throw new Error(`The folder holds ${projects.length} projects. Import them one at a time.`);
  const found: Found[] = [];
  for (const each of projects.length > 0 ? [top ?? projects[0]] : paths) {
    const importer = await importerOf(source, each, importers);
    if (importer) found.push({ path: each, importer });
  }
  return found;
}

async function requireImports(source: SourceFiles, path: string, importers: readonly Importer[]): Promise<Found[]> {
  const found = await findImports(source, path, importers);
  if (found.length > 0) return found;
  const isFolder = (await source.list(path)) !== undefined;
  if (!isFolder && !(await source.read(path))) throw new Error('It does not exist. Check the path.');
  const refusal = importers
    .flatMap(({ refusals = {} }) => Object.entries(refusals))
    .find(([suffix]) => hasSuffix(path, [suffix]));
  if (refusal) throw new Error(refusal[1]);
  const kinds = importers.map(({ label }) => label).join(', ');
  throw new Error(`${isFolder ? 'Nothing in this folder can' : 'This file cannot'} be imported. These can: ${kinds}.`);
}

export interface ImportOptions {
  onProgress?(progress: Progress): void;
  importers?: readonly Importer[];
}

/** Converts a file or a folder in memory. It never throws: what goes wrong is among the problems. */
export async function runImport(
  source: SourceFiles,
  given: string,
  options: ImportOptions = {},
): Promise<ImportResult> {
  const path = given.normalize();
  const { onProgress, importers = IMPORTERS } = options;
  const result: ImportResult = {
    files: new Map(),
    isProject: false,
    mainScene: undefined,
    unsupported: [],
    problems: [],
  };
  const found = await requireImports(source, path, importers).catch((error) => {
    result.problems.push(toProblem(error, `/${fileNameOf(path)}`));
    return [];
  });
  const names = new Set<string>();
  for (const [i, { path: file, importer }] of found.entries()) {
    const name = freeName(safeName(stemOf(file)), (each) => names.has(each.toLowerCase()));
    names.add(name.toLowerCase());
    const root = file === path || importer.makesProject ? folderOf(file) : asFolder(path);
    const job = new ImportJob(source, root, importer.makesProject ? '/' : `/imported/${name}/`, ({ fraction, label }) =>
      onProgress?.({ fraction: (i + fraction) / found.length, label }),
    );
    try {
      job.progress(0, job.nameOf(file));
      await importer.run(job, file);
    } catch (error) {
      result.problems.push(toProblem(error, job.nameOf(file)));
      continue;
    }
    for (const [each, bytes] of job.files) result.files.set(each, bytes);
    result.isProject ||= importer.makesProject === true;
    result.mainScene ??= job.mainScene;
    result.unsupported = result.unsupported.concat(job.leftBehind);
    result.problems = result.problems.concat(job.warnings);
  }
  return result;
}
