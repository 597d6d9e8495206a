import { loadFeatures, type RuntimeFeature, type Simulation } from '../world/feature';
import { FEATURES } from './catalog';
import { byFeature } from './folders';

const entries = byFeature(
  import.meta.glob<Simulation>('../{scripting,assets,features}/**/simulation.ts', { import: 'simulation' }),
);
// These two are made from the APIs of all features, which only this layer may know.
entries.set('stdlib', async () => (await import('./stdlib-simulation')).simulation);
entries.set('typescript', async () => (await import('./typescript-simulation')).simulation);

/** Imports the simulations of the named features, and no others. */
export async function importFeatures(names: readonly string[]): Promise<RuntimeFeature[]> {
  const schemas = FEATURES.filter(({ name }) => names.includes(name));
  return Promise.all(schemas.map(async (schema) => ({ schema, simulation: await entries.get(schema.name)?.() })));
}

/** Every feature, for the editor's viewports. Only those that preview have their simulation. */
export async function importPreviewFeatures(): Promise<RuntimeFeature[]> {
  const previewing = await importFeatures(FEATURES.flatMap(({ name, previews }) => (previews ? name : [])));
  await loadFeatures(previewing);
  return FEATURES.map((schema) => previewing.find((feature) => feature.schema === schema) ?? { schema });
}
