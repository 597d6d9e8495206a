import { jsonEqual } from '../../base/json';
import { freeName } from '../model/ids';
import type { ComponentRecord, ObjectRecord } from '../model/scene';
import type { Three } from './values';

type Keyed = { key: string; id: string };

/** The items that are alone in having their `signature`, by it. */
function loners<T>(items: readonly T[], signature: (item: T) => string): Map<string, T | undefined> {
  const found = new Map<string, T | undefined>();
  for (const item of items) found.set(signature(item), found.has(signature(item)) ? undefined : item);
  return found;
}

/** A rename in a text editor leaves no key behind. It shows as one thing gone, and one that is just like it added. */
function handRenames<T extends Keyed>(
  base: readonly T[],
  side: readonly T[],
  signature: (item: T) => string,
): Map<string, string> {
  const [before, after] = [base, side].map((list) => new Set(list.map(({ key }) => key)));
  const gone = loners(
    base.filter(({ key }) => !after.has(key)),
    signature,
  );
  const added = loners(
    side.filter(({ key }) => !before.has(key)),
    signature,
  );
  return new Map(
    [...added].flatMap(([content, item]) =>
      item && gone.get(content) ? [[item.key, gone.get(content)?.key ?? '']] : [],
    ),
  );
}

/** For ours and for theirs, new keys by old, so that a key means one thing on all three sides. */
function newKeys<T extends Keyed>(
  [base, ours, theirs]: Three<readonly T[]>,
  signature: (item: T) => string,
): Map<string, string>[] {
  const [ourKeys, theirKeys] = [ours, theirs].map((side) => handRenames(base, side, signature));
  const inBase = new Set(base.map(({ key }) => key));
  const ourNew = new Map(
    ours.filter(({ key }) => !inBase.has(key) && !ourKeys.has(key)).map((item) => [item.key, item]),
  );
  const taken = new Set([base, ours, theirs].flat().map(({ key }) => key));
  for (const item of theirs) {
    // Both have added something under one name. Unless it is the very same, they are two things.
    const twin = theirKeys.has(item.key) ? undefined : ourNew.get(item.key);
    if (!twin || jsonEqual(twin, item)) continue;
    const key = freeName(item.key, (name) => taken.has(name));
    taken.add(key);
    theirKeys.set(item.key, key);
  }
  return [ourKeys, theirKeys];
}

const componentSignature = ({ type, file, values }: ComponentRecord): string => JSON.stringify([type, file, values]);
const objectSignature = ({ values, overrides, components }: ObjectRecord): string =>
  JSON.stringify([values, overrides, components.map((each) => [each.id, componentSignature(each)])]);

/** The three versions of a scene's objects, with keys that agree. */
export function withCommonKeys(sides: Three<readonly ObjectRecord[]>): Three<readonly ObjectRecord[]> {
  const [base] = sides;
  const [ours, theirs] = newKeys(sides, objectSignature).map((keys, i) =>
    sides[i + 1].map((record) => ({
      ...record,
      key: keys.get(record.key) ?? record.key,
      parent: keys.get(record.parent ?? '') ?? record.parent,
    })),
  );
  const [inBase, inTheirs] = [base, theirs].map((side) => new Map(side.map((record) => [record.key, record])));
  for (const mine of ours) {
    const [was, yours] = [inBase.get(mine.key), inTheirs.get(mine.key)];
    if (!was || !yours) continue;
    const pair = [mine, yours] as { components: readonly ComponentRecord[] }[];
    for (const [i, keys] of newKeys([was.components, mine.components, yours.components], componentSignature).entries())
      pair[i].components = pair[i].components.map((each) => ({ ...each, key: keys.get(each.key) ?? each.key }));
  }
  return [base, ours, theirs];
}
