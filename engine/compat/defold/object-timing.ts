import type { Affine } from '../../base/math/affine';
import type { Entity } from '../../world/entity';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { DefoldRule } from './rules';

/** A `set_parent` that waits among a world's messages. */
export interface Reparenting {
  /** The id of the new parent. Without it, the object goes to the top level. */
  parent?: string;
  keepsPlace: boolean;
}

/** When what a script does to an object takes effect, under Defold's rules. */
export interface ObjectTiming {
  /** The world matrix that scripts see. It is a view into shared storage: read it at once, or copy it. */
  matrixOf(world: World, entity: Entity): Affine;
  /** Lets scripts see where the object and its ancestors are now. */
  catchUp(world: World, entity: Entity): void;
  delete(world: World, entity: Entity, withChildren: boolean): void;
}

/** It is reached through this, so that only games which follow the rules carry its code. Other games have none. */
export const OBJECT_TIMING: ServiceKey<ObjectTiming> = { name: 'object timing' };

/** Undefined in a game that does not follow the rule, which is named as for `followsDefold`. */
export const timingOf = ({ game }: World, _rule: DefoldRule): ObjectTiming | undefined =>
  game.services.find(OBJECT_TIMING);

/** The world matrix of an object as a script sees it. */
export const seenMatrixOf = (world: World, entity: Entity): Affine =>
  timingOf(world, 'worldTransformsLag')?.matrixOf(world, entity) ?? world.transforms.worldMatrix(entity);
