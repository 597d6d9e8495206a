import { expect, test } from 'vitest';
import { sampleNamed } from '../testing/manual';
import { startGame } from '../testing/projects';

const body = (values) => ({ id: 'body', type: 'collisionObject', ...values });

test.each(['lua', 'ts'])("the tutorial's game catches balls and steers, in %s", async (language) => {
  const script = (name) => ({ id: 'script', file: `/${name}.${language}` });
  const paddle = body({ bodyType: 'trigger', shapes: [{ type: 'box', size: [260, 36] }] });
  const factory = { id: 'factory', type: 'factory', prototype: '/ball.prefab.json' };
  const { game, world, step, log, problems } = await startGame(
    [
      { id: 'paddle', position: [0, -420, 0], components: [paddle, script('paddle')] },
      { id: 'game', components: [{ id: 'label', type: 'label' }, factory, script('game')] },
    ],
    {
      [`/paddle.${language}`]: sampleNamed(`tutorial.${language}.0`),
      [`/game.${language}`]: sampleNamed(`tutorial.${language}.1`),
      '/ball.prefab.json': {
        format: 1,
        objects: [{ id: 'ball', components: [body({ shapes: [{ type: 'circle', radius: 48 }] })] }],
      },
    },
  );
  step(600);
  game.step([{ down: 'ArrowRight' }]);
  step(59);
  expect(world.transforms.position(world.find('/paddle'))[0]).toBeCloseTo(1100);
  expect([problems, log.slice(0, 2)]).toEqual([[], ['Caught 1', 'Caught 2']]);
  expect(world.components.byId(world.find('/game'), 'label').data.text).toBe(String(log.length));
  expect(world.state.objects.count).toBeLessThan(8);
});
