import { type Json, own } from '../../../base/json';
import { didYouMean } from '../../../base/suggest';
import { checkValue } from '../../../document/schema/field-check';
import { liveData, liveValue } from '../../../document/schema/field-values';
import type { Field } from '../../../document/schema/fields';
import type { ComponentType } from '../../../document/schema/schema';
import type { Component } from '../../../world/component';
import type { World } from '../../../world/world';
import { numbersOf } from '../../api/values';

/** A value from game code, checked and in the form that the world holds. It shares nothing with what was given. */
function toLive(field: Field, value: unknown, name: string): unknown {
  if (field.kind === 'object' && Number.isInteger(value)) return value;
  const numbered =
    field.kind === 'choice' && field.numbered && typeof value === 'number' ? field.options[value] : undefined;
  const stored = (numbered ?? (field.kind === 'vector' ? numbersOf(value) : undefined) ?? value) as Json;
  const [finding] =
    field.kind === 'object'
      ? [{ message: `${name} must be an entity, or -1 for none.` }]
      : checkValue(field, stored, name);
  if (finding) throw new Error(finding.message);
  return liveValue(field, stored, () => -1);
}

function fieldOf({ name: typeName, fields }: ComponentType, name: string): Field {
  const field = own(fields, name);
  if (field) return field;
  const isTransform = ['position', 'rotation', 'scale'].includes(name);
  const advice = isTransform ? " Move the object's Transform instead." : didYouMean(name, Object.keys(fields));
  throw new Error(`${typeName} has no field "${name}".${advice}`);
}

/** A game's own components hold whatever its code puts there; the engine's are checked, since the engine relies on them. */
export const isOwnType = (world: World, name: string): boolean =>
  own(world.game.bundle.declaredTypes, name) !== undefined;

/** `base` with the given values, or a new component's data when there is no base. */
export function mergedData(
  world: World,
  type: ComponentType,
  values: object,
  base: object = liveData(type.fields, {}),
): object {
  const isOwn = isOwnType(world, type.name);
  const entries = Object.entries(values)
    .filter(([, value]) => value !== undefined)
    .map(([name, value]) => {
      const field = fieldOf(type, name);
      if (!isOwn) return [name, toLive(field, value, name)];
      // Copying a vector keeps one that came from a Transform from following that Transform.
      return [
        name,
        field.kind === 'record'
          ? Object.fromEntries(
              Object.entries(Reflect.get(base, name)).map(([part, old]) => [part, value?.[part] ?? old]),
            )
          : value,
      ];
    });
  const data = { ...base, ...Object.fromEntries(entries) };
  const error = type.validate?.(data).find(({ severity }) => severity === 'error');
  if (error) throw new Error(error.message);
  return data;
}

/** One of the engine's components as game code sees it: a write at any depth is checked, and its feature is told. */
export function watchedData(world: World, component: Component): object {
  const type = world.game.componentType(component.type);
  const valueAt = (root: object, path: string[]): object =>
    path.reduce((holder, key) => Reflect.get(holder, key), root);
  const write = (path: string[], key: string, value: unknown): void => {
    const [name = key] = path;
    const edited = { [name]: structuredClone(Reflect.get(component.data, name)) };
    Reflect.set(valueAt(edited, path), key, value);
    Object.assign(component.data, mergedData(world, type, edited, component.data));
    world.components.touch(component);
  };
  const partAt = (path: string[], key: string | symbol): unknown => {
    const value = Reflect.get(valueAt(component.data, path), key);
    return typeof value === 'object' && value !== null && typeof key === 'string' ? view([...path, key]) : value;
  };
  // A write replaces the whole field, so each view finds its part afresh and keeps no reference into it.
  const view = (path: string[]): object =>
    new Proxy(Array.isArray(valueAt(component.data, path)) ? [] : {}, {
      get: (_, key) => partAt(path, key),
      set(_, key, value) {
        write(
          path,
          String(key),
          typeof value === 'object' && value !== null ? JSON.parse(JSON.stringify(value)) : value,
        );
        return true;
      },
      has: (_, key) => Reflect.has(valueAt(component.data, path), key),
      ownKeys: () => Reflect.ownKeys(valueAt(component.data, path)),
      // A view can be written to even where the engine has frozen the list behind it.
      getOwnPropertyDescriptor(target, key) {
        const holder = valueAt(component.data, path);
        if (!Object.hasOwn(holder, key)) return undefined;
        const isListed = !Object.hasOwn(target, key);
        return { value: partAt(path, key), writable: true, enumerable: isListed, configurable: isListed };
      },
    });
  return view([]);
}
