import type { Simulation } from '../../../world/feature';
import { followDevices } from './devices';
import { dispatchActions } from './focus';

export const simulation: Simulation = {
  installGame: followDevices,
  installWorld(world) {
    world.addSystem('input', { name: 'input actions', run: () => dispatchActions(world) });
  },
};
