/** The results of a glob of one file in each feature's folder, by that folder's name, which is the feature's. */
export function byFeature<T>(byPath: Record<string, T>): Map<string, T> {
  return new Map(Object.entries(byPath).map(([path, value]) => [path.split('/').at(-2) ?? '', value]));
}
