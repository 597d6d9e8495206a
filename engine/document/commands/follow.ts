import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { rooted, SETTINGS_PATH } from '../../base/paths';
import { expandObject, typeOfRecord } from '../model/expansion';
import { mapRecordReferences, objectRetarget } from '../model/references';
import type { Transaction } from '../model/transaction';
import type { Field } from '../schema/fields';
import { REPLAY_FILE_TYPE } from '../schema/replay';
import { CORE_SETTINGS } from '../schema/settings';

type Rename = (id: string) => string | undefined;

/** By scene, what comes before the ids of `path`'s objects there: nothing in `path` itself, elsewhere `instance/`. */
function prefixesOf(transaction: Transaction, path: string): Map<string, string[]> {
  const found = new Map([[path, ['']]]);
  for (const [other, file] of transaction.files) {
    if (file.kind !== 'scene' || other === path) continue;
    const prefixes = [...file.scene.descendants()]
      .filter(({ values }) => values.prefab !== undefined)
      .flatMap((record) => expandObject(transaction, other, record).objects)
      .filter(({ values }) => typeof values.prefab === 'string' && rooted(values.prefab) === path)
      .map(({ id }) => `${id.slice(1)}/`);
    if (prefixes.length > 0) found.set(other, prefixes);
  }
  return found;
}

/** Rewrites each expectation that names `scene`, or that names none in a replay which starts there. */
function mapExpectations(transaction: Transaction, scene: string, map: (each: JsonObject) => JsonObject): void {
  const settings = transaction.files.get(SETTINGS_PATH);
  const mainScene = (settings?.kind === 'data' && settings.values.mainScene) || CORE_SETTINGS.mainScene.default;
  for (const [path, file] of transaction.files) {
    if (file.kind !== 'data' || !isJsonArray(file.values.expect)) continue;
    if (transaction.registry.fileType(path) !== REPLAY_FILE_TYPE) continue;
    const expect = file.values.expect.map((each) =>
      isJsonObject(each) && rooted(String(each.scene || file.values.scene || mainScene)) === scene ? map(each) : each,
    );
    transaction.putFile(path, { kind: 'data', values: { ...file.values, expect } });
  }
}

/** After objects of `path` have changed their ids: mends the references there, in every file with an instance of it, and in replays. */
export function followIds(transaction: Transaction, path: string, rename: Rename): void {
  for (const [scene, prefixes] of prefixesOf(transaction, path)) {
    const retarget = objectRetarget((id) => {
      const prefix = prefixes.find((each) => id.startsWith(each));
      const inner = prefix === undefined ? undefined : rename(id.slice(prefix.length));
      return inner === undefined ? undefined : prefix + inner;
    });
    for (const record of [...transaction.scene(scene).descendants()]) {
      const retargeted = mapRecordReferences(transaction, scene, record, retarget);
      if (retargeted !== record) transaction.putObject(scene, retargeted);
    }
    mapExpectations(transaction, scene, (each) =>
      typeof each.object === 'string'
        ? { ...each, object: retarget({ kind: 'object', target: each.object, field: 'object' }, { file: scene }) }
        : each,
    );
  }
}

/** Maps each string that has `componentOf`, given what is stored for its object. Returns `value` itself when none changed. */
function mapComponentIds(field: Field, value: Json, map: (id: Json, object: Json | undefined) => Json): Json {
  if (field.kind === 'list' && isJsonArray(value)) {
    const items = value.map((item) => mapComponentIds(field.item, item, map));
    return items.every((item, i) => item === value[i]) ? value : items;
  }
  if (field.kind !== 'record' || !isJsonObject(value)) return value;
  let result = value;
  for (const [name, stored] of Object.entries(value)) {
    const inner = own(field.fields, name);
    if (!inner || stored === undefined) continue;
    const holder = inner.kind === 'string' ? inner.componentOf : undefined;
    const mapped = holder === undefined ? mapComponentIds(inner, stored, map) : map(stored, value[holder]);
    if (mapped !== stored) result = { ...result, [name]: mapped };
  }
  return result;
}

/** The same, after a component of `objectId` has changed its id. Overrides and shared component files do not follow. */
export function followComponentId(
  transaction: Transaction,
  path: string,
  objectId: string,
  from: string,
  to: string,
): void {
  for (const [scene, prefixes] of prefixesOf(transaction, path)) {
    const objects = new Set(prefixes.map((prefix) => prefix + objectId));
    const isMeant = (id: Json | undefined, object: Json | undefined): boolean =>
      id === from && objects.has(String(object).replace(/^\//, ''));
    for (const record of [...transaction.scene(scene).descendants()]) {
      const components = record.components.map((component) => {
        const fields = typeOfRecord(transaction, component)?.fields ?? {};
        const values = mapComponentIds(
          { kind: 'record', fields, default: {}, doc: '' },
          component.values,
          (id, object) => (isMeant(id, object || record.id) ? to : id),
        );
        return values === component.values ? component : { ...component, values: values as JsonObject };
      });
      if (components.some((each, i) => each !== record.components[i]))
        transaction.putObject(scene, { ...record, components });
    }
    mapExpectations(transaction, scene, (each) =>
      isMeant(each.component, each.object) ? { ...each, component: to } : each,
    );
  }
}
