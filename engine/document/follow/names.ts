// Follows the names that files and components define: frames, animations, clips, layers, layouts and actions.

import { isJsonArray, isJsonObject, type Json, type JsonObject, own, withKey } from '../../base/json';
import { rooted } from '../../base/paths';
import { findComponentType } from '../model/declared-types';
import { expandObject, type ResolvedComponent, type ResolvedObject } from '../model/expansion';
import { componentAddress } from '../model/ids';
import { asStored, withComponentEdit } from '../model/overrides';
import type { Patch } from '../model/patch';
import { type Renames, type Renaming, reversed } from '../model/renaming';
import type { ObjectRecord } from '../model/scene';
import { analysisOf, analyzeAhead } from '../model/text-analysis';
import type { ProjectReader } from '../model/transaction';
import { editValues } from '../schema/field-edit';
import { holdsField, mapRecords } from '../schema/field-walk';
import type { Field, Fields, NameReference, NameSet } from '../schema/fields';
import { sceneAt } from './instances';
import type { Rewriter, Warn } from './rewriter';
import { isPlainText, mapScriptStrings, staleNameWarning } from './script-strings';
import { finderInFile, finderInScene, type TargetFinder } from './stand-ins';

/** A name was changed if it has gone and a new one stands in its place. Removing and reordering change no name. */
function renamesBetween(set: NameSet, before: JsonObject, after: JsonObject): Renames {
  const [old, now] = [set.namesIn(before), set.namesIn(after)];
  const [oldNames, names] = [new Set(old.values()), new Set(now.values())];
  const mayMerge = set.allowsRepeats && old.size === now.size;
  const pairs = Array.from(old, ([place, name]) => [name, now.get(place) ?? ''] as const);
  return new Map(pairs.filter(([from, to]) => from && to && !names.has(from) && (mayMerge || !oldNames.has(to))));
}

type Addressed = [address: string, ResolvedComponent, ResolvedObject];

const componentsIn = (objects: readonly ResolvedObject[]): Addressed[] =>
  objects.flatMap((object) =>
    object.components.map((each): Addressed => [componentAddress(object.address, each.key), each, object]),
  );

/** Maps the value that each record of a list has under `key`. It returns the list itself when none changed. */
function mapItems(list: Json, key: string, map: (value: Json) => Json): Json {
  if (!isJsonArray(list)) return list;
  const items = list.map((item) => {
    const value = isJsonObject(item) ? item[key] : undefined;
    const mapped = value === undefined ? value : map(value);
    return mapped === value ? item : { ...(item as JsonObject), [key]: mapped };
  });
  return items.every((item, i) => item === list[i]) ? list : items;
}

/** Of each file and component that the patch edits and that defines names: its sets, and its values before and after. */
function* definersIn(project: ProjectReader, patch: Patch): Generator<[readonly NameSet[], JsonObject, JsonObject]> {
  if (patch.kind === 'file' && patch.before?.kind === 'data' && patch.after?.kind === 'data')
    yield [project.registry.fileType(patch.path)?.names ?? [], patch.before.values, patch.after.values];
  const sets = patch.kind === 'file' && patch.after?.kind === 'text' && project.registry.fileType(patch.path)?.names;
  if (sets) {
    const [was, now] = [patch.before, patch.after].map(
      (file) => analyzeAhead(project.registry, patch.path, file).values,
    );
    if (was && now) yield [sets, was, now];
  }
  if (patch.kind !== 'object' || !patch.before || !patch.after) return;
  const records = [patch.before.record, patch.after.record];
  if (records[0].components === records[1].components && records[0].overrides === records[1].overrides) return;
  const [before, after] = records.map(
    (record) =>
      new Map(componentsIn(expandObject(project, patch.path, record).objects).map(([at, each]) => [at, each])),
  );
  for (const [address, { type, values, record }] of after) {
    const old = before.get(address);
    // Another file has other things, not the same ones under new names.
    if (type?.names && old && old.record.file === record.file) yield [type.names, old.values, values];
  }
}

/** The names that these patches have changed. They are found by comparing, so it does not matter which command did it. */
export function findRenamedNames(project: ProjectReader, patches: readonly Patch[]): Renaming[] {
  return patches
    .flatMap((patch) => [...definersIn(project, patch)])
    .flatMap(([sets, before, after]) =>
      sets.map((set) => ({ kind: 'names' as const, set, names: renamesBetween(set, before, after) })),
    )
    .filter(({ names }) => names.size > 0);
}

export function followNames(project: ProjectReader, set: NameSet, renames: Renames, warn: Warn): Rewriter {
  const { registry } = project;
  const backwards = reversed(renames);
  const referenceOf = (field: Field): NameReference | undefined =>
    field.kind === 'string' && field.refersTo?.names === set ? field.refersTo : undefined;
  const isDefinedIn = (path: string): boolean => registry.fileType(path)?.names?.includes(set) === true;
  const tableOf = (field: Field | undefined): string | undefined =>
    field?.kind === 'string' && field.keyOf && isDefinedIn(field.keyOf) ? field.keyOf : undefined;
  const holdsMarkup = (field: Field): boolean =>
    set.mapInMarkup !== undefined && field.kind === 'string' && field.mapPaths !== undefined;
  const refers = (fields: Fields = {}): boolean =>
    Object.values(fields).some((field) =>
      holdsField(
        field,
        (inner) => (referenceOf(inner) ?? tableOf(inner) ?? inner.standsFor) !== undefined || holdsMarkup(inner),
      ),
    );
  const known = new WeakMap<JsonObject, string[]>();
  const namesOf = (values: JsonObject | undefined): string[] => {
    if (values && !known.has(values)) known.set(values, [...set.namesIn(values).values()]);
    return (values && known.get(values)) ?? [];
  };
  const dataAt = (path: string): JsonObject | undefined => {
    const file = project.files.get(path);
    return file?.kind === 'data' ? file.values : analysisOf(project, path).values;
  };
  const namesInScene = (path: string): string[] =>
    [...(sceneAt(project, path)?.descendants() ?? [])]
      .flatMap((record) => componentsIn(expandObject(project, path, record).objects))
      .flatMap(([, { type, values }]) => (type?.names?.includes(set) ? namesOf(values) : []));

  /** The other name of its pair, if the table has that one and not this. */
  function renamedIn(name: string, table: string): string | undefined {
    const other = renames.get(name) ?? backwards.get(name);
    const names = other === undefined || !isDefinedIn(table) ? [] : namesOf(dataAt(table));
    return other !== undefined && names.includes(other) && !names.includes(name) ? other : undefined;
  }

  /** The fields that a type's name or a component file brings, those of the project's own code included. */
  const fieldsOfUse = (use: string): Fields | undefined =>
    (findComponentType(project, use) ?? registry.fileType(use))?.fields;

  /**
   * A reference that names nothing takes the other name of its pair, if that exists. So it needs no record of which file
   * was edited, and an instance that has another atlas than its prefab keeps the old name when the prefab gets the new.
   */
  function mendName(name: string, field: Field | undefined, values: JsonObject, inScene: () => string[]): string {
    const table = tableOf(field);
    if (table) return renamedIn(name, table) ?? name;
    const source = field && referenceOf(field)?.in;
    const other = renames.get(name) ?? backwards.get(name);
    if (!source || other === undefined) return name;
    const definer = typeof source === 'object' ? dataAt(rooted(String(values[source.fileField] ?? ''))) : values;
    const names = source === 'scene' ? inScene() : namesOf(definer);
    const exists = (each: string): boolean => (source === 'project' ? isDefined(each) : names.includes(each));
    return !exists(name) && exists(other) ? other : name;
  }

  const mendProjectName = (name: string): string => {
    const other = renames.get(name) ?? backwards.get(name);
    return other !== undefined && !isDefined(name) && isDefined(other) ? other : name;
  };
  const mendMarkup = (text: string): string => set.mapInMarkup?.(text, mendProjectName) ?? text;
  const { keyPrefix } = set;
  const mendKey = (key: string): string =>
    keyPrefix && key.startsWith(keyPrefix) ? keyPrefix + mendProjectName(key.slice(keyPrefix.length)) : key;

  const mend = (fields: Fields, values: JsonObject, inScene: () => string[], find: TargetFinder): JsonObject =>
    mapRecords(fields, values, (inner, stored) =>
      Object.entries(inner).reduce((record, [name, field]) => {
        const { standsFor } = field;
        const mendValue = (value: Json): Json => {
          if (typeof value === 'string' && holdsMarkup(field)) return mendMarkup(value);
          if (typeof value !== 'string' || !(renames.has(value) || backwards.has(value))) return value;
          if (!standsFor) return mendName(value, field, values, inScene);
          const target = standsFor.target(record, values);
          const [first = value, ...others] = find(target, record).map((each) =>
            mendName(value, own(each.type?.fields, target.field), each.values, inScene),
          );
          // Users of a shared file that disagree get values of their own, when their scenes are mended.
          return others.every((other) => other === first) ? first : value;
        };
        const value = own(record, name) ?? field.default;
        const mended = standsFor?.key === undefined ? mendValue(value) : mapItems(value, standsFor.key, mendValue);
        return mended === value ? record : withKey(record, name, mended);
      }, stored),
    );

  function mendRecord(path: string, stored: ObjectRecord, inScene: () => string[]): ObjectRecord {
    let record = stored;
    const { objects } = expandObject(project, path, stored);
    for (const [, component, object] of componentsIn(objects)) {
      const { type, values, inherited } = component;
      const find = finderInScene(project, path, object, objects);
      const mended = type && refers(type.fields) ? mend(type.fields, values, inScene, find) : values;
      if (!type || mended === values) continue;
      const edit = (own: JsonObject): JsonObject =>
        Object.entries(asStored(type.fields, mended))
          .filter(([name]) => mended[name] !== values[name])
          .reduce(
            (all, [name, value]) => editValues(type.storedFields, all, asStored(type.fields, inherited), [name], value),
            own,
          );
      record = withComponentEdit(record, object, component, edit);
    }
    return record;
  }

  /** Every name of the set that is defined anywhere in the project. */
  let defined: Set<string> | undefined;
  const isDefined = (name: string): boolean => {
    const isInComponents = registry.componentTypes.some(({ names }) => names?.includes(set));
    defined ??= new Set(
      [...project.files.keys()].flatMap((path) =>
        isDefinedIn(path) ? namesOf(dataAt(path)) : isInComponents ? namesInScene(path) : [],
      ),
    );
    return defined.has(name);
  };

  return {
    candidates: (_path, scene) =>
      scene.recordsUsing(
        [...scene.uses()].filter(
          (use) => sceneAt(project, use) || refers(fieldsOfUse(use)) || refers(analysisOf(project, use).fields),
        ),
      ),

    forScene(path) {
      let inScene: string[] | undefined;
      return (record) => mendRecord(path, record, () => (inScene ??= namesInScene(path)));
    },

    data(path, values) {
      const fields = registry.fileType(path)?.fields ?? {};
      return refers(fields) ? mend(fields, values, () => [], finderInFile(project, path, values)) : values;
    },

    sheet(path, text) {
      const { mapMarkup, followNames } = registry.fileType(path)?.spreadsheet ?? {};
      return (set.mapInMarkup ? mapMarkup?.(text, mendMarkup, mendKey) : followNames?.(text, renamedIn)) ?? text;
    },

    // Which atlas or map a line of code means is known only in play, so it changes only if nothing else has the old name.
    text: (path, source) =>
      mapScriptStrings(source, ({ text, offset, line }) => {
        const renamed = renames.get(text);
        if (renamed === undefined) return text;
        const isCertain = set.isNameAfter?.(source.slice(0, offset)) === true;
        if (isCertain && !isDefined(text) && isPlainText(renamed)) return renamed;
        if (isCertain || !isDefined(text)) warn({ file: path, line }, staleNameWarning(path, line, `"${text}"`));
        return text;
      }),
  };
}
