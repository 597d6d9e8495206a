import type { ServiceKey } from '../../../world/services';

export type Zlib = Record<'inflate' | 'deflate', (bytes: Uint8Array) => Uint8Array>;

/** The library is reached through this, so that only games which use it carry its code. */
export const ZLIB: ServiceKey<Zlib> = { name: 'zlib' };
