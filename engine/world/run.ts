import { LIMITS } from '../base/limits';
import { headingOf } from '../base/math/affine';
import type { Vec3 } from '../base/math/quaternion';
import type { Problem } from '../base/problem';
import type { Launch } from '../document/schema/launch';
import type { Expectation } from '../document/schema/replay';
import type { Bundle } from './bundle';
import { loadFeatures, type RuntimeFeature } from './feature';
import { Game } from './game';
import { hashGame } from './hash';
import type { InputEvent } from './input';
import { isLoadRecorded } from './loads';
import { recordedPlatform } from './platform';
import type { World } from './world';

export interface Replay extends Launch {
  /** The version of Diorama that recorded it. */
  engineVersion?: string;
  /** The scene that it starts in, when that is not the main scene. */
  scene?: string;
  /** How many steps it lasts, when it goes on after its last event or expectation. */
  frames?: number;
  /** An event at frame N comes before step N. The first step is 1. */
  events?: (InputEvent & { frame: number })[];
  expect?: Expectation[];
}

export interface RunOptions {
  frames: number;
  seed?: number;
  replay?: Replay;
}

export interface ObjectReport {
  id: string;
  /** In world space. */
  position: Vec3;
  /** Degrees about z, in world space. */
  rotation: number;
  components: Record<string, { type: string; enabled: boolean }>;
}

export interface RunReport {
  frame: number;
  hash: string;
  objects: ObjectReport[];
  /** The main view, which a feature supplies through `Simulation.report`. */
  camera: unknown;
  log: string[];
  problems: Problem[];
}

const MAX_LOG_LINES = 100_000;
const MAX_PROBLEMS = 1000;

export function describeObjects(world: World): ObjectReport[] {
  return world.descendantsOf().map((entity) => ({
    id: world.idOf(entity),
    position: world.transforms.worldPosition(entity),
    rotation: headingOf(world.transforms.worldMatrix(entity)),
    components: Object.fromEntries(world.components.of(entity).map(({ id, type, enabled }) => [id, { type, enabled }])),
  }));
}

/** By step, the events that come before it. */
export function eventsByFrame(replay: Replay | undefined): Map<number, InputEvent[]> {
  const byFrame = new Map<number, InputEvent[]>();
  for (const { frame, ...event } of replay?.events ?? []) {
    const events = byFrame.get(Math.max(frame, 1)) ?? [];
    events.push(event);
    byFrame.set(Math.max(frame, 1), events);
  }
  return byFrame;
}

/** Plays a bundle with no window, as fast as it will go. The command line and exports both report through this. */
export async function runBundle(
  bundle: Bundle,
  features: readonly RuntimeFeature[],
  options: RunOptions,
): Promise<RunReport> {
  if (options.frames > LIMITS.steps)
    throw new Error(`frames is ${options.frames}, and a run takes at most ${LIMITS.steps} steps. Ask for fewer.`);
  await loadFeatures(features);
  const game = new Game(bundle, features, options.seed ?? options.replay?.seed ?? 0);
  const log: string[] = [];
  const problems: Problem[] = [];
  game.log.subscribe((line) => {
    if (log.length <= MAX_LOG_LINES)
      log.push(log.length < MAX_LOG_LINES ? line : `(Lines past ${MAX_LOG_LINES} are left out.)`);
  });
  game.problems.subscribe((problem) => {
    if (problems.length < MAX_PROBLEMS) problems.push(problem);
  });
  try {
    const events = eventsByFrame(options.replay);
    game.reportsLoad = (id): boolean => isLoadRecorded(events, game, id);
    game.platform = recordedPlatform(options.replay);
    await game.prepare();
    game.start(options.replay?.saved);
    while (game.state.frame < options.frames && !game.state.halted) game.step(events.get(game.state.frame + 1));
    const hash = hashGame(game);
    const extras = Object.assign({}, ...features.map(({ simulation }) => simulation?.report?.(game)));
    return {
      frame: game.state.frame,
      hash,
      objects: game.worlds.flatMap(describeObjects),
      camera: null,
      ...extras,
      log,
      problems,
    };
  } finally {
    game.dispose();
  }
}
