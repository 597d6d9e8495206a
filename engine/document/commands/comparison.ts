import { type JsonObject, jsonEqual } from '../../base/json';
import { MultiMap } from '../../base/multi-map';
import { rooted } from '../../base/paths';
import { mapRecordTargets, renamingTargets } from '../follow/object-fields';
import { writeComponent, writeObject } from '../io/scene-format';
import { componentAddress } from '../model/ids';
import { mapRecordReferences, possiblePathsIn } from '../model/references';
import { renameBy } from '../model/renaming';
import type { ObjectRecord, Scene } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import type { Command } from './command';

export interface Difference {
  key: string;
  /** Today's, unless it has been removed. */
  id: string;
  change: 'added' | 'removed' | 'changed';
  /** Of a changed one: its fields that differ, like `position` or `look.tint`. */
  fields: string[];
}

const differingNames = (a: JsonObject, b: JsonObject): string[] =>
  [...new Set([...Object.keys(a), ...Object.keys(b)])].filter((name) => !jsonEqual(a[name], b[name]));

function differingFields(old: ObjectRecord, now: ObjectRecord): string[] {
  const fields = [
    ...(old.id === now.id ? [] : ['id']),
    ...(old.parent === now.parent && old.under === now.under ? [] : ['parent']),
    ...differingNames(old.values, now.values),
    ...differingNames(old.overrides ?? {}, now.overrides ?? {}),
  ];
  for (const { key, id } of new Map([...old.components, ...now.components].map((each) => [each.key, each])).values()) {
    const [was, is] = [old, now].map(({ components }) => components.find((each) => each.key === key));
    if (!was || !is) fields.push(`${is ? '+' : '−'}${id}`);
    else
      for (const name of differingNames(writeComponent(was), writeComponent(is)))
        if (name !== 'key') fields.push(`${id}.${name}`);
  }
  return fields;
}

/** A scene against an earlier version of it, object by object. Objects go by their keys, and their order does not count. */
export class Comparison {
  readonly old: Scene;
  private readonly project: ProjectReader;
  /** What was found for a record, as long as `renames` and `moves` stay the same. */
  private known = new WeakMap<ObjectRecord, string[]>();
  /** Today's id of each object and component that has had another. */
  private renames = new Map<string, string>();
  /** Today's path of each file that it named and that has gone. */
  private moves = new Map<string, string>();
  /** By a path that the old scene may name: the records that do. */
  private readonly namers = new MultiMap<string, ObjectRecord>();

  constructor(project: ProjectReader, old: Scene) {
    this.project = project;
    this.old = old;
    for (const record of old.descendants()) for (const path of possiblePathsIn(record)) this.namers.add(path, record);
  }

  /** Parents come before their children, and what was added comes last. In that order each can be reverted. */
  differences(path: string, now: Scene): Difference[] {
    this.noteRenames(now);
    this.noteMoves(path, now);
    const found: Difference[] = [];
    for (const was of this.old.descendants()) {
      const is = now.get(was.key);
      if (is && !this.known.has(is)) this.known.set(is, differingFields(this.withNamesOfToday(path, was), is));
      const fields = (is && this.known.get(is)) ?? [];
      if (!is || fields.length > 0)
        found.push({ key: was.key, id: (is ?? was).id, change: is ? 'changed' : 'removed', fields });
    }
    for (const { key, id } of now.descendants())
      if (!this.old.get(key)) found.push({ key, id, change: 'added', fields: [] });
    return found;
  }

  /** A removed object comes back with the removed ones above and beneath it. An added one leaves behind the old ones in it. */
  revert(path: string, now: Scene, key: string): Command[] {
    this.noteRenames(now);
    this.noteMoves(path, now);
    const { old } = this;
    const [was, is] = [old.get(key), now.get(key)];
    if (!was) return is ? this.removal(now, is) : [];
    const isGone = (each: ObjectRecord): boolean => !now.get(each.key);
    const above = [...old.lineage(was.parent)];
    const kept = above.findIndex((each) => !isGone(each));
    const records = [...above.slice(0, kept < 0 ? undefined : kept).reverse(), was];
    const keys = new Set(is ? [] : [key]);
    for (const each of old.descendants(key))
      if (isGone(each) && keys.has(each.parent ?? '') && keys.add(each.key)) records.push(each);
    const renamed = was.components.flatMap(({ key: componentKey, id: to }) => {
      const component = is?.components.find((each) => each.key === componentKey)?.id ?? to;
      return is && component !== to ? { op: 'rename' as const, object: is.id, component, to } : [];
    });
    // Its references to itself go back along with its own names.
    for (const from of [...this.renames.keys()]) if (from.split('#')[0] === was.id) this.renames.delete(from);
    this.known = new WeakMap();
    return [
      ...renamed,
      ...(is && is.id !== was.id ? [{ op: 'rename' as const, object: is.id, to: was.id }] : []),
      ...records.map((record) => this.restoration(path, now, record)),
    ];
  }

  private restoration(path: string, now: Scene, record: ObjectRecord): Command {
    const { old } = this;
    const siblings = old.childrenOf(record.parent);
    const next = siblings
      .slice(siblings.indexOf(record.key) + 1)
      .map((key) => now.get(key))
      .find((each) => each?.parent === record.parent && each.under === record.under);
    const value = writeObject(old, this.withNamesOfToday(path, record));
    const parent = now.get(record.parent ?? '')?.id;
    return { op: 'restoreObject', value: { ...value, ...(parent && { parent }) }, before: next?.id };
  }

  private removal(now: Scene, added: ObjectRecord): Command[] {
    const isOld = (key: string | null): boolean => key !== null && !!this.old.get(key);
    const parent = now.get(added.parent ?? '')?.id ?? null;
    const saved = [...now.descendants(added.key)].filter((each) => isOld(each.key) && !isOld(each.parent));
    return [
      ...saved.map(({ id }): Command => ({ op: 'reparent', object: id, parent })),
      { op: 'removeObject', object: added.id },
    ];
  }

  private noteRenames(now: Scene): void {
    const renames = new Map<string, string>();
    for (const was of this.old.descendants()) {
      const is = now.get(was.key);
      if (is && is.id !== was.id) renames.set(was.id, is.id);
      for (const { key, id } of is ? was.components : []) {
        const to = is?.components.find((each) => each.key === key)?.id ?? id;
        if (is && to !== id) renames.set(componentAddress(was.id, id), componentAddress(is.id, to));
      }
    }
    if (!jsonEqual([...renames], [...this.renames])) this.known = new WeakMap();
    this.renames = renames;
  }

  /** By component and field. */
  private filesNamedIn(path: string, record: ObjectRecord): Map<string, string> {
    const named = new Map<string, string>();
    mapRecordReferences(this.project, path, record, ({ kind, target, field }, { component }) => {
      if (kind === 'asset')
        named.set(`${record.components.find(({ id }) => id === component)?.key ?? component} ${field}`, rooted(target));
      return target;
    });
    return named;
  }

  /** No version says where a file went. It is taken to be the one that stands in its place in a field that named it. */
  private noteMoves(path: string, now: Scene): void {
    const { files } = this.project;
    const moves = new Map([...this.moves].filter(([from, to]) => !files.has(from) && files.has(to)));
    for (const from of this.namers.keys()) {
      const was =
        files.has(from) || moves.has(from) || !from.includes('.')
          ? undefined
          : [...this.namers.get(from)].find(({ key }) => now.get(key));
      const is = was && now.get(was.key);
      if (!was || !is) continue;
      const place = [...this.filesNamedIn(path, was)].find(([, target]) => target === from)?.[0];
      const to = this.filesNamedIn(path, is).get(place ?? '');
      if (to !== undefined && files.has(to)) moves.set(from, to);
    }
    if (!jsonEqual([...moves], [...this.moves])) this.known = new WeakMap();
    this.moves = moves;
  }

  /** A reference that has only followed a rename or a move is no change. */
  private withNamesOfToday(path: string, written: ObjectRecord): ObjectRecord {
    const { project, moves } = this;
    const record =
      moves.size === 0
        ? written
        : mapRecordReferences(
            project,
            path,
            written,
            ({ kind, target }) => (kind === 'asset' && moves.get(rooted(target))) || target,
          );
    if (this.renames.size === 0) return record;
    return mapRecordTargets(project, path, record, renamingTargets(renameBy(this.renames)));
  }
}
