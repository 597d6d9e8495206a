import { DEGREES_TO_RADIANS } from '../../../base/math/deterministic';
import type { ComponentTarget, Property } from '../../../scripting/api/api';
import { readArgument } from '../../../scripting/api/arguments';
import { type ScriptValue, type Vector3, vector3 } from '../../../scripting/api/values';
import * as physics from '../operations';
import type { CollisionObjectData } from '../schema';
import { flat } from './query-functions';

/** The live velocities, in place of the fields that a body starts with. */
export function velocityProperty({ world, entity, component }: ComponentTarget, name: string): Property | undefined {
  const read = (value: ScriptValue): Vector3 =>
    readArgument({ game: world.game, world }, name, 'vector3', value) as Vector3;
  if (name !== 'linear_velocity' && name !== 'angular_velocity') return undefined;
  if (physics.ignoresMotionCalls(world, entity)) {
    // A body that is about to be enabled starts with what it is given now.
    const data = component.data as CollisionObjectData;
    const isLinear = name === 'linear_velocity';
    return {
      get: () => vector3(isLinear ? data.linearVelocity : [0, 0, data.angularVelocity * DEGREES_TO_RADIANS]),
      set(value) {
        if (isLinear) data.linearVelocity = flat(read(value));
        else data.angularVelocity = read(value).z / DEGREES_TO_RADIANS;
        world.components.noteWrite(component);
      },
    };
  }
  if (name === 'linear_velocity')
    return {
      get: () => vector3(physics.getVelocity(world, entity)),
      set: (value) => physics.setVelocity(world, entity, flat(read(value))),
    };
  return {
    get: () => vector3([0, 0, physics.getAngularVelocity(world, entity) * DEGREES_TO_RADIANS]),
    set: (value) => physics.setAngularVelocity(world, entity, read(value).z / DEGREES_TO_RADIANS),
  };
}
