import { expect, it } from 'vitest';
import { describeProblem } from '../../../base/problem';
import { buildBundle } from '../../../bundle/build';
import { scripted } from '../../../testing/lua';
import { createProject, startGame } from '../../../testing/projects';
import { hashGame } from '../../../world/hash';
import { reloadGame } from '../../../world/reload';
import { restoreSnapshot, takeSnapshot } from '../../../world/snapshot';

const OBJECTS = [scripted('a', '/a.ts'), scripted('b', '/a.ts')];
const filesOf = (script: string) => ({
  '/a.ts': `import { defineScript } from 'diorama';\nexport default defineScript({ ${script} });`,
});
const COUNTER = 'state: { seen: { steps: [] } }, update(self) { console.log(self.seen.steps.push(0)); }';

it('each object starts with its own copy of the state, which a rewind restores', async () => {
  const { game, log, step } = await startGame(OBJECTS, filesOf(COUNTER));
  step();
  const snapshot = takeSnapshot(game);
  step();
  const straight = hashGame(game);
  restoreSnapshot(game, snapshot);
  step();
  expect({ log: log.join(' '), hash: hashGame(game) }).toEqual({ log: '1 1 2 2 2 2', hash: straight });
});

it('a reload adds new state, and keeps what has changed', async () => {
  const { game, log, step } = await startGame(OBJECTS, filesOf(COUNTER));
  step();
  const next =
    'state: { seen: { steps: [] }, more: 7 }, update(self) { console.log(self.seen.steps.length, self.more); }';
  const { index, readAsset } = createProject(OBJECTS, filesOf(next));
  reloadGame(game, (await buildBundle(index, { readAsset })).bundle!);
  step();
  expect(log.slice(2)).toEqual(['1 7', '1 7']);
});

it('state cannot have the name of a property', () => {
  const { index } = createProject(OBJECTS, filesOf('properties: { speed: 1 }, state: { speed: 2 }'));
  expect(index.problems().map(describeProblem)).toEqual([expect.stringMatching(/^\/a.ts:2: error: self.speed is /)]);
});
