import { type Json, type JsonObject, own } from '../../base/json';
import type { Quat } from '../../base/math/quaternion';
import { stemOf } from '../../base/paths';
import { freeName } from '../../document/model/ids';
import { storedPropertyName } from '../../scripting/api/property-names';
import { componentsOf } from './components';
import type { Message } from './text-format';
import { normalized, outputOf, type Unit } from './unit';
import { idOf, rotationOf, rounded, transformOf } from './values';

/** The id of the one object in the prefab that a game object file becomes. */
const ROOT = 'root';

function propertyValue(unit: Unit, property: Message): Json {
  const text = property.text('value');
  const numbers = (count: number): number[] => {
    const parts = text.split(',').map((part) => Number(part.trim() || Number.NaN));
    if (parts.length === count && parts.every(Number.isFinite)) return parts.map(rounded);
    return property.fail(
      `The value of "${property.text('id')}" must be ${count === 1 ? 'a number' : `${count} numbers`}, not "${text.slice(0, 40)}".`,
    );
  };
  const readers: Record<string, () => Json> = {
    NUMBER: () => numbers(1)[0],
    // A resource property is stored as the hash of its path.
    HASH: () => (unit.project.has(text) ? unit.need(text, property) : text),
    URL: () => text,
    VECTOR3: () => numbers(3),
    VECTOR4: () => numbers(4),
    QUAT: () => rotationOf(numbers(4) as Quat),
    BOOLEAN: () => text === 'true',
  };
  return property.choice('type', 'PROPERTY_TYPE_', readers, 'NUMBER')();
}

/**
 * The values that `holder`, a component or an instance, gives to the `go.property` of a script. Defold's files keep values
 * for properties that the script no longer has, and those are left out.
 */
async function propertiesOf(unit: Unit, holder: Message, script: string): Promise<JsonObject> {
  const [given, path] = [holder.blocks('properties'), normalized(script)];
  if (given.length === 0 || !path.endsWith('.script') || !unit.project.has(path)) return {};
  const declared = await unit.project.propertyNames(path);
  return Object.fromEntries(
    given
      .filter((each) => declared.has(each.text('id')))
      .map((each) => [storedPropertyName(each.text('id')), propertyValue(unit, each)]),
  );
}

async function componentsIn(unit: Unit, object: Message): Promise<JsonObject[]> {
  const components: JsonObject[] = [];
  for (const entry of object.blocks('components')) {
    const path = entry.text('component');
    const type = path.slice(path.lastIndexOf('.') + 1);
    const properties = await propertiesOf(unit, entry, path);
    components.push(...(await componentsOf(unit, entry, type, path)).map((each) => ({ ...each, ...properties })));
  }
  for (const entry of object.blocks('embedded_components'))
    components.push(...(await componentsOf(unit, entry, entry.text('type'))));
  const twin = components.find(({ id }, i) => components.findIndex((other) => other.id === id) < i);
  return twin ? object.fail(`Two components have the id "${twin.id}". Rename one.`) : withTileMaps(components);
}

/** A collision object may take its shape from a map that the object does not show. */
function withTileMaps(components: JsonObject[]): JsonObject[] {
  const hidden = components.filter(({ tileMap }) => tileMap && !components.some(({ file }) => file === tileMap));
  const maps = new Map(
    hidden.map(({ id, tileMap }) => [tileMap, { id: `${id}_tiles`, file: tileMap, tint: [1, 1, 1, 0] }]),
  );
  return [...components.map(({ tileMap: _, ...component }) => component), ...maps.values()];
}

const withComponents = (components: JsonObject[]): JsonObject => (components.length > 0 ? { components } : {});

export async function convertGameObject(unit: Unit, out: string): Promise<void> {
  const components = await componentsIn(unit, await unit.project.message(unit.path));
  unit.document(out, { objects: [{ id: ROOT, ...withComponents(components) }] });
}

/** A game object, and its address in an instance's overrides. */
interface Addressed {
  address: string;
  object: Message | undefined;
}

/** The file that a field names, if there is one. Whoever converts that field reports a missing file. */
async function peek({ project }: Unit, entry: Message, field: string): Promise<Message | undefined> {
  const path = normalized(entry.text(field));
  return project.has(path) ? project.message(path) : undefined;
}

/** An object from a game object file is that prefab's root. */
async function objectIn(unit: Unit, collection: Message | undefined, path: string): Promise<Addressed> {
  const [first, ...rest] = path.split('/');
  const named = (list: string): Message | undefined =>
    collection?.blocks(list).find((each) => each.text('id') === first);
  const [linked, inner] = [named('instances'), named('collection_instances')];
  if (rest.length > 0) {
    const found = await objectIn(unit, inner && (await peek(unit, inner, 'collection')), rest.join('/'));
    return { ...found, address: `${first}/${found.address}` };
  }
  return linked
    ? { address: `${first}/${ROOT}`, object: await peek(unit, linked, 'prototype') }
    : { address: first, object: named('embedded_instances')?.embedded('data') };
}

async function overridesOf(
  unit: Unit,
  { address, object }: Addressed,
  holders: Message[],
): Promise<[string, JsonObject][]> {
  const overrides: [string, JsonObject][] = [];
  for (const holder of holders) {
    const component = object?.blocks('components').find((each) => each.text('id') === holder.text('id'));
    const values = await propertiesOf(unit, holder, component?.text('component') ?? '');
    if (Object.keys(values).length > 0) overrides.push([`${address}#${holder.text('id')}`, values]);
  }
  return overrides;
}

function instanceOf(prefab: string, instancing: string, overrides: [string, JsonObject][]): JsonObject {
  return prefab === ''
    ? {}
    : { prefab, instancing, ...(overrides.length > 0 && { overrides: Object.fromEntries(overrides) }) };
}

async function objectsOf(unit: Unit, collection: Message): Promise<JsonObject[]> {
  const [linked, embedded, nested] = ['instances', 'embedded_instances', 'collection_instances'].map((list) =>
    collection.blocks(list),
  );
  // Defold lets an object have an empty id.
  const taken = new Set([...linked, ...embedded, ...nested].map((each) => each.text('id')));
  const standIn = freeName('unnamed', (name) => taken.has(name));
  const nameOf = (entry: Message): string => idOf(entry, entry.text('id') || standIn);
  const parents = new Map(
    [...linked, ...embedded].flatMap((each) =>
      each.texts('children').map((child) => [child || standIn, nameOf(each)] as const),
    ),
  );
  const objects = new Map<string, JsonObject>();
  const add = (entry: Message, content: JsonObject): void => {
    const id = nameOf(entry);
    if (id === standIn) unit.warn(`An object has no id, so it is called "${id}".`, entry);
    if (objects.has(id)) entry.fail(`Two objects have the id "${id}". Rename one.`);
    objects.set(id, { id, parent: parents.get(id), ...transformOf(entry), ...content });
  };
  for (const entry of nested) {
    const overrides: [string, JsonObject][] = [];
    for (const each of entry.blocks('instance_properties')) {
      const target = await objectIn(unit, await peek(unit, entry, 'collection'), each.text('id'));
      overrides.push(...(await overridesOf(unit, target, each.blocks('properties'))));
    }
    add(entry, instanceOf(unit.need(entry.text('collection'), entry, 'prefab'), 'flat', overrides));
  }
  for (const entry of linked) {
    const target = { address: ROOT, object: await peek(unit, entry, 'prototype') };
    const overrides = await overridesOf(unit, target, entry.blocks('component_properties'));
    add(entry, instanceOf(unit.need(entry.text('prototype'), entry), 'merged', overrides));
  }
  for (const entry of embedded) {
    const object = entry.embedded('data');
    const given = Object.fromEntries(
      await overridesOf(unit, { address: '', object }, entry.blocks('component_properties')),
    );
    const components = await componentsIn(unit, object);
    add(entry, withComponents(components.map((each) => ({ ...each, ...own(given, `#${each.id}`) }))));
  }
  // Of Defold's cameras the last one draws, and of ours the one with the highest priority.
  const cameras = [...objects.values()]
    .flatMap(({ components = [] }) => components as JsonObject[])
    .filter(({ type }) => type === 'camera');
  for (const [priority, camera] of cameras.entries()) if (priority > 0) Object.assign(camera, { priority });
  return [...objects.values()];
}

export async function convertCollection(unit: Unit, out: string): Promise<void> {
  const collection = await unit.project.message(unit.path);
  const name = collection.text('name');
  const isScene = out === outputOf({ path: unit.path });
  unit.document(out, {
    ...(isScene && name !== '' && name !== stemOf(out) && { name }),
    objects: await objectsOf(unit, collection),
  });
}
