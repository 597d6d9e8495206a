import { describe, expect, test } from 'vitest';
import { box, circle, near, object, part, play } from '../../testing/physics';
import { createProject, MAIN } from '../../testing/projects';
import { createJoint, destroyJoint, getAngularVelocity } from './operations';

describe('joints', () => {
  const jointed = (joint, body = {}) =>
    object('bob', [100, 0], part('dynamic', circle(5), body), { id: 'joint', type: 'joint', ...joint });

  test('a hinge swings at its radius, and stops at its limit', async () => {
    const { step, at, angle } = await play([jointed({ anchor: [-100, 0], useLimits: true, limits: [-30, 30] })]);
    step(120);
    near(Math.hypot(...at('bob')), 100, 1);
    near(angle('bob'), -30, 1);
  });

  test('a motor turns counter-clockwise at its speed', async () => {
    const { step, world, find } = await play([jointed({ motorSpeed: 90 })]);
    step(30);
    near(getAngularVelocity(world, find('bob')), 90, 1);
  });

  test('a spring hangs at weight over stiffness', async () => {
    const { step, at } = await play([
      jointed({ jointType: 'spring', otherAnchor: [0, 50], stiffness: 49, damping: 8 }, { mass: 2 }),
    ]);
    step(300);
    near(at('bob')[1], -40, 1);
  });

  test('a slider moves along its axis to its limit', async () => {
    const { step, at } = await play([jointed({ jointType: 'slider', axis: 45, useLimits: true, limits: [-100, 0] })]);
    step(120);
    near(at('bob')[0], 100 - 70.7, 1);
    near(at('bob')[1], -70.7, 1);
  });

  test('joints made at run time hold until they are destroyed, or lose their other end', async () => {
    const { step, at, angle, world, find } = await play([
      object('hook', [0, 0], part('static', circle(5))),
      object('lamp', [0, -20], part('dynamic', circle(5))),
      { ...object('sign', [40, 0], part('dynamic', box(40, 10))), rotation: 30 },
    ]);
    createJoint(world, find('lamp'), 'cord', { jointType: 'rope', other: find('hook'), length: 80 });
    createJoint(world, find('sign'), 'bolt', { jointType: 'weld', other: find('hook') });
    step(120);
    near(at('lamp')[1], -80, 1);
    near(angle('sign'), 30, 1);
    destroyJoint(world, find('lamp'), 'cord');
    world.destroy(find('hook'));
    step(60);
    expect(Math.max(at('lamp')[1], at('sign')[1])).toBeLessThan(-400);
  });

  test('a joint with no body is warned of', () => {
    const { index } = createProject([object('a', [0, 0], { id: 'joint', type: 'joint' })]);
    expect(index.problemsOfFile(MAIN)).toMatchObject([{ severity: 'warning', component: 'joint' }]);
  });
});
