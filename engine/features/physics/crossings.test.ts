import { expect, test } from 'vitest';
import { box, circle, EAR, MOVER, object, part, play, WEIGHTLESS } from '../../testing/physics';
import { setVelocity } from './operations';

const line = (rest = {}) => object('line', [250, 0], part('trigger', box(2, 100), rest), EAR);
const entries = ({ heard }) => heard('trigger_response').map(({ enter }) => enter);

test.each([
  ['dynamic body', [part('dynamic', circle(4))]],
  ['bullet', [part('dynamic', circle(4), { bullet: true })]],
  ['character mover', [part('kinematic', box(8, 8)), MOVER]],
])('a fast %s enters and leaves a thin trigger once', async (_, components) => {
  for (const speed of [300, 1500, 5000, 6100, 20_000]) {
    const run = await play([line(), object('shot', [0, 0], ...components)], WEIGHTLESS);
    run.step(3);
    setVelocity(run.world, run.find('shot'), [speed, 0]);
    run.step(70);
    expect(entries(run), `at ${speed} px/s`).toEqual([true, false]);
  }
});

test.each(['kinematic', 'trigger'])('so does a %s body that a script moves, from its first step on', async (type) => {
  for (const stride of [7, 100, 400]) {
    const run = await play([line(), object('shot', [0, 0], part(type, circle(4)))]);
    run.step(3);
    for (let i = 1; i <= 50; i++) {
      run.world.transforms.setPosition(run.find('shot'), i * stride, 0);
      run.step();
    }
    expect(entries(run), `by ${stride} px`).toEqual([true, false]);
  }
});

test.each([
  ['is put beyond it', {}, [], false, []],
  ['is a mover that is put beyond it', {}, [MOVER], false, []],
  ['is a bullet that is put beyond it', { bullet: true }, [], false, [true, false]],
  ['is a bullet that teleports', { bullet: true }, [], true, []],
  ['is a bullet that its mask keeps apart', { bullet: true, mask: ['other'] }, [], false, []],
])('a trigger and a kinematic body that %s', async (_, values, more, teleports, expected) => {
  const run = await play([line(), object('hero', [0, 0], part('kinematic', circle(4), values), ...more)], WEIGHTLESS);
  run.step(3);
  run.world.transforms.setPosition(run.find('hero'), 500, 0);
  if (teleports)
    run.world.addSystem('update', { name: 'go', run: () => run.world.transforms.teleport(run.find('hero')) });
  run.step(5);
  expect(entries(run)).toEqual(expected);
});

test('a fast trigger notices a thin wall', async () => {
  const shot = object('shot', [0, 0], part('trigger', circle(4)), EAR);
  const run = await play([object('wall', [250, 0], part('static', box(2, 100))), shot]);
  for (let i = 0; i < 6; i++) {
    run.world.transforms.setPosition(run.find('shot'), i * 100, 0);
    run.step();
  }
  expect(entries(run)).toEqual([true, false]);
});
