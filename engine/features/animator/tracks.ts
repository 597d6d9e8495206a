import { parseFieldPath, valueAt } from '../../base/field-path';
import { type Json, own } from '../../base/json';
import type { Pose } from '../../base/math/affine';
import { EASINGS } from '../../base/math/easing';
import { quatFromRotation, quatToEuler, type Rotation, type Vec3 } from '../../base/math/quaternion';
import { clamp, lerp, TIME_TOLERANCE } from '../../base/math/scalar';
import { checkValue } from '../../document/schema/field-check';
import { liveValue } from '../../document/schema/field-values';
import type { Field, Fields } from '../../document/schema/fields';
import { TRANSFORM_FIELDS } from '../../document/schema/schema';
import { liveFieldsOf, SCRIPT_PROPERTIES } from '../../replay/script-properties';
import { scriptsOf } from '../../scripting/api/service';
import { numbersOf, vector3, vector4 } from '../../scripting/api/values';
import type { Component } from '../../world/component';
import { type Entity, NO_ENTITY } from '../../world/entity';
import type { World } from '../../world/world';
import { animatableField, isStepped, keyedFieldsOf, rulesOf } from './fields';
import { type Clip, isNumbers, type Key, type KeyValue, type Numbers, type Track } from './schema';

/** Before its first key and after its last, a track holds that key's value. Undefined when it has no keys. */
export function sample(keys: readonly Key[], time: number): KeyValue | undefined {
  let [before, after]: (Key | undefined)[] = [];
  for (const key of keys) {
    if (key.time <= time + TIME_TOLERANCE) before = before && before.time > key.time ? before : key;
    else after = after && after.time <= key.time ? after : key;
  }
  if (!before || !after || before.easing === 'hold' || !isNumbers(before.value)) return (before ?? after)?.value;
  const share = EASINGS[before.easing](clamp((time - before.time) / (after.time - before.time), 0, 1));
  const ends = [after.value as Numbers].flat();
  const parts = [before.value].flat().map((part, i) => lerp(part, ends[i], share));
  return typeof before.value === 'number' ? parts[0] : parts;
}

/** An easing may overshoot, but a field never leaves its range. */
export function withinRules(field: Field, value: Numbers): Numbers {
  const { above, min = above === undefined ? -Infinity : above + 1e-6, max = Infinity, integer } = rulesOf(field);
  const fit = (part: number): number => clamp(integer ? Math.round(part) : part, min, max);
  return typeof value === 'number' ? fit(value) : value.map(fit);
}

/** A short list leaves the rest as it is, as a position without z does. */
function merged(current: unknown, index: unknown, value: Numbers): Numbers {
  const parts = [value].flat();
  if (!Array.isArray(current)) return current === undefined ? value : parts[0];
  return current.map((part, i) => parts[i - (typeof index === 'number' ? index : 0)] ?? part);
}

function changedPose(pose: Pose, path: string, value: Numbers): Pose {
  const [name, index] = parseFieldPath(path);
  if (name !== 'rotation') return { ...pose, [name]: merged(pose[name as 'position' | 'scale'], index, value) as Vec3 };
  const rotation =
    index === undefined && typeof value === 'number' ? value : merged(quatToEuler(pose.rotation), index, value);
  return { ...pose, rotation: quatFromRotation(rotation as Rotation) };
}

/** Replaces the value at a path with what `change` makes of it. Returns whether there is such a place. */
function writeData(data: object, path: string, change: (current: unknown) => unknown): boolean {
  const steps = parseFieldPath(path);
  const last = steps.pop() as string;
  const holder = steps.reduce<unknown>((parent, step) => own(parent as Record<string, unknown>, String(step)), data);
  if (typeof holder !== 'object' || holder === null || last === '__proto__') return false;
  return Reflect.set(holder, last, change(own(holder as Record<string, unknown>, last)));
}

/** A stepped key's value as a running world holds it, or undefined if the field cannot take it. */
function steppedValue(field: Field, value: KeyValue): unknown {
  if (field.kind === 'object') return Reflect.get(Object(value), 'object');
  return checkValue(field, value, '').length === 0 ? liveValue(field, value, () => NO_ENTITY) : undefined;
}

/** A script's properties live in its language. */
function writeScript(world: World, component: Component, path: string, value: Numbers): void {
  const [name, index] = parseFieldPath(path);
  const scripts = scriptsOf(world);
  const property = scripts?.specialProperty({ world, entity: component.entity, component }, String(name));
  const next = merged(numbersOf(property?.get()) ?? 0, index, value);
  property?.set(typeof next === 'number' ? next : next.length === 4 ? vector4(next) : vector3(next));
}

/** `isDeclared` is for a script's property. */
function writeStepped(
  world: World,
  component: Component,
  field: Field,
  path: string,
  value: KeyValue,
  isDeclared: boolean,
): void {
  const live = steppedValue(field, value);
  if (live === undefined) return;
  const property = isDeclared && world.game.services.find(SCRIPT_PROPERTIES)?.(world, component, path, field);
  if (property) property.set(live);
  else if (path === 'enabled') world.components.setEnabled(component, live === true);
  else if (
    valueAt(component.data as Json, parseFieldPath(path)) !== live &&
    writeData(component.data, path, () => live)
  )
    world.components.touch(component);
}

function writeComponent(world: World, component: Component, path: string, value: KeyValue): void {
  const { game, components } = world;
  const type = game.componentType(component.type);
  const declared: Fields | undefined = own(game.bundle.declaredFields, Reflect.get(component.data, 'file'));
  const scriptField = declared && animatableField(declared, path);
  const field = scriptField ?? animatableField(keyedFieldsOf(type), path);
  if (field && isStepped(field)) writeStepped(world, component, field, path, value, scriptField !== undefined);
  if (!field || isStepped(field) || !isNumbers(value)) return;
  const fitted = withinRules(field, value);
  if (scriptField) writeScript(world, component, path, fitted);
  else if (own(type.liveFields, path))
    game.services.find(liveFieldsOf(type.name))?.(world, component, path)?.set(fitted);
  else if (
    animatableField(type.fields, path) &&
    writeData(component.data, path, (current) => merged(current, undefined, fitted))
  )
    components.touch(component);
  else if (type.hasTransform && animatableField(TRANSFORM_FIELDS, path)) {
    const pose = component.pose ?? { position: [0, 0, 0], rotation: [0, 0, 0, 1], scale: [1, 1, 1] };
    components.setPose(component, changedPose(pose, path, value));
    components.touch(component);
  }
}

export const targetOfTrack = ({ object }: Track, owner: Entity): Entity => (object === NO_ENTITY ? owner : object);

/** Sets each field that the clip has keys for. A track whose object or component has gone is passed over. */
export function applyClip(world: World, owner: Entity, clip: Clip, time: number): void {
  const { transforms } = world;
  // Stepped fields come first, since a new animation starts over, whatever frame has been set.
  const isBlended = ({ keys }: Track): boolean => isNumbers(keys[0]?.value);
  const { tracks } = clip;
  const ordered = tracks.every(isBlended)
    ? tracks
    : [...tracks.filter((each) => !isBlended(each)), ...tracks.filter(isBlended)];
  for (const track of ordered) {
    const [entity, value] = [targetOfTrack(track, owner), sample(track.keys, time)];
    if (value === undefined || !world.isAlive(entity)) continue;
    const component = world.components.byId(entity, track.component);
    if (component) writeComponent(world, component, track.field, value);
    if (track.component !== '' || !isNumbers(value) || !animatableField(TRANSFORM_FIELDS, track.field)) continue;
    const pose = {
      position: transforms.position(entity),
      rotation: transforms.rotation(entity),
      scale: transforms.scale(entity),
    };
    transforms.setPose(entity, changedPose(pose, track.field, value));
  }
}
