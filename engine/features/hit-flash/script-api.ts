import type { ScriptApi } from '../../scripting/api/api';

export const scriptApi: ScriptApi = {
  feature: 'hit-flash',
  modules: [],
  messages: { flash: { doc: 'Sets off a hit flash.' } },
};
