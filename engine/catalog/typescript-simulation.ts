import { createSimulation } from '../scripting/typescript/create-simulation';
import type { Simulation } from '../world/feature';
import { TYPESCRIPT_APIS } from './typescript-apis';

export const simulation: Simulation = createSimulation(TYPESCRIPT_APIS);
