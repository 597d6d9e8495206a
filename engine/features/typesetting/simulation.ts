import { TYPESETTER } from '../../assets/text/typesetter';
import type { Simulation } from '../../world/feature';
import { typeset } from './typeset';

export const simulation: Simulation = {
  installGame: (game) => game.services.provide(TYPESETTER, typeset),
};
