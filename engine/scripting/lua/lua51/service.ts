import type { ServiceKey } from '../../../world/services';
import type { HostFunction, Thread } from '../c-api';
import type { LuaMachine } from '../machine';
import type { LuaWasm } from '../wasm';

/** What the Lua of a project with Defold's rules has more. */
export interface Lua51 {
  /** Lua files that run after the engine's own, in order. */
  sources: Record<string, string>;
  hostFunctions(machine: LuaMachine): Record<string, HostFunction>;
  /** As `LuaWasm.compile`. */
  compile(wasm: LuaWasm, thread: Thread, source: string, chunkName: string): boolean;
  /** Gives an error's message, or a clearer one. `line` is the text of the line that raised it. */
  explain(message: string, line: string): string;
}

/** It is reached through this, so that only games which follow the rules carry its code. */
export const LUA_51: ServiceKey<Lua51> = { name: 'lua51' };
