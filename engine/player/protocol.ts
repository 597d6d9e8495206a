import type { Json } from '../document/json';
import type { Problem } from '../document/problem';
import type { SavedData } from '../document/saves';
import type { Bundle } from '../world/bundle';

/**
 * Once `/play.html` has loaded, the editor posts `{ type: 'connect' }` to its window with one `MessagePort`, and all
 * else crosses that port. `/preview.html` instead takes `{ type: 'preview', script }` and runs the script.
 * `/extensions.html` takes `{ type: 'extensions' }` with a port, over which it draws for the viewport.
 */
export type Handshake = { type: 'connect' } | { type: 'preview'; script: string } | { type: 'extensions' };

export type ToPlayer =
  | { type: 'start'; bundle: Bundle; seed: number; saved?: SavedData }
  /** Swaps edited scripts, data, assets and effects into the running game. */
  | { type: 'reload'; bundle: Bundle }
  | { type: 'pause' | 'resume' }
  /** Pauses, and takes one step. */
  | { type: 'step' }
  /** Calls one of a feature's `Simulation.requests`. */
  | { type: 'request'; id: number; feature: string; name: string; argument: Json };

/** Game code can forge these, so the editor validates each one and only ever displays it. */
export type FromPlayer =
  /** After the first frame is drawn, after each change of `mode`, and about ten times a second while running. */
  | { type: 'status'; mode: 'running' | 'paused' | 'halted'; frame: number; fps: number }
  /** Batched, at most once a drawn frame. */
  | { type: 'log'; lines: string[] }
  | { type: 'problem'; problem: Problem }
  /** All that the game has saved, for the editor to hand to its next play. */
  | { type: 'saved'; saved: SavedData }
  | { type: 'reply'; id: number; value?: Json; error?: string }
  /** A function key was pressed while the game had the focus, so that play can be stopped from inside it. */
  | { type: 'key'; code: string; shiftKey: boolean };
