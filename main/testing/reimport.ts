import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { describeProblem } from '@diorama/engine/base/problem';
import { PNG } from 'pngjs';
import { expect, onTestFinished, vi } from 'vitest';
import { edit } from '../cli/edit';
import { importInto } from '../cli/import';
import { loadProject } from '../projects/load';
import { writeFiles } from './files';
import { scratchDir } from './scratch';

/** A sheet of 8-pixel tiles, whose colours tell their column and row. */
export function sheet(columns: number, rows: number, firstColumn = 0) {
  const png = new PNG({ width: columns * 8, height: rows * 8 });
  for (let i = 0; i < png.width * png.height; i++)
    png.data.set([firstColumn + ((i % png.width) >> 3), Math.floor(i / png.width) >> 3, 0, 255], i * 4);
  return PNG.sync.write(png);
}

/** Sources and a project beside them, worked on through the command line's own functions. */
export function workbench(sources) {
  const home = scratchDir(sources);
  const dir = join(home, 'game');
  vi.stubEnv('DIORAMA_CONFIG_DIR', join(home, 'config'));
  onTestFinished(() => void vi.unstubAllEnvs());
  const text = (path) => readFileSync(join(dir, path), 'utf8');
  const json = (path) => JSON.parse(text(path));
  return {
    home,
    dir,
    text,
    json,
    has: (path) => existsSync(join(dir, path)),
    write: (files) => writeFiles(home, files),
    objects: (path) => Object.fromEntries(json(path).objects.map(({ id, ...rest }) => [id, rest])),
    problems: async () => (await loadProject(dir)).index.problems().map(describeProblem),
    /** `outcomes` are by file name, without those that were unchanged. */
    async run(source, options = {}) {
      const { result, lines } = await importInto(join(home, source), dir, options);
      const changed = result.files.filter(({ outcome }) => outcome !== 'unchanged');
      const outcomes = Object.fromEntries(changed.map(({ path, outcome }) => [path.split('/').at(-1), outcome]));
      return { ...result, lines, outcomes, messages: result.problems.map(({ message }) => message) };
    },
    async edit(scene, ...commands) {
      writeFiles(home, { 'commands.json': JSON.stringify(commands) });
      expect((await edit(dir, { scene, commands: join(home, 'commands.json') })).lines).not.toEqual([
        'Nothing was changed.',
      ]);
    },
  };
}
