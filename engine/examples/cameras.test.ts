import { expect, test } from 'vitest';
import { peekDirector } from '../features/camera/director';
import { exampleFiles } from '../testing/examples';
import { startGame } from '../testing/projects';

test('Space blends through the cutscene and back, and S shakes', async () => {
  const { game, world, step, problems } = await startGame([], exampleFiles('cameras'));
  game.step([{ down: 'Space' }]);
  const sizes = [44, 75, 150, 150].map((steps) => {
    step(steps);
    return peekDirector(world).currentMain.orthoSize;
  });
  expect(sizes).toEqual([expect.closeTo((540 + 950) / 2, -1.5), 950, 280, 540]);
  game.step([{ down: 'KeyS' }]);
  expect([peekDirector(world).shakes.length, problems]).toEqual([1, []]);
});
