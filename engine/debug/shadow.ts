import { CHECKPOINT_INTERVAL } from '../replay/checkpoints';
import { takeNewDefaults } from '../replay/new-defaults';
import type { Timeline } from '../replay/timeline';
import { hashGame } from '../world/hash';
import { isLoadRecorded } from '../world/loads';
import { reloadGame } from '../world/reload';
import { restoreSnapshot, type Snapshot, takeSnapshot } from '../world/snapshot';
import type { Pace } from './pace';
import { TracedGame } from './traced-game';
import type { TraceListener } from './tracer';
import type { Instrumenter } from './typescript/instrument';
import { type Epoch, isSpoiled } from './typescript/undo-log';

/** Each holds a whole copy of Lua's heap, or of what TypeScript can reach. */
const MAX_CHECKPOINTS = 12;
/** What the user's changes to a running game are put down to. */
export const TWEAK_SYSTEM = 'your tweak';

interface Checkpoint {
  frame: number;
  tweakCount: number;
  snapshot: Snapshot;
  /** In a game with TypeScript, the snapshot holds the game's own objects, and this takes them back. */
  epoch?: Epoch;
}

const itself = <T>(value: T): T => value;

/**
 * Follows a timeline in a game of its own, so that nothing the debugger does can reach the game that is being played.
 * It starts from the timeline's checkpoints where those hold everything, and otherwise from its own or from step 0.
 */
export class Shadow {
  /** The last step taken: -1 in a game that has not started. */
  frame = -1;
  /** How many steps it has taken in all. */
  stepCount = 0;
  private readonly timeline: Timeline;
  private readonly instrumenter: Instrumenter;
  private readonly keepsCheckpoints: boolean;
  private readonly stopListening: () => void;
  private current: TracedGame | undefined;
  /** The game is not as the recording had it at `frame`, and must be put back before it is used. */
  private isDisturbed = false;
  /** How many of the timeline's bundles it has had, and how many of this step's tweaks. */
  private bundleCount = 0;
  private tweakCount = 0;
  /** Oldest first. */
  private checkpoints: Checkpoint[] = [];
  /** By step, in a game with TypeScript. They show whether going back in place has missed some state. */
  private readonly hashes = new Map<number, string>();
  private trustsCheckpoints = true;

  /** `keepsCheckpoints` can be false for a shadow that never steps back. */
  constructor(timeline: Timeline, instrumenter: Instrumenter, keepsCheckpoints: boolean) {
    this.timeline = timeline;
    this.instrumenter = instrumenter;
    this.keepsCheckpoints = keepsCheckpoints;
    this.stopListening = timeline.rewrites.subscribe((frame) => this.forgetAfter(frame));
  }

  /** There is one once `goTo` has been awaited. It is replaced whenever the recording is played from its start. */
  get traced(): TracedGame {
    return this.current as TracedGame;
  }

  isAt(frame: number): boolean {
    return this.current !== undefined && !this.isDisturbed && this.frame === frame;
  }

  /** Code has been evaluated that may have changed the game. */
  noteDisturbance(): void {
    this.isDisturbed = true;
  }

  /** The latest step up to `frame` that it can be put at without taking any, or -1. */
  startFor(frame: number): number {
    return Math.max(this.ownCheckpointFor(frame)?.frame ?? -1, this.sharedCheckpointFor(frame) ?? -1);
  }

  /** Comes to the end of a step, with its tweaks and reloads. `mayReturn` keeps a checkpoint there. */
  async goTo(frame: number, pace: Pace, mayReturn = false): Promise<void> {
    const start = this.startFor(frame);
    if (!this.current || this.isDisturbed || this.frame > frame || this.frame < start) await this.restore(start);
    const first = this.frame;
    while (this.frame < frame) {
      this.advance(undefined, frame);
      if (pace.isDue()) await pace.rest((this.frame - first) / (frame - first));
    }
    this.catchUp();
    if (!this.isConsistent()) await this.goTo(frame, pace);
    else if (mayReturn) this.keepCheckpoint();
  }

  /** Takes a step again, from its start. If going back turns out to have been wrong, `listen` is called a second time. */
  async repeat(frame: number, pace: Pace, listen: (traced: TracedGame) => TraceListener): Promise<void> {
    await this.goTo(frame - 1, pace, true);
    this.advance(listen(this.traced));
    if (!this.isDisturbed && !this.isConsistent()) await this.repeat(frame, pace, listen);
  }

  /** Takes the next step. A checkpoint is worth its cost only if it will still be kept at `goal`. */
  advance(listener?: TraceListener, goal = this.frame): void {
    this.catchUp();
    if (this.frame % CHECKPOINT_INTERVAL === 0 && goal - this.frame < MAX_CHECKPOINTS * CHECKPOINT_INTERVAL)
      this.keepCheckpoint();
    this.frame++;
    this.stepCount++;
    this.tweakCount = 0;
    this.traced.take(this.frame, listener, () => this.traced.game.measured(TWEAK_SYSTEM, () => this.applyTweaks()));
  }

  dispose(): void {
    this.stopListening();
    this.discardGame();
  }

  private ownCheckpointFor(frame: number): Checkpoint | undefined {
    return this.checkpoints.findLast((each) => each.frame <= frame && !(each.epoch && isSpoiled(each.epoch)));
  }

  private sharedCheckpointFor(frame: number): number | undefined {
    const { timeline } = this;
    return timeline.hidesState || timeline.isStale ? undefined : timeline.checkpoints.before(frame);
  }

  private async restore(frame: number): Promise<void> {
    if (!this.current || frame < 0) await this.launch();
    const { game, typescript } = this.traced;
    const own = this.ownCheckpointFor(frame);
    [this.frame, this.tweakCount, this.isDisturbed] = [frame, 0, false];
    if (own?.frame === frame) {
      this.tweakCount = own.tweakCount;
      if (!own.epoch) return restoreSnapshot(game, own.snapshot);
      typescript?.undoLog.undo(own.epoch);
      restoreSnapshot(game, own.snapshot, itself);
      // Undoing has used it up, with all that came after it.
      this.checkpoints.length = this.checkpoints.indexOf(own);
      this.keepCheckpoint();
    } else if (frame >= 0) this.timeline.checkpoints.restore(game, frame);
  }

  private async launch(): Promise<void> {
    const { timeline } = this;
    const { recording, bundles } = timeline;
    this.discardGame();
    const traced = new TracedGame(bundles[0].bundle, timeline.game.features, recording, this.instrumenter);
    const { game } = traced;
    // As in the timeline's own game, a load that begins in the latest step is still to be reported.
    game.reportsLoad = (id): boolean =>
      game.state.frame >= recording.length || isLoadRecorded(recording.events, game, id);
    await game.prepare();
    this.current = traced;
    this.bundleCount = 1;
  }

  private discardGame(): void {
    this.current?.game.dispose();
    this.current = undefined;
    this.checkpoints = [];
  }

  private applyTweaks(): void {
    this.tweakCount = this.timeline.applyTweaks(this.traced.game, this.frame, this.tweakCount);
  }

  /** Takes in the tweaks and reloads that have come since this step was taken. */
  private catchUp(): void {
    const { game } = this.traced;
    const { bundles } = this.timeline;
    this.applyTweaks();
    for (; bundles[this.bundleCount]?.frame <= this.frame; this.bundleCount++) {
      const before = game.bundle;
      reloadGame(game, this.instrumenter.instrument(bundles[this.bundleCount].bundle));
      game.guard(() => takeNewDefaults(game, before));
      // No snapshot holds the code.
      this.keepOnly(() => false);
      this.keepCheckpoint();
    }
  }

  private keepCheckpoint(): void {
    const { frame, tweakCount, checkpoints } = this;
    const { game, typescript } = this.traced;
    const isAvailable = this.startFor(frame) === frame;
    if (!this.keepsCheckpoints || !this.trustsCheckpoints || isAvailable || game.state.halted) return;
    const snapshot = typescript ? takeSnapshot(game, itself) : takeSnapshot(game);
    checkpoints.push({ frame, tweakCount, snapshot, epoch: typescript?.saveState(snapshot.states) });
    if (!typescript) checkpoints.sort((a, b) => a.frame - b.frame);
    // Stepping through a run of steps leaves one at each, and those must not crowd out the regular ones.
    const extras = checkpoints.filter((each) => each.frame % CHECKPOINT_INTERVAL !== 0 && each.frame !== frame);
    const regular = checkpoints.filter((each) => each.frame !== frame);
    const dropped = extras.length > 2 ? extras[1] : regular[0];
    if (checkpoints.length > MAX_CHECKPOINTS) this.keepOnly((each) => each !== dropped);
  }

  private keepOnly(isKept: (checkpoint: Checkpoint) => boolean): void {
    this.checkpoints = this.checkpoints.filter(isKept);
    this.current?.typescript?.undoLog.keepFrom(this.checkpoints[0]?.epoch);
  }

  /** If this step has had another hash, the undo log has missed something, and from now on it starts from step 0. */
  private isConsistent(): boolean {
    const { frame, hashes, tweakCount, bundleCount } = this;
    const { game, typescript } = this.traced;
    // A tweak or a reload changes a step's hash after the fact.
    const isAmended = tweakCount > 0 || this.timeline.bundles[bundleCount - 1].frame === frame;
    if (!typescript || !this.trustsCheckpoints || isAmended) return true;
    // Tracing leaves marks in Lua's heap, which a snapshot holds whole in any case.
    const hash = hashGame({ state: game.state, worlds: game.worlds, memories: new Map() });
    const played = game.memories.size === 0 ? this.timeline.hashes.get(frame) : undefined;
    if ((hashes.get(frame) ?? played ?? hash) === hash) hashes.set(frame, hash);
    else {
      this.trustsCheckpoints = false;
      this.discardGame();
    }
    return this.trustsCheckpoints;
  }

  private forgetAfter(frame: number): void {
    for (const key of this.hashes.keys()) if (key > frame) this.hashes.delete(key);
    if (frame < 0) this.discardGame();
    this.isDisturbed ||= this.frame > frame;
    this.keepOnly((each) => each.frame <= frame);
  }
}
