import type { Game } from './game';
import type { InputEvent } from './input';

// How long a scene's assets take to arrive differs from play to play, so it reaches the simulation as input.

/** Asks the host for a scene's assets. Returns the load's id, or undefined when there is nothing to wait for. */
export function beginLoad(game: Game, scene: string): number | undefined {
  const { input } = game.state;
  input.lastLoadId = (input.lastLoadId ?? 0) + 1;
  if (!game.reportsLoad(input.lastLoadId)) return undefined;
  input.loads ??= new Map();
  input.loads.set(input.lastLoadId, { scene });
  return input.lastLoadId;
}

/** From 0 to 1, which it reaches only when the load is complete. */
export function progressOfLoad({ state }: Game, id: number): number {
  const load = state.input.loads?.get(id);
  return load ? (load.progress ?? 0) : 1;
}

/**
 * A live host reports on a load in the very next step. So recorded input that says nothing of it there comes from a
 * play in which it was over at once, or did not happen, and waiting for it would never end.
 */
export function isLoadRecorded(events: ReadonlyMap<number, readonly InputEvent[]>, game: Game, id: number): boolean {
  return events.get(game.state.frame + 1)?.some(({ load }) => load?.id === id) === true;
}
