import { inflateSync } from 'fflate';
import { fromBase64 } from '../base/base64';

/** Undoes the deflating that `scripts/packed-wasm.mjs` does. */
export const unpack = (packed: string, length: number): Uint8Array =>
  inflateSync(fromBase64(packed), { out: new Uint8Array(length) });
