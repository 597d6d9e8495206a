import type { Problem } from '../base/problem';
import type { Move, Position, Stop } from '../player/inspection/debug-protocol';
import type { Timeline } from '../replay/timeline';
import { findLastStep } from './changes';
import type { HitSearch } from './hit-search';
import { eventOf, isResuming, type LineEvent, stepWithin, taskOf } from './line-events';
import type { Pace } from './pace';
import type { Shadow } from './shadow';
import type { TraceListener } from './tracer';

/** Listens to a step, and calls `hit` if it is one that is looked for. */
type StepPicker = (hit: () => void) => TraceListener;

const ANY_LINE: StepPicker = (hit) => ({ line: hit });

/** All that one step ran. */
interface StepTrace {
  frame: number;
  events: LineEvent[];
  /** The first, and the line that raised it. */
  error?: { message: string; event: number | undefined };
}

/** Where the error was raised: a line may call others before it fails, so this is not always the latest. */
function eventOfError(events: readonly LineEvent[], { file, line }: Problem): number | undefined {
  if (line === undefined) return undefined;
  const found = events.findLastIndex((each) => each.file === file && each.line <= line && line <= each.endLine);
  return found >= 0 ? found : events.at(-1)?.file === file ? events.length - 1 : undefined;
}

function stopAt({ frame, events }: StepTrace, event: number, reason: Stop['reason']): Stop {
  const { file, line } = events[event];
  return { frame, event, reason, place: { file, line } };
}

/** Moves from line to line of a recording, in either direction. */
export class Stepper {
  private readonly timeline: Timeline;
  private readonly shadow: Shadow;
  private readonly search: HitSearch;
  private lastTrace: StepTrace | undefined;

  constructor(timeline: Timeline, shadow: Shadow, search: HitSearch) {
    this.timeline = timeline;
    this.shadow = shadow;
    this.search = search;
    timeline.rewrites.subscribe((frame) => {
      if (this.lastTrace && this.lastTrace.frame > frame) this.lastTrace = undefined;
    });
  }

  /** Undefined when the recording has no such line. */
  async move(from: Position, move: Move, pace: Pace): Promise<Stop | undefined> {
    const overWait = move.kind === 'over' && (await this.moveOverWait(from, move, pace));
    if (overWait !== false) return overWait;
    const within = await this.moveWithin(from.frame, from.event ?? Infinity, move, pace);
    if (within) return within;
    const { isBackward, kind } = move;
    for (let frame: number | undefined = from.frame; ; ) {
      if (kind === 'hit') frame = await this.search.nextStepWithHit(frame, isBackward, pace);
      else
        frame = await (isBackward
          ? this.lastStepWith(frame - 1, pace, ANY_LINE)
          : this.nextStepWith(frame + 1, pace, ANY_LINE));
      if (frame === undefined) return undefined;
      const found = await this.moveWithin(frame, isBackward ? Infinity : -1, move, pace);
      if (found) return found;
    }
  }

  /** The step's error, or else its first breakpoint. */
  async openStep(frame: number, pace: Pace): Promise<Stop | undefined> {
    const trace = await this.traceOf(frame, pace);
    if (!trace.error) return this.moveWithin(frame, -1, { kind: 'hit', isBackward: false }, pace);
    const { message, event } = trace.error;
    return event === undefined ? undefined : { ...stopAt(trace, event, 'error'), message };
  }

  /** The first time in a step that it comes to a line. */
  async openLine(frame: number, place: { file: string; line: number }, pace: Pace): Promise<Stop | undefined> {
    const trace = await this.traceOf(frame, pace);
    const event = trace.events.findIndex(({ file, line }) => file === place.file && line === place.line);
    return event < 0 ? undefined : stopAt(trace, event, 'step');
  }

  private async traceOf(frame: number, pace: Pace): Promise<StepTrace> {
    if (this.lastTrace?.frame === frame) return this.lastTrace;
    const trace: StepTrace = { frame, events: [] };
    let stopListening = (): void => {};
    await this.shadow.repeat(frame, pace, ({ game }) => {
      Object.assign(trace, { events: [], error: undefined });
      stopListening = game.problems.subscribe((problem) => {
        if (problem.severity === 'error')
          trace.error ??= { message: problem.message, event: eventOfError(trace.events, problem) };
      });
      return {
        line: (activation) => trace.events.push(eventOf(activation)),
        wait(activation) {
          trace.events[activation.lastEvent].waits = taskOf(activation);
        },
      };
    });
    stopListening();
    this.lastTrace = trace;
    return trace;
  }

  private async moveWithin(frame: number, from: number, move: Move, pace: Pace): Promise<Stop | undefined> {
    if (from === Infinity && !move.isBackward) return undefined;
    const trace = await this.traceOf(frame, pace);
    if (move.kind !== 'hit') {
      const event = stepWithin(trace.events, Math.min(from, trace.events.length), move);
      return event === undefined ? undefined : stopAt(trace, event, 'step');
    }
    let hits: number[] = [];
    await this.shadow.repeat(frame, pace, () => {
      hits = [];
      return { line: (activation) => this.search.breakpoints.stopsAt(activation) && hits.push(activation.lastEvent) };
    });
    const event = move.isBackward ? hits.findLast((each) => each < from) : hits.find((each) => each > from);
    return event === undefined ? undefined : stopAt(trace, event, 'breakpoint');
  }

  /** Stepping over an `await` or a `yield` stays in its function, however many steps that waits. False where there is none. */
  private async moveOverWait(from: Position, move: Move, pace: Pace): Promise<Stop | undefined | false> {
    const { frame, event = -1 } = from;
    if (event < 0) return false;
    const { events } = await this.traceOf(frame, pace);
    // Going back, the wait is crossed by the line that would otherwise be come to, where the call was resumed.
    const at = move.isBackward && !events[event]?.resumes ? (stepWithin(events, event, move) ?? -1) : event;
    const task =
      events[at]?.call === events[event]?.call && (move.isBackward ? events[at]?.resumes : events[at]?.waits);
    if (!task) return false;
    const isOtherEnd = (each: LineEvent): boolean => (move.isBackward ? each.waits : each.resumes) === task;
    let [step, found]: [number | undefined, number] = [frame, -1];
    if (move.isBackward) {
      found = events.findLastIndex((each, i) => i < at && isOtherEnd(each));
      if (found < 0)
        step = await this.lastStepWith(frame - 1, pace, (hit) => ({ wait: (each) => taskOf(each) === task && hit() }));
    } else {
      found = events.findIndex((each, i) => i > at && isOtherEnd(each));
      if (found < 0)
        step = await this.nextStepWith(frame + 1, pace, (hit) => ({
          line: (each) => isResuming(each) && taskOf(each) === task && hit(),
        }));
    }
    if (step === undefined) return undefined;
    const trace = await this.traceOf(step, pace);
    if (found < 0)
      found = move.isBackward ? trace.events.findLastIndex(isOtherEnd) : trace.events.findIndex(isOtherEnd);
    if (found < 0) return undefined;
    const isSettled = move.isBackward && !trace.events[found].resumes;
    return isSettled ? stopAt(trace, found, 'step') : this.move({ frame: step, event: found }, move, pace);
  }

  /** Takes the next step, and says whether the listener picked it out. */
  private tries(listen: StepPicker): boolean {
    let isPicked = false;
    this.shadow.advance(listen(() => (isPicked = true)));
    return isPicked;
  }

  private async nextStepWith(first: number, pace: Pace, listen: StepPicker): Promise<number | undefined> {
    const { shadow, timeline } = this;
    if (first > timeline.end) return undefined;
    await shadow.goTo(first - 1, pace, true);
    while (shadow.frame < timeline.end) {
      if (this.tries(listen)) return shadow.frame;
      if (pace.isDue()) await pace.rest(shadow.frame / timeline.end);
    }
    return undefined;
  }

  private async lastStepWith(last: number, pace: Pace, listen: StepPicker): Promise<number | undefined> {
    if (last < 0) return undefined;
    // Most often it is this one, and then the steps before it need not be traced.
    await this.shadow.goTo(last - 1, pace, true);
    return this.tries(listen) ? last : findLastStep(this.shadow, last - 1, pace, () => () => this.tries(listen));
  }
}
