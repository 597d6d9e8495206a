import { existsSync, readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { importFiles, playImported } from '../testing/imports';

const root = process.env.DIORAMA_TEST_DATA ?? '';
const REFUSED = {
  'tiled_oblique.tmx': 'oblique',
  '.tx': 'template',
  '.ldtkl': '.ldtk file',
};

test.skipIf(!existsSync(root))(
  'each public sample of a map or a sheet imports and plays, or is refused for its reason',
  async () => {
    const names = readdirSync(root, { recursive: true })
      .map(String)
      .filter((name) => statSync(join(root, name)).isFile());
    const sources = Object.fromEntries(
      names.map((name) => [`/${name.replaceAll('\\', '/')}`, readFileSync(join(root, name))]),
    );
    const paths = Object.keys(sources).filter((path) => /\.(t[ms][xj]|tx|json|world|ldtkl?|aseprite)$/.test(path));
    expect(paths.length).toBeGreaterThan(70);
    for (const path of paths) {
      const result = await importFiles(sources, path);
      const errors = result.problems.filter(({ severity }) => severity === 'error').map(({ message }) => message);
      const reason = Object.entries(REFUSED).find(([ending]) => path.endsWith(ending))?.[1];
      expect(errors, path).toEqual(reason ? [expect.stringContaining(reason)] : []);
      expect(result.check(), path).toEqual([]);
      if (result.mainScene) await playImported(result);
    }
  },
);
