import type { Vec2 } from '../../base/math/quaternion';
import type { Simulation } from '../../world/feature';
import { VISIBLE_BOUNDS } from '../../world/services';
import { peekDirector, stepDirector } from './director';
import { follow } from './follow';
import { shiftParallax } from './parallax';
import { directedWorld, requests } from './requests';
import { cameraType, followTargetType } from './schema';
import type { Camera } from './shot';
import { cameraViewOf, updateCameraAspectRatio } from './views';

export const simulation: Simulation = {
  requests,

  installGame: (game) => game.services.provide(VISIBLE_BOUNDS, (world) => cameraViewOf(world).getWorldBounds()),

  installWorld(world) {
    world.addSystem('input', {
      name: 'camera aspect',
      // The player tells of its size as an input, at the start and at each change, so replays see the same ratios.
      run() {
        const { events, screen } = world.game.state.input;
        if (events.some((event) => event.screen)) updateCameraAspectRatio(world, screen[0] / screen[1]);
      },
    });
    world.addSystem('follow', {
      name: 'follow target',
      run() {
        for (const follower of world.components.all(followTargetType))
          if (follower.enabled) follow(world, follower, world.dtOf(follower.entity));
      },
    });
    world.addSystem('view', {
      name: 'camera director',
      run(dt) {
        for (const camera of world.components.all(cameraType) as Camera[]) {
          const after: Vec2 = [camera.data.orthoSize, camera.data.fov];
          camera.state = { before: camera.state?.after ?? after, after };
        }
        stepDirector(world, dt);
        shiftParallax(world);
      },
    });
  },

  report(game) {
    const world = directedWorld(game);
    return { camera: world ? peekDirector(world).currentMain : null };
  },
};
