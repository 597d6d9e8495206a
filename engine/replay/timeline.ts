import { Emitter } from '../base/emitter';
import type { Bundle } from '../world/bundle';
import type { Game } from '../world/game';
import { hashGame } from '../world/hash';
import type { InputEvent } from '../world/input';
import { isLoadRecorded } from '../world/loads';
import { CHECKPOINT_INTERVAL, Checkpoints } from './checkpoints';
import type { LiveAddress } from './live-values';
import { Marks, pressesIn } from './marks';
import { Paths } from './paths';
import type { Recording } from './recording';

/** Above this many objects a checkpoint would stall the game, so none is taken and a seek replays more steps. */
const MAX_CHECKPOINT_OBJECTS = 20_000;
/**
 * A game whose scripts can keep state that checkpoints miss (`hidesState`) is hashed, to notice when a restore went
 * wrong. Up to this many objects it is hashed at every step, up to twice as many at every second step, and so on.
 */
const OBJECTS_A_HASH = 200;

export interface TimelineHost {
  /** Disposes of the previous game, and starts one from the newest bundle with the recording's seed and saved data. */
  launch(): Promise<Game>;
  /** The most memory that checkpoints may take, in bytes. */
  budget?: number;
}

/** A change that the user made to the game after a step. It is applied again whenever that step is replayed. */
export interface Tweak {
  label: string;
  change(game: Game): void;
  /** What it sets, if it sets a value. It replaces the later tweaks of the same thing. */
  subject?: string;
}

/** How the current game came to be at its step. */
type GameState =
  /** There is no game, or it must be replaced. `work` launches one, which is `proving`. Any state can lead here. */
  | 'awaitingLaunch'
  /**
   * It is playing from step 0 so that its hidden state is right, and must not skip ahead to a checkpoint. It becomes
   * `played` at the goal, or `restored` if a seek goes back before then.
   */
  | 'proving'
  /** It has taken every step since step 0. Restoring a checkpoint makes it `restored`. */
  | 'played'
  /**
   * It came from a checkpoint, so its hidden state may be wrong. If it has any, `prepareToRecord` makes it
   * `awaitingLaunch`. A seek back to where there is no checkpoint launches a game that is `played`.
   */
  | 'restored';

/** Whether checkpoints are taken and used. `resimulate` leads from every state to `usable`. */
type CheckpointState =
  /** They are. A hash that differs leads to `diverged`, and `noteReload` to `stale`. */
  | 'usable'
  /** A replayed step differed from the first play, so seeks back start from step 0. `noteReload` leads on. */
  | 'diverged'
  /** The code changed during play, so earlier steps cannot be reproduced. A seek back calls `resimulate`. */
  | 'stale'
  /** The code changed after a divergence. It acts as `stale`, and `hasDiverged` stays true. */
  | 'divergedAndStale';

/** What game code is running for. Both `launching` and `stepping` start from `idle` and return to it. */
type Activity =
  /** No game code is running on the timeline's behalf. */
  | 'idle'
  /** The host is starting a game. This is asynchronous, so edits and seeks can arrive meanwhile. */
  | 'launching'
  /** The game is taking one step. */
  | 'stepping';

/** A recorded play that can be rewound. Ask for a step with `seek`, then call `work` until `isBusy` is false. */
export class Timeline {
  readonly recording: Recording;
  readonly marks = new Marks();
  /** Fires with the step at which a restored game first differed from the play. From then on, seeks start from 0. */
  readonly divergences = new Emitter<number>();
  /** Fires with a step, or -1, when all that was simulated after it no longer holds. */
  readonly rewrites = new Emitter<number>();
  /** The bundle that the game started from, as of step -1, and each that was hot reloaded after a step. */
  bundles: { frame: number; bundle: Bundle }[] = [];
  /** Of some steps of a game that hides state, before their tweaks. */
  readonly hashes = new Map<number, string>();
  checkpoints: Checkpoints;
  paths = new Paths();
  /** The objects' paths from before an edit, kept to compare with the new ones until recording goes on. */
  oldPaths: Paths | undefined;
  /** The selected object. Its path is recorded even in a world too large to record every object's. */
  selected: LiveAddress | undefined;
  /** The step that the game is at, or is taking. */
  frame = 0;
  /** How many times a checkpoint has been restored. */
  restores = 0;
  /** Absent until the first `work`. */
  private current: Game | undefined;
  private readonly host: TimelineHost;
  private readonly tweaks = new Map<number, Tweak[]>();
  /** The step that was last asked for. */
  private target = 0;
  /** The last step that has been simulated since the last edit. Steps up to it are repeats. */
  private known = -1;
  /** The step at which the game halts, when an edit makes it do so before the recording ends. */
  private haltsAt = Infinity;
  private gameState: GameState = 'awaitingLaunch';
  private checkpointState: CheckpointState = 'usable';
  private activity: Activity = 'idle';
  /** The error messages from before the last edit. Simulating again stops only at an error that is not among them. */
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

  /** Whether a restored game has differed from the first play since the last `resimulate`. */
  get hasDiverged(): boolean {
    return this.checkpointState === 'diverged' || this.checkpointState === 'divergedAndStale';
  }

  get isBusy(): boolean {
    return this.gameState === 'awaitingLaunch' || this.activity !== 'idle' || this.frame !== this.goal;
  }

  /** From 0 to 1, while it is busy. */
  get progress(): number {
    return this.gameState === 'awaitingLaunch' ? 0 : Math.min(1, this.frame / Math.max(1, this.goal));
  }

  /** Whether the running step was simulated before, so that its log lines and problems have been reported already. */
  get isRepeating(): boolean {
    return this.activity !== 'idle' && this.frame <= this.known;
  }

  /** The code has changed during play, so the steps before that cannot be reproduced. */
  get isStale(): boolean {
    return this.checkpointState === 'stale' || this.checkpointState === 'divergedAndStale';
  }

  /** Where `work` is heading. After an edit that is first the end, so that the marks and paths are complete. */
  private get goal(): number {
    return this.known < this.end ? this.end : Math.min(this.target, this.end);
  }

  get hidesState(): boolean {
    return this.current?.features.some(({ simulation }) => simulation?.hidesState) === true;
  }

  /** Adds a mark for each log line and error of a game, and times its loads. Call it before the game starts. */
  listenTo(game: Game): void {
    const { recording } = this;
    // The steps after the recording's last are live.
    game.reportsLoad = (id): boolean =>
      game.state.frame >= recording.length || isLoadRecorded(recording.events, game, id);
    game.log.subscribe((line) => this.marks.add(this.frame, 'log', line));
    game.problems.subscribe(({ severity, message }) => {
      if (severity === 'error') this.marks.add(this.frame, 'error', message);
    });
  }

  seek(frame: number): void {
    if (this.isStale && frame < this.frame) this.resimulate();
    this.target = Math.max(0, frame);
  }

  /** Call before `record`. A restored game with hidden state is replayed from step 0, which alone gets that right. */
  prepareToRecord(): void {
    if (this.gameState === 'restored' && this.hidesState) this.gameState = 'awaitingLaunch';
  }

  /** Cuts the recording off at the current step, then records and takes a new step with these events. */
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
  tweak(label: string, change: Tweak['change'], subject?: string): void {
    const { frame } = this;
    change(this.game);
    if (subject !== undefined && frame < this.recording.length)
      this.dropTweaks((other, at) => other.subject === subject && at > frame);
    this.addTweak(frame, { label, change, subject });
    if (frame === this.recording.length) return;
    this.oldPaths ??= this.paths;
    this.forgetAfter(frame);
    this.prepareToRecord();
  }

  /** For a step that has yet to be simulated, or is about to be again. */
  addTweak(frame: number, tweak: Tweak): void {
    this.tweaks.set(frame, [...(this.tweaks.get(frame) ?? []), tweak]);
    this.marks.add(frame, 'tweak', tweak.label);
  }

  /** Repeats the tweaks of a step in any game of this recording, from the `first` on. Returns how many the step has. */
  applyTweaks(game: Game, frame: number, first = 0): number {
    const tweaks = this.tweaks.get(frame) ?? [];
    for (const { change } of tweaks.slice(first)) {
      try {
        change(game);
      } catch {
        // An edit has removed the object or component that this tweak changed, so the tweak is skipped.
      }
    }
    return tweaks.length;
  }

  dropTweaks(isGone: (tweak: Tweak, frame: number) => boolean = () => true): void {
    for (const [frame, tweaks] of this.tweaks)
      this.tweaks.set(
        frame,
        tweaks.filter((each) => !isGone(each, frame)),
      );
    this.marks.remove(({ kind, frame }) => kind === 'tweak' && !this.tweaks.get(frame)?.length);
  }

  /** Call after a hot reload. The checkpoints hold the old code, so the next rewind simulates again from step 0. */
  noteReload(): void {
    this.bundles.push({ frame: this.frame, bundle: this.game.bundle });
    this.checkpointState = this.hasDiverged ? 'divergedAndStale' : 'stale';
    this.checkpoints = new Checkpoints(this.host.budget);
  }

  /** Plays the recording again from the start, in a new game, and comes back to this step or stops at a new error. */
  resimulate(): void {
    this.oldPaths ??= this.paths;
    this.forgetAfter(-1);
    this.checkpoints = new Checkpoints(this.host.budget);
    this.checkpointState = 'usable';
    this.gameState = 'awaitingLaunch';
  }

  /** Moves toward the step that was asked for, until it is there or `shouldRest` says so. */
  async work(shouldRest: () => boolean = () => false): Promise<void> {
    while (this.isBusy) {
      const { frame, goal } = this;
      const checkpoint = this.hasDiverged ? undefined : this.checkpoints.before(goal);
      if (this.gameState === 'awaitingLaunch' || (goal < frame && checkpoint === undefined)) await this.launch();
      else if (checkpoint !== undefined && (goal < frame || (checkpoint > frame && this.gameState !== 'proving')))
        this.restore(checkpoint);
      else this.step();
      if (shouldRest()) return;
    }
  }

  private async launch(): Promise<void> {
    this.gameState = this.gameState === 'awaitingLaunch' ? 'proving' : 'played';
    this.activity = 'launching';
    this.frame = 0;
    if (this.hidesState) this.checkpoints.dropFromFirstCode();
    this.current = await this.host.launch();
    const hadReloads = this.bundles.length > 1;
    this.bundles = [{ frame: -1, bundle: this.current.bundle }];
    if (hadReloads) this.rewrites.emit(-1);
    this.finishLaunch();
  }

  private finishLaunch(): void {
    // An edit during the launch has asked for another game, so what this one printed is dropped.
    if (this.gameState === 'awaitingLaunch') this.marks.remove(({ kind }) => kind === 'log' || kind === 'error');
    else this.arrive();
    this.activity = 'idle';
  }

  private restore(frame: number): void {
    this.checkpoints.restore(this.game, frame);
    this.restores++;
    this.frame = frame;
    this.gameState = 'restored';
    this.repeatTweaks();
  }

  private step(): void {
    this.activity = 'stepping';
    try {
      this.game.step(this.recording.events.get(++this.frame) ?? []);
      this.arrive();
    } finally {
      this.activity = 'idle';
    }
  }

  /** After a launch or a step: compares hashes, records a new step's paths and checkpoint, and applies tweaks. */
  private arrive(): void {
    const { game, frame } = this;
    const objectCount = game.worlds.reduce((total, { state }) => total + state.objects.count, 0);
    const takesCheckpoints = this.checkpointState === 'usable' && objectCount <= MAX_CHECKPOINT_OBJECTS;
    if (takesCheckpoints && this.hidesState && !this.matchesHash(objectCount)) {
      this.checkpointState = 'diverged';
      this.gameState = 'awaitingLaunch';
      this.checkpoints = new Checkpoints(this.host.budget);
      this.divergences.emit(frame);
      return;
    }
    if (game.state.halted) this.haltsAt = frame;
    if (frame > this.known) {
      this.known = frame;
      this.paths.add(game, this.selected);
      this.stopAtNewError();
    }
    // A halted game may have stopped in the middle of a script's call, which a checkpoint cannot resume.
    if (takesCheckpoints && !game.state.halted) this.checkpoints.offer(game);
    if (this.gameState === 'proving' && frame === this.goal) this.gameState = 'played';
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
    this.applyTweaks(this.game, this.frame);
  }

  /** Drops the log and error marks, checkpoints, paths and hashes of later steps. Their recorded input stays. */
  private forgetAfter(frame: number): void {
    const { marks } = this;
    this.oldErrors ??= new Set(marks.list.filter(({ kind }) => kind === 'error').map(({ text }) => text));
    marks.remove((mark) => mark.frame > frame && (mark.kind === 'log' || mark.kind === 'error'));
    this.checkpoints.keepOnly((each) => each <= frame);
    this.paths = this.paths.until(frame);
    deleteAfter(this.hashes, frame);
    [this.known, this.haltsAt] = [frame, Infinity];
    this.rewrites.emit(frame);
  }
}

function deleteAfter(byFrame: Map<number, unknown>, frame: number): void {
  for (const key of byFrame.keys()) if (key > frame) byFrame.delete(key);
}
