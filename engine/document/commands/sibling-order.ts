import type { Scene } from '../model/scene';

/** The longest run of the `keys`, gaps allowed, whose ranks rise. */
function longestRising(keys: readonly string[], rankOf: (key: string) => number): Set<string> {
  const ranks = keys.map(rankOf);
  /** By its length less one, the index at which the run with the lowest end ends. */
  const ends: number[] = [];
  const previous = ranks.map((rank, i) => {
    let [low, high] = [0, ends.length];
    while (low < high) {
      const middle = (low + high) >> 1;
      if (ranks[ends[middle]] < rank) low = middle + 1;
      else high = middle;
    }
    ends[low] = i;
    return low > 0 ? ends[low - 1] : -1;
  });
  const run = new Set<string>();
  for (let at = ends.at(-1) ?? -1; at >= 0; at = previous[at]) run.add(keys[at]);
  return run;
}

/** How the order of siblings differs between two versions of a scene. It is good only until the scene changes. */
export class SiblingOrder {
  private readonly old: Scene;
  private readonly now: Scene;
  private readonly rankOf: (key: string) => number;
  private readonly steady = new Map<string | null, Set<string>>();
  private readonly successors = new Map<string, string | undefined>();

  /** `rankOf` gives an object's place in the old outline. */
  constructor(old: Scene, now: Scene, rankOf: (key: string) => number) {
    this.old = old;
    this.now = now;
    this.rankOf = rankOf;
  }

  /** Whether it has kept its parent, and is one of the fewest that must move to bring back the old order. */
  hasMoved(key: string): boolean {
    const parent = this.now.get(key)?.parent;
    return parent !== undefined && parent === this.old.get(key)?.parent && !this.steadyIn(parent).has(key);
  }

  /** The next of an old object's siblings that has stayed in its place. */
  successorOf(key: string): string | undefined {
    if (!this.successors.has(key)) {
      const parent = this.old.get(key)?.parent ?? null;
      let next: string | undefined;
      for (const sibling of this.old.childrenOf(parent).toReversed()) {
        this.successors.set(sibling, next);
        if (this.steadyIn(parent).has(sibling)) next = sibling;
      }
    }
    return this.successors.get(key);
  }

  private steadyIn(parent: string | null): Set<string> {
    const isOld = (key: string): boolean => this.old.get(key)?.parent === parent;
    const steady = this.steady.get(parent) ?? longestRising(this.now.childrenOf(parent).filter(isOld), this.rankOf);
    this.steady.set(parent, steady);
    return steady;
  }
}
