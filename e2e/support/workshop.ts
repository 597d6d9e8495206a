import { execFileSync } from 'node:child_process';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { formatDocument } from '../../engine/document/io/project-file';
import { sampleNamed } from '../../engine/testing/manual';
import { ROOT } from './cli';
import type { ProjectSource } from './fixtures';

const read = (path: string) => readFileSync(join(ROOT, 'examples', path));
const part = (type, values = {}) => ({ id: type, type, ...values });

/** It stops a play in the debugger, two calls deep. */
const FAULTY = `local function hurt(self, amount)
  self.bag = { coins = amount }
  return self.steps < 5 or self.shield.size
end
function update(self)
  self.steps = (self.steps or 0) + 1
  hurt(self, 3)
end`;

/** Hillside with two tables, and with objects at the top of its outline for each tool that needs one. */
export function workshop(): ProjectSource {
  const borrowed = [
    'art/hero.png',
    'art/hero.atlas.json',
    'art/tiles.png',
    'art/tiles.tileset.json',
    'level.tilemap.json',
  ];
  const [{ components }] = JSON.parse(read('pixel-platformer/hero.prefab.json').toString()).objects;
  const keys = [0, 1].map((time) => ({ time, value: time * 90 }));
  const objects = [
    { id: 'hero', scale: [8, 8, 1], components },
    {
      id: 'level',
      position: [-900, -400, 0],
      scale: [2, 2, 1],
      components: [{ id: 'map', file: '/level.tilemap.json' }],
    },
    {
      id: 'hill',
      position: [400, 100, 0],
      components: [
        part('path'),
        part('pathFill'),
        part('animator', { clips: [{ tracks: [{ field: 'position[1]', keys }] }] }),
      ],
    },
    { id: 'shelf', prefab: '/prefabs/ledge.prefab.json', position: [-400, 400, 0] },
    { id: 'faulty', components: [{ id: 'code', file: '/faulty.lua' }] },
    ...JSON.parse(read('hillside/main.scene.json').toString()).objects,
  ];
  const files = Object.fromEntries(borrowed.map((path) => [`/${path}`, read(`pixel-platformer/${path}`)]));
  return {
    example: 'hillside',
    files: {
      ...files,
      '/faulty.lua': FAULTY,
      '/items.table.csv': sampleNamed('data-tables.csv.0'),
      '/game.strings.csv': sampleNamed('languages.csv.0'),
      '/main.scene.json': formatDocument({ format: 2, objects }),
    },
  };
}

/** So that scenes can be compared with their last commit. */
export function commitAll(dir: string): void {
  const identity = ['-c', 'user.name=A', '-c', 'user.email=a@example.com'];
  for (const args of ['init -q', 'add .', 'commit -qm First'])
    execFileSync('git', [...identity, ...args.split(' ')], { cwd: dir });
}
