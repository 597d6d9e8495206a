import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { exportGame } from '../cli/export';
import { type Files, sceneFiles, writeFiles } from './files';
import { scratchDir } from './scratch';

/** A small project in a new folder, and the means to export it beside that. */
export function exportable(settings: object = {}, files: Files = {}) {
  const home = scratchDir();
  const dir = join(home, 'project');
  const configure = (more: object): void => writeFiles(dir, sceneFiles([{ id: 'a' }], { ...settings, ...more }));
  configure({});
  writeFiles(dir, files);
  return {
    ...{ home, dir, configure },
    /** Resolves to the lines that the command prints. */
    exportTo: async (out: string, options = {}) =>
      (await exportGame(dir, { out: join(home, out), ...options })).lines ?? [],
    read: (path: string): string => readFileSync(join(home, path), 'utf8'),
  };
}
