import type { Simulation } from '../../world/feature';
import { extensionsOf } from '../extension/script-module';
import { extension } from './extension';

export const simulation: Simulation = { installGame: (game) => extensionsOf(game).add(extension) };
