import { expect, test } from 'vitest';
import { exampleFiles } from '../testing/examples';
import { startGame } from '../testing/projects';

async function play(name: string) {
  const started = await startGame([], exampleFiles(name));
  const { game, world, step } = started;
  const hero = world.find('/hero');
  return {
    ...started,
    place: () => world.transforms.position(hero).slice(0, 2).map(Math.round),
    animation: () => world.components.byId(hero, 'sprite').data.animation,
    hold(key: string, steps: number) {
      game.step([{ down: key }]);
      step(steps - 1);
      game.step([{ up: key }]);
    },
  };
}

test('the empty template has a hero that the arrow keys move, and that does not fall', async () => {
  const { place, hold, step, problems, index } = await play('empty');
  step(30);
  expect(place()).toEqual([0, 0]);
  hold('ArrowRight', 30);
  hold('ArrowUp', 30);
  expect(place().map(Math.sign)).toEqual([1, 1]);
  expect([problems, index.problems()]).toEqual([[], []]);
});

test("the platformer's hero runs, jumps up through a plank onto it, and cannot leave the level", async () => {
  const { place, animation, hold, step, problems, index } = await play('pixel-platformer');
  step(10);
  const [[, floor], seen] = [place(), [animation()]];
  hold('ArrowRight', 30);
  seen.push(animation());
  hold('Space', 18);
  seen.push(animation());
  step(60);
  expect([seen, place()[1] - floor, animation()]).toEqual([['idle', 'run', 'jump'], 48, 'idle']);
  hold('ArrowLeft', 150);
  expect([place(), problems, index.problems()]).toEqual([[4, floor], [], []]);
});

test('the top-down hero faces the way that it walks, and stops at the water', async () => {
  const { place, animation, hold, step, problems, index } = await play('top-down');
  step(1);
  const seen = [animation()];
  hold('ArrowUp', 24);
  seen.push(animation());
  hold('KeyD', 120);
  step(10);
  expect([[...seen, animation()], place()[0]]).toEqual([['idle_down', 'walk_up', 'idle_right'], 204]);
  expect([problems, index.problems()]).toEqual([[], []]);
});
