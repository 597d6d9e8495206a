import { fileNameOf, folderOf, hasSuffix, stemOf } from '../base/paths';
import { type Problem, toProblem } from '../base/problem';
import { decodeText } from '../base/text';
import { freeName } from '../document/model/ids';
import { hashOf } from './hash';
import { IMPORTERS } from './importers';
import { type Importer, ImportJob, type Origins, type Progress } from './job';
import type { FindLibraries } from './library-address';
import { readEarlierId } from './scene-builder';
import { asFolder, IMPORT_LIMITS, type SourceFiles, safeName } from './source';
import type { ImportRecord } from './update/record';
import { FOLLOWED_SUFFIXES } from './update/status';

/** A file to import, with the importer that has recognized it. */
export interface Found {
  path: string;
  importer: Importer;
}

/** Where the files of one source go. */
export interface Target {
  /** In the project, with its closing slash. */
  folder: string;
  /** Of the import that this one updates. */
  record?: ImportRecord;
  /** In a project of pixel art, the `orthoSize` that shows whole pixels. */
  cameraSize?: number;
}

/** What one source has been converted to. */
export interface Converted extends Target {
  source: string;
  isProject: boolean;
  files: ReadonlyMap<string, Uint8Array>;
  origins: ReadonlyMap<string, Origins>;
  /** The hash of each source file that was read. */
  inputs: ReadonlyMap<string, string>;
  mainScene: string | undefined;
  lacking: ImportJob['lacking'];
}

export interface ImportResult {
  /** Each source that has succeeded, for `planImport`. */
  converted: Converted[];
  /** By project path. Each source file gives all of its files or none. */
  files: Map<string, Uint8Array>;
  /** Whether the files are a whole project, with its settings. */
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
  // A sheet that was exported beside its source keeps the name that it has always got.
  const rank = (each: Found): number => Number(hasSuffix(each.path, FOLLOWED_SUFFIXES));
  return found.sort((a, b) => rank(a) - rank(b));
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
  findLibraries?: FindLibraries;
  importers?: readonly Importer[];
  /** It may throw to refuse a source. By default the target is an empty project. */
  targetOf?(found: Found): Promise<Target>;
}

function newTargets(): (found: Found) => Promise<Target> {
  const names = new Set<string>();
  return async ({ path, importer }) => {
    const name = freeName(safeName(stemOf(path)), (each) => names.has(each.toLowerCase()));
    names.add(name.toLowerCase());
    return { folder: importer.makesProject ? '/' : `/imported/${name}/` };
  };
}

/** Wraps `source` so that each file that is read has its hash recorded in `inputs`. */
function watched(source: SourceFiles, inputs: Map<string, string>): SourceFiles {
  return {
    ...source,
    async read(path) {
      const bytes = await source.read(path);
      if (bytes && !inputs.has(path)) inputs.set(path, await hashOf(bytes));
      return bytes;
    },
  };
}

/** The earlier ids that their objects have kept. Undefined unless another object wants one of the rest. */
function idsStillHeld({ origins, earlierObjects }: ImportJob): Origins[] | undefined {
  let isWanted = false;
  const held = Array.from(origins.values(), ({ origin, objects = {} }) => {
    const earlier = Object.entries(earlierObjects.get(origin) ?? {});
    const kept = new Map(earlier.filter(([key, written]) => objects[key] === written));
    const freed = new Set(earlier.filter(([key]) => !kept.has(key)).map(([, written]) => readEarlierId(written).id));
    isWanted ||= Object.entries(objects).some(
      ([key, written]) => !kept.has(key) && freed.has(readEarlierId(written).wanted),
    );
    return { origin, objects: Object.fromEntries(kept) };
  });
  return isWanted ? held : undefined;
}

/** Converts a file or a folder in memory. It never throws: what goes wrong is among the problems. */
export async function runImport(
  source: SourceFiles,
  given: string,
  options: ImportOptions = {},
): Promise<ImportResult> {
  const path = given.normalize();
  const { onProgress, importers = IMPORTERS, targetOf = newTargets() } = options;
  const result: ImportResult = {
    converted: [],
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
  for (const [i, { path: file, importer }] of found.entries()) {
    const target = await targetOf(found[i]).catch((error) => {
      result.problems.push(toProblem(error, `/${fileNameOf(file)}`));
    });
    if (!target) continue;
    const root = file === path || importer.makesProject ? folderOf(file) : asFolder(path);
    const inputs = new Map<string, string>();
    const newJob = (earlier: Iterable<Partial<Origins>>): ImportJob => {
      const made = new ImportJob(watched(source, inputs), root, target.folder, ({ fraction, label }) =>
        onProgress?.({ fraction: (i + fraction) / found.length, label }),
      );
      made.sourceFile = file;
      made.cameraSize = target.cameraSize;
      made.findLibraries = options.findLibraries ?? made.findLibraries;
      for (const { origin, objects } of earlier) if (origin) made.earlierObjects.set(origin, objects);
      return made;
    };
    let job = newJob(target.record?.files ?? []);
    try {
      job.progress(0, job.nameOf(file));
      await importer.run(job, file);
      // Only now is it known which ids have come free. A new door that replaces the old one should be "door" again.
      const held = idsStillHeld(job);
      if (held) {
        job = newJob(held);
        await importer.run(job, file);
      }
    } catch (error) {
      result.problems.push(toProblem(error, job.nameOf(file)));
      continue;
    }
    for (const [each, bytes] of job.files) result.files.set(each, bytes);
    const { files, origins, mainScene, lacking } = job;
    const isProject = importer.makesProject === true;
    result.converted.push({ ...target, source: file, isProject, files, origins, inputs, mainScene, lacking });
    result.isProject ||= isProject;
    result.mainScene ??= job.mainScene;
    result.unsupported = result.unsupported.concat(job.leftBehind);
    result.problems = result.problems.concat(job.warnings);
  }
  return result;
}
