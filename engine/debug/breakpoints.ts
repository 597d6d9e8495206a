import { messageOf } from '../base/problem';
import type { Breakpoint, BreakpointStatus, StepRuns } from '../player/inspection/debug-protocol';
import { isResuming } from './line-events';
import type { Activation, TraceListener } from './tracer';
import { textOf, type Value } from './values';

/** Of each log point, so that one in a busy loop cannot swamp the console. */
const MAX_PRINTED_LINES = 20_000;
const HOLE = /\{([^{}]+)\}/g;

interface Tracked {
  breakpoint: Breakpoint;
  /** By step, how often it was hit. Every step that has been searched has an entry. */
  hits: Map<number, number>;
  printed: number;
  /** The last that its condition raised. */
  error?: string;
}

/** A breakpoint on a function's header stops at its first line. */
function isAt({ file, line }: Breakpoint, at: Activation): boolean {
  const isFirst = at.firstEvent === at.lastEvent;
  if (file !== at.file || isResuming(at)) return false;
  return (line >= at.line && line <= at.endLine) || (isFirst && line === at.header);
}

/** Each language's own rule: in Lua, 0 and an empty string are true. */
const conditionIn = (file: string, condition: string): string =>
  file.endsWith('.lua') ? `not not (${condition}\n)` : `!!(${condition}\n)`;

function printedForm(value: Value): string {
  const summary = value.summary();
  return summary.kind === 'string' ? String(summary.json) : textOf(value);
}

function fill(message: string, at: Activation): string {
  return message.replace(HOLE, (_, expression) => {
    try {
      return at.evaluate(expression, printedForm);
    } catch (error) {
      return `(${messageOf(error)})`;
    }
  });
}

/** A game's breakpoints, and what is known of where its recording hits them. */
export class Breakpoints {
  /** What log points have printed, until someone takes it. */
  lines: string[] = [];
  private tracked: Tracked[] = [];

  get isEmpty(): boolean {
    return this.tracked.length === 0;
  }

  /** Those that it has had keep what is known of them, so that a log point does not print twice. */
  set(breakpoints: readonly Breakpoint[]): void {
    this.tracked = breakpoints.map(
      (breakpoint) =>
        this.tracked.find((each) => each.breakpoint.id === breakpoint.id) ?? {
          breakpoint,
          hits: new Map(),
          printed: 0,
        },
    );
  }

  forgetAfter(frame: number): void {
    for (const each of this.tracked) {
      for (const key of each.hits.keys()) if (key > frame) each.hits.delete(key);
      if (frame < 0) Object.assign(each, { printed: 0, error: undefined });
    }
  }

  isSearched(frame: number): boolean {
    return this.tracked.every(({ hits }) => hits.has(frame));
  }

  /** Whether a searched step comes to a breakpoint that is no log point. */
  stopsIn(frame: number): boolean {
    return this.tracked.some(({ breakpoint, hits }) => breakpoint.message === undefined && hits.get(frame));
  }

  /** Searches one step for those that it has not been searched for: counts their hits, and prints. */
  searcher(frame: number): TraceListener {
    const wanted = this.tracked.filter(({ hits }) => !hits.has(frame));
    for (const { hits } of wanted) hits.set(frame, 0);
    return {
      line: (at) => {
        for (const each of wanted) {
          if (!this.isHit(each, at)) continue;
          each.hits.set(frame, (each.hits.get(frame) ?? 0) + 1);
          this.print(each, frame, at);
        }
      },
    };
  }

  /** Whether a line stops at any. */
  stopsAt(at: Activation): boolean {
    return this.tracked.some((each) => each.breakpoint.message === undefined && this.isHit(each, at));
  }

  statuses(): BreakpointStatus[] {
    return this.tracked.map(({ breakpoint: { id }, hits, error }) => {
      const steps: StepRuns = [];
      let total = 0;
      for (const [frame, count] of [...hits].filter(([, each]) => each > 0).sort(([a], [b]) => a - b)) {
        const run = steps.at(-1);
        if (run?.[1] === frame - 1) run[1] = frame;
        else steps.push([frame, frame]);
        total += count;
      }
      return { id, hits: total, steps, ...(error !== undefined && { error }) };
    });
  }

  /** A condition that raises an error does not hold. */
  private isHit(tracked: Tracked, at: Activation): boolean {
    const { breakpoint } = tracked;
    if (!isAt(breakpoint, at)) return false;
    if (!breakpoint.condition) return true;
    try {
      return at.evaluate(conditionIn(at.file, breakpoint.condition), (value) => textOf(value) === 'true');
    } catch (error) {
      tracked.error = messageOf(error);
      return false;
    }
  }

  private print(tracked: Tracked, frame: number, at: Activation): void {
    const { message, file, line } = tracked.breakpoint;
    if (message === undefined || ++tracked.printed > MAX_PRINTED_LINES + 1) return;
    const isOver = tracked.printed > MAX_PRINTED_LINES;
    const text = isOver
      ? `(${file}:${line} has printed ${MAX_PRINTED_LINES} lines. Give it a condition.)`
      : fill(message, at);
    this.lines.push(`[step ${frame}] ${text}`);
  }
}
