import { parseFieldPath } from '../../../base/field-path';
import { quatFromRotation, quatToEuler } from '../../../base/math/quaternion';
import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';

/** Any other number is named the same way: a component's id or type, then the path of its field, as in `body.tint[3]`. */
export const TweenTarget = {
  PositionX: 'position.x',
  PositionY: 'position.y',
  PositionZ: 'position.z',
  ScaleX: 'scale.x',
  ScaleY: 'scale.y',
  /** In degrees. */
  RotationZ: 'rotation.z',
  ColorR: 'sprite.tint[0]',
  ColorG: 'sprite.tint[1]',
  ColorB: 'sprite.tint[2]',
  ColorA: 'sprite.tint[3]',
  CameraOrthoSize: 'camera.orthoSize',
} as const;

export interface Property {
  value: number;
  write(value: number): void;
}

function transformProperty({ transforms }: World, entity: Entity, part: string, axis: number): Property {
  const isRotation = part === 'rotation';
  const values = isRotation
    ? quatToEuler(transforms.rotation(entity))
    : transforms[part as 'position' | 'scale'](entity);
  return {
    value: values[axis],
    write(value) {
      values[axis] = value;
      if (isRotation) transforms.setRotation(entity, ...quatFromRotation(values));
      else if (part === 'scale') transforms.setScale(entity, ...values);
      else transforms.setPosition(entity, ...values);
    },
  };
}

/** Undefined when the object is gone, or the path names no number. */
export function findProperty(world: World, entity: Entity, path: string): Property | undefined {
  if (!world.isAlive(entity)) return undefined;
  const transform = /^(position|rotation|scale)\.([xyz])$/.exec(path);
  if (transform) return transformProperty(world, entity, transform[1], 'xyz'.indexOf(transform[2]));
  const [name, ...steps] = parseFieldPath(path);
  const { components } = world;
  const component = components.byId(entity, String(name)) ?? components.first(entity, { name: String(name) });
  let holder: Record<string | number, unknown> = {};
  let value: unknown = component?.data;
  for (const step of steps) {
    if (typeof value !== 'object' || value === null || !Object.hasOwn(value, step)) return undefined;
    holder = value as typeof holder;
    value = holder[step];
  }
  if (!component || typeof value !== 'number') return undefined;
  return {
    value,
    write(next) {
      holder[steps[steps.length - 1]] = next;
      components.touch(component);
    },
  };
}
