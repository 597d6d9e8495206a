import { nextTask } from '../base/concurrency';
import { messageOf } from '../base/problem';
import type { Mark } from '../replay/marks';
import { takeNewDefaults } from '../replay/new-defaults';
import { eventsStillInEffect, Recording, releasesOf } from '../replay/recording';
import { Timeline } from '../replay/timeline';
import type { Bundle } from '../world/bundle';
import type { Game } from '../world/game';
import type { InputEvent } from '../world/input';
import { recordedPlatform } from '../world/platform';
import type { Replay } from '../world/run';
import { tweakOf } from './inspection/live-tweak';
import type { LiveEdit } from './inspection/protocol';
import { answerInEditor } from './platform/in-editor';
import type { Player } from './player';
import type { FromPlayer } from './protocol';

/** How long a seek works before it reports, and hears of a newer edit. */
const SLICE_MILLISECONDS = 40;

const divergenceMessage = (frame: number): string =>
  `Rewinding gave a different game at step ${frame}: some state is kept where it cannot be restored, such as in a ` +
  "TypeScript module's variables. Each seek now replays from the start. Keep state in components, resources or self.";

/** Records a player's steps, and moves it through them. Only play mode carries this. */
export class Rewind {
  readonly timeline: Timeline;
  /** From a seek until the next new step: what shows is the recording, and not a live game. */
  isReviewing = false;
  /** Asked after each step that the player takes, with whether it had an error. True pauses; a promise holds the game meanwhile. */
  stopsHere: (hasError: boolean) => boolean | Promise<boolean> = () => false;
  private readonly player: Player;
  private readonly send: (message: FromPlayer) => void;
  private bundle: Bundle;
  private isWatching = false;
  private isPausedByError = false;
  private working: Promise<void> | undefined;
  /** What to do on arriving. */
  private next: (() => void) | undefined;
  private sentMarks = { list: [] as Mark[], count: 0 };

  constructor(player: Player, bundle: Bundle, replay: Replay, send: (message: FromPlayer) => void) {
    this.player = player;
    this.bundle = bundle;
    this.send = send;
    this.timeline = new Timeline({ launch: () => this.launch() }, new Recording(replay));
    this.timeline.divergences.subscribe((frame) =>
      send({
        type: 'problem',
        problem: { severity: 'warning', file: bundle.scene, message: divergenceMessage(frame) },
      }),
    );
    player.games.subscribe((game) => this.timeline.listenTo(game));
    player.takeStep = (_game, events): void => this.takeStep(events);
  }

  /** With `at`, it opens the recording paused at that step. */
  start(at: number | undefined): void {
    if (at === undefined) this.run(() => this.pauseIfDue(), false);
    else this.seek(at);
  }

  /** Resolves once the game stands at a step, and can be looked at. */
  async settled(): Promise<void> {
    while (this.working) await this.working;
  }

  seek(frame: number): void {
    this.pause();
    this.isReviewing = true;
    this.timeline.seek(frame);
    this.run();
  }

  pause(): void {
    [this.next, this.isWatching, this.isPausedByError] = [undefined, false, false];
    this.player.setPaused(true);
  }

  /** Hands the game back to the user at this step. */
  resume(): void {
    [this.isWatching, this.isPausedByError] = [false, false];
    this.whenReadyToRecord(() => this.player.setPaused(false));
  }

  /** Plays the recorded input on from here, or at its end from the start. */
  watch(): void {
    const { frame, end } = this.timeline;
    this.seek(frame < end ? frame : 0);
    this.next = (): void => {
      this.isWatching = this.timeline.frame < this.timeline.end;
      this.player.setPaused(!this.isWatching);
    };
  }

  /** Within the recording it takes the recorded input. */
  step(): void {
    const { frame, end } = this.timeline;
    this.pause();
    if (frame < end) this.seek(frame + 1);
    else this.whenReadyToRecord(() => this.player.step());
  }

  /** Swaps edits into the game as it stands. A game that waits at an error goes on, to try the fix. */
  reload(bundle: Bundle): void {
    const [before, isWaiting] = [this.player.game?.bundle, this.isPausedByError];
    this.player.reload(bundle);
    const { game } = this.player;
    if (!game || !before || game.bundle === before) return;
    game.guard(() => takeNewDefaults(game, before));
    this.bundle = bundle;
    this.timeline.noteReload();
    if (isWaiting) this.resume();
  }

  /** Puts these in place of the values that the game has been given. Call it before the steps are simulated. */
  setEdits(edits: readonly LiveEdit[]): void {
    this.timeline.dropTweaks(({ subject }) => subject !== undefined);
    for (const edit of edits) this.timeline.addTweak(edit.frame, tweakOf(edit));
  }

  resimulate(bundle: Bundle, dropsTweaks: boolean, edits: readonly LiveEdit[]): void {
    this.pause();
    this.isReviewing = true;
    this.bundle = bundle;
    if (dropsTweaks) this.timeline.dropTweaks();
    this.setEdits(edits);
    this.timeline.resimulate();
    this.run();
  }

  /** Changes the game at this step, in a way that rewinding repeats. */
  tweak<T>(label: string, change: (game: Game) => T, subject?: string): T {
    const results: T[] = [];
    this.timeline.tweak(
      label,
      (game) => {
        results[0] = change(game);
      },
      subject,
    );
    if (this.timeline.isBusy) this.seek(this.timeline.frame);
    else this.report();
    return results[0];
  }

  report(): void {
    const { timeline, isReviewing, isWatching, sentMarks } = this;
    const { list } = timeline.marks;
    const keptMarks = list === sentMarks.list ? sentMarks.count : 0;
    this.sentMarks = { list, count: list.length };
    const { frame, end, hasDiverged } = timeline;
    const progress = isReviewing && timeline.isBusy ? timeline.progress : undefined;
    const isComparing = timeline.oldPaths !== undefined;
    const status = { frame, end, progress, isReviewing, isWatching, isComparing, hasDiverged };
    this.send({ type: 'timeline', status, keptMarks, marks: list.slice(keptMarks) });
  }

  private async launch(): Promise<Game> {
    const { player, bundle } = this;
    const { launch } = this.timeline.recording;
    const { seed = 0, saved } = launch;
    player.platform = {
      ...recordedPlatform(launch),
      request: (request) => this.timeline.isRepeating || answerInEditor(player, request),
    };
    await (player.game ? player.launch(bundle, seed, { ...saved }) : player.start(seed, { ...saved }));
    if (!player.game || player.isDisposed) throw new Error('The game has not started.');
    return player.game;
  }

  private takeStep(events: InputEvent[]): void {
    const { timeline } = this;
    if (this.isWatching) {
      timeline.playOn();
      if (timeline.isBusy) this.seek(timeline.frame);
      else if (timeline.frame >= timeline.end) this.pause();
    } else {
      timeline.record(this.isReviewing ? [...this.handOver(), ...eventsStillInEffect(events)] : events);
      this.isReviewing = false;
    }
    this.pauseIfDue();
  }

  /** What makes the game's idea of the input true again, as the user takes over from the recording. */
  private handOver(): InputEvent[] {
    const { input } = this.timeline.game.state;
    const screen = this.player.input.size;
    const isResized = !screen.includes(0) && String(input.window ?? input.screen) !== String(screen);
    return isResized ? [{ screen }, ...releasesOf(input)] : releasesOf(input);
  }

  /** At an error or a breakpoint. */
  private pauseIfDue(): void {
    const { timeline, player } = this;
    const hasError = timeline.marks.has(timeline.frame, 'error');
    const verdict = this.stopsHere(hasError);
    if (hasError || verdict === true) {
      this.pause();
      this.isPausedByError = hasError && !this.isReviewing;
    } else if (verdict && player.mode === 'running') {
      // Whoever pauses, seeks or resumes in the meantime replaces this.
      const goOn = (): void => player.setPaused(false);
      player.setPaused(true);
      this.next = goOn;
      void verdict.then((stops) => {
        if (this.next !== goOn) return;
        this.next = undefined;
        if (stops) this.pause();
        else goOn();
      });
    }
  }

  private whenReadyToRecord(work: () => void): void {
    this.timeline.prepareToRecord();
    if (this.timeline.isBusy) this.run(work);
    else work();
  }

  private run(next?: () => void, holds = true): void {
    this.next = next;
    this.player.isHeld = holds;
    this.working ??= this.work();
  }

  private async work(): Promise<void> {
    const { player, timeline } = this;
    try {
      // At least once, so that `working` is set before it is cleared.
      do {
        const deadline = performance.now() + SLICE_MILLISECONDS;
        await timeline.work(() => performance.now() > deadline);
        if (!timeline.isBusy) break;
        this.report();
        await nextTask();
      } while (!player.isDisposed);
    } catch (error) {
      // A game that could not start has said why.
      if (player.game && !player.isDisposed) player.halt(new Error(`Rewinding failed: ${messageOf(error)}`));
      return;
    } finally {
      this.working = undefined;
    }
    if (player.isHeld && !player.isDisposed) player.release();
    const { next } = this;
    this.next = undefined;
    next?.();
    this.report();
  }
}
