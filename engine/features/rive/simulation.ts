import type { Simulation } from '../../world/feature';
import { extensionsOf } from '../extension/api';
import { extension } from './extension';

export const simulation: Simulation = { installGame: (game) => extensionsOf(game).add(extension) };
