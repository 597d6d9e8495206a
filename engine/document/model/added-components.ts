// An instance adds and removes components in its overrides, so those follow renames and merge as any override does.
import { isJsonObject, type JsonObject } from '../../base/json';
import { idFault, splitAddress } from './ids';
import type { ComponentRecord, Overrides } from './scene';

/** In an override of a component: `{ type, file, id, order }` of one that the prefab lacks. The rest are its values. */
export const ADD = '@add';
/** In an override of a component: true when the instance does without it. */
export const REMOVE = '@remove';

export const isRemoval = (override: JsonObject | undefined): boolean => override?.[REMOVE] === true;

const NONE: readonly ComponentRecord[] = [];
const known = new WeakMap<Overrides, ReadonlyMap<string, readonly ComponentRecord[]>>();

/** Why an override's `@add` cannot be read. */
export function additionFault(address: string, { [ADD]: added }: JsonObject): string | undefined {
  if (added === undefined) return undefined;
  const [, key] = splitAddress(address);
  if (key === undefined || !isJsonObject(added) || typeof (added.type ?? added.file) !== 'string')
    return `An added component is written like "head#hat": { "${ADD}": { "type": "sprite" } }.`;
  return idFault(key) ?? idFault(added.id ?? key);
}

const textOrNothing = (value: unknown): string | undefined => (typeof value === 'string' ? value : undefined);

/** By the address of their object within the prefab, in their order. */
export function additionsIn(overrides: Overrides): ReadonlyMap<string, readonly ComponentRecord[]> {
  const cached = known.get(overrides);
  if (cached) return cached;
  const entries = Object.entries(overrides).flatMap(([address, { [ADD]: added, ...values }]) => {
    if (!isJsonObject(added)) return [];
    const [object, key = ''] = splitAddress(address);
    const [type, file, id = key] = [added.type, added.file, added.id].map(textOrNothing);
    return { object, order: Number(added.order) || 0, record: { key, id, type, file, values } };
  });
  const additions = new Map<string, ComponentRecord[]>();
  for (const { object, record } of entries.sort((a, b) => a.order - b.order))
    if (!additions.get(object)?.push(record)) additions.set(object, [record]);
  known.set(overrides, additions);
  return additions;
}

export const addedTo = (overrides: Overrides | undefined, object: string): readonly ComponentRecord[] =>
  (overrides && additionsIn(overrides).get(object)) ?? NONE;

/** In the order of a file, or undefined for none. */
export function overridesOf(entries: Iterable<readonly [string, JsonObject]>): Overrides | undefined {
  const kept = [...new Map(entries)].filter(([, values]) => Object.keys(values).length > 0);
  return kept.length > 0 ? Object.fromEntries(kept.sort(([a], [b]) => (a < b ? -1 : 1))) : undefined;
}

/** The overrides, with these as all that they add to one object. */
export function withAdditions(
  overrides: Overrides | undefined,
  object: string,
  components: readonly ComponentRecord[],
): Overrides | undefined {
  const others = Object.entries(overrides ?? {}).filter(
    ([address, values]) => splitAddress(address)[0] !== object || values[ADD] === undefined,
  );
  const added = components.map(({ key, id, type, file, values }, order): [string, JsonObject] => {
    const parts = Object.entries({ id: id === key ? undefined : id, type, file, order: order || undefined });
    return [
      `${object}#${key}`,
      { [ADD]: Object.fromEntries(parts.filter(([, part]) => part !== undefined)), ...values },
    ];
  });
  return overridesOf([...others, ...added]);
}

/** An added component takes the place of one with its key or its id, which a prefab may have gained since. */
export const shadowsComponent = (added: { key: string; id: string }, other: { key: string; id: string }): boolean =>
  added.key === other.key || added.id === other.id;
