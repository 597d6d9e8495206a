import { type PathStep, valueAt } from '../base/field-path';
import { isJsonArray, isJsonObject, type Json, own } from '../base/json';
import { camelCase } from '../base/letter-case';
import { quatToEuler } from '../base/math/quaternion';
import { tidy } from '../base/math/scalar';
import type { Subject } from '../player/inspection/debug-protocol';
import { fieldsOf, IDENTITY, readField, storedRotation } from '../replay/live-values';
import { scriptPropertyName } from '../scripting/api/property-names';
import type { Component } from '../world/component';
import { NO_ENTITY } from '../world/entity';
import { SHARED_VALUE } from '../world/services';
import type { World } from '../world/world';
import type { TracedGame } from './traced-game';
import { jsonOf, type Value, withChild } from './values';

const POSE_PARTS = ['position', 'rotation', 'scale'];
const AXES: Record<string, number> = { x: 0, y: 1, z: 2, w: 3, r: 0, g: 1, b: 2, a: 3 };

/** Without the float noise that Properties leaves out too. */
export function tidied(value: Json | undefined): Json {
  if (typeof value === 'number') return Number.isInteger(value) ? value : tidy(value);
  if (isJsonArray(value)) return value.map(tidied);
  if (!isJsonObject(value)) return value ?? null;
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, tidied(item)]));
}

/** A part of a list may go by its axis, as in `position.x`. */
function partOf(whole: Json | undefined, path: readonly string[], from: number): Json | undefined {
  let value = whole;
  for (let i = from; i < path.length; i++) {
    const step: PathStep = isJsonArray(value) ? (own(AXES, path[i]) ?? Number(path[i])) : path[i];
    value = valueAt(value, [step]);
  }
  return value;
}

/** It goes down by the language's own keys as far as those lead, so that a large table is not copied for one field. */
function partOfValue(value: Value, path: readonly string[], from: number): Json | undefined {
  if (from === path.length) return jsonOf(value);
  if (value.summary().kind !== 'table') return partOf(jsonOf(value), path, from);
  return withChild(value, path[from], (child) => partOfValue(child, path, from + 1));
}

function readComponent(
  traced: TracedGame,
  world: World,
  component: Component,
  path: readonly string[],
): Json | undefined {
  const isInSelf = path[0] === 'self';
  const [name = '', first] = isInSelf ? [path[1], 2] : [path[0], 1];
  if (name === 'enabled' && !isInSelf) return component.enabled;
  for (const language of traced.languages) {
    const found = language.withSelf(component, (self) => ({
      value:
        name === ''
          ? jsonOf(self)
          : withChild(self, scriptPropertyName(name), (each) => partOfValue(each, path, first)),
    }));
    if (found) return found.value;
  }
  const type = world.game.componentType(component.type);
  // A script that has yet to start has no values, since its language may write them in another form.
  if (traced.languages.some(({ componentType }) => componentType === type.name)) return undefined;
  const fields = 'file' in component.data ? fieldsOf(world, component) : type.fields;
  const stored = Object.hasOwn(fields, name) ? name : camelCase(name);
  const field = own(fields, stored);
  if (field) return partOf(readField(world, component, stored, field), path, first);
  if (!type.hasTransform || !POSE_PARTS.includes(name)) return undefined;
  const { rotation, ...rest } = component.pose ?? IDENTITY;
  return partOf(name === 'rotation' ? storedRotation(rotation) : [...rest[name as keyof typeof rest]], path, first);
}

/**
 * A value as Properties shows it, or undefined where it does not exist. Without a component, it is the object's
 * transform, or else the first component that has such a field. It may be read in the middle of a step.
 */
export function readSubject(traced: TracedGame, { world: worldId, id, component, path }: Subject): Json | undefined {
  if (id === '') return partOf(traced.game.services.find(SHARED_VALUE)?.(path[0]), path, 1);
  for (const world of traced.game.worlds) {
    const entity = (worldId ?? world.id) === world.id ? world.find(id) : NO_ENTITY;
    if (entity === NO_ENTITY) continue;
    const { transforms } = world;
    if (component === undefined && path[0] === 'rotation')
      return partOf(storedRotation(transforms.rotation(entity)), path, 1);
    if (component === undefined && path[0] === 'euler')
      return partOf(quatToEuler(transforms.rotation(entity)), path, 1);
    if (component === undefined && (path[0] === 'position' || path[0] === 'scale'))
      return partOf(transforms[path[0]](entity), path, 1);
    for (const each of world.components.of(entity)) {
      const value = (component ?? each.id) === each.id ? readComponent(traced, world, each, path) : undefined;
      if (value !== undefined) return value;
    }
  }
  return undefined;
}
