import { unzlibSync, zlibSync } from 'fflate';
import type { Simulation } from '../../../world/feature';

/** As much as all of Lua's memory. */
const MAX_UNPACKED_BYTES = 128 * 1024 * 1024;

function inflate(packed: Uint8Array): Uint8Array {
  // Deflate packs at most about a thousand bytes into one.
  return unzlibSync(packed, { out: new Uint8Array(Math.min(packed.length * 1100, MAX_UNPACKED_BYTES)) });
}

const ZLIB = { inflate, deflate: (bytes: Uint8Array): Uint8Array => zlibSync(bytes) };

export type Zlib = typeof ZLIB;

export const simulation: Simulation = { installGame: (game) => void game.services.set('zlib', ZLIB) };
