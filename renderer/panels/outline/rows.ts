import type { JsonObject } from '@diorama/engine/base/json';
import { fileNameOf } from '@diorama/engine/base/paths';
import type { ExpandedScene } from '@diorama/engine/document/model/expanded-scene';
import type { ResolvedObject } from '@diorama/engine/document/model/expansion';
import { componentAddress } from '@diorama/engine/document/model/ids';
import { referencesIn } from '@diorama/engine/document/schema/field-values';
import type { Fields } from '@diorama/engine/document/schema/fields';
import { OBJECT_FIELDS } from '@diorama/engine/document/schema/schema';

/** CSS pixels. */
export const ROW_HEIGHT = 24;
export const INDENT = 14;

export interface Row {
  address: string;
  depth: number;
  /** Undefined for a row with nothing beneath it. */
  isOpen?: boolean;
  /** Shown only because something inside it matches the search. */
  isContext?: boolean;
}

const filesIn = (fields: Fields | undefined, values: JsonObject): string[] =>
  referencesIn(fields ?? {}, values).flatMap(({ kind, target }) => (kind === 'asset' ? fileNameOf(target) : []));

/** The addresses that match, each mapped to true, and the objects that lead to them, mapped to false. */
function searchResults(scene: ExpandedScene, query: string): Map<string, boolean> {
  const results = new Map<string, boolean>();
  const matches = (...texts: (string | undefined)[]): boolean =>
    texts.some((text) => text?.toLowerCase().includes(query));
  for (const object of scene.descendants()) {
    const components = object.components.filter(({ id, type, record, values }) =>
      matches(id, type?.label, type?.name, record.file, ...filesIn(type?.fields, values)),
    );
    for (const { key } of components) results.set(componentAddress(object.address, key), true);
    const isMatch = matches(object.record.id, ...filesIn(OBJECT_FIELDS, object.values));
    if (!isMatch && components.length === 0) continue;
    for (const { address } of scene.lineage(object.address)) {
      if (results.has(address)) break;
      results.set(address, address === object.address && isMatch);
    }
  }
  return results;
}

/** The tree as a flat list: each object, then its components, then its children. A search opens what it must. */
export function flatten(scene: ExpandedScene, isOpen: (object: ResolvedObject) => boolean, search: string): Row[] {
  const query = search.trim().toLowerCase();
  const results = query === '' ? undefined : searchResults(scene, query);
  const isListed = (address: string): boolean => results?.has(address) ?? true;
  const rows: Row[] = [];
  const pending = scene
    .childrenOf(null)
    .filter(isListed)
    .map((address) => ({ address, depth: 0 }))
    .reverse();
  for (let next = pending.pop(); next; next = pending.pop()) {
    const { address, depth } = next;
    const object = scene.get(address) as ResolvedObject;
    const hasParts = object.components.length > 0 || scene.childrenOf(address).length > 0;
    if (!results && !(hasParts && isOpen(object))) {
      rows.push({ address, depth, isContext: false, isOpen: hasParts ? false : undefined });
      continue;
    }
    const children = scene.childrenOf(address).filter(isListed);
    const components = object.components.map(({ key }) => componentAddress(address, key)).filter(isListed);
    const row: Row = { address, depth, isContext: results?.get(address) === false };
    if (children.length + components.length > 0) row.isOpen = results !== undefined || isOpen(object);
    rows.push(row);
    if (!row.isOpen) continue;
    for (const component of components) rows.push({ address: component, depth: depth + 1 });
    for (const child of children.toReversed()) pending.push({ address: child, depth: depth + 1 });
  }
  return rows;
}
