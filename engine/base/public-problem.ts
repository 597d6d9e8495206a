import type { Problem as InternalProblem, QuickFix } from './problem';

/** A problem as `--json` and `diorama/engine` give it. */
export interface Problem extends Omit<InternalProblem, 'quickFix' | 'choices'> {
  /** The quick fix, under the name that released versions gave it. */
  cure?: QuickFix;
}

export function toPublicProblem({ choices: _choices, ...problem }: InternalProblem): Problem {
  const entries = Object.entries(problem).map(([key, value]) => [key === 'quickFix' ? 'cure' : key, value]);
  return Object.fromEntries(entries);
}
