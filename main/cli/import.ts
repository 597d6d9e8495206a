import { dirname, join, resolve } from 'node:path';
import { hasErrors } from '@diorama/engine/base/problem';
import { withLines } from '@diorama/engine/document/checks/problem-lines';
import type { Progress } from '@diorama/engine/import/job';
import { runImport } from '@diorama/engine/import/run';
import { asFolder, type SourceFiles } from '@diorama/engine/import/source';
import { realLocation } from '../files/locations';
import { DISK_SOURCE, sourcePathOf } from '../import/disk-source';
import { writeImport } from '../import/write-import';
import { isFolder } from '../projects/folders';
import { loadProject } from '../projects/load';
import { Refusal } from '../refusal';
import { countOf, printable, type Report } from './report';

/** On one line that is written over, and only to a terminal. */
function showProgress(progress?: Progress): void {
  const line = progress ? `${Math.round(progress.fraction * 100)}% ${printable(progress.label)}` : '';
  if (process.stderr.isTTY) process.stderr.write(`\r\x1b[K${line.slice(0, process.stderr.columns - 1)}`);
}

const real = async (location: string): Promise<string> => (await realLocation(resolve(location))) ?? resolve(location);

export async function importInto(typedSource: string, typedDir: string): Promise<Report> {
  const [location, dir] = [await real(typedSource), await real(typedDir)];
  const read = new Map<string, Uint8Array | undefined>();
  const source: SourceFiles = {
    ...DISK_SOURCE,
    read: async (path) => read.set(path, await DISK_SOURCE.read(path)).get(path),
  };
  const { files, isProject, mainScene, unsupported, problems } = await runImport(source, sourcePathOf(location), {
    onProgress: showProgress,
  });
  showProgress();
  const created = [...files.keys()].sort();
  if (created.length === 0) {
    const result = { created, unsupported, problems };
    return { result, lines: ['Nothing was imported.'] };
  }

  const sourceDir = (await isFolder(location)) ? location : dirname(location);
  const isWithin = isProject && asFolder(sourcePathOf(dir)).startsWith(asFolder(sourcePathOf(sourceDir)));
  const overwrites = [...files].some(([path, bytes]) => {
    const original = read.get(sourcePathOf(join(dir, path)));
    return original && !Buffer.from(original).equals(bytes);
  });
  if (isWithin || overwrites)
    throw new Refusal(`Importing into ${dir} would change the source. Choose a folder outside it.`);

  const replaced = await writeImport(dir, files, { mainScene });
  const { project, index } = await loadProject(dir);
  const found = withLines(
    project,
    index.problems().filter(({ file }) => files.has(file)),
  );
  const result = { created, unsupported, problems: [...problems, ...replaced, ...found] };
  const lines = [
    ...unsupported.map(({ file, line, message }) => `Left behind: ${file}${line ? `:${line}` : ''}: ${message}`),
    `Imported ${countOf(created.length, 'file')} into ${dir}${hasErrors(result.problems) ? ', with errors' : ''}.`,
  ];
  return { result, lines };
}
