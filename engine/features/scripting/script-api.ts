import type { ScriptApi } from '../../scripting/api';
import { msgModule } from './msg';

export const scriptApi: ScriptApi = { feature: 'scripting', modules: [msgModule] };
