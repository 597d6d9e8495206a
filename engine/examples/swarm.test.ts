import { expect, test } from 'vitest';
import { exampleFiles } from '../testing/examples';
import { startGame } from '../testing/projects';

async function play() {
  const started = await startGame([], exampleFiles('swarm'));
  const { components } = started.world;
  return { ...started, hud: () => components.all({ name: 'label' })[0].data.text };
}

test('a pilot who does nothing loses, and Space starts another round', async () => {
  const { game, step, hud, problems } = await play();
  step(900);
  expect(hud()).toBe('You scored 0. Press Space to go again.');
  game.step([{ down: 'Space' }]);
  step(250);
  expect([hud(), problems]).toEqual(['Score 0     Lives 3', []]);
});

test('a pilot who aims at the oldest drone scores, and nothing piles up', async () => {
  const { game, world, hud, problems } = await play();
  for (let i = 0; i < 1200; i++) {
    const [drone] = world.components.all({ name: 'Drone' });
    const [x, y] = drone ? world.transforms.position(drone.entity) : [1, 0];
    game.step([{ pointer: [960 + x, 540 - y] }, ...(i === 0 ? [{ down: 'MouseLeft' }] : [])]);
  }
  expect([hud(), problems]).toEqual([expect.stringMatching(/^Score \d{3} +Lives 3$/), []]);
  expect(world.state.objects.count).toBeLessThan(40);
});
