import type { ScriptApi } from '../scripting/api/api';

/** The whole script API, from which bindings, types, completion and the reference are all derived. */
export const SCRIPT_APIS: readonly ScriptApi[] = Object.values(
  import.meta.glob<ScriptApi>('../{scripting,assets,features}/**/script-api.ts', { import: 'scriptApi', eager: true }),
);
