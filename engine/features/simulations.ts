import type { RuntimeFeature, Simulation } from '../world/feature';
import { FEATURES } from './catalog';

const entries = import.meta.glob<Simulation>('./*/simulation.ts', { import: 'simulation' });

/** Imports the simulations of the named features, and no others. */
export async function importFeatures(names: readonly string[]): Promise<RuntimeFeature[]> {
  const schemas = FEATURES.filter(({ name }) => names.includes(name));
  return Promise.all(
    schemas.map(async (schema) => ({ schema, simulation: await entries[`./${schema.name}/simulation.ts`]?.() })),
  );
}
