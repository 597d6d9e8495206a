import {
  type DebuggerRequests,
  type DebugNews,
  type Stop,
  VARIABLE_KINDS,
  type Variable,
} from '@diorama/engine/player/inspection/debug-protocol';
import * as z from 'zod/mini';

const place = { file: z.string(), line: z.int() };
const change = { frame: z.int(), before: z.json(), after: z.json(), order: z.int() };

export const stackFrame = z.object({ ...place, name: z.string() });

const stop = z.object({
  frame: z.int(),
  event: z.optional(z.int()),
  reason: z.enum(['breakpoint', 'step', 'error', 'change']),
  place: z.optional(z.object(place)),
  message: z.optional(z.string()),
  change: z.optional(z.union([z.object({ ...change, ...place }), z.object({ ...change, system: z.string() })])),
}) as z.ZodMiniType<Stop>;

const variable: z.ZodMiniType<Variable> = z.object({
  name: z.string(),
  kind: z.enum(VARIABLE_KINDS),
  text: z.string(),
  children: z.optional(z.lazy(() => z.array(variable))),
  unlisted: z.optional(z.int()),
});

export const debugNews: z.ZodMiniType<DebugNews> = z.object({
  stop: z.optional(stop),
  rewrittenAfter: z.optional(z.int()),
  breakpoints: z.optional(
    z.array(
      z.object({
        id: z.int(),
        hits: z.int(),
        steps: z.array(z.tuple([z.int(), z.int()])),
        error: z.optional(z.string()),
      }),
    ),
  ),
  plot: z.optional(z.object({ first: z.int().check(z.nonnegative()), values: z.array(z.nullable(z.number())) })),
  searched: z.optional(z.number()),
  reached: z.optional(z.number()),
});

/** The shape that each of the debugger's answers must have before anything shows it. */
export const DEBUG_ANSWERS: { [Name in keyof DebuggerRequests]: z.ZodMiniType<ReturnType<DebuggerRequests[Name]>> } = {
  setBreakpoints: z.null(),
  move: z.nullable(stop),
  openStep: z.nullable(stop),
  openLine: z.nullable(stop),
  why: z.nullable(stop),
  cancel: z.null(),
  plot: z.null(),
  inspect: z.object({
    stack: z.array(stackFrame),
    owner: z.optional(z.string()),
    scopes: z.array(variable),
    watches: z.array(variable),
  }),
  evaluate: variable,
  selves: z.array(variable),
};
