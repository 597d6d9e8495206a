// Writes overrides into the records that they change. Unpacking does that, and so does reading a variant.
import { type JsonObject, own } from '../../base/json';
import { ADD, addedTo, additionsIn, isRemoval, overridesOf, shadowsComponent, withAdditions } from './added-components';
import { innerAddress, splitAddress } from './ids';
import type { ComponentRecord, ObjectRecord, Overrides } from './scene';

const followedBy = (some: readonly ComponentRecord[], added: readonly ComponentRecord[]): ComponentRecord[] => [
  ...some.filter((each) => !added.some((other) => shadowsComponent(other, each))),
  ...added,
];

/** The overrides of one instance, under those from further out. Both have the same addresses. */
export function layerOverrides(inner: Overrides | undefined, outer: Overrides): Overrides | undefined {
  const merged = new Map(Object.entries(inner ?? {}));
  for (const [address, values] of Object.entries(outer)) {
    const beneath = merged.get(address);
    if (values[ADD] !== undefined || (isRemoval(beneath) && !isRemoval(values))) continue;
    if (isRemoval(values)) merged.set(address, beneath?.[ADD] === undefined ? values : {});
    else merged.set(address, { ...beneath, ...values });
  }
  let result = overridesOf(merged);
  for (const [object, added] of additionsIn(outer))
    result = withAdditions(result, object, followedBy(addedTo(result, object), added));
  return result;
}

/** By the key of the prefab's object that they start from, with addresses from that object on. */
export function overridesByKey(overrides: Overrides | undefined, rootKey = ''): Map<string, Overrides> {
  const byKey = new Map<string, Record<string, JsonObject>>();
  for (const [address, values] of Object.entries(overrides ?? {})) {
    const first = splitAddress(address)[0].split('/', 1)[0];
    const ofKey = byKey.get(first || rootKey) ?? Object.create(null);
    ofKey[first === '' ? address : innerAddress(first, address)] = values;
    byKey.set(first || rootKey, ofKey);
  }
  return byKey;
}

/** `overrides` are those of `overridesByKey` for this record. What reaches into its own prefab stays an override. */
export function foldOverrides(record: ObjectRecord, overrides: Overrides | undefined): ObjectRecord {
  if (!overrides) return record;
  const kept = record.components.flatMap((component) => {
    const values = own(overrides, `#${component.key}`);
    return isRemoval(values) ? [] : { ...component, values: { ...component.values, ...values } };
  });
  const isFolded = ([address, values]: [string, JsonObject]): boolean =>
    address === '' ||
    (address.startsWith('#') &&
      (values[ADD] !== undefined || record.components.some(({ key }) => key === address.slice(1))));
  const through = record.values.prefab ? Object.entries(overrides).filter((entry) => !isFolded(entry)) : [];
  return {
    ...record,
    values: { ...record.values, ...own(overrides, '') },
    components: followedBy(kept, addedTo(overrides, '')),
    overrides: through.length > 0 ? layerOverrides(record.overrides, Object.fromEntries(through)) : record.overrides,
  };
}
