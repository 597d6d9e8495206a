import type { ScriptTable, ScriptValue } from '../../scripting/api/values';
import type { ServiceKey } from '../../world/services';

/** Values go in and out as copies, so nothing changes one but these. */
export interface Store {
  get(name: string): ScriptValue;
  /** Undefined removes it. It throws for a value that holds a function. */
  set(name: string, value: ScriptValue): void;
  all(): ScriptTable;
  /** Back to the project's starting values, with these over them. */
  reset(values: ScriptTable): void;
}

export const STORE: ServiceKey<Store> = { name: 'store' };
