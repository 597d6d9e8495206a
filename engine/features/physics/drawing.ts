import type { Drawing } from '../../render/drawing';
import { BODY_COLORS, collisionObjectType } from './schema';
import { concreteShapes, shapeOutline } from './shapes';

/** Bodies are not drawn in a game; play mode's overlay shows them. */
export const drawing: Drawing = {
  outlines: (world) =>
    world.components
      .all(collisionObjectType)
      .filter(({ enabled }) => enabled)
      .flatMap(({ entity, data }) =>
        concreteShapes(world, entity, data.shapes).map((shape) => ({
          entity,
          points: shapeOutline(shape),
          color: BODY_COLORS[data.bodyType],
        })),
      ),
};
