import { joinBytes } from '../base/bytes';
import type { Bundle } from '../world/bundle';

const HEADER_BYTES = 4;

/**
 * A bundle as bytes, for another process: the length of its JSON, that JSON with the length of each of `assets` in its
 * place, then those assets. This is also the body of `PUT /api/export`, so its form is fixed.
 */
export function encodeBundle(bundle: Bundle): Uint8Array<ArrayBuffer> {
  const assets = Object.entries(bundle.assets);
  const lengths = Object.fromEntries(assets.map(([path, bytes]) => [path, bytes.length]));
  const json = new TextEncoder().encode(JSON.stringify({ ...bundle, assets: lengths }));
  const encoded = joinBytes([new Uint8Array(HEADER_BYTES), json, ...assets.map(([, bytes]) => bytes)]);
  new DataView(encoded.buffer).setUint32(0, json.length, true);
  return encoded;
}

/** A bundle of Diorama 0.1 has all of its assets' bytes, and comes out with an empty manifest. */
export function decodeBundle(encoded: Uint8Array): Bundle {
  let at = HEADER_BYTES;
  const take = (length: number): Uint8Array => {
    at += length;
    if (at > encoded.length) throw new Error('The game data has been cut short.');
    return encoded.subarray(at - length, at);
  };
  const json = take(new DataView(encoded.buffer, encoded.byteOffset).getUint32(0, true));
  const bundle: Omit<Bundle, 'assets'> & { assets: Record<string, number> } = JSON.parse(
    new TextDecoder().decode(json),
  );
  return {
    ...bundle,
    manifest: bundle.manifest ?? {},
    uses: bundle.uses ?? {},
    assets: Object.fromEntries(Object.entries(bundle.assets).map(([path, length]) => [path, take(length)])),
  };
}

/** A game to export, and where those of its assets are that the project's folder does not have under their paths. */
export interface ExportRequest {
  bundle: Bundle;
  /** By path, the bytes of assets that have not been saved. */
  unsaved?: Record<string, Uint8Array>;
  /** By path, where the disk has an asset whose move has not been saved. */
  movedFrom?: Record<string, string>;
}

type SentBundle = Bundle & { unsaved?: string[]; movedFrom?: Record<string, string> };

/** It is an encoded bundle, in which the unsaved assets stand among the others. */
export function encodeExportRequest({ bundle, unsaved = {}, movedFrom }: ExportRequest): Uint8Array<ArrayBuffer> {
  const sent: SentBundle = {
    ...bundle,
    assets: { ...bundle.assets, ...unsaved },
    unsaved: Object.keys(unsaved),
    movedFrom,
  };
  return encodeBundle(sent);
}

export function decodeExportRequest(encoded: Uint8Array): ExportRequest {
  const { unsaved: paths = [], movedFrom, ...bundle }: SentBundle = decodeBundle(encoded);
  const unsaved = Object.fromEntries(paths.map((path) => [path, bundle.assets[path]]));
  for (const path of paths) delete bundle.assets[path];
  return { bundle, unsaved, movedFrom };
}
