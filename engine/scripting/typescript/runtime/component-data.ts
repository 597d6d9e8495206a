import { type Json, own } from '../../../base/json';
import { didYouMean } from '../../../base/suggest';
import { checkValue } from '../../../document/schema/field-check';
import { liveValue } from '../../../document/schema/field-values';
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

/** A game's own component takes any value, but for a record only the parts that it has. */
function ownValue(field: Field, value: unknown, old: unknown): unknown {
  if (field.kind !== 'record') return value;
  // Copying a vector keeps one that came from a Transform from following that Transform.
  const parts = value as Record<string, unknown> | null;
  return Object.fromEntries(Object.entries(old as object).map(([part, kept]) => [part, parts?.[part] ?? kept]));
}

/** Writes the given values to a component's data: all of them, or none if one is refused. */
export function writeValues(world: World, type: ComponentType, data: object, values: object): void {
  const isOwn = isOwnType(world, type.name);
  const changes: Record<string, unknown> = {};
  for (const name of Object.keys(values)) {
    const value = (values as typeof changes)[name];
    if (value === undefined) continue;
    const field = fieldOf(type, name);
    changes[name] = isOwn ? ownValue(field, value, Reflect.get(data, name)) : toLive(field, value, name);
  }
  const error = type.validate?.({ ...data, ...changes }).find(({ severity }) => severity === 'error');
  if (error) throw new Error(error.message);
  for (const name in changes) (data as typeof changes)[name] = changes[name];
}

/** One of the engine's components as game code sees it: a write at any depth is checked, and its feature is told. */
export function watchedData(world: World, component: Component): object {
  const type = world.game.componentType(component.type);
  const valueAt = (root: object, path: string[]): object =>
    path.reduce((holder, key) => Reflect.get(holder, key), root);
  const write = (path: string[], key: string, value: unknown): void => {
    const [name = key] = path;
    const edited = { [name]: path.length === 0 ? value : structuredClone(Reflect.get(component.data, name)) };
    if (path.length > 0) Reflect.set(valueAt(edited, path), key, value);
    writeValues(world, type, component.data, edited);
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
