import type { Json } from '../base/json';
import type { Problem } from '../base/problem';
import type { Bundle } from '../world/bundle';
import { loadFeatures, type RuntimeFeature } from '../world/feature';
import { Game } from '../world/game';
import { isLoadRecorded } from '../world/loads';
import { recordedPlatform } from '../world/platform';
import { eventsByFrame, type Replay } from '../world/run';
import { actualValueOf, differenceFrom, showValue } from './expectations';

const MAX_PROBLEMS = 100;

export interface TestReport {
  /** The step that it failed at, or else its last. */
  frame: number;
  /** How many expectations held. */
  checked: number;
  /** The first. `index` is that of the expectation, and is absent when the game reported an error. */
  failure?: { message: string; index?: number };
  /** With `listsMisses`, the expectations that did not hold, none of which is then a `failure`. */
  misses?: { message: string; index: number; actual?: Json }[];
  /** What the game reported. */
  problems: Problem[];
}

/** In steps: up to its last event or expectation, if that is later than `frames`. */
export function lengthOf({ frames = 0, events = [], expect = [] }: Replay): number {
  return [...events, ...expect].reduce((last, { frame = 0 }) => Math.max(last, frame), frames);
}

/**
 * Plays a replay with no window, until its end, an error, or the first expectation that does not hold.
 * With `survivesErrors`, an error is only listed.
 */
export async function testReplay(
  bundle: Bundle,
  features: readonly RuntimeFeature[],
  replay: Replay,
  listsMisses = false,
  survivesErrors = false,
): Promise<TestReport> {
  await loadFeatures(features);
  const game = new Game(bundle, features, replay.seed);
  const due = (replay.expect ?? []).map((each, index) => ({ ...each, frame: each.frame ?? 0, index }));
  due.sort((a, b) => a.frame - b.frame);
  const unprinted = new Set(due.flatMap(({ log }) => log || []));
  const problems: Problem[] = [];
  let error: Problem | undefined;
  let checked = 0;
  const misses: TestReport['misses'] = [];
  game.log.subscribe((line) => {
    for (const text of unprinted) if (line.includes(text)) unprinted.delete(text);
  });
  game.problems.subscribe((problem) => {
    if (problem.severity === 'error' && !survivesErrors) error ??= problem;
    if (problem === error || problems.length < MAX_PROBLEMS) problems.push(problem);
  });

  const failureAt = (frame: number): TestReport['failure'] => {
    if (error) return { message: `At step ${frame}, the game had an error: ${error.message}` };
    for (; due[checked]?.frame === frame; checked++) {
      const { log, index } = due[checked];
      const difference = log
        ? unprinted.has(log) && `${showValue(log)} has not been printed.`
        : differenceFrom(game, due[checked]);
      const miss = difference && { message: `At step ${frame}, ${difference}`, index };
      if (miss && !listsMisses) return miss;
      if (miss) misses.push({ ...miss, actual: actualValueOf(game, due[checked]) });
    }
    return undefined;
  };

  try {
    const [events, length] = [eventsByFrame(replay), lengthOf(replay)];
    game.reportsLoad = (id): boolean => isLoadRecorded(events, game, id);
    game.platform = recordedPlatform(replay);
    await game.prepare();
    game.start({ ...replay.saved });
    for (let frame = 0; ; game.step(events.get(++frame))) {
      const failure = failureAt(frame);
      if (failure || frame === length)
        return { frame, checked, ...(failure && { failure }), ...(listsMisses && { misses }), problems };
    }
  } finally {
    game.dispose();
  }
}

/** The seconds that a test of it may take: a minute, or as long as the play lasted at 60 steps a second. */
export const timeLimitOf = (replay: Replay): number => Math.max(60, Math.ceil(lengthOf(replay) / 60));
