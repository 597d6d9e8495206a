import type { PathStep } from '../../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { didYouMean } from '../../base/suggest';
import { additionFault } from '../model/added-components';
import { idFault } from '../model/ids';
import { type ComponentRecord, type ObjectRecord, type Overrides, Scene } from '../model/scene';

/** A fault that leaves no sound tree to build, with the place of the value at fault. */
export class StructureError extends Error {
  readonly steps: PathStep[];

  constructor(message: string, steps: PathStep[]) {
    super(message);
    this.steps = steps;
  }
}

function readIdentity(json: JsonObject, at: PathStep[]): { id: string; key: string } {
  const { id, key = id } = json;
  if (id === undefined) throw new StructureError('This has no "id". Give it one.', at);
  const fault = idFault(id) ?? idFault(key);
  if (fault) throw new StructureError(fault, [...at, idFault(id) ? 'id' : 'key']);
  return { id: id as string, key: key as string };
}

function readText(json: JsonObject, name: string, at: PathStep[]): string | undefined {
  const value = json[name];
  if (value === undefined || value === null || typeof value === 'string') return value ?? undefined;
  throw new StructureError(`"${name}" must be text in quotes.`, [...at, name]);
}

function readList(value: Json | undefined, at: PathStep[]): readonly Json[] {
  if (value === undefined || isJsonArray(value)) return value ?? [];
  throw new StructureError(`"${at.at(-1)}" must be a list in [ ].`, at);
}

function refuseTwins(records: readonly { id: string; key: string }[], noun: string, at: PathStep[]): void {
  if (records.length < 2) return;
  for (const name of ['id', 'key'] as const) {
    const seen = new Set<string>();
    records.forEach((record, i) => {
      if (seen.has(record[name])) {
        throw new StructureError(`Two ${noun} have the ${name} "${record[name]}". Change one.`, [...at, i, name]);
      }
      seen.add(record[name]);
    });
  }
}

export function readComponent(json: Json, at: PathStep[] = []): ComponentRecord {
  if (!isJsonObject(json)) throw new StructureError('A component must be an object in { }.', at);
  const { id: _id, key: _key, type: _type, file: _file, ...values } = json;
  const [type, file] = [readText(json, 'type', at), readText(json, 'file', at)];
  if (type === undefined && file === undefined) throw new StructureError('A component needs a "type" or a "file".', at);
  return { ...readIdentity(json, at), type, file, values };
}

/** The result's `parent` is still the id that the file gave. */
export function readObject(json: Json, at: PathStep[] = []): ObjectRecord {
  if (!isJsonObject(json)) throw new StructureError('An object must be written in { }.', at);
  const { id: _id, key: _key, parent: _parent, under: _under, components: list, overrides, ...values } = json;
  if (overrides !== undefined && !(isJsonObject(overrides) && Object.values(overrides).every(isJsonObject))) {
    throw new StructureError('"overrides" must be like { "head#sprite": { "flipX": true } }.', [...at, 'overrides']);
  }
  for (const [address, override] of Object.entries((overrides ?? {}) as Overrides)) {
    const fault = additionFault(address, override);
    if (fault) throw new StructureError(fault, [...at, 'overrides', address]);
  }
  const listAt = [...at, 'components'];
  const components = readList(list, listAt).map((component, i) => readComponent(component, [...listAt, i]));
  refuseTwins(components, 'components of this object', listAt);
  return {
    ...readIdentity(json, at),
    parent: readText(json, 'parent', at) ?? null,
    under: readText(json, 'under', at),
    values,
    overrides: overrides as Overrides | undefined,
    components,
  };
}

function refuseCycles(scene: Scene, records: ObjectRecord[]): void {
  const reached = new Set(scene.descendants());
  const stranded = records.find((record) => !reached.has(record));
  if (!stranded) return;
  const chain = new Set<ObjectRecord>();
  for (const record of scene.lineage(stranded.key)) {
    if (chain.has(record)) {
      const loop = [...chain].slice([...chain].indexOf(record));
      const names = [...loop.slice(0, 20), record].map(({ id }) => id).join(' > ');
      const at = ['objects', records.indexOf(record), 'parent'];
      throw new StructureError(`Parents form a cycle: ${names}. Remove one "parent".`, at);
    }
    chain.add(record);
  }
}

/** Builds a scene from a file's upgraded content. Throws a `StructureError`. */
export function readScene({ objects, ...extras }: JsonObject): Scene {
  const list = readList(objects, ['objects']);
  if (list.length > LIMITS.objects) {
    throw new StructureError(`There are more than ${LIMITS.objects} objects. Split the scene.`, ['objects']);
  }
  const written = list.map((json, i) => readObject(json, ['objects', i]));
  refuseTwins(written, 'objects', ['objects']);
  const keysById = new Map(written.map(({ id, key }) => [id, key]));
  const records = written.map((record, i) => {
    if (record.parent === null) return record;
    const parent = keysById.get(record.parent.replace(/^\//, ''));
    if (parent !== undefined) return { ...record, parent };
    const advice = didYouMean(record.parent, keysById.keys()) || ' Name another, or remove "parent".';
    throw new StructureError(`The parent "${record.parent}" does not exist.${advice}`, ['objects', i, 'parent']);
  });
  const scene = new Scene(records, extras);
  refuseCycles(scene, records);
  return scene;
}

const withoutGaps = (json: JsonObject): JsonObject =>
  Object.fromEntries(Object.entries(json).filter(([, value]) => value !== undefined));

export function writeComponent({ id, key, type, file, values }: ComponentRecord): JsonObject {
  return withoutGaps({ id, key: key === id ? undefined : key, type, file, ...values });
}

export function writeObject(scene: Scene, record: ObjectRecord): JsonObject {
  const { id, key, parent, under, values, overrides, components } = record;
  return withoutGaps({
    id,
    key: key === id ? undefined : key,
    parent: parent === null ? undefined : scene.get(parent)?.id,
    under,
    ...values,
    overrides,
    components: components.length > 0 ? components.map(writeComponent) : undefined,
  });
}
