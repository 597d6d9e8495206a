import { mapLimited } from '../base/concurrency';
import { messageOf, type Problem } from '../base/problem';
import { type AssetReport, inspectAsset } from '../document/checks/asset-check';
import type { ProjectFile } from '../document/model/project-file';
import type { ProjectReader } from '../document/model/transaction';
import { type AssetDescription, type Described, describeAsset } from './describe';

// What builds have learnt of assets. A file's record is replaced when its bytes change, so nothing here goes stale.

/** Where a build gets at a project's assets. */
export interface AssetSource {
  readAsset: (path: string) => Promise<Uint8Array>;
  /** For a host that can do it without handing over the bytes. The answers are in the order of `paths`. */
  describeAssets?: (paths: readonly string[]) => Promise<Described[]>;
}

export const PARALLEL_READS = 8;

const descriptions = new WeakMap<ProjectFile, { path: string; description: AssetDescription }>();
const contents = new WeakMap<ProjectFile, Uint8Array>();
/** `read` has the record of each file that the inspection asked about. */
const inspections = new WeakMap<ProjectFile, { read: Map<string, ProjectFile | undefined>; report: AssetReport }>();

export const unreadable = (file: string, reason: string): Problem => ({
  severity: 'error',
  file,
  message: `The file could not be read: ${reason}`,
});

export function describeByReading(project: ProjectReader, source: AssetSource, path: string): Promise<Described> {
  return source.readAsset(path).then(
    (bytes) => describeAsset(project.registry, path, bytes),
    (error) => ({ failure: messageOf(error) }),
  );
}

/** By path, in the order given. The source is asked only about what is new. */
export async function describeAll(
  project: ProjectReader,
  source: AssetSource,
  paths: readonly string[],
): Promise<Map<string, Described>> {
  const all = new Map<string, Described>();
  const lacking: [string, ProjectFile][] = [];
  for (const path of paths) {
    const file = project.files.get(path);
    const known = file && descriptions.get(file);
    all.set(path, known?.path === path ? known.description : { failure: `${path} is not in the project.` });
    if (file && known?.path !== path) lacking.push([path, file]);
  }
  const asked = lacking.map(([path]) => path);
  const answers = await (source.describeAssets && asked.length > 0
    ? source.describeAssets(asked)
    : mapLimited(asked, PARALLEL_READS, (path) => describeByReading(project, source, path)));
  for (const [i, [path, file]] of lacking.entries()) {
    const description = answers[i];
    all.set(path, description);
    if ('entry' in description) descriptions.set(file, { path, description });
  }
  return all;
}

export function problemsOfAsset(path: string, described: Described): Problem[] {
  if ('failure' in described) return [unreadable(path, described.failure)];
  const { fault } = described;
  return fault ? [{ severity: 'warning', file: path, message: `${path} cannot be loaded. ${fault}` }] : [];
}

/** The bytes stay in memory for as long as the file is unchanged, so this is only for what a game always holds. */
export async function readAndKeep(project: ProjectReader, source: AssetSource, path: string): Promise<Uint8Array> {
  const file = project.files.get(path);
  const bytes = (file && contents.get(file)) ?? (await source.readAsset(path));
  if (file) contents.set(file, bytes);
  return bytes;
}

/** `inspectAsset`, done again only when a file that it looked at has changed. */
export async function inspectOnce(project: ProjectReader, source: AssetSource, path: string): Promise<AssetReport> {
  const { files } = project;
  const file = files.get(path);
  const known = file && inspections.get(file);
  if (known?.read.has(path) && [...known.read].every(([each, was]) => files.get(each) === was)) return known.report;
  const read = new Map([[path, file]]);
  let isRepeatable = true;
  const report = await inspectAsset(
    project,
    path,
    (each) =>
      source.readAsset(each).catch((error) => {
        isRepeatable = false;
        throw error;
      }),
    (each) => read.set(each, files.get(each)),
  );
  if (file && isRepeatable) inspections.set(file, { read, report });
  return report;
}
