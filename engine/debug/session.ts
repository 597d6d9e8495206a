import { isCancelled, nextTask } from '../base/concurrency';
import type { Json } from '../base/json';
import { messageOf } from '../base/problem';
import type { DebuggerRequests, DebugNews, Position, Stop, Subject } from '../player/inspection/debug-protocol';
import type { DebugSession, SessionHost } from '../player/inspection/load-debugger';
import type { Timeline } from '../replay/timeline';
import { type ArgumentOf, Debugger } from './debugger';
import type { Pace } from './pace';
import { readSelves } from './selves';

/** How long a job keeps the thread. One in the background must leave a running game its frames. */
const SLICE_MILLISECONDS = { asked: 40, background: 6 };
const REPORT_MILLISECONDS = 200;
/** The longest of the ever longer runs of new steps that one move takes. */
const MAX_STEPS_AHEAD = 256;

type Handlers = {
  [Name in keyof DebuggerRequests]: (argument: ArgumentOf<Name>) => Promise<ReturnType<DebuggerRequests[Name]>>;
};

/** The debugger as play mode runs it: takes the editor's requests in turn, and searches and plots in the background. */
export class Session implements DebugSession {
  private readonly host: SessionHost;
  private readonly timeline: Timeline;
  private readonly debugger: Debugger;
  /** Aborting one calls off the jobs of its kind. */
  private readonly jobs = { asked: new AbortController(), search: new AbortController(), plot: new AbortController() };
  /** Settles when every request so far has been answered. */
  private queue: Promise<unknown> = Promise.resolve();
  private waiting = 0;
  private plotted: Subject | null = null;
  /** Gathered until the next report. */
  private news: DebugNews = {};
  private hasNewHits = false;
  private reportTimer: ReturnType<typeof setTimeout> | undefined;

  constructor(host: SessionHost) {
    this.host = host;
    this.timeline = host.rewind.timeline;
    this.debugger = new Debugger(this.timeline);
    this.timeline.rewrites.subscribe((frame) => {
      this.restart('asked');
      host.send({ type: 'debug', news: { rewrittenAfter: frame } });
      this.searchAgain();
      this.plotAgain();
    });
  }

  /** Null when the request was called off, by a newer one or by an edit. */
  async answer(name: string, argument: Json): Promise<Json> {
    try {
      return await this.handlers[name as keyof Handlers](argument as never);
    } catch (error) {
      if (isCancelled(error)) return null;
      throw error;
    }
  }

  stopsHere(hasError: boolean): boolean | Promise<boolean> {
    const { frame } = this.timeline;
    const decide = (isHit: boolean): boolean => {
      this.hasNewHits = true;
      this.report();
      if (isHit || hasError) void this.announceStop(frame);
      return isHit;
    };
    if (this.debugger.breakpoints.isEmpty) return hasError && decide(false);
    const check = (pace: Pace): boolean | Promise<boolean> => this.debugger.search.stopsIn(frame, pace);
    const { shadow, breakpoints } = this.debugger;
    const isReady = breakpoints.isSearched(frame) || (this.waiting === 0 && shadow.isAt(frame - 1));
    if (isReady) return decide(check(this.paceOf('asked', 'reached')) as boolean);
    return this.inTurn(async (pace) => check(pace)).then(decide, () => false);
  }

  private readonly handlers: Handlers = {
    setBreakpoints: async (breakpoints) => {
      this.debugger.breakpoints.set(breakpoints);
      this.searchAgain();
      return null;
    },
    move: async ({ from, ...move }) => {
      const { rewind } = this.host;
      const { timeline } = this;
      const start: Position = from ?? { frame: timeline.frame };
      this.pauseGame();
      const find = (position: Position): Promise<Stop | undefined> =>
        this.inTurn((pace) => this.debugger.stepper.move(position, move, pace));
      let stop = await find(start);
      if (move.isBackward && timeline.isStale && (stop?.frame ?? -1) < start.frame) {
        // Leaving this step replays the recording with today's code, in which the lines are others.
        await this.replayWithEdits();
        stop = await find({ frame: start.frame, event: 0 });
      }
      // The line may lie beyond the end of the recording, and then the game goes on, with no input, to find it.
      const mayGoOn = !move.isBackward && move.kind !== 'hit' && timeline.frame === timeline.end;
      for (let steps = 1; !stop && mayGoOn && steps <= MAX_STEPS_AHEAD && !timeline.game.state.halted; steps *= 2) {
        for (let i = 0; i < steps; i++) {
          rewind.step();
          await rewind.settled();
        }
        stop = await find(start);
      }
      return this.arriveAt(stop);
    },
    openStep: async () =>
      (await this.inTurn((pace) => this.debugger.stepper.openStep(this.timeline.frame, pace))) ?? null,
    openLine: async (place) =>
      (await this.inTurn((pace) => this.debugger.stepper.openLine(this.timeline.frame, place, pace))) ?? null,
    inspect: (argument) => this.inTurn((pace) => this.debugger.inspect(argument, pace)),
    why: async ({ subject, before }) => {
      this.restart('asked');
      this.pauseGame();
      if (this.timeline.isStale) await this.replayWithEdits();
      const from = before ?? { frame: this.timeline.frame, order: Infinity };
      return this.arriveAt(await this.inTurn((pace) => this.debugger.why(subject, from, pace)), true);
    },
    cancel: async () => {
      this.restart('asked');
      return null;
    },
    plot: async (subject) => {
      this.plotted = subject;
      this.plotAgain();
      return null;
    },
    evaluate: (argument) => this.inTurn((pace) => this.debugger.evaluate(this.timeline.frame, argument, pace)),
    selves: async (argument) => readSelves(this.timeline.game, argument),
  };

  /** Pauses a running game. A game that waits at an error is left alone, so that it resumes when a fix is saved. */
  private pauseGame(): void {
    if (this.host.isRunning()) this.host.rewind.pause();
  }

  private async announceStop(frame: number): Promise<void> {
    const stop = await this.inTurn((pace) => this.debugger.stepper.openStep(frame, pace)).catch(this.complain);
    if (stop && this.timeline.frame === frame) this.host.send({ type: 'debug', news: { stop } });
  }

  private async replayWithEdits(): Promise<void> {
    const { rewind } = this.host;
    this.timeline.resimulate();
    rewind.seek(this.timeline.frame);
    await rewind.settled();
  }

  /** A game that stays at its latest step stays live, unless `reviews` says that an edit should now replay it. */
  private async arriveAt(stop: Stop | undefined, reviews = false): Promise<Stop | null> {
    const { rewind } = this.host;
    if (stop && (reviews || stop.frame !== this.timeline.frame)) rewind.seek(stop.frame);
    await rewind.settled();
    return stop ?? null;
  }

  /** The debugger has one game for questions, so they take turns. */
  private inTurn<T>(work: (pace: Pace) => Promise<T>): Promise<T> {
    const { signal } = this.jobs.asked;
    this.waiting++;
    const result = this.queue
      .then(() => this.host.rewind.settled())
      .then(() => signal.throwIfAborted())
      .then(() => work(this.paceOf('asked', 'reached')))
      .finally(() => {
        this.waiting--;
        this.news.reached = 1;
        this.report();
      });
    this.queue = result.catch(() => {});
    return result;
  }

  private searchAgain(): void {
    this.inBackground('search', async () => {
      await this.debugger.search.searchAll(this.paceOf('search', 'searched'));
      this.news.searched = 1;
      this.hasNewHits = true;
      this.report();
    });
  }

  private plotAgain(): void {
    const { plotted } = this;
    this.news.plot = undefined;
    this.inBackground('plot', async () => {
      const pace = this.paceOf('plot');
      let frame = 0;
      const add = (value: number | null): void => {
        this.news.plot ??= { first: frame, values: [] };
        this.news.plot.values.push(value);
        frame++;
        this.report();
      };
      const more = (): Promise<void> =>
        new Promise((resolve) => setTimeout(resolve, REPORT_MILLISECONDS)).then(() => pace.rest(1));
      if (plotted) await this.debugger.plot(plotted, pace, add, more);
    });
  }

  private inBackground(kind: 'search' | 'plot', work: () => Promise<void>): void {
    const signal = this.restart(kind);
    // The timeline is in the middle of its change when it tells of one.
    nextTask()
      .then(() => this.host.rewind.settled())
      .then(() => signal.throwIfAborted())
      .then(work)
      .catch(this.complain);
  }

  private restart(kind: keyof Session['jobs']): AbortSignal {
    this.jobs[kind].abort();
    this.jobs[kind] = new AbortController();
    return this.jobs[kind].signal;
  }

  private paceOf(kind: keyof Session['jobs'], progressKey?: 'searched' | 'reached'): Pace {
    const { signal } = this.jobs[kind];
    const slice = (): number =>
      SLICE_MILLISECONDS[kind !== 'asked' && this.host.isRunning() ? 'background' : 'asked'] + performance.now();
    let deadline = slice();
    return {
      isDue: () => signal.aborted || performance.now() > deadline,
      rest: async (progress) => {
        if (progressKey) this.news[progressKey] = Math.min(progress, 0.99);
        this.hasNewHits ||= kind === 'search';
        this.report();
        await nextTask();
        await this.host.rewind.settled();
        signal.throwIfAborted();
        deadline = slice();
      },
    };
  }

  /** Sends what has gathered, a moment from now. */
  private report(): void {
    this.reportTimer ??= setTimeout(() => {
      const { breakpoints } = this.debugger;
      const lines = breakpoints.lines.splice(0);
      if (lines.length > 0) this.host.send({ type: 'log', lines });
      if (this.hasNewHits) this.news.breakpoints = breakpoints.statuses();
      this.host.send({ type: 'debug', news: this.news });
      [this.news, this.hasNewHits, this.reportTimer] = [{}, false, undefined];
    }, REPORT_MILLISECONDS);
  }

  private readonly complain = (error: unknown): undefined => {
    if (isCancelled(error)) return;
    const message = `The debugger could not follow this game: ${messageOf(error)}`;
    this.host.send({
      type: 'problem',
      problem: { severity: 'warning', file: this.timeline.game.bundle.scene, message },
    });
  };
}
