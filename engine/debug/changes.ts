import { type Json, jsonEqual } from '../base/json';
import type { Change, Subject } from '../player/inspection/debug-protocol';
import type { Pace } from './pace';
import type { Shadow } from './shadow';
import { readSubject, tidied } from './subject';
import type { TracedGame } from './traced-game';
import type { TraceListener } from './tracer';

export interface FoundChange {
  change: Change;
  /** The line that made it. Absent for a system. */
  event?: number;
  /** How many changes came before it in its step. */
  order: number;
}

/** Float noise is no change. */
const differ = (a: Json | undefined, b: Json | undefined): boolean =>
  !jsonEqual(a, b) && !jsonEqual(tidied(a), tidied(b));

/** Make it just before the step. It adds each change of the subject to `found`, with the line or system that made it. */
export function changeListener(
  traced: TracedGame,
  subject: Subject,
  frame: number,
  found: FoundChange[],
): TraceListener {
  const { tracer } = traced;
  const first = found.length;
  let last = readSubject(traced, subject);
  return {
    turn() {
      const [before, after] = [last, readSubject(traced, subject)];
      last = after;
      if (!differ(before, after)) return;
      const { current, system } = tracer;
      // What the first scene gives a value is where it starts.
      if (frame === 0 && before === undefined && !current) return;
      const cause = current ? { file: current.file, line: current.line } : { system };
      const change = { frame, ...cause, before: tidied(before), after: tidied(after) };
      found.push({ change, event: current?.lastEvent, order: found.length - first });
    },
  };
}

async function changesIn(shadow: Shadow, subject: Subject, frame: number, pace: Pace): Promise<FoundChange[]> {
  let found: FoundChange[] = [];
  await shadow.repeat(frame, pace, (traced) => {
    found = [];
    return changeListener(traced, subject, frame, found);
  });
  return found;
}

/**
 * The latest step up to `last` that a test picks out. It plays each stretch between two checkpoints forward, the latest
 * stretch first, so it costs the steps between the answer and `last`. `begin` gives the test for one stretch, which
 * takes the next step itself.
 */
export async function findLastStep(
  shadow: Shadow,
  last: number,
  pace: Pace,
  begin: (end: number) => () => boolean,
): Promise<number | undefined> {
  for (let end = last; end >= 0; ) {
    const start = shadow.startFor(end - 1);
    await shadow.goTo(start, pace);
    const takeStep = begin(end);
    let found: number | undefined;
    while (shadow.frame < end) {
      if (takeStep()) found = shadow.frame;
      if (pace.isDue()) await pace.rest((last - end + shadow.frame - start) / (last + 1));
    }
    if (found !== undefined) return found;
    end = start;
  }
  return undefined;
}

/**
 * The last change of a value in a step, before its change number `order`, or else in any earlier step. That step is
 * followed line by line. An earlier one counts only if it left the value different from how it found it.
 */
export async function findLastChange(
  shadow: Shadow,
  subject: Subject,
  { frame, order }: { frame: number; order: number },
  pace: Pace,
): Promise<FoundChange | undefined> {
  const inStep = order > 0 ? (await changesIn(shadow, subject, frame, pace)).slice(0, order).at(-1) : undefined;
  if (inStep) return inStep;
  const changed = await findLastStep(shadow, frame - 1, pace, (end) => {
    let last = readSubject(shadow.traced, subject);
    return () => {
      shadow.advance(undefined, end);
      const before = last;
      last = readSubject(shadow.traced, subject);
      return differ(before, last);
    };
  });
  return changed === undefined ? undefined : (await changesIn(shadow, subject, changed, pace)).at(-1);
}
