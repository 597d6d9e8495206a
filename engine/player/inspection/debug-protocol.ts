import type { Json } from '../../base/json';
import type { StackFrame } from '../../base/problem';

/** What the debugger's requests go under, in place of a feature's name. */
export const DEBUGGER = '@debugger';

export type Breakpoint = {
  /** It changes whenever the place, the condition or the message does. */
  id: number;
  file: string;
  line: number;
  /** An expression in the file's language. */
  condition?: string;
  /** Makes it a log point, which prints this and never stops. Expressions go in braces. */
  message?: string;
};

/** A value of the game. Without `world`, it is looked for in every one. With an empty `id`, `path` starts with a name in the store. */
export type Subject = { world?: number; id: string; component?: string; path: string[] };

/** `before` or `after` is null where the value does not exist. */
export type Change = { frame: number; before: Json; after: Json } & (
  | { file: string; line: number }
  | { system: string }
);

/** Just before a line runs. `event` counts the lines of the step from 0; without it, the step is over. */
export type Position = { frame: number; event?: number };

export type Stop = Position & {
  reason: 'breakpoint' | 'step' | 'error' | 'change';
  /** Absent where the engine made the change. */
  place?: { file: string; line: number };
  /** Of the error. */
  message?: string;
  /** `order` counts the subject's changes within the step. */
  change?: Change & { order: number };
};

export const MOVE_KINDS = ['over', 'into', 'out', 'hit'] as const;
export type Move = { kind: (typeof MOVE_KINDS)[number]; isBackward: boolean };

export const VARIABLE_KINDS = ['nil', 'boolean', 'number', 'string', 'other', 'vector', 'table', 'error'] as const;
export type VariableKind = (typeof VARIABLE_KINDS)[number];

/** A `table` or a `vector` has `children` when its path was asked for. `unlisted` counts those left out. */
export type Variable = { name: string; kind: VariableKind; text: string; children?: Variable[]; unlisted?: number };

/** The paths to the tables whose children are wanted. Each is a list of names, as JSON, and starts at a scope or a watch. */
export type OpenPaths = string[];

export type Inspection = {
  stack: StackFrame[];
  /** The script that is running, as in `/hero#script`. */
  owner?: string;
  /** Of the chosen call. */
  scopes: Variable[];
  watches: Variable[];
};

/** The first and last steps of each run of steps. */
export type StepRuns = [first: number, last: number][];

export type BreakpointStatus = { id: number; hits: number; steps: StepRuns; error?: string };

/** What the debugger tells the editor unasked. */
export type DebugNews = {
  /** A live game has come to a breakpoint or an error. */
  stop?: Stop;
  /** The steps after this one have changed, and what was found in them no longer holds. */
  rewrittenAfter?: number;
  breakpoints?: BreakpointStatus[];
  /** The plotted value after each step from `first` on. It is null where that is no number. */
  plot?: { first: number; values: (number | null)[] };
  /** From 0 to 1: how far the recording has been searched for hits, and the debugger's game has come to its step. */
  searched?: number;
  reached?: number;
};

/** A game can forge any answer, so the editor checks each. A request that finds a `Stop` also moves the game to its step. */
export interface DebuggerRequests {
  setBreakpoints(argument: Breakpoint[]): null;
  /** Null when the recording has no such line. Without `from`, it starts where the game stands. */
  move(argument: Move & { from?: Position }): Stop | null;
  /** The error or the first breakpoint of the step that the game stands at. */
  openStep(argument: null): Stop | null;
  /** Null if the step that the game stands at does not come to this line. */
  openLine(argument: { file: string; line: number }): Stop | null;
  /** `level` counts calls from the innermost. */
  inspect(argument: { at: Position; level: number; watches: string[]; open: OpenPaths }): Inspection;
  /** The last change before this one, or up to the step that the game stands at. */
  why(argument: { subject: Subject; before?: { frame: number; order: number } }): Stop | null;
  /** Calls off the requests that are still being worked on. They answer null. */
  cancel(argument: null): null;
  plot(argument: Subject | null): null;
  /** Evaluates an expression as a script of the object would, at the end of the current step. */
  evaluate(argument: { world: number; id: string; component?: string; expression: string }): Variable;
  /** By component id, the `self` of each of an object's scripts. A path starts with that id. */
  selves(argument: { world: number; id: string; open: OpenPaths }): Variable[];
}
