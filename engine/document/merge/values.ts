import { isJsonArray, isJsonObject, type Json, type JsonObject, jsonEqual, own } from '../../base/json';
import { ADD } from '../model/added-components';
import { type Conflict, describeValue, type Step } from '../model/conflict';
import type { Field } from '../schema/fields';
import { mergeOrder } from './order';

/** The base, ours and theirs. An absent value is at its default. */
export type Three<T> = readonly [base: T, ours: T, theirs: T];

export const mapThree = <T, U>([base, ours, theirs]: Three<T>, convert: (side: T) => U): Three<U> => [
  convert(base),
  convert(ours),
  convert(theirs),
];

/** Where a value is, and where its conflicts go. */
export interface Place {
  at: Step[];
  /** In words, like `ship#body`. */
  owner: string;
  /** Like `shapes[0].size`. */
  path: string;
  object?: string;
  conflicts: Conflict[];
}

/** A list's items are told apart by the first of these that each has, or that its schema gives a default for. */
const IDENTITIES = ['id', 'name', 'tile', 'tileSet'];

const into = (place: Place, step: Step, written: string): Place => ({
  ...place,
  at: [...place.at, step],
  path: place.path + written,
});

export const aboutOf = ({ owner, path }: Place): string =>
  [owner, path.replace(/^\./, '')].filter(Boolean).join(' ') || 'the whole file';

export function addConflict(place: Place, ours: Conflict['ours'], theirs: Conflict['theirs']): void {
  place.conflicts.push({
    about: aboutOf(place),
    ...(place.object !== undefined && { object: place.object }),
    ours,
    theirs,
  });
}

/** The file gets ours, and the conflict holds theirs. */
export function clash(place: Place, ours: Json | undefined, theirs: Json | undefined): Json | undefined {
  const edit = { at: place.at, ...(theirs !== undefined && { value: theirs }) };
  addConflict(place, { says: describeValue(ours), edits: [] }, { says: describeValue(theirs), edits: [edit] });
  return ours;
}

/** The file keeps the thing, so that the edits are not lost, and the conflict holds its removal. */
export function clashWithDeletion(place: Place, isDeletedByUs: boolean, keeps: string): void {
  const [deleted, kept] = [
    { says: 'deleted', edits: [{ at: place.at }] },
    { says: keeps, edits: [] },
  ];
  addConflict(place, isDeletedByUs ? deleted : kept, isDeletedByUs ? kept : deleted);
}

export function mergeRecord(
  [base, ours, theirs]: Three<JsonObject>,
  place: Place,
  fieldOf: (name: string) => Field | undefined,
): JsonObject {
  const keys = [base, ours, theirs].map((side) => Object.keys(side));
  const merged = mergeOrder(keys[0], keys[1], keys[2], new Set([...keys[1], ...keys[2]])).map((name) => {
    const value = mergeValue(
      [own(base, name), own(ours, name), own(theirs, name)],
      into(place, name, `.${name}`),
      fieldOf(name),
    );
    return [name, value] as const;
  });
  return Object.fromEntries(merged.filter(([, value]) => value !== undefined));
}

export const identityOf = (item: Json | undefined, by: string, field: Field | undefined): Json | undefined =>
  isJsonObject(item)
    ? (own(item, by) ?? (field?.kind === 'record' ? own(field.fields, by)?.default : undefined))
    : undefined;

/** Names each item so that an item has one name on all sides, even if a side has renamed it in its place. */
function alignByIdentity(
  lists: Three<readonly Json[]>,
  by: string,
  field: Field | undefined,
): Map<string, Json>[] | undefined {
  const names = lists.map((list) => list.map((item) => JSON.stringify(identityOf(item, by, field))));
  if (names.some((list) => list.some((name) => name === undefined) || new Set(list).size < list.length))
    return undefined;
  const inBase = new Set(names[0]);
  return lists.map((list, side) => {
    const here = new Set(names[side]);
    const isRenamed = (i: number): boolean =>
      by !== 'tile' && i < names[0].length && !here.has(names[0][i]) && !inBase.has(names[side][i]);
    return new Map(list.map((item, i) => [isRenamed(i) ? names[0][i] : names[side][i], item]));
  });
}

function mergeNamed(
  [base, ours, theirs]: Map<string, Json>[],
  by: string,
  place: Place,
  field: Field | undefined,
): Json[] {
  const merged = new Map<string, Json>();
  for (const name of new Set([...ours.keys(), ...theirs.keys()])) {
    const [was, mine, yours] = [base.get(name), ours.get(name), theirs.get(name)];
    const kept = (mine ?? yours) as Json;
    const step = { by, is: identityOf(kept, by, field) ?? null };
    const inner = into(place, step, `[${JSON.stringify(step.is)}]`);
    const isDeleted = was !== undefined && (mine === undefined || yours === undefined);
    if (isDeleted && jsonEqual(was, kept)) continue;
    if (isDeleted) clashWithDeletion(inner, mine === undefined, 'edited');
    const item =
      mine === undefined || yours === undefined ? kept : (mergeValue([was ?? {}, mine, yours], inner, field) as Json);
    // Its conflicts must find it under the name that it ends up with.
    step.is = identityOf(item, by, field) ?? null;
    merged.set(name, item);
  }
  return mergeOrder([...base.keys()], [...ours.keys()], [...theirs.keys()], new Set(merged.keys())).map(
    (name) => merged.get(name) as Json,
  );
}

/** Undefined when the lists cannot be matched up. */
function mergeList(lists: Three<readonly Json[]>, place: Place, item: Field | undefined): Json[] | undefined {
  const [base, ours, theirs] = lists;
  for (const by of IDENTITIES) {
    const aligned = alignByIdentity(lists, by, item);
    if (aligned) return mergeNamed(aligned, by, place, item);
  }
  const isOfRecords = lists.every((list) => list.every(isJsonObject));
  /** It has only gained items at its end, or edited records in their places. */
  const keepsPlaces = (list: readonly Json[]): boolean =>
    list.length >= base.length &&
    base.every(
      (was, i) =>
        jsonEqual(was, list[i]) ||
        (isOfRecords && !list.some((now) => jsonEqual(was, now)) && !base.some((other) => jsonEqual(other, list[i]))),
    );
  if (!keepsPlaces(ours) || !keepsPlaces(theirs)) return undefined;
  const added = ours.slice(base.length);
  const edited = base.map((was, i) => mergeValue([was, ours[i], theirs[i]], into(place, i, `[${i}]`), item) as Json);
  return [
    ...edited,
    ...added,
    ...theirs.slice(base.length).filter((each) => !added.some((mine) => jsonEqual(mine, each))),
  ];
}

/** A vector or a colour is one value. Records merge by field, and lists by item. */
export function mergeValue(sides: Three<Json | undefined>, place: Place, field: Field | undefined): Json | undefined {
  const filled = mapThree(sides, (side) => side ?? field?.default);
  const [base, ours, theirs] = filled;
  if (jsonEqual(ours, theirs) || jsonEqual(base, theirs)) return sides[1];
  if (jsonEqual(base, ours)) return sides[2];

  // What is left of a component that an instance added means nothing without the rest.
  if (isJsonObject(base) && base[ADD] !== undefined && (ours === undefined || theirs === undefined)) {
    clashWithDeletion(place, ours === undefined, 'edited');
    return ours ?? theirs;
  }

  const inParts =
    field?.kind === 'custom' ? field.merging?.merge(base ?? null, ours ?? null, theirs ?? null) : undefined;
  for (const { where, part, says } of inParts?.clashes ?? [])
    addConflict(
      { ...place, path: `${place.path} ${where}` },
      { says: says[0], edits: [] },
      { says: says[1], edits: [{ at: place.at, part }] },
    );
  if (inParts) return inParts.value;

  if (filled.every((side) => side === undefined || isJsonObject(side))) {
    const records = mapThree(filled, (side) => (side ?? {}) as JsonObject);
    return mergeRecord(records, place, (name) => (field?.kind === 'record' ? own(field.fields, name) : undefined));
  }
  const isList = field
    ? field.kind === 'list'
    : filled.every((side) => side === undefined || (isJsonArray(side) && side.every(isJsonObject)));
  const lists = mapThree(filled, (side) => side ?? []);
  const merged =
    isList && lists.every(isJsonArray)
      ? mergeList(lists as Three<Json[]>, place, field?.kind === 'list' ? field.item : undefined)
      : undefined;
  return merged ?? clash(place, sides[1], sides[2]);
}
