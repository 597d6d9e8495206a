import { writeField } from '../../replay/live-values';
import type { Tweak } from '../../replay/timeline';
import { NO_ENTITY } from '../../world/entity';
import { LEVEL_WORLD, type LiveValue } from './protocol';

export function tweakOf({ world: worldId, id, component: componentId, field, value }: LiveValue): Tweak {
  return {
    label: `${id} ${field}`,
    subject: JSON.stringify([worldId, id, componentId, field]),
    change(game) {
      const world = worldId === LEVEL_WORLD ? game.mainWorld : game.world(worldId);
      const entity = world?.find(id) ?? NO_ENTITY;
      const component =
        componentId === undefined || entity === NO_ENTITY ? undefined : world?.components.byId(entity, componentId);
      if (!world || entity === NO_ENTITY || (componentId !== undefined && !component))
        throw new Error(`${id} is no longer in the game.`);
      writeField(world, entity, component, field, value);
    },
  };
}
