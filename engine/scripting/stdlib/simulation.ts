import { SCRIPT_APIS } from '../../catalog/script-apis';
import { declaredApis } from '../../features/extension/script-module';
import type { Simulation } from '../../world/feature';
import { ScriptRuntime } from '../api/runtime';
import { RUNTIME_SERVICE } from '../api/service';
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
