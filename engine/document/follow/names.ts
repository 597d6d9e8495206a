// Follows the names that files and components define: frames, animations, clips, layers, layouts and actions.

import { type JsonObject, own, withKey } from '../../base/json';
import { rooted } from '../../base/paths';
import { expandObject, type ResolvedComponent, type ResolvedObject } from '../model/expansion';
import { componentAddress, splitFirst } from '../model/ids';
import { asStored, withOverride } from '../model/overrides';
import type { Patch } from '../model/patch';
import { type Renames, type Renaming, reversed } from '../model/renaming';
import type { ObjectRecord } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import { editValues } from '../schema/field-edit';
import { holdsField, mapRecords } from '../schema/field-walk';
import type { Field, Fields, NameReference, NameSet } from '../schema/fields';
import { sceneAt } from './instances';
import type { Rewriter, Warn } from './rewriter';
import { isPlainText, mapScriptStrings, mayStillMean } from './script-strings';

/** A name was changed if it has gone and a new one stands in its place. Removing and reordering change no name. */
function renamesBetween(set: NameSet, before: JsonObject, after: JsonObject): Renames {
  const [old, now] = [set.namesIn(before), set.namesIn(after)];
  const [oldNames, names] = [new Set(old.values()), new Set(now.values())];
  const mayMerge = set.allowsRepeats && old.size === now.size;
  const pairs = Array.from(old, ([place, name]) => [name, now.get(place) ?? ''] as const);
  return new Map(pairs.filter(([from, to]) => from && to && !names.has(from) && (mayMerge || !oldNames.has(to))));
}

const componentsIn = (objects: readonly ResolvedObject[]): [address: string, ResolvedComponent][] =>
  objects.flatMap(({ address, components }) =>
    components.map((each): [string, ResolvedComponent] => [componentAddress(address, each.key), each]),
  );

/** Of each file and component that the patch edits and that defines names: its sets, and its values before and after. */
function* definersIn(project: ProjectReader, patch: Patch): Generator<[readonly NameSet[], JsonObject, JsonObject]> {
  if (patch.kind === 'file' && patch.before?.kind === 'data' && patch.after?.kind === 'data')
    yield [project.registry.fileType(patch.path)?.names ?? [], patch.before.values, patch.after.values];
  if (patch.kind !== 'object' || !patch.before || !patch.after) return;
  const records = [patch.before.record, patch.after.record];
  if (records[0].components === records[1].components && records[0].overrides === records[1].overrides) return;
  const [before, after] = records.map(
    (record) => new Map(componentsIn(expandObject(project, patch.path, record).objects)),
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
  const refers = (fields: Fields = {}): boolean =>
    Object.values(fields).some((field) => holdsField(field, (inner) => referenceOf(inner) !== undefined));
  const known = new WeakMap<JsonObject, string[]>();
  const namesOf = (values: JsonObject | undefined): string[] => {
    if (values && !known.has(values)) known.set(values, [...set.namesIn(values).values()]);
    return (values && known.get(values)) ?? [];
  };
  const dataAt = (path: string): JsonObject | undefined => {
    const file = project.files.get(path);
    return file?.kind === 'data' ? file.values : undefined;
  };
  const namesInScene = (path: string): string[] =>
    [...(sceneAt(project, path)?.descendants() ?? [])]
      .flatMap((record) => componentsIn(expandObject(project, path, record).objects))
      .flatMap(([, { type, values }]) => (type?.names?.includes(set) ? namesOf(values) : []));

  /**
   * A reference that names nothing takes the other name of its pair, if that exists. So it needs no record of which file
   * was edited, and an instance that has another atlas than its prefab keeps the old name when the prefab gets the new.
   */
  const mend = (fields: Fields, values: JsonObject, inScene: () => string[]): JsonObject =>
    mapRecords(fields, values, (inner, stored) =>
      Object.entries(inner).reduce((record, [name, field]) => {
        const [source, value] = [referenceOf(field)?.in, String(own(record, name) ?? field.default)];
        const other = source && (renames.get(value) ?? backwards.get(value));
        if (!source || other === undefined) return record;
        const definer = typeof source === 'object' ? dataAt(rooted(String(values[source.fileField] ?? ''))) : values;
        const names = source === 'scene' ? inScene() : namesOf(definer);
        return !names.includes(value) && names.includes(other) ? withKey(record, name, other) : record;
      }, stored),
    );

  function mendRecord(path: string, stored: ObjectRecord, inScene: () => string[]): ObjectRecord {
    let record = stored;
    for (const [address, component] of componentsIn(expandObject(project, path, stored).objects)) {
      const { type, values, inherited, key } = component;
      const mended = type && refers(type.fields) ? mend(type.fields, values, inScene) : values;
      if (!type || mended === values) continue;
      const edit = (own: JsonObject): JsonObject =>
        Object.entries(asStored(type.fields, mended))
          .filter(([name]) => mended[name] !== values[name])
          .reduce(
            (all, [name, value]) => editValues(type.storedFields, all, asStored(type.fields, inherited), [name], value),
            own,
          );
      const [, inner] = splitFirst(address);
      if (inner !== undefined) record = withOverride(record, inner, edit(own(record.overrides, inner) ?? {}));
      else
        record = {
          ...record,
          components: record.components.map((each) =>
            each.key === key ? { ...each, values: edit(each.values) } : each,
          ),
        };
    }
    return record;
  }

  /** Every name of the set that is defined anywhere in the project. */
  let defined: Set<string> | undefined;
  const isDefined = (name: string): boolean => {
    const isInComponents = registry.componentTypes.some(({ names }) => names?.includes(set));
    defined ??= new Set(
      [...project.files.keys()].flatMap((path) =>
        registry.fileType(path)?.names?.includes(set)
          ? namesOf(dataAt(path))
          : isInComponents
            ? namesInScene(path)
            : [],
      ),
    );
    return defined.has(name);
  };

  return {
    candidates: (_path, scene) =>
      scene.recordsUsing(
        [...scene.uses()].filter(
          (use) => sceneAt(project, use) || refers((registry.componentType(use) ?? registry.fileType(use))?.fields),
        ),
      ),

    forScene(path) {
      let inScene: string[] | undefined;
      return (record) => mendRecord(path, record, () => (inScene ??= namesInScene(path)));
    },

    data(path, values) {
      const fields = registry.fileType(path)?.fields ?? {};
      return refers(fields) ? mend(fields, values, () => []) : values;
    },

    // Which atlas or map a line of code means is known only in play, so it changes only if nothing else has the old name.
    text: (path, source) =>
      mapScriptStrings(source, ({ text, offset, line }) => {
        const renamed = renames.get(text);
        if (renamed === undefined) return text;
        const isCertain = set.isNameAfter?.(source.slice(0, offset)) === true;
        if (isCertain && !isDefined(text) && isPlainText(renamed)) return renamed;
        if (isCertain || !isDefined(text)) warn({ file: path, line }, mayStillMean(path, line, `"${text}"`));
        return text;
      }),
  };
}
