import { type Json, type JsonObject, own } from '../base/json';
import type { Pose } from '../base/math/affine';
import { quatFromRotation, quatToEuler, type Rotation } from '../base/math/quaternion';
import { tidy } from '../base/math/scalar';
import { checkValue } from '../document/schema/field-check';
import { liveValue } from '../document/schema/field-values';
import { type Field, type Fields, fieldFor } from '../document/schema/fields';
import { TRANSFORM_FIELDS } from '../document/schema/schema';
import type { Component } from '../world/component';
import type { Entity } from '../world/entity';
import type { Game } from '../world/game';
import type { World } from '../world/world';
import { liveFieldsOf, SCRIPT_PROPERTIES, type ScriptProperty } from './script-properties';

/** An object of a running game: its world's id, and its flat id there. */
export type LiveAddress = { world: number; id: string };

/** Values are in the form that a file stores, with every default filled in. */
export type LiveObject = { values: JsonObject; components: { id: string; type: string; values: JsonObject }[] };

export const IDENTITY: Pose = { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };

/** A running value in the form that a file stores. What JSON cannot hold becomes null. */
function storedValue(world: World, given: Field, live: unknown): Json {
  const field = fieldFor(given, live as Json);
  if (field.kind === 'object') return world.isAlive(live as Entity) ? world.idOf(live as Entity).slice(1) : '';
  if (field.kind === 'choice' && field.numbered) return field.options[live as number] ?? null;
  if (field.kind === 'list' && Array.isArray(live)) return live.map((item) => storedValue(world, field.item, item));
  if (field.kind === 'record' && typeof live === 'object' && live !== null) {
    return Object.fromEntries(
      Object.entries(field.fields).map(([name, part]) => [name, storedValue(world, part, Reflect.get(live, name))]),
    );
  }
  try {
    return JSON.parse(JSON.stringify(live));
  } catch {
    return null;
  }
}

/** Degrees about z, or about each axis if it is tilted. */
export function storedRotation(rotation: Pose['rotation']): Json {
  const [x, y, z] = quatToEuler(rotation).map(tidy);
  return x === 0 && y === 0 ? z : [x, y, z];
}

function storedPose({ position, rotation, scale }: Pose): JsonObject {
  return { position: position.map(tidy), rotation: storedRotation(rotation), scale: scale.map(tidy) };
}

function poseOfObject({ transforms }: World, entity: Entity): Pose {
  return {
    position: transforms.position(entity),
    rotation: transforms.rotation(entity),
    scale: transforms.scale(entity),
  };
}

function declaredFieldsOf({ game }: World, { data }: Component): Fields {
  return own(game.bundle.declaredFields, String(Reflect.get(data, 'file'))) ?? {};
}

export const fieldsOf = (world: World, component: Component): Fields => ({
  ...world.game.componentType(component.type).fields,
  ...declaredFieldsOf(world, component),
});

/** A field whose running value is not in the component's data. */
function liveProperty(world: World, component: Component, name: string): ScriptProperty | undefined {
  const { services } = world.game;
  const field = own(declaredFieldsOf(world, component), name);
  return field
    ? services.find(SCRIPT_PROPERTIES)?.(world, component, name, field)
    : services.find(liveFieldsOf(component.type))?.(world, component, name);
}

export function readField(world: World, component: Component, name: string, field: Field): Json {
  const property = liveProperty(world, component, name);
  return property ? property.get() : storedValue(world, field, Reflect.get(component.data, name));
}

/** Looking leaves no trace: asking a script for its properties makes garbage in its heap, which is then put back. */
export function readObject(world: World, entity: Entity): LiveObject {
  const asksScripts = world.components.of(entity).some((each) => Object.keys(declaredFieldsOf(world, each)).length > 0);
  return asksScripts ? withoutTrace(world.game, () => describeObject(world, entity)) : describeObject(world, entity);
}

/** Runs code that reads a script's memory, and puts that memory back as it was. */
export function withoutTrace<T>(game: Game, read: () => T): T {
  const memories = [...game.memories.values()].filter((memory) => memory.isChangedByReading);
  const saved = memories.map((memory) => memory.save());
  try {
    return read();
  } finally {
    for (const [i, memory] of memories.entries()) memory.restore(saved[i]);
  }
}

function describeObject(world: World, entity: Entity): LiveObject {
  const components = world.components.of(entity).map((component) => {
    const values = Object.entries(fieldsOf(world, component)).map(([name, field]) => [
      name,
      readField(world, component, name, field),
    ]);
    const pose = world.game.componentType(component.type).hasTransform && storedPose(component.pose ?? IDENTITY);
    return {
      id: component.id,
      type: component.type,
      values: { ...Object.fromEntries(values), ...pose, enabled: component.enabled },
    };
  });
  return { values: storedPose(poseOfObject(world, entity)), components };
}

function checkedValue(world: World, fields: Fields, name: string, value: Json): unknown {
  const field = own(fields, name);
  if (!field) throw new Error(`${name} cannot be changed while the game runs.`);
  const [finding] = checkValue(field, value, name);
  if (finding) throw new Error(finding.message);
  return liveValue(field, value, (id) => world.find(id.startsWith('/') ? id : `/${id}`));
}

function withPart(world: World, pose: Pose, name: string, value: Json): Pose {
  const live = checkedValue(world, TRANSFORM_FIELDS, name, value);
  return { ...pose, [name]: name === 'rotation' ? quatFromRotation(live as Rotation) : live };
}

/** Throws, changing nothing, when the value is invalid: a running game cannot hold one. */
export function writeField(
  world: World,
  entity: Entity,
  component: Component | undefined,
  name: string,
  value: Json,
): void {
  const { transforms, components, game } = world;
  if (!component) {
    transforms.setPose(entity, withPart(world, poseOfObject(world, entity), name, value));
    transforms.teleport(entity);
    return;
  }
  const type = game.componentType(component.type);
  const fields = fieldsOf(world, component);
  const property = liveProperty(world, component, name);
  if (name === 'enabled') {
    components.setEnabled(component, value === true);
  } else if (property) {
    property.set(checkedValue(world, fields, name, value));
  } else if (type.hasTransform && Object.hasOwn(TRANSFORM_FIELDS, name)) {
    components.setPose(component, withPart(world, component.pose ?? IDENTITY, name, value));
    components.touch(component);
  } else {
    const changed = { [name]: checkedValue(world, fields, name, value) };
    const error = type.validate?.({ ...component.data, ...changed }).find(({ severity }) => severity === 'error');
    if (error) throw new Error(error.message);
    Object.assign(component.data, changed);
    components.touch(component);
  }
}
