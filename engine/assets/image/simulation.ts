import type { Simulation } from '../../world/feature';
import { decodePicture } from './decode';
import { PICTURE_DECODER } from './service';

export const simulation: Simulation = { installGame: (game) => game.services.provide(PICTURE_DECODER, decodePicture) };
