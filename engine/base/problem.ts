import type { Json } from './json';

export type Severity = 'error' | 'warning';

/** A one-click fix. Its fields are paths from the same root as the field of its problem. */
export interface QuickFix {
  label: string;
  set: { field: string; value: Json }[];
  /** The fields whose stored values go, after `set`. */
  reset?: string[];
}

/** What a schema finds wrong with a set of values, before anyone knows which file they came from. */
export interface Finding {
  severity: Severity;
  /** Like `emitters[0].prewarm`. */
  field?: string;
  message: string;
  quickFix?: QuickFix;
  /** Fixes of which a person must choose one, so none is offered to programs. */
  choices?: QuickFix[];
  /** The index of the merge conflict that it stands for, in its file. */
  conflict?: number;
}

/** One call in progress in a game's own code. */
export type StackFrame = { file: string; line: number; name: string };

export const MAX_STACK_FRAMES = 30;
/** What a stack calls a function that has no name. */
export const ANONYMOUS = '(anonymous)';

export interface Problem extends Finding {
  /** A project path. */
  file: string;
  /** Counted from 1. */
  line?: number;
  /** The object's id; `instance/id` inside a prefab instance. */
  object?: string;
  component?: string;
  /** Of a script's error, innermost first. */
  stack?: StackFrame[];
}

/** Thrown where work cannot go on; whoever started the work reports `problem`. */
export class ProblemError extends Error {
  readonly problem: Problem;

  constructor(file: string, message: string, place: Partial<Problem> = {}) {
    super(message);
    this.name = 'ProblemError';
    this.problem = { severity: 'error', file, ...place, message };
  }
}

/** Goes by name, because each script of an exported game carries its own copy of the class. */
export function isProblemError(error: unknown): error is ProblemError {
  return error instanceof Error && error.name === 'ProblemError';
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}

export function toProblem(error: unknown, file: string): Problem {
  return isProblemError(error) ? error.problem : { severity: 'error', file, message: messageOf(error) };
}

export function hasErrors(findings: readonly Finding[]): boolean {
  return findings.some((finding) => finding.severity === 'error');
}

export function describeProblem({ severity, file, line, object, component, message }: Problem): string {
  const subject = object === undefined ? '' : `${object}${component === undefined ? '' : `#${component}`}: `;
  return `${file}${line === undefined ? '' : `:${line}`}: ${severity}: ${subject}${message}`;
}

/** A line for each call that led to a script's error. */
export const describeStack = ({ stack = [] }: Problem): string[] =>
  stack.map(({ file, line, name }) => `    at ${name} (${file}:${line})`);
