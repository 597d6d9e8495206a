import { Emitter } from '../base/emitter';
import type { Game } from '../world/game';
import { hashGame } from '../world/hash';
import type { InputEvent } from '../world/input';
import { CHECKPOINT_INTERVAL, Checkpoints } from './checkpoints';
import type { LiveAddress } from './live-values';
import { Marks, pressesIn } from './marks';
import { Paths } from './paths';
import type { Recording } from './recording';

/** With more objects, taking a checkpoint would stall the game, and a seek replays from an earlier one or the start. */
const MAX_CHECKPOINT_OBJECTS = 20_000;
/** A game that can hide state is hashed at every step, or with more objects than this, at fewer in proportion. */
const OBJECTS_A_HASH = 200;

export interface TimelineHost {
  /** A started game of the newest bundle, with the recording's seed and saved data. It disposes of the last one. */
  launch(): Promise<Game>;
  /** In bytes, for the checkpoints. */
  budget?: number;
}

/** A change that the user made to the game after a step. It is made again whenever that step is. */
type Tweak = (game: Game) => void;

/** One play that can be moved through. Ask for a step with `seek`, then call `work` until it is no longer `isBusy`. */
export class Timeline {
  readonly recording: Recording;
  readonly marks = new Marks();
  /** Fires with the step at which a restored game first differed from the play. From then on, seeks start from 0. */
  readonly divergences = new Emitter<number>();
  checkpoints: Checkpoints;
  paths = new Paths();
  /** The paths as they were played, while edits are being compared with them. */
  oldPaths: Paths | undefined;
  /** Its path is kept even in a world too large for all of them. */
  selected: LiveAddress | undefined;
  /** The step that the game is at, or is taking. */
  frame = 0;
  hasDiverged = false;
  /** How many times a checkpoint has been restored. */
  restores = 0;
  /** Absent until the first `work`. */
  private current: Game | undefined;
  private readonly host: TimelineHost;
  private readonly hashes = new Map<number, string>();
  private readonly tweaks = new Map<number, Tweak[]>();
  private target = 0;
  /** The last step that has been simulated since the last edit. Steps up to it are repeats. */
  private known = -1;
  /** The step at which the game halts, when an edit makes it do so before the recording ends. */
  private haltsAt = Infinity;
  private needsLaunch = true;
  /** The code changed in mid-play, so what came before cannot be gone back to. */
  private isStale = false;
  private isRestored = false;
  /** The game was launched to get its hidden state right, which a restore on the way would undo. */
  private isProving = false;
  private isSimulating = false;
  /** The errors that the play had before the last edit, which are no news when they come again. */
  private oldErrors: Set<string> | undefined;

  constructor(host: TimelineHost, recording: Recording) {
    this.host = host;
    this.recording = recording;
    this.checkpoints = new Checkpoints(host.budget);
    for (const [frame, events] of recording.events) this.marks.add(frame, 'input', pressesIn(events));
  }

  get game(): Game {
    return this.current as Game;
  }

  /** The last step that can be reached. */
  get end(): number {
    return Math.min(this.recording.length, this.haltsAt);
  }

  get isBusy(): boolean {
    return this.needsLaunch || this.isSimulating || this.frame !== this.goal;
  }

  /** From 0 to 1, while it is busy. */
  get progress(): number {
    return this.needsLaunch ? 0 : Math.min(1, this.frame / Math.max(1, this.goal));
  }

  /** Whether what the game says now has been said before. */
  get isRepeating(): boolean {
    return this.isSimulating && this.frame <= this.known;
  }

  /** After an edit the whole recording is simulated first, so that the marks and paths are complete. */
  private get goal(): number {
    return this.known < this.end ? this.end : Math.min(this.target, this.end);
  }

  private get hidesState(): boolean {
    return this.current?.features.some(({ simulation }) => simulation?.hidesState) === true;
  }

  /** Marks what a game prints and reports. Call it for each game before that starts. */
  listenTo(game: Game): void {
    game.log.subscribe((line) => this.marks.add(this.frame, 'log', line));
    game.problems.subscribe(({ severity, message }) => {
      if (severity === 'error') this.marks.add(this.frame, 'error', message);
    });
  }

  seek(frame: number): void {
    if (this.isStale && frame < this.frame) this.resimulate();
    this.target = Math.max(0, frame);
  }

  /** Gets ready for `record` at this step. Hidden state is right only in a game that has played from its start. */
  prepareToRecord(): void {
    if (this.isRestored && this.hidesState) this.needsLaunch = true;
  }

  /** Takes a new step, and forgets all that the recording had after the current one. */
  record(events: InputEvent[]): void {
    const { frame, recording } = this;
    if (frame < recording.length) {
      this.forgetAfter(frame);
      this.marks.remove((mark) => mark.frame > frame);
      for (const byFrame of [recording.events, this.tweaks]) deleteAfter(byFrame, frame);
      recording.length = frame;
    }
    this.oldPaths = undefined;
    recording.add(events);
    this.marks.add(frame + 1, 'input', pressesIn(events));
    this.playOn();
  }

  /** Takes the next step of the recording. */
  playOn(): void {
    this.target = this.frame + 1;
    this.step();
  }

  /** Changes the game at this step, and so every step after it. If `change` throws, it must have changed nothing. */
  tweak(label: string, change: Tweak): void {
    const { frame } = this;
    change(this.game);
    this.tweaks.set(frame, [...(this.tweaks.get(frame) ?? []), change]);
    this.marks.add(frame, 'tweak', label);
    if (frame === this.recording.length) return;
    this.oldPaths ??= this.paths;
    this.forgetAfter(frame);
    this.prepareToRecord();
  }

  dropTweaks(): void {
    this.tweaks.clear();
    this.marks.remove(({ kind }) => kind === 'tweak');
  }

  /** The running game has taken in new code. The checkpoints hold the old, so the next rewind starts from the beginning. */
  noteReload(): void {
    this.isStale = true;
    this.checkpoints = new Checkpoints(this.host.budget);
  }

  /** Plays the recording again from the start, in a new game, and comes back to this step or stops at a new error. */
  resimulate(): void {
    this.oldPaths ??= this.paths;
    this.forgetAfter(-1);
    this.checkpoints = new Checkpoints(this.host.budget);
    this.isStale = false;
    this.hasDiverged = false;
    this.needsLaunch = true;
  }

  /** Moves toward the step that was asked for, until it is there or `shouldRest` says so. */
  async work(shouldRest: () => boolean = () => false): Promise<void> {
    while (this.isBusy) {
      const { frame, goal } = this;
      const checkpoint = this.hasDiverged ? undefined : this.checkpoints.before(goal);
      if (this.needsLaunch || (goal < frame && checkpoint === undefined)) await this.launch();
      else if (checkpoint !== undefined && (goal < frame || (checkpoint > frame && !this.isProving)))
        this.restore(checkpoint);
      else this.step();
      if (shouldRest()) return;
    }
  }

  private async launch(): Promise<void> {
    this.isProving = this.needsLaunch;
    [this.frame, this.needsLaunch, this.isRestored, this.isSimulating] = [0, false, false, true];
    this.current = await this.host.launch();
    // An edit that came in the meantime has asked for another game.
    if (this.needsLaunch) this.marks.remove(({ kind }) => kind === 'log' || kind === 'error');
    else this.arrive();
    this.isSimulating = false;
  }

  private restore(frame: number): void {
    this.checkpoints.restore(this.game, frame);
    this.restores++;
    [this.frame, this.isRestored, this.isProving] = [frame, true, false];
    this.repeatTweaks();
  }

  private step(): void {
    this.isSimulating = true;
    try {
      this.game.step(this.recording.events.get(++this.frame) ?? []);
      this.arrive();
    } finally {
      this.isSimulating = false;
    }
  }

  private arrive(): void {
    const { game, frame } = this;
    const objectCount = game.worlds.reduce((total, { state }) => total + state.objects.count, 0);
    const isKept = !this.isStale && !this.hasDiverged && objectCount <= MAX_CHECKPOINT_OBJECTS;
    if (isKept && this.hidesState && !this.matchesHash(objectCount)) {
      [this.hasDiverged, this.needsLaunch] = [true, true];
      this.checkpoints = new Checkpoints(this.host.budget);
      this.divergences.emit(frame);
      return;
    }
    if (game.state.halted) this.haltsAt = frame;
    if (frame > this.known) {
      this.known = frame;
      this.paths.add(game, this.selected);
      // A halted game may have stopped in the middle of a call.
      if (isKept && !game.state.halted) this.checkpoints.offer(game);
      this.stopAtNewError();
    }
    if (frame === this.goal) this.isProving = false;
    this.repeatTweaks();
  }

  private matchesHash(objectCount: number): boolean {
    const { frame, hashes } = this;
    const interval = Math.min(Math.ceil(objectCount / OBJECTS_A_HASH), CHECKPOINT_INTERVAL);
    if (frame % Math.max(1, interval) !== 0) return true;
    const hash = hashGame(this.game);
    if (!hashes.has(frame)) hashes.set(frame, hash);
    return hashes.get(frame) === hash;
  }

  private stopAtNewError(): void {
    const { frame, marks, oldErrors } = this;
    const error =
      marks.has(frame, 'error') && marks.list.findLast((mark) => mark.kind === 'error' && mark.frame === frame);
    const isNew = error && oldErrors?.has(error.text) === false;
    if (isNew) this.target = frame;
    if (isNew || frame >= this.end) this.oldErrors = undefined;
  }

  private repeatTweaks(): void {
    for (const change of this.tweaks.get(this.frame) ?? []) {
      try {
        change(this.game);
      } catch {
        // Since an edit, what it changed is no longer there at this step.
      }
    }
  }

  /** Drops what simulating the later steps gave. Their input stays. */
  private forgetAfter(frame: number): void {
    const { marks } = this;
    this.oldErrors ??= new Set(marks.list.filter(({ kind }) => kind === 'error').map(({ text }) => text));
    marks.remove((mark) => mark.frame > frame && (mark.kind === 'log' || mark.kind === 'error'));
    this.checkpoints.keepOnly((each) => each <= frame);
    this.paths = this.paths.until(frame);
    deleteAfter(this.hashes, frame);
    [this.known, this.haltsAt] = [frame, Infinity];
  }
}

function deleteAfter(byFrame: Map<number, unknown>, frame: number): void {
  for (const key of byFrame.keys()) if (key > frame) byFrame.delete(key);
}
