import type { Json } from '../base/json';
import type { Problem } from '../base/problem';
import type { BundleUpdate } from '../bundle/update';
import type { Launch } from '../document/schema/launch';
import type { SavedData } from '../document/schema/saves';
import type { Settings } from '../document/schema/settings';
import type { Mark } from '../replay/marks';
import type { TestReport } from '../replay/replay-test';
import type { Replay } from '../world/run';
import type { Breakpoint, DebugNews } from './inspection/debug-protocol';
import type { LiveEdit } from './inspection/protocol';

/**
 * Once `/play.html` has loaded, the editor posts `{ type: 'connect' }` to its window with one `MessagePort`, and all
 * else crosses that port. `/preview.html` instead takes `{ type: 'preview', script }` and runs the script. Over its
 * port it posts the name of each further file of the export, with a port on which it awaits a `PreviewFile`.
 * `/extensions.html` takes `{ type: 'extensions' }` with a port, over which it draws for the viewport. `/tool.html`
 * takes `{ type: 'tool' }` with a port, over which it answers each `ToolJob`.
 */
export type Handshake =
  { type: 'connect' } | { type: 'preview'; script: string } | { type: 'extensions' } | { type: 'tool' };

/** Undefined when the export has no such file. */
export type PreviewFile = Blob | undefined;

/** What requests about the recording go under: `seek` takes a step and answers on arriving, and `replay` gives it all. */
export const REWIND = '@rewind';

export interface TimelineStatus {
  frame: number;
  /** The last step that can be reached. */
  end: number;
  /** From 0 to 1, while a seek or an edit is being simulated. */
  progress?: number;
  /** What shows is the recording, and not a live game. */
  isReviewing: boolean;
  /** The recorded input is being played. */
  isWatching: boolean;
  /** The paths from before an edit are drawn too. */
  isComparing: boolean;
  /** Checkpoints proved wrong, so each seek replays from the start. */
  hasDiverged: boolean;
}

/** The `update` of `start` and of `test` is a whole game, and each later one is the difference from the one before. */
export type ToPlayer =
  /** Before `start`: loads these features and runs them once, in a game with none of the project's files. */
  | { type: 'standBy'; features: string[]; settings: Settings }
  /** With `recorded`, it opens that input paused at step `at`. */
  | {
      type: 'start';
      update: BundleUpdate;
      launch?: Launch;
      recorded?: Pick<Replay, 'events' | 'frames'>;
      at?: number;
      edits?: LiveEdit[];
      breakpoints?: Breakpoint[];
    }
  /** Plays the recording again from the start, in an edited game with the same features and step rate. */
  | { type: 'resimulate'; update: BundleUpdate; dropsTweaks: boolean; edits: LiveEdit[] }
  /** Plays a replay with no drawing, and answers with `tested`. */
  | { type: 'test'; update: BundleUpdate; replay: Replay; listsMisses?: boolean; survivesErrors?: boolean }
  /** Swaps edited scripts, data, assets and effects into the running game. */
  | { type: 'reload'; update: BundleUpdate }
  /** `resume` hands a rewound game to the user and forgets its later steps; `watch` plays them. */
  | { type: 'pause' | 'resume' | 'watch' }
  /** The editor's shortcuts, like `Mod+S`. The game never hears them. */
  | { type: 'reserve'; shortcuts: string[] }
  /** Pauses, and takes one step. */
  | { type: 'step' }
  /** Answers a `read`. */
  | { type: 'content'; id: number; bytes?: Uint8Array; error?: string }
  /** Calls one of a feature's `Simulation.requests`. */
  | { type: 'request'; id: number; feature: string; name: string; argument: Json };

/** Game code can forge these, so the editor validates each one and only ever displays it. */
export type FromPlayer =
  /** After the first frame is drawn, after each change of `mode`, and about ten times a second while running. */
  | { type: 'status'; mode: 'running' | 'paused' | 'halted'; frame: number; fps: number }
  /** Before each `status`, and during a seek. `marks` follow the first `keptMarks` of those sent before. */
  | { type: 'timeline'; status: TimelineStatus; keptMarks: number; marks: Mark[] }
  | { type: 'debug'; news: DebugNews }
  /** Answers `standBy` at once. */
  | { type: 'standingBy' }
  | { type: 'tested'; report?: TestReport; error?: string }
  /** Batched, at most once a drawn frame. */
  | { type: 'log'; lines: string[] }
  | { type: 'problem'; problem: Problem }
  /** All that the game has saved, for the editor to hand to its next play. */
  | { type: 'saved'; saved: SavedData }
  | { type: 'reply'; id: number; value?: Json; error?: string }
  /** Asks for the bytes of an asset of the game's manifest. */
  | { type: 'read'; id: number; hash: string; start: number; end: number }
  /** A reserved shortcut was pressed while the game had the focus. */
  | { type: 'shortcut'; shortcut: string };
