import type { ScriptApi } from '../../scripting/api/api';

export const scriptApi: ScriptApi = {
  feature: 'hit-flash',
  modules: [],
  messages: { flash: { doc: 'Posted to a Hit flash component, it starts the flash.' } },
};
