import { expect, test } from 'vitest';
import { box, circle, EAR, floor, MOVER, near, object, part, play } from '../../testing/physics';
import { getVelocity, isGrounded, setVelocity } from './operations';

const hero = object('hero', [0, 21], part('kinematic', box(20, 40)), MOVER);

test('while time stands still nothing moves, and no contact is lost or repeated', async () => {
  const zone = object('zone', [0, 20], part('trigger', box(200, 10)), EAR);
  const { world, step, at, find, heard } = await play([
    floor,
    hero,
    zone,
    object('ball', [300, 500], part('dynamic', circle(5))),
  ]);
  setVelocity(world, find('hero'), [60, 0]);
  step(20);
  const look = () => [at('hero'), at('ball'), getVelocity(world, find('ball')), heard('collision_response').length];
  const before = look();
  world.state.timeScale = 0;
  step(20);
  expect(look()).toEqual(before);
  expect(isGrounded(world, find('hero'))).toBe(true);
  world.state.timeScale = 1;
  step(20);
  expect(heard('trigger_response')).toMatchObject([{ other_id: '/hero', enter: true }]);
});

test('a body that teleports while time stands still is not swept there afterwards', async () => {
  const { world, step, find, heard } = await play([
    object('line', [250, 0], part('trigger', box(2, 100)), EAR),
    object('shot', [0, 0], part('kinematic', circle(4), { bullet: true })),
  ]);
  step(2);
  world.state.timeScale = 0;
  world.addSystem('update', { name: 'teleport', run: (dt) => dt === 0 && world.transforms.teleport(find('shot')) });
  world.transforms.setPosition(find('shot'), 500, 0);
  step(2);
  world.state.timeScale = 1;
  step(2);
  expect(heard('trigger_response')).toEqual([]);
});

test.each([0.25, 0.02])(
  'at %f of the speed, a jump and a stack of crates do what they do at full speed',
  async (scale) => {
    const crates = [0, 1, 2].map((i) => object(`crate${i}`, [200, 10 + 20 * i], part('dynamic', box(20, 20))));
    const { world, step, at, find } = await play([floor, hero, ...crates]);
    step(15);
    const [, top] = at('crate2');
    world.state.timeScale = scale;
    setVelocity(world, find('hero'), [100, 490]);
    for (let i = 0; i < 30 / scale; i++) {
      step();
      near(at('crate2')[1], top, 0.5);
    }
    near(at('hero')[0], 50, 0.1);
    near(at('hero')[1], 20.5 + 122.5, 0.1);
    world.state.timeScale = 1;
    for (let i = 0; i < 30; i++) {
      step();
      near(at('crate2')[1], top, 0.5);
    }
  },
);
