import type { World } from '../../world/world';
import type { CollisionObjectData } from '../physics/api';
import type { TileMap } from './map';

/** Has physics build again the bodies that take their shapes from this map. It does so once, when it next needs them. */
export function renewBodies(world: World, map: TileMap): void {
  for (const component of world.components.of(map.entity)) {
    const { shapes } = component.data as CollisionObjectData;
    if (component.type === 'collisionObject' && shapes.some(({ type }) => type === 'tiles'))
      world.components.touch(component);
  }
}
