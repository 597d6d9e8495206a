import { distance } from 'fastest-levenshtein';

/** ` Did you mean "x"?` when one of `known` is a plausible spelling of `name`, else nothing. */
export function didYouMean(name: string, known: Iterable<string>): string {
  let best: string | undefined;
  let bestDistance = Math.min(3, Math.ceil(name.length / 3)) + 1;
  for (const candidate of known) {
    if (Math.abs(candidate.length - name.length) >= bestDistance) continue;
    const gap = distance(name.toLowerCase(), candidate.toLowerCase());
    if (gap < bestDistance) [best, bestDistance] = [candidate, gap];
  }
  return best === undefined ? '' : ` Did you mean "${best}"?`;
}
