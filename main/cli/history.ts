import type { Problem } from '@diorama/engine/base/problem';
import { didYouMean } from '@diorama/engine/base/suggest';
import { describeVersion, HISTORY_LIMITS, type Version } from '@diorama/engine/host/versions';
import { ProjectFolder } from '../files/project-folder';
import { GIT_ATTRIBUTES } from '../git/merge-driver';
import { defaultConfigDir } from '../projects/user-config';
import { Refusal } from '../refusal';
import { projectPathOf } from './inputs';
import type { Report } from './report';

export interface HistoryOptions {
  file?: string;
  restore?: string;
}

/** Local time, in the form that sorts: `2025-03-09 14:05:31`. */
const timeOf = (time: number): string => new Date(time).toLocaleString('sv');

async function restore(folder: ProjectFolder, id: string, file: string | undefined): Promise<Report> {
  const { version, bytes } = await folder.history.read(id);
  const { path } = version;
  if (file !== undefined && file !== path)
    throw new Refusal(`Version ${id} is of ${path}, not of ${file}. Check the id, or leave out --file.`);
  const problems: Problem[] =
    path === GIT_ATTRIBUTES
      ? await folder.updateHidden(path, () => bytes, 'restore')
      : (await folder.save([{ path, content: bytes, stamp: await folder.stampOf(path) }], 'restore')).problems;
  const result = { versions: [version], problems };
  return { result, lines: [`Restored ${path} as it was at ${timeOf(version.time)}.`] };
}

function table(versions: readonly Version[]): string[] {
  const width = versions.reduce((widest, version) => Math.max(widest, describeVersion(version).length), 0);
  return versions.map((version) =>
    [version.id, timeOf(version.time), describeVersion(version).padEnd(width), version.path].join('  '),
  );
}

/** The folder need not hold a `diorama.json`, since that may be the very file to restore. */
export async function history(dir: string, options: HistoryOptions): Promise<Report> {
  const folder = await ProjectFolder.open(dir, defaultConfigDir());
  const file = options.file === undefined ? undefined : projectPathOf(options.file);
  if (options.restore !== undefined) return restore(folder, options.restore, file);
  const all = await folder.history.list();
  const versions = all.filter(({ path }) => file === undefined || path === file);
  const advice = file === undefined ? '' : didYouMean(file, new Set(all.map(({ path }) => path)));
  const none = `The local history has nothing of ${file ?? folder.dir} from the last ${HISTORY_LIMITS.days} days.${advice}`;
  const result = { versions, problems: [] };
  return { result, lines: versions.length > 0 ? table(versions) : [none] };
}
