import type { Simulation } from '../../../world/feature';
import { dispatchActions } from './focus';

export const simulation: Simulation = {
  installWorld(world) {
    world.addSystem('input', { name: 'input actions', run: () => dispatchActions(world) });
  },
};
