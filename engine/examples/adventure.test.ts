import { expect, test } from 'vitest';
import { testReplay } from '../replay/replay-test';
import { exampleFiles } from '../testing/examples';
import { startGame } from '../testing/projects';

const FILES = exampleFiles('adventure');

test.each(['gamepad', 'touch', 'whole'])('the replay "%s" passes', { timeout: 300_000 }, async (name) => {
  const { bundle, features } = (await startGame([], FILES)).game;
  const replay = JSON.parse(String(FILES[`/replays/${name}.replay.json`]));
  const { failure, problems, checked } = await testReplay(bundle, features, replay);
  expect({ failure, problems, checked }).toEqual({ failure: undefined, problems: [], checked: replay.expect.length });
});

test('its own code stays under 600 lines', () => {
  const sources = Object.keys(FILES).filter((path) => path.endsWith('.ts'));
  expect(sources.flatMap((path) => String(FILES[path]).split('\n')).length).toBeLessThan(600);
});
