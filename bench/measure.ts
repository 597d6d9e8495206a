export const median = (values: readonly number[]): number => values.toSorted((a, b) => a - b)[values.length >> 1];

/** In milliseconds. */
export function timed(work: () => void): number {
  const startedAt = performance.now();
  work();
  return performance.now() - startedAt;
}

export interface Rounds {
  warmUps: number;
  rounds: number;
}

/** The median of what each side reports. They take turns, so that a busy moment slows all alike. */
export async function interleave<Name extends string>(
  sides: Record<Name, () => number | Promise<number>>,
  { warmUps, rounds }: Rounds,
): Promise<Record<Name, number>> {
  const names = Object.keys(sides) as Name[];
  const samples = names.map((): number[] => []);
  for (let round = 0; round < warmUps + rounds; round++)
    for (const [i, name] of names.entries()) samples[i].push(await sides[name]());
  return Object.fromEntries(names.map((name, i) => [name, median(samples[i].slice(warmUps))])) as Record<Name, number>;
}

export function check(holds: boolean, claim: string): void {
  if (!holds) throw new Error(`This is not so, and the figures would mean nothing: ${claim}.`);
}
