import * as z from 'zod/mini';
import type { Json, JsonObject } from '../../base/json';
import { isJsonObject } from '../../base/json';

/** Written out, since a schema for any JSON is slow, and an edit to many objects checks a value for each. */
function isJson(value: unknown): boolean {
  if (typeof value !== 'object')
    return typeof value === 'string' || typeof value === 'boolean' || Number.isFinite(value);
  if (value === null) return true;
  if (Array.isArray(value)) return Array.from(value).every(isJson);
  return z.core.util.isPlainObject(value) && Object.values(value).every(isJson);
}

const jsonObject = z.custom<JsonObject>((value) => isJsonObject(value) && isJson(value), 'expected an object in { }');
const anyJson = z.custom<Json>(isJson, 'expected a JSON value');
const text = z.string();
const optionalText = z.optional(text);
const NAMES_A_FIELD = /[^.[\]]/;
const field = z.string().check(z.regex(NAMES_A_FIELD, 'expected the name of a field'));

/** `scene` is the scene or prefab to act on, when it is not the one being edited. */
const inScene = { scene: optionalText };
/** `object` is an id; `instance/id` reaches into a prefab instance. */
const onObject = { ...inScene, object: text };
/** `parent` is null or absent for the top level; `before` is a sibling-to-be, or absent for last. */
const place = { parent: z.nullish(text), before: optionalText };

const op = <Name extends string, Shape extends z.core.$ZodLooseShape>(name: Name, shape: Shape) =>
  z.strictObject({ op: z.literal(name), ...shape });

export const COMMAND_SCHEMAS = {
  set: op('set', { ...onObject, component: optionalText, field, value: anyJson }),
  reset: op('reset', { ...onObject, component: optionalText, field }),
  rename: op('rename', { ...onObject, component: optionalText, to: text }),
  addObjects: op('addObjects', { ...inScene, ...place, objects: z.array(jsonObject) }),
  restoreObject: op('restoreObject', {
    ...inScene,
    value: jsonObject,
    before: optionalText,
    reorder: z.optional(z.boolean()),
  }),
  removeObject: op('removeObject', onObject),
  duplicate: op('duplicate', { ...inScene, objects: z.array(text) }),
  reparent: op('reparent', { ...onObject, parent: z.nullable(text), before: optionalText }),
  addComponent: op('addComponent', { ...onObject, value: jsonObject }),
  removeComponent: op('removeComponent', { ...onObject, component: text }),
  moveComponent: op('moveComponent', {
    ...onObject,
    component: text,
    to: text,
    before: optionalText,
    as: optionalText,
    copy: z.optional(z.boolean()),
  }),
  makePrefab: op('makePrefab', { ...inScene, objects: z.array(text), prefab: text, asRoot: z.optional(z.boolean()) }),
  makeVariant: op('makeVariant', { ...inScene, prefab: text, to: text, object: optionalText }),
  replaceWithPrefab: op('replaceWithPrefab', { ...inScene, objects: z.array(text), prefab: text }),
  unpack: op('unpack', onObject),
  applyOverride: op('applyOverride', {
    ...onObject,
    component: optionalText,
    field: z.optional(field),
    prefab: optionalText,
  }),
  removeOverrides: op('removeOverrides', { ...onObject, address: optionalText }),
  setData: op('setData', { file: text, field, value: anyJson }),
  resetData: op('resetData', { file: text, field }),
  setText: op('setText', { file: text, text }),
  createFile: op('createFile', {
    file: text,
    text: optionalText,
    base64: optionalText,
    replace: z.optional(z.boolean()),
  }),
  moveFile: op('moveFile', { file: text, to: text }),
  duplicateFile: op('duplicateFile', { file: text, to: optionalText }),
  makeUnique: op('makeUnique', { ...onObject, component: text, field: z.optional(field) }),
  resolveConflict: op('resolveConflict', { file: text, index: z.number(), side: z.enum(['ours', 'theirs']) }),
  deleteFile: op('deleteFile', { file: text }),
};

export type Op = keyof typeof COMMAND_SCHEMAS;
export type CommandOf<Name extends Op> = z.infer<(typeof COMMAND_SCHEMAS)[Name]>;

/** An edit, as JSON. Panels, gizmos, the command line and tests all send these. */
export type Command = { [Name in Op]: CommandOf<Name> }[Op];

const isOptionalText = (value: unknown): boolean => value === undefined || typeof value === 'string';

/** A quick yes for the command that comes by the thousand. Its schema takes a quarter of the time of such an edit. */
export function isSoundSet(command: JsonObject): command is CommandOf<'set'> {
  const { op, scene, object, component, field, value } = command;
  if (op !== 'set' || typeof object !== 'string' || typeof field !== 'string' || !NAMES_A_FIELD.test(field))
    return false;
  for (const name in command) if (!Object.hasOwn(COMMAND_SCHEMAS.set.shape, name)) return false;
  return isOptionalText(scene) && isOptionalText(component) && isJson(value);
}
