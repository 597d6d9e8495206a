import type { Problem } from '@diorama/engine/base/problem';
import { isRecordPath, recordsIn, sourceLocation } from '@diorama/engine/import/update/record';
import { type SourceState, sourceState } from '@diorama/engine/import/update/status';
import { reachOf, sourcePathOf } from '../import/network-shares';
import { sourceHasher } from '../import/source-hashes';
import { loadProject } from '../projects/load';
import { defaultConfigDir } from '../projects/user-config';
import { type ImportReport, importInto } from './import';
import { problemOf, type Report } from './report';

const STATE_WORDS: Record<SourceState, string> = {
  current: 'is up to date',
  changed: 'has changed',
  missing: 'cannot be found',
  unknown: 'was dropped on the editor, so its place is not known',
};

/** Updates each import whose source has changed. With `check` it only says which those are. */
export async function reimport(typedDir: string, { check }: { check?: boolean } = {}): Promise<Report> {
  const { folder, project, index } = await loadProject(typedDir);
  const canReach = reachOf(defaultConfigDir(), () => folder.dir);
  const [dir, hashFiles, records] = [sourcePathOf(folder.dir), sourceHasher(canReach), recordsIn(project)];
  const damaged = [...project.files.keys()].filter(
    (path) => isRecordPath(path) && !records.some((each) => each.path === path),
  );
  const problems: Problem[] = damaged.flatMap((path) => index.problemsOfFile(path));
  const imports: { record: string; source: string; state: SourceState }[] = [];
  const updates: ImportReport['result'][] = [];
  const lines = records.length > 0 ? [] : ['This project has no record of an import.'];
  for (const record of records) {
    const { path: file, source } = record;
    const state = await sourceState(record, dir, hashFiles);
    const said = `${source} ${STATE_WORDS[state]}.`;
    imports.push({ record: file, source, state });
    if (state === 'missing' || state === 'unknown') {
      const message = `${said} To say where it is, run "diorama import SOURCE DIR --update ${file}".`;
      problems.push({ severity: 'warning', file, message });
    } else if (state === 'changed' && check) {
      problems.push({ severity: 'error', file, message: `${said} Run "diorama reimport" to update it.` });
    } else lines.push(said);
    if (state !== 'changed' || check) continue;
    try {
      const update = await importInto(sourceLocation(record, dir) as string, folder.dir, { update: file });
      updates.push(update.result);
      lines.push(...update.lines);
    } catch (error) {
      problems.push(problemOf(error));
    }
  }
  const result = {
    imports,
    files: updates.flatMap(({ files }) => files),
    unsupported: updates.flatMap(({ unsupported }) => unsupported),
    problems: [...problems, ...updates.flatMap((update) => update.problems)],
  };
  return { result, lines };
}
