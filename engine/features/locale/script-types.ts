import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = {
  functions: { 'locale.text': { values: 'TextValues' }, 'locale.get_languages': { returns: 'string[]' } },
};
