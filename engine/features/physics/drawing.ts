import type { Drawing } from '../../render/drawing';
import type { World } from '../../world/world';
import { builtShapes } from './chunks/chunk-builder';
import { chunksOf } from './chunks/chunk-state';
import { BODY_COLORS, collisionObjectType } from './schema';
import { chunkGridOf, concreteShapes, type Shape, shapeOutline, withoutTiles } from './shapes';
import type { CollisionObject } from './state';

/** Of a large tile map, only those that have colliders now. */
function shownShapes(world: World, part: CollisionObject): Shape[] {
  const { entity, data, state } = part;
  const chunks = chunksOf(part);
  if (chunks) return [...concreteShapes(world, entity, withoutTiles(data.shapes)), ...builtShapes(world, part, chunks)];
  return concreteShapes(world, entity, !state && chunkGridOf(world, part) ? withoutTiles(data.shapes) : data.shapes);
}

/** Bodies are not drawn in a game; play mode's overlay shows them. */
export const drawing: Drawing = {
  outlines: (world) =>
    (world.components.all(collisionObjectType) as CollisionObject[])
      .filter(({ enabled }) => enabled)
      .flatMap((part) =>
        shownShapes(world, part).map((shape) => ({
          entity: part.entity,
          points: shapeOutline(shape),
          color: BODY_COLORS[part.data.bodyType],
        })),
      ),
};
