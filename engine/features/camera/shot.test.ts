import { expect, test } from 'vitest';
import { startGame } from '../../testing/projects';
import { worldToScreen } from '../../world/view';
import { cameraType } from './schema';
import { viewOfCamera } from './shot';

test('a camera that has turned round to look along +z stays upright', async () => {
  const camera = { id: 'camera', type: 'camera', projectionType: 'perspective' };
  const { world } = await startGame([{ id: 'eye', rotation: [0, 170, 0], components: [camera] }]);
  const view = viewOfCamera(world, world.components.all(cameraType)[0], [100, 100]);
  expect(worldToScreen(view, [100, 100], [0, 1, 10])?.[1]).toBeLessThan(50);
});
