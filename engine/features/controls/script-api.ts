import type { ScriptApi } from '../../scripting/api/api';

export const scriptApi: ScriptApi = {
  feature: 'controls',
  modules: [],
  messages: { jumped: { doc: 'Platformer controls have made their object jump.' } },
};
