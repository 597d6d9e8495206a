import { distance } from 'fastest-levenshtein';

/** Paths mostly differ in a few characters, and what they share at either end does not change their distance. */
function gapBetween(a: string, b: string): number {
  const shortest = Math.min(a.length, b.length);
  let [start, end] = [0, 0];
  while (start < shortest && a[start] === b[start]) start++;
  while (start + end < shortest && a[a.length - 1 - end] === b[b.length - 1 - end]) end++;
  return distance(a.slice(start, a.length - end), b.slice(start, b.length - end));
}

/** The most alike in spelling come first. */
export const sortedBySimilarity = (name: string, known: readonly string[]): string[] =>
  known.toSorted(
    (a, b) => gapBetween(name.toLowerCase(), a.toLowerCase()) - gapBetween(name.toLowerCase(), b.toLowerCase()),
  );

/** ` Did you mean "x"?` when one of `known` is a plausible spelling of `name`, else nothing. */
export function didYouMean(name: string, known: Iterable<string>): string {
  const lower = name.toLowerCase();
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.ceil(name.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue;
    const gap = gapBetween(lower, candidate.toLowerCase());
    if (gap < bestDistance) [best, bestDistance] = [candidate, gap];
  }
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}
