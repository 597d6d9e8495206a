import type { Vec2 } from '../../base/math/quaternion';
import type { Entity } from '../../world/entity';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { RayHit } from './operations';
import type { Shape } from './shapes';

export type Found = Pick<RayHit, 'entity' | 'component' | 'group'>;

export interface QueryFilter {
  /** None listed means all. */
  groups?: readonly string[];
  /** Finds triggers too. */
  triggers?: boolean;
  ignore?: Entity;
}

/** What scripts and other features ask of physics without carrying its geometry. */
export interface Queries {
  overlap(world: World, shape: Partial<Shape> | undefined, at: Vec2, filter?: QueryFilter): Found[];
  shapeCast(world: World, shape: Partial<Shape>, from: Vec2, to: Vec2, filter?: QueryFilter): RayHit[];
  dropThrough(world: World, entity: Entity): boolean;
}

export const QUERIES: ServiceKey<Queries> = { name: 'physics queries' };
