import type { Drawing } from '../../render/drawing';
import { isFullScreen, mainCamera, peekDirector } from './director';
import { type Camera, shotOf } from './shot';
import { drawnViewOf } from './snapping';
import { drawnViews } from './views';

export const drawing: Drawing = {
  views: (world, { alpha, screen }) => drawnViews(world, alpha, screen),

  /** The main camera comes with its blend and its shake. */
  viewOf(world, component, { alpha, screen }) {
    const camera = component as Camera;
    const isMain = camera === mainCamera(world, peekDirector(world).target) && isFullScreen(camera);
    return isMain
      ? drawnViews(world, alpha, screen)[0]
      : drawnViewOf(world, shotOf(world, camera, alpha), screen, alpha);
  },
};
