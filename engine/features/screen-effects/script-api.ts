import { materialProperty } from '../../assets/material/properties';
import type { ScriptApi } from '../../scripting/api/api';

export const scriptApi: ScriptApi = {
  feature: 'screen-effects',
  modules: [],
  properties: { screenMaterial: materialProperty },
};
