import type { Problem } from '../base/problem';
import { MAX_STACK_FRAMES } from '../base/problem';
import type {
  DebuggerRequests,
  Inspection,
  Move,
  Position,
  Stop,
  Subject,
  Variable,
} from '../player/inspection/debug-protocol';
import type { Timeline } from '../replay/timeline';
import { NO_ENTITY } from '../world/entity';
import { Breakpoints } from './breakpoints';
import { findLastChange, findLastStep } from './changes';
import type { Pace } from './pace';
import { Shadow } from './shadow';
import { eventOf, type LineEvent, stepWithin } from './stepping';
import { readSubject } from './subject';
import type { TracedGame } from './traced-game';
import type { Activation } from './tracer';
import { Instrumenter } from './typescript/instrument';
import { VariableWriter } from './values';

export type ArgumentOf<Name extends keyof DebuggerRequests> = Parameters<DebuggerRequests[Name]>[0];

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

/**
 * Answers questions about a timeline's recording by playing parts of it again, in games of its own. It never blocks a
 * game, and never touches the timeline's. Ask one thing at a time, but for `search` and `plot`, which may run alongside.
 */
export class Debugger {
  readonly breakpoints = new Breakpoints();
  readonly shadow: Shadow;
  private readonly timeline: Timeline;
  private readonly instrumenter = new Instrumenter();
  private lastTrace: StepTrace | undefined;

  constructor(timeline: Timeline) {
    this.timeline = timeline;
    this.shadow = new Shadow(timeline, this.instrumenter, true);
    timeline.rewrites.subscribe((frame) => {
      this.breakpoints.forgetAfter(frame);
      if (this.lastTrace && this.lastTrace.frame > frame) this.lastTrace = undefined;
    });
  }

  /** The first step that ran today's code. Earlier ones had other lines, until the recording is simulated again. */
  get firstCurrentStep(): number {
    return (this.timeline.bundles.at(-1)?.frame ?? -1) + 1;
  }

  /** Searches each step of the recording that some breakpoint has not been searched for in. */
  async search(pace: Pace): Promise<void> {
    const { timeline, breakpoints } = this;
    const scout = new Shadow(timeline, this.instrumenter, false);
    try {
      for (let frame = this.firstCurrentStep; frame <= timeline.end; frame++) {
        if (breakpoints.isSearched(frame)) continue;
        if (!scout.isAt(frame - 1)) await scout.goTo(frame - 1, pace);
        scout.advance(breakpoints.searcher(frame));
        if (pace.isDue()) await pace.rest(frame / Math.max(1, timeline.end));
      }
    } finally {
      scout.dispose();
    }
  }

  /** Whether a step stops at a breakpoint. It answers at once when the step before was the last that it was asked about. */
  stopsIn(frame: number, pace: Pace): boolean | Promise<boolean> {
    const { shadow, breakpoints } = this;
    if (breakpoints.isSearched(frame)) return breakpoints.stopsIn(frame);
    if (!shadow.isAt(frame - 1)) return shadow.goTo(frame - 1, pace).then(() => this.stopsIn(frame, pace));
    shadow.advance(breakpoints.searcher(frame));
    return breakpoints.stopsIn(frame);
  }

  /** Undefined when the recording has no such line. */
  async move(from: Position, move: Move, pace: Pace): Promise<Stop | undefined> {
    const within = await this.moveWithin(from.frame, from.event ?? Infinity, move, pace);
    if (within) return within;
    const { isBackward, kind } = move;
    for (let frame: number | undefined = from.frame; ; ) {
      if (kind === 'hit') frame = await this.nextStepWithHit(frame, isBackward, pace);
      else
        frame = await (isBackward ? this.lastStepWithLines(frame - 1, pace) : this.nextStepWithLines(frame + 1, pace));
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

  async inspect({ at, level, watches, open }: ArgumentOf<'inspect'>, pace: Pace): Promise<Inspection> {
    const writer = new VariableWriter(open);
    let inspection: Inspection = { stack: [], scopes: [], watches: [] };
    const capture = ({ game, tracer }: TracedGame, innermost: Activation): Inspection => {
      const calls = tracer.stack.filter(({ lastEvent }) => lastEvent >= 0).reverse();
      const chosen = calls[level] ?? innermost;
      const owner = innermost.owner();
      const id = owner && game.world(owner.world)?.idOf(owner.entity);
      if (watches.length > 0) this.shadow.noteDisturbance();
      return {
        stack: calls
          .slice(0, MAX_STACK_FRAMES)
          .map((each) => ({ file: each.file, line: each.line, name: each.name() })),
        ...(id && { owner: owner?.component === undefined ? id : `${id}#${owner.component}` }),
        scopes: scopesOf(chosen, writer),
        watches: watches.map((watch) => writer.result(['Watch', watch], (use) => chosen.evaluate(watch, use))),
      };
    };
    await this.shadow.repeat(at.frame, pace, (traced) => ({
      line(activation) {
        if (activation.lastEvent === at.event) inspection = capture(traced, activation);
      },
    }));
    return inspection;
  }

  /** The last change of a value before this one of a step. An `order` of Infinity is the end of that step. */
  async why(subject: Subject, before: { frame: number; order: number }, pace: Pace): Promise<Stop | undefined> {
    const found = await findLastChange(this.shadow, subject, before, pace);
    if (!found) return undefined;
    const { change, event, order } = found;
    const line = 'file' in change && { event, place: { file: change.file, line: change.line } };
    return { frame: change.frame, reason: 'change', change: { ...change, order }, ...line };
  }

  /** Without a component, it takes the object's first script. */
  async evaluate(frame: number, wanted: ArgumentOf<'evaluate'>, pace: Pace): Promise<Variable> {
    const { shadow } = this;
    await shadow.goTo(frame, pace, true);
    shadow.noteDisturbance();
    const { game, languages } = shadow.traced;
    return new VariableWriter([JSON.stringify([wanted.expression])]).result([wanted.expression], (use) => {
      const world = game.world(wanted.world);
      const entity = world?.find(wanted.id) ?? NO_ENTITY;
      if (!world || entity === NO_ENTITY) throw new Error(`${wanted.id} is not in the game at this step.`);
      const scripts = world.components.of(entity).flatMap((component) => {
        const language = languages.find(({ componentType }) => componentType === component.type);
        return language ? { component, language } : [];
      });
      const script = scripts.find(({ component }) => component.id === wanted.component) ?? scripts.at(0);
      if (!script) throw new Error(`${wanted.id} has no script. Select an object that has one.`);
      return script.language.evaluateIn(world, script.component, wanted.expression, use);
    });
  }

  /** Reports a value after each step, from the first. At the end of the recording it awaits `more`, for good. */
  async plot(
    subject: Subject,
    pace: Pace,
    report: (value: number | null) => void,
    more: () => Promise<void>,
  ): Promise<never> {
    const scout = new Shadow(this.timeline, this.instrumenter, false);
    try {
      await scout.goTo(-1, pace);
      for (;;) {
        while (scout.frame >= this.timeline.end) await more();
        scout.advance();
        const value = readSubject(scout.traced, subject);
        report(typeof value === 'number' || typeof value === 'boolean' ? Number(value) : null);
        if (pace.isDue()) await pace.rest(scout.frame / Math.max(1, this.timeline.end));
      }
    } finally {
      scout.dispose();
    }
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
      return { line: (activation) => trace.events.push(eventOf(activation)) };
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
      return { line: (activation) => this.breakpoints.stopsAt(activation) && hits.push(activation.lastEvent) };
    });
    const event = move.isBackward ? hits.findLast((each) => each < from) : hits.find((each) => each > from);
    return event === undefined ? undefined : stopAt(trace, event, 'breakpoint');
  }

  private async nextStepWithHit(from: number, isBackward: boolean, pace: Pace): Promise<number | undefined> {
    const { breakpoints, timeline, firstCurrentStep } = this;
    const stride = isBackward ? -1 : 1;
    for (let frame = from + stride; frame >= firstCurrentStep && frame <= timeline.end; frame += stride) {
      if (isBackward && !breakpoints.isSearched(frame)) await this.search(pace);
      if (await this.stopsIn(frame, pace)) return frame;
      if (pace.isDue()) await pace.rest(frame / Math.max(1, timeline.end));
    }
    return undefined;
  }

  /** Takes the next step, and says whether any of the game's code ran in it. */
  private readonly runsLines = (): boolean => {
    let hasLines = false;
    this.shadow.advance({ line: () => (hasLines = true) });
    return hasLines;
  };

  private async nextStepWithLines(first: number, pace: Pace): Promise<number | undefined> {
    const { shadow, timeline } = this;
    if (first > timeline.end) return undefined;
    if ((await this.traceOf(first, pace)).events.length > 0) return first;
    await shadow.goTo(first, pace);
    while (shadow.frame < timeline.end) {
      if (this.runsLines()) return shadow.frame;
      if (pace.isDue()) await pace.rest(shadow.frame / timeline.end);
    }
    return undefined;
  }

  private async lastStepWithLines(last: number, pace: Pace): Promise<number | undefined> {
    if (last < 0) return undefined;
    if ((await this.traceOf(last, pace)).events.length > 0) return last;
    return findLastStep(this.shadow, last - 1, pace, () => this.runsLines);
  }
}

function stopAt({ frame, events }: StepTrace, event: number, reason: Stop['reason']): Stop {
  const { file, line } = events[event];
  return { frame, event, reason, place: { file, line } };
}

/** `self` comes after the locals, whether or not the call has it as one. Beyond them, functions would only be in the way. */
function scopesOf(call: Activation, writer: VariableWriter): Variable[] {
  const [locals, ...outer] = call.scopes().map((scope) => writer.scope(scope));
  const self = writer.result([locals.name, 'self'], (use) => call.evaluate('self', use));
  const without = (scope: Variable, isLeftOut: (variable: Variable) => boolean): Variable => ({
    ...scope,
    children: scope.children?.filter((each) => each.name !== 'self' && !isLeftOut(each)),
  });
  const own = without(locals, () => false);
  if (self.kind !== 'nil' && self.kind !== 'error') own.children?.push(self);
  return [own, ...outer.map((scope) => without(scope, ({ text }) => text === 'function'))];
}
