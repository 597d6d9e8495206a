import type { ScriptApi } from '../../scripting/api';
import { GO_MESSAGES, goModule } from './go';
import { motionModule } from './motion';
import { msgModule } from './msg';
import { sysModule } from './sys';
import { timerModule } from './timer';
import { windowModule } from './window';

export const scriptApi: ScriptApi = {
  feature: 'scripting',
  modules: [goModule, msgModule, timerModule, motionModule, sysModule, windowModule],
  messages: GO_MESSAGES,
};
