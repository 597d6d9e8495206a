import { jsonEqual, own } from '../base/json';
import { type Bundle, mergeRecords } from '../world/bundle';
import { lazyScenes } from './lazy-scenes';

const PLAIN_RECORDS = ['data', 'texts', 'declaredFields', 'declaredTypes', 'manifest', 'uses'] as const;
const RECORDS = [...PLAIN_RECORDS, 'scenes', 'assets'] as const;
type RecordName = (typeof RECORDS)[number];

/**
 * How a bundle differs from the one that a game already has. It is JSON text, as in an export, so that a -0 or an
 * undefined cannot make the two play differently.
 */
export interface BundleUpdate {
  /** A bundle with only the entries that are new or changed, and with no scenes or assets. */
  json: string;
  scenes: Record<string, string>;
  assets: Record<string, Uint8Array>;
  removed: Partial<Record<RecordName, string[]>>;
}

const recordOf = (bundle: Partial<Bundle> | undefined, name: RecordName): Record<string, unknown> =>
  bundle?.[name] ?? {};

/** With no `before`, the update holds the whole bundle. */
export function updateBetween(before: Bundle | undefined, after: Bundle): BundleUpdate {
  const changedIn = (name: RecordName): [string, unknown][] => {
    const old = recordOf(before, name);
    const isSame = (key: string, value: unknown): boolean =>
      name === 'assets' ? before?.manifest[key].hash === after.manifest[key].hash : jsonEqual(old[key], value);
    const now = recordOf(after, name);
    return Object.keys(now)
      .filter((key) => !(Object.hasOwn(old, key) && isSame(key, now[key])))
      .map((key) => [key, now[key]]);
  };
  const goneFrom = (name: RecordName): string[] =>
    Object.keys(recordOf(before, name)).filter((key) => own(recordOf(after, name), key) === undefined);
  const { settings, scene, features } = after;
  const records = Object.fromEntries(PLAIN_RECORDS.map((name) => [name, Object.fromEntries(changedIn(name))]));
  return {
    json: JSON.stringify({ settings, scene, features, ...records }),
    scenes: Object.fromEntries(changedIn('scenes').map(([path, baked]) => [path, JSON.stringify(baked)])),
    assets: Object.fromEntries(changedIn('assets')) as Bundle['assets'],
    removed: Object.fromEntries(RECORDS.map((name) => [name, goneFrom(name)])),
  };
}

/** What has not changed is shared with `before`, so that comparing the two is quick. */
export function applyUpdate(before: Bundle | undefined, { json, scenes, assets, removed }: BundleUpdate): Bundle {
  const changed: Bundle = {
    ...JSON.parse(json),
    scenes: lazyScenes(Object.keys(scenes), (path) => scenes[path]),
    assets,
  };
  const records = RECORDS.map((name) => {
    const [old, fresh, gone = []] = [recordOf(before, name), recordOf(changed, name), removed[name]];
    if (Object.keys(fresh).length + gone.length === 0) return [name, old];
    const record = name === 'scenes' ? mergeRecords(old, fresh) : { ...old, ...fresh };
    for (const key of gone) delete record[key];
    return [name, record];
  });
  return { ...changed, ...Object.fromEntries(records) };
}
