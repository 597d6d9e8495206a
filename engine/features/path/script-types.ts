import type { ScriptTypes } from '../../document/model/script-types';

export const scriptTypes: ScriptTypes = { properties: { closed: 'boolean' } };
