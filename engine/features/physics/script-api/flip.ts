import type { Vec2 } from '../../../base/math/quaternion';
import type { Component } from '../../../world/component';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import type { CollisionObjectData } from '../schema';
import type { Shape } from '../shapes';

type Axis = 0 | 1;

/** The collision objects whose shapes are now mirrored, with the axis. */
const FLIPPED: ResourceType<Set<string>> = { name: 'flippedShapes', create: () => new Set() };

function mirrored(shape: Shape, axis: Axis): Shape {
  const mirror = ([x, y]: Vec2): Vec2 => (axis === 0 ? [0 - x, y] : [x, 0 - y]);
  return { ...shape, position: mirror(shape.position), points: shape.points.map(mirror), rotation: 0 - shape.rotation };
}

/** Mirrors the shapes about the component's origin, or back. Asking for the state that holds does nothing. */
export function setFlip(world: World, component: Component, axis: Axis, isFlipped: boolean): void {
  const flipped = world.resource(FLIPPED);
  const key = `${component.entity}#${component.id}#${axis}`;
  if (flipped.has(key) === isFlipped) return;
  if (isFlipped) flipped.add(key);
  else flipped.delete(key);
  const data = component.data as CollisionObjectData;
  data.shapes = data.shapes.map((shape) => mirrored(shape, axis));
  world.components.touch(component);
}
