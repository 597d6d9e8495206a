import { findFeature } from '../player/registration';
import type { ScriptApi, ScriptModule } from '../scripting/api/api';

/** A module's names and constants. A function has only what a language needs to offer it. */
type ModuleOutline = Omit<ScriptModule, 'functions'> & { functions: string[] };

/**
 * Stands, in the player's script library, for a large API that its feature's own script carries. A game without that
 * feature has the same names, so that its Lua starts with the same memory, and the runtime refuses each call with a reason.
 */
export function carriedScriptApi(feature: string, outlines: ModuleOutline[]): ScriptApi {
  const absent = { doc: '', parameters: {}, returns: [], run: () => undefined };
  const modules = outlines.map(({ functions, ...module }) => ({
    ...module,
    functions: Object.fromEntries(functions.map((name) => [name, absent])),
  }));
  // The feature's script may run after this one.
  return new Proxy<ScriptApi>(
    { feature, modules },
    {
      get: (outline, key) =>
        Reflect.get((findFeature(feature) as { scriptApi?: ScriptApi } | undefined)?.scriptApi ?? outline, key),
    },
  );
}
