import type { Problem } from '../base/problem';
import type { Bundle } from '../world/bundle';
import type { Game } from '../world/game';
import type { InputEvent } from '../world/input';
import type { AssetHolder } from './scene-loader';

export interface OutputHost {
  /** Aborts when the player is done. */
  signal: AbortSignal;
  report(problem: Problem): void;
  /** Gives the game's next step some input, which is recorded like any other. */
  send(event: InputEvent): void;
  /** What the game is drawn on. */
  canvas: HTMLCanvasElement;
  /** The current bundle. */
  bundle(): Bundle;
  /** An asset's bytes, or those from `start` up to `end`. */
  read(path: string, start?: number, end?: number): Promise<Uint8Array>;
}

/** Something beside the picture that follows a game, such as its sound. It only reads the game. */
export interface OutputDevice {
  /** Set for one that keeps assets. */
  assets?: AssetHolder;
  /** Called after each step, and when the game pauses. `rate` is game seconds to a real one, and 0 while it stands still. */
  follow?(game: Game, rate: number): void;
  /** Called in place of `follow` at each frame while the game waits for a scene. What has begun goes on. */
  carryOn?(): void;
}

/** What a feature exports from `output.ts`. Only a player opens it: a headless run has none. */
export type Output = (host: OutputHost) => OutputDevice;
