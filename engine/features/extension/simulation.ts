import { isModulePath } from '../../scripting/typescript/schema';
import type { Simulation } from '../../world/feature';
import { Extensions } from './runner';
import { EXTENSIONS, extensionsOf } from './script-module';
import type { ExtensionComponent, ExtensionState } from './self';
import { SHAPE_SOURCE } from './shapes';

type Data = ExtensionComponent['data'];

export const simulation: Simulation = {
  installGame(game) {
    const extensions = new Extensions(game);
    game.services.provide(EXTENSIONS, extensions);
    game.services.provide(SHAPE_SOURCE, extensions);
    game.memories.set('extensions', extensions);
  },

  prepareGame: (game) => extensionsOf(game).load(),

  reload(game, { assets, texts }) {
    if (assets.length > 0 || texts.some(isModulePath)) void extensionsOf(game).load();
  },

  installWorld(world) {
    const extensions = extensionsOf(world.game);
    for (const name of extensions.typeNames) {
      world.components.observe<Data, ExtensionState>(
        { name },
        {
          added: (component) => extensions.follow(world, component),
          changed: (component) => extensions.follow(world, component),
          removed: (component) => extensions.remove(world, component),
        },
      );
      world.addSystem('animate', {
        name,
        run() {
          // What a callback spawns waits for the next step.
          for (const component of [...world.components.all<Data, ExtensionState>({ name })])
            if (component.enabled) extensions.update(world, component, world.dtOf(component.entity));
        },
      });
    }
  },
};
