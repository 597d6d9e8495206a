// What scripts read of a character mover.
import { own } from '../../../base/json';
import type { Vec2 } from '../../../base/math/quaternion';
import { dot, lengthOf, without } from '../../../base/math/vec2';
import type { ComponentTarget, Property } from '../../../scripting/api/api';
import { hash, type ScriptValue, vector3 } from '../../../scripting/api/values';
import type { World } from '../../../world/world';
import { type CharacterMover, type MoverState, moverState, upOf } from '../mover/mover-state';

const READINGS: Record<string, (state: MoverState, up: Vec2, world: World) => ScriptValue> = {
  grounded: ({ grounded }) => grounded,
  on_wall: ({ wall }) => lengthOf(wall) > 0,
  on_ceiling: ({ ceiling }) => lengthOf(ceiling) > 0,
  speed: ({ velocity }, up) => lengthOf(without(velocity, up)),
  vertical_speed: ({ velocity }, up) => dot(velocity, up) + 0,
  facing: ({ facing }) => vector3(facing),
  floor_normal: ({ floor }) => vector3(floor),
  wall_normal: ({ wall }) => vector3(wall),
  ground: ({ ground }, _, world) => hash(world.isAlive(ground) ? world.idOf(ground) : ''),
};

export function moverProperty({ world, component }: ComponentTarget, name: string): Property | undefined {
  const read = own(
    READINGS,
    name.replace(/[A-Z]/g, (letter) => `_${letter.toLowerCase()}`),
  );
  const mover = component as CharacterMover;
  return (
    read && {
      get: () => read(moverState(mover), upOf(world, mover.data), world),
      set() {
        throw new Error(`The ${name} of a character mover is read-only. Set its linear_velocity instead.`);
      },
    }
  );
}
