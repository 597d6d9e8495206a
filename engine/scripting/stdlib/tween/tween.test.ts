import { expect, test } from 'vitest';
import { EASINGS } from '../../../base/math/easing';
import { startGame } from '../../../testing/projects';
import { cancelTweens, tweenTo } from './api';
import { TweenTarget } from './property';
import { simulation } from './simulation';

test('every easing runs from 0 to 1', () => {
  for (const ease of Object.values(EASINGS)) expect([ease(0), ease(1)]).toEqual([0, 1]);
  expect([EASINGS.outCubic(0.5), EASINGS.inOutQuad(0.25)]).toEqual([0.875, 0.125]);
});

test('tweens move fields and transforms, end exactly, and can be cancelled', async () => {
  const { world, step } = await startGame([{ id: 'eye', components: [{ id: 'lens', type: 'camera' }] }]);
  simulation.installWorld(world);
  const { data } = world.components.byId(0, 'lens');
  tweenTo(world, 0, TweenTarget.CameraOrthoSize, 270, 0.5);
  tweenTo(world, 0, TweenTarget.PositionX, 100, 0.2, { delay: 0.2, loop: 'pingPong' });
  step(15);
  expect([data.orthoSize, world.transforms.position(0)[0]]).toEqual([expect.closeTo(405), expect.closeTo(25)]);
  step(15);
  cancelTweens(world, 0);
  step(5);
  expect([data.orthoSize, world.transforms.position(0)[0]]).toEqual([270, expect.closeTo(50)]);
  expect(() => tweenTo(world, 0, 'lens.zoom', 1, 1)).toThrow(/no number "lens.zoom"/);
});
