import { RUNTIME_SERVICE, ScriptRuntime } from '../../scripting/runtime';
import type { Simulation } from '../../world/feature';
import { SCRIPT_APIS } from '../script-apis';

export const simulation: Simulation = {
  installGame(game) {
    game.services.set(RUNTIME_SERVICE, new ScriptRuntime(game, SCRIPT_APIS));
  },
};
