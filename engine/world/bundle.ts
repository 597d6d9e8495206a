import type { JsonObject } from '../base/json';
import type { Pose } from '../base/math/affine';
import type { Fields } from '../document/schema/fields';
import type { Settings } from '../document/schema/settings';
import type { AssetEntry } from './manifest';
import type { Capacity } from './world';

export interface ComponentSpec {
  id: string;
  type: string;
  /** Valid stored values, defaults left out. A reference to an object is its flat id. */
  values: JsonObject;
  disabled?: true;
  pose?: Pose;
}

export interface ObjectSpec {
  /** Flat, with a leading slash. */
  id: string;
  parent?: string;
  pose?: Pose;
  components: ComponentSpec[];
}

/** A scene or prefab with nothing left to expand. Parents come before their children. */
export interface BakedScene {
  /** What addresses call it, when that is not the name of its file. */
  name?: string;
  objects: ObjectSpec[];
  capacity?: Capacity;
}

/** Everything that a game's simulation needs, by project path. Play mode, headless runs and exports all start from one. */
export interface Bundle {
  /** With every default filled in. */
  settings: Settings;
  /** The scene to start in. */
  scene: string;
  /** The names of the features that must be loaded, in the order that they are installed. */
  features: string[];
  scenes: Record<string, BakedScene>;
  /** The stored values of data files that components name in asset fields. */
  data: Record<string, JsonObject>;
  texts: Record<string, string>;
  /** The fields that text files add to the components that use them. */
  declaredFields?: Record<string, Fields>;
  /** By name, the component types that text files add. */
  declaredTypes?: Record<string, { path: string; fields: Fields; extension?: { functions: string[] } }>;
  /** Script modules that Lua does without, since the game has globals of its own by these names. */
  claimedNames?: string[];
  /** Every asset: each file that is no scene, data or text. */
  manifest: Record<string, AssetEntry>;
  /** The files that each file brings along. A scene that is only loaded as a world of its own is not among them. */
  uses: Record<string, string[]>;
  /** The bytes of those assets that the simulation itself reads, such as models. All others load with their scene. */
  assets: Record<string, Uint8Array>;
}

export function emptyBundle(settings: Settings, scene = ''): Bundle {
  return { settings, scene, features: [], scenes: {}, data: {}, texts: {}, manifest: {}, uses: {}, assets: {} };
}

/** Like a spread, but it leaves unread the scenes that are unpacked only when they are used. */
export function mergeRecords<T>(...records: (Record<string, T> | undefined)[]): Record<string, T> {
  const merged = {};
  for (const record of records) Object.defineProperties(merged, Object.getOwnPropertyDescriptors(record ?? {}));
  return merged;
}
