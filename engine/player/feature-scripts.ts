import { loadScript } from './load-script';
import { findFeature, type PlayerFeature, registeredFeatures } from './registration';

/** For the pages of the player's own site, where each feature is a script beside the page. */
export async function loadFeatureScripts(names: readonly string[]): Promise<PlayerFeature[]> {
  await Promise.all(names.filter((name) => !findFeature(name)).map((name) => loadScript(`features/${name}.js`)));
  return registeredFeatures(names);
}
