import type { ScriptApi } from '../api/api';
import { debugModule } from './debug';
import { GO_MESSAGES, goModule } from './go';
import { motionModule } from './motion';
import { msgModule } from './msg';
import { servicesModule } from './services';
import { sysModule } from './sys';
import { receiveSystem, systemModule } from './system';
import { timerModule } from './timer';
import { windowModule } from './window';

export const scriptApi: ScriptApi = {
  feature: 'stdlib',
  modules: [
    goModule,
    msgModule,
    timerModule,
    motionModule,
    sysModule,
    systemModule,
    servicesModule,
    windowModule,
    debugModule,
  ],
  sockets: { '@system': receiveSystem },
  messages: GO_MESSAGES,
};
