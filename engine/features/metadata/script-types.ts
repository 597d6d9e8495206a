import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: {
    'metadata.find': { returns: 'string[]' },
    'metadata.get': ['<Value = Loose>(url: Address, name?: string): Value'],
  },
  fields: { values: 'Record<string, Loose>' },
};
