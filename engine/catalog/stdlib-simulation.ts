import { createSimulation } from '../scripting/stdlib/create-simulation';
import type { Simulation } from '../world/feature';
import { SCRIPT_APIS } from './script-apis';

export const simulation: Simulation = createSimulation(SCRIPT_APIS);
