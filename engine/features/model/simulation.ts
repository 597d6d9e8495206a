import type { Simulation } from '../../world/feature';
import type { Game } from '../../world/game';
import { Models } from './models';
import type { ModelState } from './rig';
import { type ModelData, modelType } from './schema';
import { MODELS } from './service';

const modelsOf = ({ services }: Game): Models => services.get(MODELS);

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(MODELS, new Models(game)),

  reload(game, { assets }) {
    if (assets.length > 0) modelsOf(game).forgetFiles();
  },

  installWorld(world) {
    const models = modelsOf(world.game);
    world.components.observe<ModelData, ModelState>(modelType, {
      added: (component) => models.follow(world, component),
      changed: (component) => models.follow(world, component),
      removed: (component) => models.remove(world, component),
    });
    world.addSystem('animate', {
      name: 'Models',
      run() {
        // What a callback spawns waits for the next step.
        for (const component of [...world.components.all<ModelData, ModelState>(modelType)]) {
          if (component.enabled) models.advance(world, component, world.dtOf(component.entity));
          if (component.enabled) models.moveBones(world, component);
        }
      },
    });
  },
};
