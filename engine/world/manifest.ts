import { own } from '../base/json';
import type { Vec2 } from '../base/math/quaternion';
import { SETTINGS_PATH } from '../base/paths';
import type { Bundle } from './bundle';

/** What a game knows of an asset without having its bytes. */
export interface AssetEntry {
  /** Of its content, in hex. The bytes are fetched by this name. */
  hash: string;
  bytes: number;
  /** Of a picture, in pixels. */
  size?: Vec2;
  /** Set when it streams: how many bytes from its start a scene waits for. The rest is fetched as it plays. */
  headBytes?: number;
}

/** Fetches an asset's bytes from `start` up to `end`. */
export type ContentReader = (entry: AssetEntry, start: number, end: number) => Promise<Uint8Array>;

export const hasAsset = (bundle: Bundle, path: string): boolean => Object.hasOwn(bundle.manifest, path);

export const pictureSizeIn = (bundle: Bundle, path: string): Vec2 | undefined => own(bundle.manifest, path)?.size;

/** The bytes of an asset that the simulation may read, or undefined if the game has no such asset. */
export function assetBytesIn(bundle: Bundle, path: string): Uint8Array | undefined {
  const bytes = own(bundle.assets, path);
  if (bytes || !hasAsset(bundle, path)) return bytes;
  throw new Error(
    `${path} loads with its scene, so code cannot read its bytes. Write its whole path as one string in the script, or add it to Carried files in the settings.`,
  );
}

/**
 * Every file that a scene can show or play, but not those of the scenes that it loads. What the settings name counts
 * as part of the first scene.
 */
export function filesOfScene({ uses, scene: first }: Pick<Bundle, 'uses' | 'scene'>, scene: string): Set<string> {
  const files = new Set(scene === first ? [scene, SETTINGS_PATH] : [scene]);
  for (const path of files) for (const used of own(uses, path) ?? []) files.add(used);
  return files;
}
