import { ScriptRuntime } from '../../scripting/runtime';
import { RUNTIME_SERVICE } from '../../scripting/service';
import type { Simulation } from '../../world/feature';
import { declaredApis } from '../extension/api';
import { SCRIPT_APIS } from '../script-apis';
import { stepAnimations } from './animation';
import { stepTimers } from './timer';
import { tellWindowListener } from './window';

export const simulation: Simulation = {
  installGame(game) {
    game.services.set(RUNTIME_SERVICE, new ScriptRuntime(game, [...SCRIPT_APIS, ...declaredApis(game.bundle)]));
  },

  installWorld(world) {
    world.addSystem('input', { name: 'window listener', run: () => tellWindowListener(world) });
    world.addSystem('animate', { name: 'animations', run: (dt) => stepAnimations(world, dt) });
    world.addSystem('animate', { name: 'timers', run: (dt) => stepTimers(world, dt) });
  },
};
