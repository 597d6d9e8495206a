// Decides whether a source updates an earlier import or is a new one.
import { fileNameOf, folderOf, SETTINGS_PATH, stemOf } from '../../base/paths';
import { ProblemError } from '../../base/problem';
import { freeName } from '../../document/model/ids';
import { settingsOf } from '../../document/model/settings';
import type { ProjectReader } from '../../document/model/transaction';
import { LAST_IMPORT_SUFFIX } from '../../document/schema/last-import';
import { hashOf } from '../hash';
import type { Found, Target } from '../run';
import { type SourceFiles, safeName } from '../source';
import { type ImportRecord, isRecordPath, recordAt, recordsIn, sourceLocation, sourceNameOf } from './record';

/** An earlier import that a source may or may not belong to. Without `record`, it is a folder that an older version filled. */
export interface Doubt {
  source: string;
  folder: string;
  record?: ImportRecord;
}

export interface TargetOptions {
  project: ProjectReader;
  /** The project's folder, as a source path. Undefined when the source was dropped, and so has no real path. */
  dir: string | undefined;
  source: SourceFiles;
  /** The path of the record to update, whatever its source was. */
  update?: string;
  /** Resolves to true to update the earlier import, and to false for a separate one. */
  isSame(doubt: Doubt): Promise<boolean>;
}

const damaged = (path: string): ProblemError =>
  new ProblemError(path, 'This record of an earlier import is damaged. Mend it, restore it or delete it first.');

/** The import that made the whole project. There can be only one. */
export const projectRecord = (project: ProjectReader): ImportRecord | undefined =>
  recordsIn(project).find(({ files }) => files.some(({ file }) => file === SETTINGS_PATH));

/** The result gives each source of one run its target, and no two the same. */
export function targetChooser(options: TargetOptions): (found: Found) => Promise<Target> {
  const { project, dir, source, update, isSame } = options;
  const records = recordsIn(project);
  const free = new Set(records);
  const claimed = new Set(records.flatMap(({ path, files }) => [path, ...files.map(({ file }) => file)]));
  /** By lower-case name, the files under each folder of `/imported/`. */
  const folders = new Map<string, string[]>();
  for (const path of project.files.keys()) {
    const name = /^\/imported\/([^/]+)/i.exec(path)?.[1].toLowerCase();
    if (name) folders.get(name)?.push(path) ?? folders.set(name, [path]);
  }
  const given = new Set<string>();

  async function earlierImport(path: string): Promise<ImportRecord | undefined> {
    if (update !== undefined) {
      const record = recordAt(project, update);
      if (!record && project.files.has(update) && isRecordPath(update)) throw damaged(update);
      if (!record) throw new ProblemError(update, `This is not the ${LAST_IMPORT_SUFFIX} file of an import.`);
      const unused = [...free].find((each) => each.path === update);
      if (!unused) throw new ProblemError(update, 'An import has one source. Name a file, and not a folder.');
      return unused;
    }
    const locationOf = (record: ImportRecord): string | undefined => dir && sourceLocation(record, dir);
    const namesakes = [...free].filter((record) => sourceNameOf(record) === fileNameOf(path));
    const exact = namesakes.find((record) => locationOf(record) === path);
    if (exact) return exact;
    // While the earlier source is still in its place, this is another file.
    const lost: ImportRecord[] = [];
    for (const record of namesakes) {
      const location = locationOf(record);
      if (!location || !(await source.read(location).catch(() => undefined))) lost.push(record);
    }
    const hash = lost.length > 0 ? await hashOf((await source.read(path)) ?? new Uint8Array()) : '';
    const moved = lost.find(({ inputs }) => inputs[`./${fileNameOf(path)}`] === hash);
    if (moved) return moved;
    for (const record of lost) if (await isSame({ source: path, folder: folderOf(record.path), record })) return record;
    return undefined;
  }

  const { pixelArt, designSize } = settingsOf(project);
  const cameraSize = pixelArt ? designSize[1] / 2 : undefined;
  return async ({ path, importer }) => {
    const stem = safeName(stemOf(path));
    if (importer.makesProject) return { folder: '/', record: projectRecord(project) };
    const record = await earlierImport(path);
    if (record) {
      free.delete(record);
      return { folder: folderOf(record.path), record, cameraSize };
    }
    // Versions that kept no record numbered the namesakes of one run in this way.
    let name = freeName(stem, (each) => given.has(each.toLowerCase()));
    const present = folders.get(name.toLowerCase()) ?? [];
    const broken = present.find((each) => isRecordPath(each) && !claimed.has(each));
    if (broken) throw damaged(broken);
    const folder = `/imported/${name}/`;
    const isUnrecorded = present.length > 0 && present.every((each) => each.startsWith(folder) && !claimed.has(each));
    if (!isUnrecorded || !(await isSame({ source: path, folder }))) {
      const isTaken = (each: string): boolean => given.has(each.toLowerCase()) || folders.has(each.toLowerCase());
      // A second `level1` must not take the name of a `level2`.
      if (isTaken(name)) name = freeName(/\d$/.test(stem) ? `${stem}-2` : stem, isTaken);
    }
    given.add(name.toLowerCase());
    return { folder: `/imported/${name}/`, cameraSize };
  };
}
