import { parseFieldPath } from '../../base/field-path';
import { type Json, own } from '../../base/json';
import { rooted } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { follow } from '../follow/follow';
import { isRemoval } from '../model/added-components';
import { expandObject, type ResolvedComponent } from '../model/expansion';
import { componentAddress, splitFirst } from '../model/ids';
import { asStored, overrideAddress, withOverride } from '../model/overrides';
import { isBase, prefabIn } from '../model/prefab-contents';
import { type ProjectReader, requireFile, type Transaction } from '../model/transaction';
import { mapReferences } from '../schema/field-values';
import type { CommandOf } from './command';
import { insertComponent, removeComponent } from './components';
import { findComponent, findRecord, findTarget, type Target } from './targets';
import { editField } from './values';

/** An object, by the file that is being edited and its id there. */
interface Level {
  path: string;
  id: string;
}

/** The same object one prefab further in, if it comes from one. */
function levelBeneath({ record, object, inner }: Target): Level | undefined {
  const path = prefabIn(record.values);
  const within = isBase(record) ? object.id.slice(1) : splitFirst(object.id)[1];
  const id = inner === undefined ? object.asRoot?.root?.id : within;
  return path === undefined || id === undefined ? undefined : { path, id };
}

/** The prefabs that a change to this object, or to one of its components, can be applied to, from the nearest inward. */
export function prefabsBeneath(project: ProjectReader, path: string, id: string, component?: string): string[] {
  const level = levelBeneath(findTarget(project, path, id));
  if (!level) return [];
  const { components } = findTarget(project, level.path, level.id).object;
  const isAdded = findTarget(project, path, id).object.components.some((each) => each.id === component && each.isOwn);
  const startsThere = !isAdded && components.some((each) => each.id === component && each.isOwn);
  return [
    level.path,
    ...(startsThere ? [] : prefabsBeneath(project, level.path, level.id, isAdded ? undefined : component)),
  ];
}

/** One step of applying: from a file into the prefab just beneath it. */
class Application {
  private readonly transaction: Transaction;
  private readonly from: Level;
  readonly to: Level;
  /** A warning for each component that was left, wholly or in part, to the instance. */
  readonly skipped: Problem[] = [];

  constructor(transaction: Transaction, from: Level) {
    this.transaction = transaction;
    this.from = from;
    const to = levelBeneath(this.target);
    if (!to) throw new Error(`"${from.id}" does not come from a prefab.`);
    this.to = to;
  }

  get target(): Target {
    return findTarget(this.transaction, this.from.path, this.from.id);
  }

  /** Returns the id of the object outside the prefab that keeps it from being applied, if any. */
  field(componentId: string | undefined, name: string): string | undefined {
    const { transaction, from, to } = this;
    const { object } = this.target;
    const component = componentId === undefined ? undefined : findComponent(object, componentId);
    const stored = own((component ?? object).own, name);
    if (stored === undefined) return undefined;
    const { value, outsider } = this.inPrefab(component, name, stored);
    if (outsider !== undefined) return outsider;
    editField(transaction, { op: 'reset', object: from.id, component: componentId, field: name }, from.path);
    editField(transaction, { op: 'set', object: to.id, component: componentId, field: name, value }, to.path);
    return undefined;
  }

  /**
   * Its removal, its addition, or its overridden fields. Those that name something outside the prefab stay overrides,
   * and with `isWhole` so does all else of the component, which may make sense only with them.
   */
  component(id: string, isWhole = false): void {
    const { object } = this.target;
    const [present, gone] = [object.components, object.removed].map((list) => list?.find((each) => each.id === id));
    if (gone) this.removal(gone);
    if (!present) return;
    const outside = this.outsideReference(present);
    if (outside) this.skip(id, outside.name, outside.outsider ?? '', isWhole);
    if (outside && isWhole) return;
    if (present.isOwn) this.addition(present);
    else for (const name of Object.keys(present.own)) this.field(id, name);
  }

  /** All that the file changes in the object. An instance keeps its own place. */
  object(): Problem[] {
    const { object, inner } = this.target;
    for (const name of Object.keys(object.own))
      if (inner !== undefined || name === 'rotation' || name === 'scale') this.field(undefined, name);
    for (const id of new Set([...(object.removed ?? []), ...object.components].map((each) => each.id)))
      this.component(id, true);
    return this.skipped;
  }

  skip(component: string, field: string, outsider: string, isWhole = false): void {
    const object = this.target.object.id.slice(1);
    const what = isWhole ? `"${component}"` : `${field} of "${component}"`;
    const message = `${what} was not applied, and stays with "${object}": ${field} names "${outsider}", which is outside the prefab.`;
    this.skipped.push({ severity: 'warning', file: this.from.path, object, component, message });
  }

  /** The first of its own fields that names an object outside the prefab. */
  private outsideReference(component: ResolvedComponent): { name: string; outsider?: string } | undefined {
    return Object.entries(component.own)
      .map(([name, value = null]) => ({ name, outsider: this.inPrefab(component, name, value).outsider }))
      .find(({ outsider }) => outsider !== undefined);
  }

  private removal({ id, key, own: override }: ResolvedComponent): void {
    const { transaction, from, to } = this;
    const { record, object } = this.target;
    if (isRemoval(override))
      transaction.putObject(from.path, withOverride(record, overrideAddress(record, object, key), {}));
    removeComponent(transaction, { op: 'removeComponent', object: to.id, component: id }, to.path);
  }

  private addition(component: ResolvedComponent): void {
    const { transaction, from, to } = this;
    const { id, key, record, type } = component;
    const fields = Object.entries(component.own).map(([name, value = null]) => ({
      name,
      ...this.inPrefab(component, name, value),
    }));
    const inside = fields.filter(({ outsider }) => outsider === undefined);
    const values = Object.fromEntries(inside.map(({ name, value }) => [name, value]));
    removeComponent(transaction, { op: 'removeComponent', object: from.id, component: id }, from.path);
    const newKey = insertComponent(transaction, to.path, findTarget(transaction, to.path, to.id), {
      ...record,
      values,
    });
    transaction.created.pop();
    const stored = asStored(type?.fields ?? {}, component.own);
    for (const { name } of fields.filter((each) => !inside.includes(each)))
      editField(
        transaction,
        { op: 'set', object: from.id, component: id, field: name, value: stored[name] ?? null },
        from.path,
      );
    if (newKey === key) return;
    const [before, after] = [key, newKey].map((each) => componentAddress(this.target.object.address, each));
    transaction.readdress(from.path, before, after);
    follow(transaction, { kind: 'objects', scene: from.path, ids: new Map(), addresses: new Map([[before, after]]) });
  }

  /** A resolved value as the prefab would store it. */
  private inPrefab(
    component: ResolvedComponent | undefined,
    name: string,
    stored: Json,
  ): { value: Json; outsider?: string } {
    const { transaction, from } = this;
    const { record } = this.target;
    const { scene } = requireFile(transaction, from.path, 'scene');
    const rootId = findTarget(transaction, from.path, record.id).object.asRoot?.root?.id;
    let outsider: string | undefined;
    const { [name]: value = null } = mapReferences(
      component?.type?.fields ?? {},
      { [name]: stored },
      ({ kind, target }) => {
        if (kind === 'asset') return target;
        const [first, rest = rootId] = splitFirst(target);
        if (isBase(record) && !scene.byId(first)) return target.slice(1);
        if (first === record.id && rest !== undefined) return rest;
        outsider ??= target.slice(1);
        return target;
      },
    );
    return { value, outsider };
  }
}

/**
 * All that an instance overrides, adds and removes goes into its prefab, but for what names an object outside that.
 * Returns a warning for each of those.
 */
export function applyAll(transaction: Transaction, path: string, instance: string): Problem[] {
  return expandObject(transaction, path, findRecord(transaction, path, instance)).objects.flatMap(({ id }) =>
    levelBeneath(findTarget(transaction, path, id)) ? new Application(transaction, { path, id }).object() : [],
  );
}

/**
 * Moves a change into a prefab, so that every instance gets it: one `field`, or else all of a `component`, or else all of
 * an object, which for an instance includes its contents. `prefab` may be one further in than the instance's own.
 */
export function applyOverride(transaction: Transaction, command: CommandOf<'applyOverride'>, path: string): void {
  const { object: id, component } = command;
  const { record, object, inner } = findTarget(transaction, path, id);
  if (command.field === undefined && component === undefined) {
    if (command.prefab !== undefined) throw new Error('"prefab" needs a "component" or a "field" to apply.');
    const isInstance = inner === undefined && prefabIn(record.values) !== undefined;
    const skipped = isInstance ? applyAll(transaction, path, id) : new Application(transaction, { path, id }).object();
    transaction.warnings.push(...skipped);
    return;
  }
  const name = command.field === undefined ? undefined : String(parseFieldPath(command.field)[0]);
  const candidates = name === undefined ? [...object.components, ...(object.removed ?? [])] : object.components;
  const part = component === undefined ? undefined : findComponent({ id, components: candidates }, component);
  const levels = prefabsBeneath(transaction, path, id, component);
  if (name !== undefined && (levels.length === 0 || own((part ?? object).own, name) === undefined))
    throw new Error(`"${id}" does not override ${name}.`);
  if (name !== undefined && part?.isOwn)
    throw new Error(`The prefab has no "${component}". Apply the whole component.`);
  const depth = command.prefab === undefined ? 0 : levels.indexOf(rooted(command.prefab));
  if (depth < 0)
    throw new Error(`That is not part of ${command.prefab}. It can go to ${levels.join(' or ') || 'no prefab'}.`);

  // What the prefabs on the way override besides stays theirs.
  const isKnownByFields = part && !part.isOwn && object.components.includes(part);
  const names = name === undefined ? (isKnownByFields ? Object.keys(part.own) : undefined) : [name];
  for (let [i, level] = [0, { path, id }]; i <= depth; i++) {
    const step = new Application(transaction, level);
    if (!names) step.component(component ?? '');
    for (const each of names ?? []) {
      const outsider = step.field(component, each);
      if (outsider !== undefined && name !== undefined)
        throw new Error(`${name} names "${outsider}", which is outside the prefab, so it can only be an override.`);
      if (outsider !== undefined) step.skip(component ?? '', each, outsider);
    }
    transaction.warnings.push(...step.skipped);
    level = step.to;
  }
}

/**
 * Drops the overrides of one `address` within an instance's prefab, or all of them. An instance that is its prefab's root
 * then also loses the components that it has added to that.
 */
export function removeOverrides(
  transaction: Transaction,
  { object, address }: CommandOf<'removeOverrides'>,
  path: string,
): void {
  const record = findRecord(transaction, path, object);
  const components = findTarget(transaction, path, object).object.asRoot ? [] : record.components;
  transaction.putObject(
    path,
    address === undefined ? { ...record, components, overrides: undefined } : withOverride(record, address, {}),
  );
}
