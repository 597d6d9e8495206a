import { imageSize } from '../base/image-size';
import type { JsonObject } from '../base/json';
import { hasSuffix, IMAGE_SUFFIXES } from '../base/paths';
import { messageOf } from '../base/problem';
import type { Registry } from '../document/model/registry';
import type { AssetEntry } from '../world/manifest';

/** All that a build needs of one asset. It follows from the bytes and the file's ending alone, so hosts can keep it. */
export interface AssetDescription {
  entry: AssetEntry;
  /** From a feature's `assetFacts`. */
  facts?: JsonObject;
  /** Why it will not load. The rest of the game still plays. */
  fault?: string;
}

/** The reason, when the file could not be read. */
export type Described = AssetDescription | { failure: string };

/** Hex digits of SHA-256 that name a content. Among a million files, two share a name once in a trillion games. */
export const HASH_DIGITS = 20;

export async function contentHash(bytes: Uint8Array): Promise<string> {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes as Uint8Array<ArrayBuffer>));
  return Array.from(digest.subarray(0, HASH_DIGITS / 2), (byte) => byte.toString(16).padStart(2, '0')).join('');
}

/** With `whole`, the caller has hashed the file, and `bytes` may be only its start if its type `isKnownByHead`. */
export async function describeAsset(
  registry: Registry,
  path: string,
  bytes: Uint8Array,
  whole?: Pick<AssetEntry, 'hash' | 'bytes'>,
): Promise<AssetDescription> {
  const entry: AssetEntry = { ...(whole ?? { hash: await contentHash(bytes), bytes: bytes.length }) };
  const size = hasSuffix(path, IMAGE_SUFFIXES) && imageSize(bytes);
  if (size) entry.size = size;
  const description: AssetDescription = { entry };
  for (const { assetFacts } of registry.features) {
    const facts = assetFacts && hasSuffix(path, assetFacts.suffixes) && (await assetFacts.read(bytes, entry.bytes));
    if (!facts) continue;
    description.facts = facts;
    const headBytes = assetFacts.headBytes?.(facts);
    if (headBytes !== undefined) entry.headBytes = headBytes;
  }
  const type = registry.assetType(path);
  try {
    // One that names other files depends on them too, so a build inspects it.
    if (!type?.companions) await type?.check?.(path, bytes, (other) => Promise.reject(new Error(`It needs ${other}.`)));
  } catch (error) {
    description.fault = messageOf(error);
  }
  return description;
}
