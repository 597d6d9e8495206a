import { unzlibSync, zlibSync } from 'fflate';
import type { Simulation } from '../../../world/feature';
import { ZLIB } from './service';

/** Equal to the limit of Lua's heap. */
const MAX_UNPACKED_BYTES = 128 * 1024 * 1024;

function inflate(packed: Uint8Array): Uint8Array {
  // Deflate packs at most about a thousand bytes into one.
  return unzlibSync(packed, { out: new Uint8Array(Math.min(packed.length * 1100, MAX_UNPACKED_BYTES)) });
}

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(ZLIB, { inflate, deflate: (bytes) => zlibSync(bytes) }),
};
