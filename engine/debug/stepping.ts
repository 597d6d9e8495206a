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
}

export const eventOf = ({ file, line, endLine, firstEvent, caller }: Activation): LineEvent => ({
  file,
  line,
  endLine,
  call: firstEvent,
  caller: caller?.lastEvent ?? -1,
});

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
