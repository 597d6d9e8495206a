import { inflateSync } from 'fflate';
import { fromBase64, toBase64 } from '../document/base64';

/** Undoes the deflating that `scripts/packed-wasm.mjs` does. */
export const unpackBase64 = (packed: string): string => toBase64(inflateSync(fromBase64(packed)));
