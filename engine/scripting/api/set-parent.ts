import { decompose, identity, invert, multiply } from '../../base/math/affine';
import { seenMatrixOf } from '../../compat/defold/object-timing';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';

/** With `keepsPlace`, the object stays where scripts see it. `NO_ENTITY` as the parent means the top level. */
export function setParent(world: World, entity: Entity, parent: Entity, keepsPlace: boolean): void {
  const toParent = keepsPlace && parent !== NO_ENTITY ? invert(seenMatrixOf(world, parent)) : undefined;
  const local = keepsPlace && multiply(toParent ?? identity(), seenMatrixOf(world, entity));
  world.setParent(entity, parent);
  if (local) world.transforms.setPose(entity, decompose(local, world.transforms.scale(entity)[0] < 0));
}
