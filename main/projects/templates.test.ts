import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchDir } from '../testing/scratch';
import { createProject } from './templates';

async function settingsOfCopy(example: string) {
  const dir = join(scratchDir(), 'Moss Tower');
  await createProject(dir, join(import.meta.dirname, '../../examples', example));
  return JSON.parse(readFileSync(join(dir, 'diorama.json'), 'utf8'));
}

test('a project from a template is a game of its own, and a copy of an example stays that example', async () => {
  const [first, second] = [await settingsOfCopy('top-down'), await settingsOfCopy('top-down')];
  expect(first).toMatchObject({
    format: 2,
    name: 'Moss Tower',
    pixelArt: true,
    gameId: expect.stringContaining('moss'),
  });
  expect(second.gameId).not.toBe(first.gameId);
  expect((await settingsOfCopy('swarm')).name).toBe('Swarm');
});

test('a copy of an example that has an id gets one of its own', async () => {
  expect(await settingsOfCopy('adventure')).toMatchObject({
    name: 'The Silent Bell',
    gameId: expect.stringContaining('moss'),
  });
});
