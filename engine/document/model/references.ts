import { joinFieldPath } from '../../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import { rooted, SETTINGS_PATH } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { mapReferences, type Reference } from '../schema/field-values';
import type { Fields } from '../schema/fields';
import { OBJECT_FIELDS } from '../schema/schema';
import { declaredTypes, findComponentType } from './declared-types';
import { expandObject, typeOfRecord } from './expansion';
import { componentAddress, joinAddress } from './ids';
import type { ProjectFile } from './project-file';
import type { ComponentRecord, ObjectRecord } from './scene';
import { analysisOf } from './text-analysis';
import type { ProjectReader } from './transaction';

/** Where a reference is written. */
export type Place = Omit<Problem, 'severity' | 'message'>;

/** Gives a reference's new target, or its old one to leave it alone. */
export type Retarget = (reference: Reference, place: Place) => string;

/** Where no schema says what a value is, text that is exactly a project path is taken for a reference to that file. */
function mapUnknown(value: Json, field: string, map: (reference: Reference) => string): Json {
  if (typeof value === 'string') return value.startsWith('/') ? map({ kind: 'asset', target: value, field }) : value;
  if (!isJsonArray(value) && !isJsonObject(value)) return value;
  const entries = Object.entries(value) as [string, Json][];
  const mapped = entries.map(([key, item]) =>
    mapUnknown(item, joinFieldPath(field, isJsonArray(value) ? Number(key) : key), map),
  );
  if (mapped.every((item, i) => item === entries[i][1])) return value;
  return isJsonArray(value) ? mapped : Object.fromEntries(entries.map(([key], i) => [key, mapped[i]]));
}

function mapValues(fields: Fields, values: JsonObject, place: Place, retarget: Retarget): JsonObject {
  const map = (reference: Reference): string => retarget(reference, { ...place, field: reference.field });
  let result = mapReferences(fields, values, map);
  for (const [name, value] of Object.entries(values)) {
    const mapped = value === undefined || Object.hasOwn(fields, name) ? value : mapUnknown(value, name, map);
    if (mapped !== value) result = { ...result, [name]: mapped };
  }
  return result;
}

/** One set of stored values in a record: the object's own, a component's, or an override. */
export interface ValueSite {
  /** Empty when the type is unknown, or the overridden thing has gone. */
  fields: Fields;
  place: Place;
  /** For a component of the record itself, or one that it adds to its prefab. */
  component?: ComponentRecord;
  /** For an override: what it changes, as an address in the record's file. */
  address?: string;
}

/** Maps each set of values that a record stores. It returns the record itself when none changed. */
export function mapRecordValues(
  project: ProjectReader,
  path: string,
  record: ObjectRecord,
  map: (values: JsonObject, site: ValueSite) => JsonObject,
): ObjectRecord {
  let isChanged = false;
  const watched: typeof map = (values, site) => {
    const mapped = map(values, site);
    isChanged ||= mapped !== values;
    return mapped;
  };
  const place = { file: path, object: record.id };
  const values = watched(record.values, { fields: OBJECT_FIELDS, place });
  const components = record.components.map((component) => {
    const fields = typeOfRecord(project, component)?.fields ?? {};
    return {
      ...component,
      values: watched(component.values, { fields, place: { ...place, component: component.id }, component }),
    };
  });

  const sites = new Map<string, ValueSite>();
  for (const { address, id, components } of record.overrides ? expandObject(project, path, record).objects : []) {
    const here = { file: path, object: id.slice(1) };
    sites.set(address, { fields: OBJECT_FIELDS, place: here });
    for (const { key, id, type, isOwn, record: stored } of components)
      sites.set(componentAddress(address, key), {
        fields: type?.fields ?? {},
        place: { ...here, component: id },
        component: isOwn ? stored : undefined,
      });
  }
  const overrides = Object.entries(record.overrides ?? {}).map(([inner, stored]) => {
    const address = joinAddress(record.key, inner);
    return [inner, watched(stored, { fields: {}, place, ...sites.get(address), address })];
  });
  return isChanged
    ? { ...record, values, components, overrides: record.overrides && Object.fromEntries(overrides) }
    : record;
}

/** Rewrites all that a record refers to: its prefab, its components' files and fields, and its overrides. */
export function mapRecordReferences(
  project: ProjectReader,
  path: string,
  record: ObjectRecord,
  retarget: Retarget,
): ObjectRecord {
  const mapped = mapRecordValues(project, path, record, (values, { fields, place }) =>
    mapValues(fields, values, place, retarget),
  );
  const components = mapped.components.map((component) => {
    const place = { file: path, object: record.id, component: component.id, field: 'file' };
    const file = component.file && retarget({ kind: 'asset', target: component.file, field: 'file' }, place);
    return file === component.file ? component : { ...component, file };
  });
  return components.every((component, i) => component === mapped.components[i]) ? mapped : { ...mapped, components };
}

/** As a field with `mapPaths` has them: after a tag, up to the next one or to a fragment. */
const PATH_AFTER_TAG = /\](\/[^[\]#]+)/g;

function collectPaths(value: Json | undefined, paths: string[]): void {
  if (typeof value === 'string') {
    paths.push(rooted(value));
    if (value.includes(']/')) for (const [, path] of value.matchAll(PATH_AFTER_TAG)) paths.push(path);
  } else if (typeof value === 'object' && value !== null)
    for (const item of isJsonArray(value) ? value : Object.values(value)) collectPaths(item, paths);
}

/** Every text in a record, as a path. It needs no schema, so it is quick, and it includes all files and types that the record names. */
export function possiblePathsIn({ values, overrides, components }: ObjectRecord): string[] {
  const paths: string[] = [];
  collectPaths(values, paths);
  collectPaths(overrides, paths);
  for (const component of components) {
    collectPaths(component.type, paths);
    collectPaths(component.file, paths);
    collectPaths(component.values, paths);
  }
  return paths;
}

/** The settings name their main scene even when they leave it to its default. */
export function mapDataReferences(
  project: ProjectReader,
  path: string,
  values: JsonObject,
  retarget: Retarget,
): JsonObject {
  const fields = project.registry.fileType(path)?.fields ?? {};
  const complete =
    path === SETTINGS_PATH && values.mainScene === undefined
      ? { ...values, mainScene: fields.mainScene.default }
      : values;
  const mapped = mapValues(fields, complete, { file: path }, retarget);
  return mapped === complete ? values : mapped;
}

/** In a script, a reference is a whole string that is a project path. */
export function mapTextReferences(path: string, text: string, retarget: Retarget): string {
  const mapLine = (line: string, i: number): string =>
    line.replace(
      /(["'`])([^"'`\n]*\.\w+)\1/g,
      (_, quote: string, target: string) =>
        quote + retarget({ kind: 'asset', target, field: '' }, { file: path, line: i + 1 }) + quote,
    );
  return text.split('\n').map(mapLine).join('\n');
}

function recordsIn(file: ProjectFile | undefined, keys?: Iterable<string>): Iterable<ObjectRecord> {
  if (file?.kind !== 'scene') return [];
  return keys ? [...keys].flatMap((key) => file.scene.get(key) ?? []) : file.scene.descendants();
}

/** The names of the component types that the project gets from these files. */
export const typesFrom = (project: ProjectReader, paths: ReadonlySet<string>): string[] =>
  declaredTypes(project)
    .filter(({ path, type }) => paths.has(path) && findComponentType(project, type.name) === type)
    .map(({ type }) => type.name);

function visitReferences(project: ProjectReader, path: string, note: Retarget, keys?: Iterable<string>): void {
  const file = project.files.get(path);
  for (const record of recordsIn(file, keys)) mapRecordReferences(project, path, record, note);
  if (file?.kind === 'data' && !project.registry.fileType(path)?.hasWeakReferences)
    mapDataReferences(project, path, file.values, note);
  if (file?.kind === 'text') mapTextReferences(path, file.text, note);
}

/** The paths that one file refers to, whether or not they exist. */
export function filesNamedBy(project: ProjectReader, path: string): string[] {
  const needs = project.files.get(path)?.kind === 'text' ? analysisOf(project, path).needs : undefined;
  const named = new Set(needs?.flatMap(({ paths }) => paths));
  visitReferences(project, path, ({ kind, target }) => {
    if (kind === 'asset') named.add(rooted(target));
    return target;
  });
  return [...named];
}

/**
 * Every place that refers to one of the files, or has a component of a type that they declare, apart from places in those
 * files themselves. `among` limits the search to some files, and in a scene to the objects with some keys.
 */
export function findUsages(
  project: ProjectReader,
  targets: ReadonlySet<string>,
  among?: ReadonlyMap<string, Iterable<string>>,
): Place[] {
  const usages: Place[] = [];
  const note: Retarget = ({ kind, target }, place) => {
    if (kind === 'asset' && targets.has(rooted(target))) usages.push(place);
    return target;
  };
  const types = typesFrom(project, targets);
  const noteType = (values: JsonObject, { component, place }: ValueSite): JsonObject => {
    if (types.includes(component?.type ?? '')) usages.push(place);
    return values;
  };
  for (const path of (among ?? project.files).keys()) {
    if (targets.has(path)) continue;
    const start = usages.length;
    visitReferences(project, path, note, among?.get(path));
    for (const record of types.length > 0 ? recordsIn(project.files.get(path), among?.get(path)) : [])
      mapRecordValues(project, path, record, noteType);
    if (project.files.get(path)?.kind !== 'text') continue;
    for (const { paths, line } of analysisOf(project, path).needs ?? []) {
      const isListed = usages.slice(start).some((usage) => usage.line === line);
      if (!isListed && paths.some((needed) => targets.has(needed))) usages.push({ file: path, line });
    }
  }
  return usages;
}

/** The files that these records of the scene at `path` use, and all that those use in turn. */
export function filesUsedBy(project: ProjectReader, path: string, records: readonly ObjectRecord[]): string[] {
  const used = new Set<string>();
  const add = (file: string): void => void (project.files.has(file) && used.add(file));
  const note: Retarget = ({ kind, target }) => {
    if (kind === 'asset') add(rooted(target));
    return target;
  };
  for (const record of records) mapRecordReferences(project, path, record, note);
  // A set's loop also visits what is added during it.
  for (const file of used) {
    visitReferences(project, file, note);
    if (project.files.get(file)?.kind !== 'text') continue;
    for (const { paths } of analysisOf(project, file).needs ?? []) paths.forEach(add);
  }
  return [...used];
}

/** How many objects, in all scenes and prefabs, have a component that comes from this file. */
export function componentsUsing({ files }: ProjectReader, path: string): number {
  return [...files.values()].reduce(
    (count, file) => count + (file.kind === 'scene' ? file.scene.recordsUsing([path]).length : 0),
    0,
  );
}
