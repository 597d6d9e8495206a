import { expect } from 'vitest';
import { headingOf } from '../base/math/affine';
import { startGame } from './projects';

export const box = (w, h, rest = {}) => ({ type: 'box', size: [w, h], ...rest });
export const circle = (radius) => ({ type: 'circle', radius });
export const part = (bodyType, shape, rest = {}) => ({
  id: 'body',
  type: 'collisionObject',
  bodyType,
  shapes: [shape],
  ...rest,
});
export const object = (id, position, ...components) => ({ id, position, components });
export const floor = object('floor', [0, -50], part('static', box(4000, 100)));
export const EAR = { id: 'ear', type: 'label' };
export const MOVER = { id: 'mover', type: 'characterMover' };
export const WEIGHTLESS = { gravity: [0, 0] };

export async function play(objects, settings = {}) {
  const run = await startGame(objects, { '/diorama.json': { format: 1, ...settings } });
  const { world } = run;
  const heard = [];
  world.components.observe({ name: 'label' }, { message: (_, message) => heard.push(message) });
  return {
    ...run,
    step(count = 1) {
      run.step(count);
      expect(run.problems).toEqual([]);
    },
    heard: (name) => heard.filter((message) => message.name === name).map(({ data }) => data),
    find: (id) => world.find(`/${id}`),
    at: (id) => world.transforms.worldPosition(world.find(`/${id}`)),
    angle: (id) => headingOf(world.transforms.worldMatrix(world.find(`/${id}`))),
  };
}

export const near = (actual, expected, within) =>
  expect(Math.abs(actual - expected), `${actual} against ${expected}`).toBeLessThan(within);
