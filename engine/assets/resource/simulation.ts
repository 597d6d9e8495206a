import { runtimeOf } from '../../scripting/api/runtime';
import { hash } from '../../scripting/api/values';
import type { Simulation } from '../../world/feature';
import { AtlasOverlay } from './atlases';
import { ResourceCalls } from './calls';
import { RESOURCE_CALLS } from './service';
import { resourcesIn } from './state';

export const simulation: Simulation = {
  installGame(game) {
    const overlay = new AtlasOverlay(game);
    game.memories.set('atlases', overlay);
    game.services.provide(RESOURCE_CALLS, new ResourceCalls(game, overlay));
  },

  installWorld(world) {
    world.addSystem('input', {
      name: 'Resources',
      run() {
        for (const { callback, id, path } of resourcesIn(world.game)?.answers.splice(0) ?? [])
          runtimeOf(world.game).finish(callback, id, { path: hash(path) });
      },
    });
  },
};
