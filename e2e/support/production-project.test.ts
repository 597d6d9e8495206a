import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { expect, test } from 'vitest';
import { scratchDir } from '../../main/testing/scratch';
import { writeProductionProject } from './production-project';
import { bandColorOf } from './synthetic-assets';

test('level 1 is the same at every scale, and its pictures differ from each other', () => {
  const [small, larger] = [0.007, 0.02].map((scale) => {
    const dir = scratchDir();
    const [level] = writeProductionProject(dir, scale).levels;
    const read = (path) => readFileSync(join(dir, path), 'latin1');
    return { level, files: Object.values(level).flat().map(read), pictures: level.pictures.map(read) };
  });
  expect(larger).toEqual(small);
  expect(new Set(small.pictures).size).toBe(20);
  const { data } = PNG.sync.read(Buffer.from(small.pictures[0], 'latin1'));
  expect([...data.subarray(-4, -1)]).toEqual(bandColorOf(small.level.pictures[0]));
});
