import type { Bundle } from '../world/bundle';

const HEADER_BYTES = 4;

/** A bundle as bytes: the length of its JSON, that JSON with each asset's length in its place, then the assets. */
export function encodeBundle(bundle: Bundle): Uint8Array<ArrayBuffer> {
  const assets = Object.entries(bundle.assets);
  const lengths = Object.fromEntries(assets.map(([path, bytes]) => [path, bytes.length]));
  const parts = [
    new TextEncoder().encode(JSON.stringify({ ...bundle, assets: lengths })),
    ...assets.map(([, bytes]) => bytes),
  ];
  const encoded = new Uint8Array(parts.reduce((total, part) => total + part.length, HEADER_BYTES));
  new DataView(encoded.buffer).setUint32(0, parts[0].length, true);
  let at = HEADER_BYTES;
  for (const part of parts) {
    encoded.set(part, at);
    at += part.length;
  }
  return encoded;
}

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
    assets: Object.fromEntries(Object.entries(bundle.assets).map(([path, length]) => [path, take(length)])),
  };
}

/** An export keeps its encoded bundle in this global, as base64, because a page on `file://` can fetch nothing. */
export const GAME_DATA_GLOBAL = 'dioramaGameData';
