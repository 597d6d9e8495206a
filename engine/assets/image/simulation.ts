import type { Simulation } from '../../world/feature';
import { decodePicture } from './decode';

export const simulation: Simulation = { installGame: (game) => void game.services.set('image', decodePicture) };
