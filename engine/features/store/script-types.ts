import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'store.get': ['<Value>(name: string, defaultValue: Value): Widened<Value>', '<Value = Loose>(name: string): Value'],
    'store.get_all': ['<Values = Loose>(): Values'],
  },
};
