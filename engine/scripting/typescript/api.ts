import type { Host } from './runtime/host';

/**
 * What a feature exports from `typescript-api.ts`: the values that it adds to the `diorama` module, by name. Every game
 * with TypeScript carries all of them. Their declarations are the feature's `typings`.
 */
export type TypeScriptApi = (host: Host) => Record<string, unknown>;
