import type { ScriptApi } from '../../scripting/api/api';

export const scriptApi: ScriptApi = {
  feature: 'trail',
  modules: [],
  messages: { clear_trail: { doc: 'Takes away at once what a trail has left.' } },
};
