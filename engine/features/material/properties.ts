import { own } from '../../document/json';
import { rooted } from '../../document/paths';
import type { ComponentTarget, Property } from '../../scripting/api';
import { fieldProperty } from '../../scripting/properties';
import { hasTag, kindOf, matrix4, numbersOf, type ScriptValue, textOf, vector3, vector4 } from '../../scripting/values';
import type { MaterialUse } from './component';
import { type Constant, readMaterial, shapedAs } from './format';

/** A field that names a data file, which the game must carry. */
export function dataFileProperty(target: ComponentTarget, name: string): Property {
  const { world } = target;
  const field = fieldProperty({ game: world.game, world }, target, name);
  return {
    get: field.get,
    set(value) {
      const path = rooted(textOf(value) ?? '');
      if (path !== '' && !own(world.game.bundle.data, path))
        throw new Error(`${path} is not part of this game. Check the path, and write it as one string.`);
      field.set(value);
    },
  };
}

function constantProperty({ world, component }: ComponentTarget, { name, type, value: standard }: Constant): Property {
  const data = component.data as MaterialUse;
  return {
    get(): ScriptValue {
      const value = shapedAs(type, own(data.constants, name) ?? standard);
      if (type === 'mat4') return matrix4(value as number[]);
      return typeof value === 'number' ? value : value.length === 4 ? vector4(value) : vector3(value);
    },
    set(value) {
      const many = hasTag(value, 'matrix4') ? value.elements : numbersOf(value);
      const parts = type === 'number' ? (typeof value === 'number' ? [value] : undefined) : many;
      if (!parts) throw new Error(`${name} must be a ${type === 'number' ? type : 'vector'}, not ${kindOf(value)}.`);
      if (!parts.every(Number.isFinite)) throw new Error(`${name} must be finite, not NaN or infinity.`);
      data.constants = { ...data.constants, [name]: shapedAs(type, parts) };
      world.components.touch(component);
    },
  };
}

/** A component's `material`, and each constant of that material. */
export function materialProperty(target: ComponentTarget, name: string): Property | undefined {
  if (name === 'material') return dataFileProperty(target, name);
  const values = own(target.world.game.bundle.data, (target.component.data as MaterialUse).material);
  const constant = values && readMaterial(values).constants.find((each) => each.name === name);
  return constant && constantProperty(target, constant);
}
