import { own } from '../../base/json';
import { resourcePath } from '../../compat/defold/path-endings';
import { type ComponentTarget, type Property, type ScriptFunction, scriptFunction } from '../../scripting/api/api';
import { fieldProperty, findProperty } from '../../scripting/api/properties';
import { urlOf } from '../../scripting/api/urls';
import {
  hash,
  hasTag,
  kindOf,
  matrix4,
  numbersOf,
  type ScriptValue,
  textOf,
  vector3,
  vector4,
} from '../../scripting/api/values';
import type { MaterialUse } from './component';
import { type Constant, coerceConstant, readMaterial } from './format';

/** A field that names a data file, which the game must carry. */
export function dataFileProperty(target: ComponentTarget, name: string): Property {
  const { world } = target;
  const field = fieldProperty({ game: world.game, world }, target, name);
  return {
    get: field.get,
    set(value) {
      const path = resourcePath(textOf(value) ?? '');
      if (path !== '' && !own(world.game.bundle.data, path))
        throw new Error(`${path} is not part of this game. Check the path, and write it as one string.`);
      field.set(textOf(value) === undefined ? value : path);
    },
  };
}

function constantProperty({ world, component }: ComponentTarget, { name, type, value: standard }: Constant): Property {
  const data = component.data as MaterialUse;
  return {
    get(): ScriptValue {
      const value = coerceConstant(type, own(data.constants, name) ?? standard);
      if (type === 'mat4') return matrix4(value as number[]);
      return typeof value === 'number' ? value : value.length === 4 ? vector4(value) : vector3(value);
    },
    set(value) {
      const many = hasTag(value, 'matrix4') ? value.elements : numbersOf(value);
      const parts = type === 'number' ? (typeof value === 'number' ? [value] : undefined) : many;
      if (!parts) throw new Error(`${name} must be a ${type === 'number' ? type : 'vector'}, not ${kindOf(value)}.`);
      if (!parts.every(Number.isFinite)) throw new Error(`${name} must be finite, not NaN or infinity.`);
      data.constants = { ...data.constants, [name]: coerceConstant(type, parts) };
      world.components.touch(component);
    },
  };
}

/** A component's `material`, and each constant of that material. */
export function materialProperty(target: ComponentTarget, name: string): Property | undefined {
  if (name === 'material') return dataFileProperty(target, name);
  // A model's surfaces have materials too, and its own constants reach them all.
  const data = target.component.data as MaterialUse & { surfaces?: MaterialUse[] };
  const constant = [data, ...(data.surfaces ?? [])]
    .map(({ material }) => own(target.world.game.bundle.data, material))
    .flatMap((values) => (values ? readMaterial(values).constants : []))
    .find((each) => each.name === name);
  return constant && constantProperty(target, constant);
}

/** An asset field as Defold has it: a hash, which may be set with one of Defold's endings. */
export function resourceProperty(target: ComponentTarget, name: string): Property {
  const field = fieldProperty({ game: target.world.game, world: target.world }, target, name);
  return {
    get: () => hash(field.get() as string),
    set: (value) => field.set(textOf(value) === undefined ? value : resourcePath(textOf(value) as string)),
  };
}

/** The properties of a mesh or a model: those of its material, and `texture0` and on, by the order of its samplers. */
export function solidProperty(target: ComponentTarget, name: string): Property | undefined {
  const data = target.component.data as Required<MaterialUse>;
  if (name === 'material') return { ...dataFileProperty(target, name), get: () => hash(data.material) };
  const index = Number(/^texture(\d+)$/.exec(name)?.[1]);
  if (Number.isNaN(index)) return materialProperty(target, name);
  const values = own(target.world.game.bundle.data, data.material);
  const { name: sampler, image = '', fallback = 'component' } = (values && readMaterial(values).samplers[index]) ?? {};
  const given = data.textures.find((each) => each.sampler === sampler);
  if (index === 0 && !given && image === '' && fallback === 'component') return resourceProperty(target, 'image');
  if (sampler === undefined) throw new Error(`Its material has no sampler for ${name}.`);
  return {
    get: () => hash(given?.image ?? image),
    set(value) {
      const entry = { sampler, image: resourcePath(textOf(value) ?? '') };
      const others = data.textures.filter((each) => each.sampler !== sampler);
      fieldProperty({ game: target.world.game, world: target.world }, target, 'textures').set([...others, entry]);
    },
  };
}

/** `set_constant` and `reset_constant`, for a type that has a `tint` and a material. */
export function constantFunctions(type: string): Record<string, ScriptFunction> {
  const url = `component:${type}` as const;
  return {
    set_constant: scriptFunction(
      'Sets a constant of the material, or a property such as "tint", as go.set does.',
      { url, name: 'hash', value: 'any' },
      [],
      (context, { url, name, value }) =>
        findProperty(context, urlOf(url.world, url.entity, url.component.id), name).set(value),
    ),
    reset_constant: scriptFunction(
      'Gives a constant the value that the material has for it. "tint" goes back to white.',
      { url, name: 'hash' },
      [],
      (_, { url, name }) => {
        const data = url.component.data as MaterialUse & { tint: number[] };
        if (materialProperty(url, name)) delete data.constants[name];
        else if (name === 'tint') data.tint = [1, 1, 1, 1];
        else throw new Error(`The ${type}'s material has no constant "${name}".`);
        url.world.components.touch(url.component);
      },
    ),
  };
}
