import type { JsonObject } from '../../base/json';
import { freeName } from '../model/ids';
import { mapRecordReferences } from '../model/references';
import { type ComponentRecord, type ObjectRecord, type Overrides, Scene } from '../model/scene';
import type { ProjectReader } from '../model/transaction';

/**
 * A scene in the form that is merged: everything is addressed by key, so that no rename touches anything but an `id`.
 * A parent is a key, and a reference to an object is `#key`, which no id can be.
 */
export type Part = JsonObject & { key: string; id: string };
export type Node = Part & { parent?: string; components: Part[] };

/** The file that is being merged, in whatever is known of its project. */
export interface Setting {
  project: ProjectReader;
  path: string;
}

/** Renames by the first part of an id, so `boss/head` follows `boss`. */
function retargeted(
  { project, path }: Setting,
  record: ObjectRecord,
  names: ReadonlyMap<string, string>,
): ObjectRecord {
  return mapRecordReferences(project, path, record, ({ kind, target }) =>
    kind === 'object' ? target.replace(/[^/]+/, (first) => names.get(first) ?? first) : target,
  );
}

const defined = <T extends JsonObject>(json: T): T =>
  Object.fromEntries(Object.entries(json).filter(([, value]) => value !== undefined)) as T;

/** `keys` gives each id its key. */
export function nodeOf(setting: Setting, given: ObjectRecord, keys: ReadonlyMap<string, string>): Node {
  const { key, id, parent, under, values, overrides, components } = retargeted(setting, given, keys);
  const parts = components.map(({ values: own, ...part }) =>
    defined({ key: part.key, id: part.id, type: part.type, file: part.file, ...own }),
  );
  return defined({ key, id, parent: parent ?? undefined, under, ...values, overrides, components: parts });
}

export const tokensOf = (records: Iterable<{ id: string; key: string }>): Map<string, string> =>
  new Map(Array.from(records, ({ id, key }) => [id, `#${key}`]));

export function componentOf({ key, id, type, file, ...values }: Part): ComponentRecord {
  return { key, id, type: type as string | undefined, file: file as string | undefined, values };
}

function recordOf({ key, id, parent, under, overrides, components, ...values }: Node): ObjectRecord {
  return {
    key,
    id,
    parent: parent ?? null,
    under: under as string | undefined,
    values,
    overrides: overrides as Overrides | undefined,
    components: components.map(componentOf),
  };
}

/** The keys of the objects that a node refers to. */
export function targetsOf({ project, path }: Setting, node: Node): string[] {
  const keys: string[] = [];
  mapRecordReferences(project, path, recordOf(node), ({ kind, target }) => {
    const key = kind === 'object' ? /^\/?#([^/]+)/.exec(target)?.[1] : undefined;
    if (key !== undefined) keys.push(key);
    return target;
  });
  return keys;
}

/** Where two want one id, those that `hasRight` keep it, and the others get the next free number. */
export function withFreeIds<T extends Part>(parts: readonly T[], hasRight: (part: T) => boolean): T[] {
  const owners = new Map<string, T>();
  for (const part of [...parts.filter(hasRight), ...parts]) if (!owners.has(part.id)) owners.set(part.id, part);
  return parts.map((part) => {
    if (owners.get(part.id) === part) return part;
    const id = freeName(part.id, (name) => owners.has(name));
    owners.set(id, part);
    return { ...part, id };
  });
}

/** `gone` has the ids of objects that are no longer there, for the references that still name them. */
export function sceneOf(setting: Setting, nodes: readonly Node[], extras: JsonObject, gone: readonly Part[]): Scene {
  const ids = new Map([...gone, ...nodes].map(({ key, id }) => [`#${key}`, id]));
  return new Scene(
    nodes.map((node) => retargeted(setting, recordOf(node), ids)),
    extras,
  );
}

/** The keys of one loop of parents, if there is any. */
export function findCycle(nodes: ReadonlyMap<string, Node>): string[] | undefined {
  const sound = new Set<string>();
  for (const start of nodes.keys()) {
    const trail = new Set<string>();
    for (let key: string | undefined = start; key !== undefined && !sound.has(key); key = nodes.get(key)?.parent) {
      if (trail.has(key)) return [...trail].slice([...trail].indexOf(key));
      trail.add(key);
    }
    for (const key of trail) sound.add(key);
  }
  return undefined;
}
