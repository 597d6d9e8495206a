import type { Move } from '../player/inspection/debug-protocol';
import type { Activation } from './tracer';

/** One line that a step ran. The numbers of other lines are their places in the step's list. */
export interface LineEvent {
  file: string;
  line: number;
  endLine: number;
  /** The first line of the same call, which stands for that call. */
  call: number;
  /** The line that made the call, or -1 if the engine did. */
  caller: number;
  /** Set where the call waits in this line, and where it is resumed. The same call has the same text in every step. */
  waits?: string;
  resumes?: string;
}

export const taskOf = ({ task, file, header }: Activation): string => `${task} ${file}:${header}`;

export const isResuming = ({ isResumed, firstEvent, lastEvent }: Activation): boolean =>
  isResumed && firstEvent === lastEvent;

export function eventOf(activation: Activation): LineEvent {
  const { file, line, endLine, firstEvent: call, caller } = activation;
  return {
    file,
    line,
    endLine,
    call,
    caller: caller?.lastEvent ?? -1,
    resumes: isResuming(activation) ? taskOf(activation) : undefined,
  };
}

/**
 * The line of the same step that a move leads to, or undefined if it leaves the step. `from` may be one past either end.
 * Stepping over or out of the last line of what the engine called leads to the next thing that it calls.
 */
export function stepWithin(events: readonly LineEvent[], from: number, { kind, isBackward }: Move): number | undefined {
  const stride = isBackward ? -1 : 1;
  const here: LineEvent | undefined = events[from];
  const calls = new Set<number>();
  let outermost = -1;
  for (let event = here; event; event = events[event.caller]) {
    if (event !== here || kind === 'over') calls.add(event.call);
    outermost = event.call;
  }
  for (let at = from + stride; at >= 0 && at < events.length; at += stride) {
    const { call, caller } = events[at];
    if (kind === 'into' || calls.has(call) || (caller < 0 && call !== outermost)) return at;
  }
  return undefined;
}
