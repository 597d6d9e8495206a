import { own } from '../../base/json';
import type { Pose } from '../../base/math/affine';
import type { Quat, Vec3 } from '../../base/math/quaternion';
import { anglesOfQuat, eulerOrderOf, quatOfAngles } from '../../compat/defold/euler-order';
import { indexOf } from '../../world/entity';
import type { ResourceType } from '../../world/systems';
import type { CallContext, ComponentTarget, ObjectTarget, Property } from './api';
import { readArgument } from './arguments';
import { fieldNamed, fromScriptValue, toScriptValue, unknownField } from './field-values';
import { runtimeOf } from './runtime';
import { formatUrl, requireComponent, requireObject } from './urls';
import { isTagged, numbersOf, quat, type ScriptValue, type Url, vector3 } from './values';

const TRANSFORM_NAMES = ['position', 'rotation', 'euler', 'scale'];
const IDENTITY: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** By entity index, the angles last set. Many angles give one rotation, and a script expects its own back. */
const EULERS: ResourceType<Map<number, Vec3>> = { name: 'eulers', create: () => new Map() };

/** One number stands for all three parts of a scale. */
function readVector(context: CallContext, name: string, value: ScriptValue): Vec3 {
  const isUniform = name === 'scale' && typeof value === 'number';
  return numbersOf(readArgument(context, name, 'vector3', isUniform ? [value, value, value] : value)) as Vec3;
}

export function transformProperty(context: CallContext, { world, entity }: ObjectTarget, name: string): Property {
  const { transforms } = world;
  if (name === 'rotation') {
    return {
      get: () => quat(transforms.rotation(entity)),
      set: (value) =>
        transforms.setRotation(entity, ...(numbersOf(readArgument(context, name, 'quat', value)) as Quat)),
    };
  }
  if (name === 'euler') {
    const order = eulerOrderOf(context.game);
    return {
      get() {
        const [rotation, last] = [transforms.rotation(entity), world.resource(EULERS).get(indexOf(entity))];
        const stillHolds = last && quatOfAngles(last, order).every((part, i) => part === rotation[i]);
        return vector3(stillHolds ? last : anglesOfQuat(rotation, order));
      },
      set(value) {
        const angles = readVector(context, name, value);
        world.resource(EULERS).set(indexOf(entity), angles);
        transforms.setRotation(entity, ...quatOfAngles(angles, order));
      },
    };
  }
  return {
    get: () => vector3(name === 'scale' ? transforms.scale(entity) : transforms.position(entity)),
    set: (value) =>
      transforms[name === 'scale' ? 'setScale' : 'setPosition'](entity, ...readVector(context, name, value)),
  };
}

function poseProperty(context: CallContext, { world, component }: ComponentTarget, name: string): Property {
  return {
    get() {
      const { position, rotation, scale } = component.pose ?? IDENTITY;
      if (name === 'rotation') return quat(rotation);
      if (name === 'euler') return vector3(anglesOfQuat(rotation, eulerOrderOf(context.game)));
      return vector3(name === 'scale' ? scale : position);
    },
    set(value) {
      if (name !== 'scale' || !context.game.componentType(component.type).isScalableByScripts)
        throw new Error(
          `The ${name} of a ${component.type} component is read-only while the game runs. Move the object instead, or put the component on a child object.`,
        );
      const pose = structuredClone(component.pose ?? IDENTITY);
      world.components.setPose(component, { ...pose, scale: readVector(context, name, value) });
      world.components.touch(component);
    },
  };
}

/** A field of the component's schema, by its own name or in snake_case. */
export function fieldProperty(context: CallContext, { world, component }: ComponentTarget, given: string): Property {
  const type = world.game.componentType(component.type);
  const name = fieldNamed(type.fields, given);
  if (name === undefined) {
    const declared = own(world.game.bundle.declaredFields, Reflect.get(component.data, 'file'));
    throw unknownField(declared ?? type.fields, given, `${world.idOf(component.entity)}#${component.id}`);
  }
  const inItsWorld = world === context.world ? context : { game: world.game, world };
  return {
    get: () => toScriptValue(inItsWorld, type.fields[name], Reflect.get(component.data, name)),
    set(value) {
      if (name === 'file') throw new Error('The file of a component is read-only.');
      const live = fromScriptValue(inItsWorld, type.fields[name], value, given);
      const fault = type.validate?.({ ...component.data, [name]: live }).find(({ severity }) => severity === 'error');
      if (fault) throw new Error(fault.message);
      Reflect.set(component.data, name, live);
      world.components.touch(component);
    },
  };
}

function wholeProperty(context: CallContext, url: Url, name: string): Property {
  if (url.fragment === '') {
    const target = requireObject(context, url);
    if (TRANSFORM_NAMES.includes(name)) return transformProperty(context, target, name);
    throw new Error(
      `An object has only ${TRANSFORM_NAMES.join(', ')}. For "${name}", name a component, like "#sprite".`,
    );
  }
  const target = requireComponent(context, url);
  const { world, component } = target;
  const special = runtimeOf(context.game).specialProperty(target, name);
  if (special) return special;
  const type = context.game.componentType(component.type);
  if (name === 'enabled') {
    return {
      get: () => component.enabled,
      set: (value) => world.components.setEnabled(component, readArgument(context, name, 'boolean', value) as boolean),
    };
  }
  if (!TRANSFORM_NAMES.includes(name) || fieldNamed(type.fields, name)) return fieldProperty(context, target, name);
  return type.hasTransform ? poseProperty(context, target, name) : transformProperty(context, target, name);
}

/** `path` is a property, or a part of one, as in `position.x` and `tint.w`. It throws when there is none. */
export function findProperty(context: CallContext, url: Url, path: string): Property {
  const [name, part] = path.split(/\.(.*)/);
  const whole = wholeProperty(context, url, name);
  if (part === undefined) return whole;
  const parts = part === 'xy' ? ['x', 'y'] : [part];
  const read = (): Record<string, ScriptValue> => {
    const value = whole.get();
    if (typeof value !== 'object' || !parts.every((each) => Object.hasOwn(value, each)))
      throw new Error(`"${name}" of ${formatUrl(url)} has no part "${part}".`);
    return value as Record<string, ScriptValue>;
  };
  return {
    get: () => (part === 'xy' ? vector3([read().x, read().y] as number[]) : read()[part]),
    set(value) {
      const pieces = parts.map((each) => [each, isTagged(value) && part === 'xy' ? Reflect.get(value, each) : value]);
      whole.set({ ...read(), ...Object.fromEntries(pieces) });
    },
  };
}
