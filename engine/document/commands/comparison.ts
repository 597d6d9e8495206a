import { type JsonObject, jsonEqual } from '../../base/json';
import { fileNameOf } from '../../base/paths';
import { formatFile } from '../io/project-file';
import { writeComponent, writeObject } from '../io/scene-format';
import { freeNamer } from '../model/ids';
import type { Change } from '../model/patch';
import { takenNames } from '../model/prefab-contents';
import { dataFile } from '../model/project-file';
import type { Renames } from '../model/renaming';
import type { ObjectRecord, Scene } from '../model/scene';
import type { ProjectReader } from '../model/transaction';
import type { Command } from './command';
import { FormerNames } from './former-names';
import { SiblingOrder } from './sibling-order';

export interface Difference {
  /** An object's key, or today's path of a file that is part of the scene. */
  key: string;
  /** Today's, unless it has been removed. A file goes by its name. */
  id: string;
  change: 'added' | 'removed' | 'changed';
  /** Of a changed one: its fields that differ, like `position` or `look.tint`, and `order`. */
  fields: string[];
}

export const isFileKey = (key: string): boolean => key.startsWith('/');

/** The files that hold a part of the scene's own content, such as its tile maps. */
export const partsOf = ({ registry }: ProjectReader, scene: Scene): string[] =>
  [...scene.uses()].filter((use) => registry.componentTypeForFile(use)?.file?.isPartOfScene);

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

/** Gives a present object and its components their old ids. */
function renamesBack(was: ObjectRecord, is: ObjectRecord, object = is.id): Command[] {
  const ofComponents = was.components.flatMap(({ key, id: to }): Command[] => {
    const component = is.components.find((each) => each.key === key)?.id ?? to;
    return component === to ? [] : [{ op: 'rename', object, component, to }];
  });
  return object === was.id ? ofComponents : [...ofComponents, { op: 'rename', object, to: was.id }];
}

/** A scene against an earlier version of it, object by object. Objects go by their keys. */
export class Comparison {
  readonly old: Scene;
  private readonly project: ProjectReader;
  private readonly oldParts: ReadonlyMap<string, JsonObject>;
  /** By key, each object's place in the old outline. */
  private readonly ranks: Map<string, number>;
  private readonly names: FormerNames;
  /** By key, the objects that differ in more than their order. */
  private readonly found = new Map<string, Difference>();
  private reordered: string[] = [];

  /** `oldParts` has the values that the `partsOf` the old scene had, by their paths of then. */
  constructor(project: ProjectReader, old: Scene, oldParts: ReadonlyMap<string, JsonObject> = new Map()) {
    this.project = project;
    this.old = old;
    this.oldParts = oldParts;
    this.ranks = new Map(Array.from(old.descendants(), ({ key }, i) => [key, i]));
    this.names = new FormerNames(project, old);
  }

  /**
   * Files come first, parents before their children, and what was added last. In that order each can be reverted. With
   * the one `change` since the last call, only what that has touched is looked at.
   */
  differences(path: string, now: Scene, change?: Change): Difference[] {
    const isWhole = !change || change.files.has(path);
    const everything = (): Set<string> =>
      new Set([...this.ranks.keys(), ...this.found.keys(), ...Array.from(now.descendants(), ({ key }) => key)]);
    const touched = isWhole ? everything() : (change.objects.get(path) ?? []);
    const hasOtherNames = this.names.update(path, now, touched);
    for (const key of hasOtherNames && !isWhole ? everything() : touched) this.compare(path, now, key);
    // Adding an object cannot change the order of the old ones.
    if (isWhole || (change.reordered.has(path) && [...touched].some((key) => this.ranks.has(key)))) {
      const order = this.orderIn(now);
      this.reordered = [...this.ranks.keys()].filter((key) => order.hasMoved(key));
    }
    const objects = new Map(this.found);
    for (const key of this.reordered) {
      const fields = [...(objects.get(key)?.fields ?? []), 'order'];
      objects.set(key, { key, id: now.get(key)?.id ?? key, change: 'changed', fields });
    }
    const inOrder = [...objects.values()].sort((a, b) => this.rankOf(a.key) - this.rankOf(b.key));
    return [...this.partDifferences(), ...inOrder];
  }

  /** The values that a part had, by its path of today. */
  oldValuesOf(file: string): JsonObject | undefined {
    const values = [...this.oldParts].find(([path]) => this.names.pathOf(path) === file)?.[1];
    const now = this.project.files.get(file);
    return values && now?.kind === 'data' ? this.names.inData(file, values, now.values) : values;
  }

  /**
   * A removed object comes back with the removed ones above and beneath it. An added one leaves behind the old ones in it.
   * Like `revertAll`, it goes by the last call of `differences`.
   */
  revert(path: string, now: Scene, key: string): Command[] {
    const { old } = this;
    const [was, is] = [old.get(key), now.get(key)];
    if (!was) return is ? this.removal(now, is) : this.partRestoration(key);
    const isGone = (each: ObjectRecord): boolean => !now.get(each.key);
    const above = [...old.lineage(was.parent)];
    const kept = above.findIndex((each) => !isGone(each));
    const records = [...above.slice(0, kept < 0 ? undefined : kept).reverse(), was];
    const keys = new Set(is ? [] : [key]);
    for (const each of old.descendants(key))
      if (isGone(each) && keys.has(each.parent ?? '') && keys.add(each.key)) records.push(each);
    // Its references to itself go back along with its own names.
    const [renames, order] = [this.names.renamesWithout(key), this.orderIn(now)];
    return [
      ...(is ? renamesBack(was, is) : []),
      ...records.map((record) => this.restoration(path, record, renames, order, now)),
    ];
  }

  /** Ids go back by renames, so that what other files say of them follows. */
  revertAll(path: string, now: Scene): Command[] {
    const { old } = this;
    const [asides, renames]: Command[][] = [[], []];
    const isInFiles = takenNames(this.project, path, now);
    const claimed = new Set<string>(old.ids());
    const freeName = freeNamer((name) => claimed.has(name) || isInFiles(name));
    const added: string[] = [];
    for (const is of now.descendants()) {
      const was = old.get(is.key);
      // Whatever has taken an old id steps aside first.
      let object = is.id;
      if (old.byId(is.id) && is.id !== was?.id) {
        object = freeName('reverted');
        claimed.add(object);
        asides.push({ op: 'rename', object: is.id, to: object });
      }
      if (was) renames.push(...renamesBack(was, is, object));
      else if (is.parent === null || old.get(is.parent)) added.push(object);
    }
    const order = this.orderIn(now);
    // A reference follows what steps aside, so then any object may differ.
    const records = [...old.descendants()].filter(
      ({ key }) => asides.length > 0 || this.found.has(key) || order.hasMoved(key),
    );
    return [
      ...this.partDifferences().flatMap(({ key }) => this.partRestoration(key)),
      ...asides,
      ...renames,
      ...records.map((record) => this.restoration(path, record, new Map(), order, old)),
      ...added.map((object): Command => ({ op: 'removeObject', object })),
    ];
  }

  private readonly rankOf = (key: string): number => this.ranks.get(key) ?? this.ranks.size;

  private orderIn(now: Scene): SiblingOrder {
    return new SiblingOrder(this.old, now, this.rankOf);
  }

  private compare(path: string, now: Scene, key: string): void {
    const [was, is] = [this.old.get(key), now.get(key)];
    const fields = was && is ? differingFields(this.names.inRecord(path, was), is) : [];
    const change = !was ? 'added' : !is ? 'removed' : 'changed';
    const id = (is ?? was)?.id;
    if (id === undefined || (change === 'changed' && fields.length === 0)) this.found.delete(key);
    else this.found.set(key, { key, id, change, fields });
  }

  private partDifferences(): Difference[] {
    return [...this.oldParts.keys()].flatMap((oldPath): Difference[] => {
      const key = this.names.pathOf(oldPath);
      const [file, id] = [this.project.files.get(key), fileNameOf(key).replace(/\.json$/, '')];
      if (!file) return [{ key, id, change: 'removed', fields: [] }];
      const fields = differingNames(this.oldValuesOf(key) ?? {}, file.kind === 'data' ? file.values : {});
      return fields.length > 0 ? [{ key, id, change: 'changed', fields }] : [];
    });
  }

  private partRestoration(file: string): Command[] {
    const values = this.oldValuesOf(file);
    const text = values && formatFile(dataFile(this.project.registry.fileType(file), values));
    if (text === undefined) return [];
    return [{ op: this.project.files.has(file) ? 'setText' : 'createFile', file, text }];
  }

  /** `named` is the version of the scene whose ids hold when the command runs. */
  private restoration(
    path: string,
    record: ObjectRecord,
    renames: Renames,
    order: SiblingOrder,
    named: Scene,
  ): Command {
    const value = writeObject(this.old, this.names.inRecord(path, record, renames));
    const [parent, before] = [record.parent, order.successorOf(record.key)].map((key) => named.get(key ?? '')?.id);
    return {
      op: 'restoreObject',
      value: { ...value, ...(parent && { parent }) },
      before,
      reorder: order.hasMoved(record.key),
    };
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
}
