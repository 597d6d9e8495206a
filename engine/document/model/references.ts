import { joinFieldPath } from '../../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import { rooted, SETTINGS_PATH } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { mapReferences, type Reference } from '../schema/field-values';
import type { Fields } from '../schema/fields';
import { OBJECT_FIELDS } from '../schema/schema';
import { expandObject, typeOfRecord } from './expansion';
import { componentAddress } from './ids';
import type { ObjectRecord } from './scene';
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

/** Rewrites all that a record refers to: its prefab, its components' files and fields, and its overrides. */
export function mapRecordReferences(
  project: ProjectReader,
  path: string,
  record: ObjectRecord,
  retarget: Retarget,
): ObjectRecord {
  let isChanged = false;
  const watched: Retarget = (reference, place) => {
    const target = retarget(reference, place);
    isChanged ||= target !== reference.target;
    return target;
  };
  const place = { file: path, object: record.id };
  const values = mapValues(OBJECT_FIELDS, record.values, place, watched);
  const components = record.components.map((component) => {
    const here = { ...place, component: component.id };
    const file =
      component.file && watched({ kind: 'asset', target: component.file, field: 'file' }, { ...here, field: 'file' });
    return {
      ...component,
      file,
      values: mapValues(typeOfRecord(project, component)?.fields ?? {}, component.values, here, watched),
    };
  });

  const overridden = new Map<string, { fields: Fields; place: Place }>();
  for (const object of record.overrides ? expandObject(project, path, record).objects.slice(1) : []) {
    const address = object.address.slice(record.key.length + 1);
    const here = { file: path, object: object.id.slice(1) };
    overridden.set(address, { fields: OBJECT_FIELDS, place: here });
    for (const { key, id, type } of object.components)
      overridden.set(componentAddress(address, key), { fields: type?.fields ?? {}, place: { ...here, component: id } });
  }
  const overrides = Object.entries(record.overrides ?? {}).map(([address, stored]) => {
    const known = overridden.get(address);
    return [address, mapValues(known?.fields ?? {}, stored, known?.place ?? place, watched)];
  });
  return isChanged
    ? { ...record, values, components, overrides: record.overrides && Object.fromEntries(overrides) }
    : record;
}

/** A `Retarget` for objects alone. `rename` gets and gives ids without a leading slash. */
export function objectRetarget(rename: (id: string) => string | undefined): Retarget {
  return ({ kind, target }) => {
    const slash = target.startsWith('/') ? '/' : '';
    const renamed = kind === 'object' ? rename(target.slice(slash.length)) : undefined;
    return renamed === undefined ? target : renamed && slash + renamed;
  };
}

/** Renames by the first part of an id, so `boss/head` follows `boss`. */
export function renamingFirst(newIds: ReadonlyMap<string, string>): (id: string) => string | undefined {
  return (id) => {
    const [first] = id.split('/', 1);
    const renamed = newIds.get(first);
    return renamed === undefined ? undefined : renamed + id.slice(first.length);
  };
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

function visitReferences(project: ProjectReader, path: string, note: Retarget): void {
  const file = project.files.get(path);
  if (file?.kind === 'scene')
    for (const record of file.scene.descendants()) mapRecordReferences(project, path, record, note);
  if (file?.kind === 'data') mapDataReferences(project, path, file.values, note);
  if (file?.kind === 'text') mapTextReferences(path, file.text, note);
}

/** Every place that refers to one of the files, apart from places in those files themselves. */
export function findUsages(project: ProjectReader, targets: ReadonlySet<string>): Place[] {
  const usages: Place[] = [];
  const note: Retarget = ({ kind, target }, place) => {
    if (kind === 'asset' && targets.has(rooted(target))) usages.push(place);
    return target;
  };
  for (const [path, file] of project.files) {
    if (targets.has(path)) continue;
    visitReferences(project, path, note);
    if (file.kind !== 'text') continue;
    for (const { paths, line } of analysisOf(project, path).needs ?? []) {
      const isListed = usages.some((usage) => usage.file === path && usage.line === line);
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
