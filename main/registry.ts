import type { Registry } from '@diorama/engine/document/model/registry';

let loading: Promise<Registry> | undefined;

/** The features' code is most of Diorama's, and serving the editor needs none of it, so it is loaded at its first use. */
export function loadRegistry(): Promise<Registry> {
  loading ??= import('@diorama/engine/catalog/catalog').then(({ createRegistry }) => createRegistry());
  return loading;
}
