import { OBJECT_TIMING, timingOf } from '../../compat/defold/object-timing';
import { followsDefold } from '../../compat/defold/rules';
import { scriptType } from '../../scripting/lua/schema';
import type { Simulation } from '../../world/feature';
import type { World } from '../../world/world';
import { markForDeletion, prepareDeletions } from './deletions';
import { stepFromInside } from './order';
import { reparent } from './parents';
import { preloadScripts } from './preload';
import { SeenTransforms } from './seen-transforms';

const SEEN = new WeakMap<World, SeenTransforms>();
const seenIn = (world: World): SeenTransforms => SEEN.get(world) as SeenTransforms;

export const simulation: Simulation = {
  installGame(game) {
    if (!followsDefold(game, 'loadedScenesUpdateFirst')) return;
    game.services.provide(OBJECT_TIMING, {
      matrixOf: (world, entity) => seenIn(world).matrixOf(entity),
      catchUp: (world, entity) => seenIn(world).catchUp(entity),
      delete: markForDeletion,
    });
    game.stepWorlds = (timeScale) => {
      // Input reaches a loaded scene before any pass of its own.
      for (const world of game.worlds) seenIn(world).hold();
      stepFromInside(game, timeScale);
      for (const world of game.worlds) seenIn(world).release();
    };
  },

  installWorld(world) {
    if (!timingOf(world, 'worldTransformsLag')) return;
    const seen = new SeenTransforms(world);
    SEEN.set(world, seen);
    world.components.observe(scriptType, { added: ({ entity }) => seen.admit(entity) });
    world.hooks = {
      beforePass: () => seen.hold(),
      takes(message) {
        if (message.name === 'set_parent') reparent(world, seen, message);
        return message.name === 'set_parent';
      },
      beforeDeletions: (doomed) => prepareDeletions(world, doomed),
    };
  },

  prepareScene(world) {
    world.hooks?.beforePass();
    if (followsDefold(world.game, 'scriptsLoadWithScenes')) preloadScripts(world);
  },
};
