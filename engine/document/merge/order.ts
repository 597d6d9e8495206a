/** The most items of `list` that keep the order which they have in `base`. Any other item has been moved or added. */
function unmoved<T>(base: readonly T[], list: readonly T[]): Set<T> {
  const ranks = new Map(base.map((item, i) => [item, i]));
  const common = list.filter((item) => ranks.has(item));
  /** By length, the index of the lowest last item that a rising run of that length can have. */
  const ends: number[] = [];
  const previous = common.map((item, i) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if ((ranks.get(common[ends[middle]]) ?? 0) < (ranks.get(item) ?? 0)) low = middle + 1;
      else high = middle;
    }
    ends[low] = i;
    return low > 0 ? ends[low - 1] : -1;
  });
  const kept = new Set<T>();
  for (let i = ends.at(-1) ?? -1; i >= 0; i = previous[i]) kept.add(common[i]);
  return kept;
}

/**
 * Puts `members` in order: ours, with what only they have moved or added placed as they have it. Where both have added
 * at one place, ours come first.
 */
export function mergeOrder<T>(
  base: readonly T[],
  ours: readonly T[],
  theirs: readonly T[],
  members: ReadonlySet<T>,
): T[] {
  const [ourStill, theirStill, inOurs] = [unmoved(base, ours), unmoved(base, theirs), new Set(ours)];
  const guests = new Set(
    theirs.filter((item) => members.has(item) && (!inOurs.has(item) || (ourStill.has(item) && !theirStill.has(item)))),
  );
  const hosts = ours.filter((item) => members.has(item) && !guests.has(item));
  // Each guest goes before the next item that neither side has moved, or else last.
  const before = new Map<T | undefined, T[]>();
  let waiting: T[] = [];
  for (const item of theirs) {
    if (guests.has(item)) waiting.push(item);
    else if (members.has(item) && ourStill.has(item) && waiting.length > 0) {
      before.set(item, waiting);
      waiting = [];
    }
  }
  return [...new Set([...hosts.flatMap((item) => [...(before.get(item) ?? []), item]), ...waiting, ...members])];
}
