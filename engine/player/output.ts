import type { Problem } from '../base/problem';
import type { Bundle } from '../world/bundle';
import type { Game } from '../world/game';

export interface OutputHost {
  /** Aborts when the player is done. */
  signal: AbortSignal;
  report(problem: Problem): void;
}

/** Something beside the picture that follows a game, such as its sound. It only reads the game. */
export interface OutputDevice {
  /** Prepares these assets, before the game starts and again when they are edited. It never rejects. */
  load(bundle: Bundle, paths: readonly string[]): Promise<void>;
  /** Called after each step, and when the game pauses. `rate` is game seconds to a real one, and 0 while it stands still. */
  follow(game: Game, rate: number): void;
}

/** What a feature exports from `output.ts`. Only a player opens it: a headless run has none. */
export type Output = (host: OutputHost) => OutputDevice;
