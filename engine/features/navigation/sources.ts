// The shapes that components stand for, in world space.
import { type Affine, transformAll } from '../../base/math/affine';
import { cosDegrees, hypot, sinDegrees } from '../../base/math/deterministic';
import { convexPieces, signedArea } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import type { World } from '../../world/world';
import { type CollisionObjectData, shapeOutline, withPathsResolved } from '../physics/api';
import { boxAbout } from './schema';
import { type Shape, shapeOf } from './shape';

export type Collider = Component<CollisionObjectData>;

/** An outline that may be concave. One that the matrix flattens, or that is not finite, gives none. */
export function shapesOfOutline(matrix: Affine, outline: readonly Vec2[], cost = 0): Shape[] {
  const points = transformAll(matrix, outline);
  const area = Math.abs(signedArea(points));
  return area > 1e-4 && area < Infinity ? convexPieces(points).map((piece) => shapeOf(piece, 0, cost)) : [];
}

export function shapesOfBox(world: World, { entity, data }: Component<{ size: Vec2; cost?: number }>): Shape[] {
  return shapesOfOutline(world.transforms.worldMatrix(entity), boxAbout(data.size), data.cost);
}

/** Circles and capsules stay round unless the object stretches them, as in physics. */
export function shapesOfCollider(world: World, { entity, data }: Collider): Shape[] {
  const matrix = world.transforms.worldMatrix(entity);
  const [width, height] = [hypot(matrix[0], matrix[1]), hypot(matrix[3], matrix[4])];
  const skew = matrix[0] * matrix[3] + matrix[1] * matrix[4];
  const isEven = Math.abs(width - height) < 1e-6 * width && Math.abs(skew) < 1e-6 * width * height;
  return withPathsResolved(world, entity, data.shapes).flatMap((shape) => {
    const { type, radius, position, rotation } = shape;
    if (!isEven || (type !== 'circle' && type !== 'capsule')) return shapesOfOutline(matrix, shapeOutline(shape));
    const half = type === 'capsule' ? shape.height / 2 - radius : 0;
    const ends = [half, -half].map(
      (y): Vec2 => [position[0] - y * sinDegrees(rotation), position[1] + y * cosDegrees(rotation)],
    );
    return shapeOf(transformAll(matrix, ends), radius * width);
  });
}

export const isBlocking = ({ enabled, data }: Collider, groups: readonly string[]): boolean =>
  enabled && data.bodyType === 'static' && !data.oneWay && (groups.length === 0 || groups.includes(data.group));
