import { expect, test } from 'vitest';
import { exampleFiles } from '../testing/examples';
import { startGame } from '../testing/projects';
import { eventsByFrame } from '../world/run';

const FILES = exampleFiles('lantern');

async function play(events, frames) {
  const run = await startGame([], FILES);
  const byFrame = eventsByFrame({ events });
  for (let frame = 1; frame <= frames; frame++) run.game.step(byFrame.get(frame));
  expect(run.problems).toEqual([]);
  return { ...run, scenes: run.game.worlds.map(({ options }) => options.path) };
}
const replay = (name) => JSON.parse(String(FILES[`/replays/${name}.replay.json`])).events;

test('a replay finishes the first level, and the second is loaded in its place', async () => {
  const { log, scenes, game } = await play(replay('meadow'), 950);
  expect(log).toEqual(['Level 1 done, with 1000 points']);
  expect(scenes).toEqual(['/main.scene.json', '/levels/cave.scene.json']);
  expect(game.state.saved).toEqual({});
});

test('a replay finishes both levels, and the best score is saved', async () => {
  const { log, scenes, game } = await play(replay('whole'), 1760);
  expect(log.at(-1)).toBe('Level 2 done, with 1600 points');
  expect(scenes).toEqual(['/main.scene.json']);
  expect(JSON.stringify(game.state.saved)).toContain('1600');
});

test('running into the water three times ends the game', async () => {
  const events = [
    { frame: 5, down: 'Enter' },
    { frame: 6, down: 'ArrowRight' },
  ];
  expect((await play(events, 500)).scenes).toHaveLength(2);
  expect((await play(events, 900)).scenes).toHaveLength(1);
});
