import type { Drawing } from '../render/drawing';
import type { RuntimeFeature } from '../world/feature';
import type { Output } from './output';

export interface PlayerFeature extends RuntimeFeature {
  drawing?: Drawing;
  output?: Output;
}

/** The scripts of a game share no modules, so they meet on the global object. */
const shared = globalThis as { dioramaFeatures?: PlayerFeature[] };

/** Each feature's own script calls this. */
export function registerFeature({ simulation, ...rest }: PlayerFeature): void {
  // Loaded once, however many games the page makes, so that a new one cannot reset what another is using.
  let loading: Promise<void> | undefined;
  const load = (): Promise<void> => (loading ??= simulation?.load?.() ?? Promise.resolve());
  shared.dioramaFeatures ??= [];
  shared.dioramaFeatures.push({ ...rest, simulation: simulation && { ...simulation, load } });
}

export function findFeature(name: string): PlayerFeature | undefined {
  return shared.dioramaFeatures?.find(({ schema }) => schema.name === name);
}

export function registeredFeatures(names: readonly string[]): PlayerFeature[] {
  return names.map((name) => {
    const feature = findFeature(name);
    if (!feature) throw new Error(`The game needs the feature "${name}", whose script is missing.`);
    return feature;
  });
}
