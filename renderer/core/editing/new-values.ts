import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual } from '@diorama/engine/base/json';
import { findComponentType } from '@diorama/engine/document/model/declared-types';
import type { Field, Fields } from '@diorama/engine/document/schema/fields';
import { CORE_SETTINGS } from '@diorama/engine/document/schema/settings';
import { actionsIn } from '@diorama/engine/scripting/stdlib/input/project-actions';
import type { Editor } from '../editor';

/** The design height that the defaults of lengths suit. */
const USUAL_HEIGHT = (CORE_SETTINGS.designSize.default as number[])[1];

/** `value` with every length in it scaled. A length above 0 stays at least one step. */
function scaled(field: Field, value: Json, factor: number): Json {
  if (field.kind === 'list' && isJsonArray(value)) return value.map((item) => scaled(field.item, item, factor));
  if (field.kind === 'record' && isJsonObject(value)) return withScaledDefaults(field.fields, value, factor);
  const step = 'pixelStep' in field ? field.pixelStep : undefined;
  if (step === undefined) return value;
  const scale = (length: number): number =>
    Math.sign(length) * step * Math.max(1, Math.round((Math.abs(length) * factor) / step));
  return isJsonArray(value) ? value.map((part) => scale(part as number)) : scale(value as number);
}

/** Values that are given stay as they are. */
export function withScaledDefaults(fields: Fields, given: JsonObject, factor: number): JsonObject {
  const sized = Object.entries(fields).flatMap(([name, field]) => {
    const value = scaled(field, field.default, factor);
    return jsonEqual(value, field.default) ? [] : [[name, value]];
  });
  return { ...given, ...Object.fromEntries(sized), ...given };
}

/** A field such as `jump` starts with the project's action of that name, so that it follows the player's rebinding. */
function actionsNamedLike(fields: Fields, actions: readonly string[]): JsonObject {
  const names = Object.keys(fields).filter((name) => fields[name].widget === 'inputAction' && actions.includes(name));
  return Object.fromEntries(names.map((name) => [name, name]));
}

/** A new component as a scene file has it: with the project's actions, and in pixel art with lengths that suit the design size. */
export function fittedToProject({ project, index }: Pick<Editor, 'project' | 'index'>, given: JsonObject): JsonObject {
  const { pixelArt, designSize } = index.settings;
  const type = given.file === undefined && findComponentType(project, String(given.type));
  if (!type || type.file) return given;
  const component = { ...given, ...actionsNamedLike(type.fields, actionsIn(project)), ...given };
  return pixelArt ? withScaledDefaults(type.fields, component, designSize[1] / USUAL_HEIGHT) : component;
}
