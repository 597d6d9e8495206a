import { type Json, own } from '../../base/json';
import { camelCase, snakeCase } from '../../base/letter-case';
import { quatFromRotation, quatToEuler, type Rotation } from '../../base/math/quaternion';
import { didYouMean } from '../../base/suggest';
import { checkValue } from '../../document/schema/field-check';
import { liveData, liveValue } from '../../document/schema/field-values';
import type { Field, Fields } from '../../document/schema/fields';
import { NO_ENTITY } from '../../world/entity';
import type { CallContext } from './api';
import { readArgument } from './arguments';
import { formatUrl, requireObject, toUrl } from './urls';
import {
  hash,
  hasTag,
  isTagged,
  kindOf,
  numbersOf,
  quat,
  type ScriptTable,
  type ScriptValue,
  textOf,
  vector3,
  vector4,
} from './values';

/** A field's own name, from that or from its snake_case form. */
export function fieldNamed(fields: Fields, name: string): string | undefined {
  return [name, camelCase(name)].find((each) => Object.hasOwn(fields, each));
}

/** A field's value in a running world, as scripts see it. */
export function toScriptValue(context: CallContext, field: Field, live: unknown): ScriptValue {
  switch (field.kind) {
    case 'vector':
    case 'color':
      return (live as number[]).length === 4 ? vector4(live as number[]) : vector3(live as number[]);
    case 'rotation':
      return quat(quatFromRotation(live as Rotation));
    case 'object':
      return context.world.isAlive(live as number) ? hash(context.world.idOf(live as number)) : undefined;
    case 'record':
      return toScriptTable(context, field.fields, live as object);
    case 'list':
      return (live as unknown[]).map((item) => toScriptValue(context, field.item, item));
    default:
      if (field.scriptType === 'url') return toUrl(context, live);
      return field.scriptType === 'hash' ? hash(live as string) : (structuredClone(live) as ScriptValue);
  }
}

/** With snake_case keys. */
export function toScriptTable(context: CallContext, fields: Fields, data: object): ScriptTable {
  const names = Object.keys(fields);
  return Object.fromEntries(
    names.map((name) => [snakeCase(name), toScriptValue(context, fields[name], Reflect.get(data, name))]),
  );
}

/** Hashes become their text, vectors become lists, and keys become camelCase. */
export function toJson(value: ScriptValue): Json {
  if (isTagged(value))
    return textOf(value) ?? (hasTag(value, 'url') ? formatUrl(value) : numbersOf(value)) ?? kindOf(value);
  if (Array.isArray(value)) return value.map(toJson);
  if (typeof value !== 'object') return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [camelCase(key), toJson(item)]));
}

/** A script's value in the form that a file would store. */
export function storedForm(field: Field, value: ScriptValue): Json {
  if (field.kind === 'vector')
    return numbersOf(value)?.slice(0, hasTag(value, 'vector3') ? field.axes.length : undefined) ?? toJson(value);
  if (field.kind === 'rotation' && hasTag(value, 'quat')) return quatToEuler([value.x, value.y, value.z, value.w]);
  if (field.kind === 'choice' && field.numbered && typeof value === 'number') return field.options[value] ?? value;
  const json = toJson(value);
  return field.kind === 'choice' && typeof json === 'string' ? camelCase(json) : json;
}

/** Checks a script's value against a field, and gives it as a running world holds it. */
export function fromScriptValue(context: CallContext, field: Field, value: ScriptValue, name: string): unknown {
  switch (field.kind) {
    case 'object':
      return value === undefined || value === NO_ENTITY
        ? NO_ENTITY
        : requireObject(context, toUrl(context, value)).entity;
    case 'color': {
      // Beyond 0 to 1 is allowed: an easing overshoots, and a tint can brighten.
      const parts = numbersOf(value);
      return numbersOf(readArgument(context, name, 'vector4', parts?.length === 3 ? [...parts, 1] : value));
    }
    case 'record': {
      const data = liveData(field.fields, {});
      writeFields(context, field.fields, data, readArgument(context, name, 'table', value) as ScriptTable);
      return data;
    }
    case 'list':
      return (readArgument(context, name, 'list', value) as ScriptValue[]).map((item) =>
        fromScriptValue(context, field.item, item, name),
      );
    default: {
      const stored = storedForm(field, value);
      const [finding] = checkValue(field, stored, name);
      if (finding) throw new Error(finding.message);
      return liveValue(field, stored, () => NO_ENTITY);
    }
  }
}

export function unknownField(fields: Fields, name: string, owner = 'There'): Error {
  const names = Object.keys(fields).map(snakeCase);
  const advice = didYouMean(name, names) || (names.length > 0 ? ` Choose from ${names.join(', ')}.` : '');
  return new Error(`${owner} ${owner === 'There' ? 'is' : 'has'} no property "${name}".${advice}`);
}

export function writeFields(context: CallContext, fields: Fields, data: object, values: ScriptTable): void {
  for (const [given, value] of Object.entries(values)) {
    if (value === undefined) continue;
    const name = fieldNamed(fields, given);
    const field = name === undefined ? undefined : own(fields, name);
    if (name === undefined || !field) throw unknownField(fields, given);
    Reflect.set(data, name, fromScriptValue(context, field, value, given));
  }
}
