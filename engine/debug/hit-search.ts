import type { Timeline } from '../replay/timeline';
import type { Breakpoints } from './breakpoints';
import type { Pace } from './pace';
import { Shadow } from './shadow';
import type { Instrumenter } from './typescript/instrument';

/** Finds the steps of a recording that hit its breakpoints. */
export class HitSearch {
  readonly breakpoints: Breakpoints;
  private readonly timeline: Timeline;
  private readonly shadow: Shadow;
  private readonly instrumenter: Instrumenter;

  constructor(timeline: Timeline, shadow: Shadow, instrumenter: Instrumenter, breakpoints: Breakpoints) {
    this.timeline = timeline;
    this.shadow = shadow;
    this.instrumenter = instrumenter;
    this.breakpoints = breakpoints;
    timeline.rewrites.subscribe((frame) => breakpoints.forgetAfter(frame));
  }

  /** The first step that ran today's code. Earlier ones had other lines, until the recording is simulated again. */
  private get firstCurrentStep(): number {
    return (this.timeline.bundles.at(-1)?.frame ?? -1) + 1;
  }

  /** Searches each step of the recording that some breakpoint has not been searched for in, in a game of its own. */
  async searchAll(pace: Pace): Promise<void> {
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

  async nextStepWithHit(from: number, isBackward: boolean, pace: Pace): Promise<number | undefined> {
    const { breakpoints, timeline, firstCurrentStep } = this;
    const stride = isBackward ? -1 : 1;
    for (let frame = from + stride; frame >= firstCurrentStep && frame <= timeline.end; frame += stride) {
      if (isBackward && !breakpoints.isSearched(frame)) await this.searchAll(pace);
      if (await this.stopsIn(frame, pace)) return frame;
      if (pace.isDue()) await pace.rest(frame / Math.max(1, timeline.end));
    }
    return undefined;
  }
}
