import { SETTINGS_PATH } from '@diorama/engine/base/paths';
import { describeProblem, describeStack, hasErrors, isProblemError, type Problem } from '@diorama/engine/base/problem';
import { toPublicProblem } from '@diorama/engine/base/public-problem';
import { explain } from '../refusal';

export const EXIT = { fine: 0, errors: 1, usage: 2 } as const;

/** What a command has to say. */
export interface Report {
  /** What `--json` prints. */
  result: { problems: readonly Problem[] };
  /** What is printed otherwise, after the problems. */
  lines?: string[];
}

/** So that a result has the same keys when its command fails before it begins. */
const EMPTY_RESULTS: Record<string, object> = {
  run: { frame: 0, hash: null, objects: [], camera: null, log: [] },
  why: { changes: [] },
  test: { passed: 0, failed: 0 },
  import: { created: [], files: [], unsupported: [] },
  reimport: { imports: [], files: [], unsupported: [] },
  history: { versions: [] },
  export: { bytes: 0, capacity: {} },
};

export function failedReport(command: string, problems: readonly Problem[]): Report {
  return { result: { ...(Object.hasOwn(EMPTY_RESULTS, command) && EMPTY_RESULTS[command]), problems } };
}

/** A failure that belongs to no one file is put down to the project's. */
export function problemOf(error: unknown): Problem {
  return isProblemError(error) ? error.problem : { severity: 'error', file: SETTINGS_PATH, message: explain(error) };
}

export const countOf = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? '' : 's'}`;

/** Names and log lines come from the project, and must not be able to steer the terminal. */
export const printable = (text: string): string => text.replace(/[^\P{Cc}\n\t]/gu, '\ufffd');

export function printError(message: string): void {
  console.error(printable(message));
}

export function print({ result, lines = [] }: Report, asJson: boolean): void {
  if (asJson) console.log(JSON.stringify({ ...result, problems: result.problems.map(toPublicProblem) }));
  else {
    for (const problem of result.problems) printError([describeProblem(problem), ...describeStack(problem)].join('\n'));
    for (const line of lines) console.log(printable(line));
  }
  process.exitCode = hasErrors(result.problems) ? EXIT.errors : EXIT.fine;
}
