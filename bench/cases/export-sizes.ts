import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { gzipSync } from 'node:zlib';
import { sceneFiles } from '../../main/testing/files';
import { check } from '../measure';
import type { Case, Figure } from '../report';
import { Workplace } from '../workplace';

/** Each game has the components of those before it too. */
const GAMES = [
  { label: 'sprites and particles', atMost: 220, components: [{ type: 'sprite' }, { type: 'particleFx' }] },
  { label: 'with Lua', atMost: 450, components: [{ file: '/main.lua' }] },
  { label: 'with physics too', atMost: 1300, components: [{ type: 'collisionObject' }] },
];

export const exportSizes: Case = {
  name: 'export-sizes',
  about: 'every file of an export, gzipped; the games have no assets',
  run: () =>
    Workplace.run(async (place) => {
      const figures: Figure[] = [];
      for (const [i, { label, atMost }] of GAMES.entries()) {
        const parts = GAMES.slice(0, i + 1).flatMap((game): object[] => game.components);
        const components = parts.map((part, n) => ({ id: `part${n}`, ...part }));
        const dir = place.project({ ...sceneFiles([{ id: 'thing', components }]), '/main.lua': 'print(1)' });
        check((await place.cli.run('export', dir, '--out', `${dir}-export`)).status === 0, 'the game exports');
        const files = readdirSync(`${dir}-export`, { recursive: true, withFileTypes: true }).filter((each) =>
          each.isFile(),
        );
        const sizes = files.map(
          (file) => gzipSync(readFileSync(join(file.parentPath, file.name)), { level: 9 }).length,
        );
        figures.push({ label, value: sizes.reduce((sum, size) => sum + size) / 1000, unit: 'KB', atMost });
      }
      return figures;
    }),
};
