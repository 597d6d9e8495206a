import { Emitter } from '@diorama/engine/base/emitter';
import { isJsonObject, type JsonObject } from '@diorama/engine/base/json';
import { clamp } from '@diorama/engine/base/math/scalar';
import { hasErrors } from '@diorama/engine/base/problem';
import { flatId } from '@diorama/engine/document/model/ids';
import { launchIn } from '@diorama/engine/document/schema/launch';
import { checkReplay, type Expectation } from '@diorama/engine/document/schema/replay';
import { REWIND, type TimelineStatus } from '@diorama/engine/player/protocol';
import type { Mark } from '@diorama/engine/replay/marks';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { Replay } from '@diorama/engine/world/run';
import { createStore } from 'zustand';
import type { GameInspector } from './game-inspector';
import type { PlayController } from './play-controller';
import type { Tweaks } from './tweaks';

/** More than an honest game sends. */
const MAX_MARKS = 50_000;

export interface RewindState extends TimelineStatus {
  marks: Mark[];
  /** The step that the user has asked for, until the game is there. */
  wanted: number | undefined;
  /** What this recording will check once it is saved. */
  expectations: Expectation[];
  /** The replay file that it was opened from, or last saved as. */
  file: string | undefined;
  /** Why that file failed as a test, until something is edited. */
  failure: string | undefined;
}

export interface PendingField {
  /** Stands for the object or component. */
  owner: string;
  path: string;
}

/** All that a test is made from. */
export interface Draft {
  scene: string;
  replay: Replay;
  expectations: Expectation[];
  file: string | undefined;
}

const FRESH: RewindState = {
  frame: 0,
  end: 0,
  progress: undefined,
  isReviewing: false,
  isWatching: false,
  isComparing: false,
  hasDiverged: false,
  marks: [],
  wanted: undefined,
  expectations: [],
  file: undefined,
  failure: undefined,
};

/** The editor's picture of the recording of the current play. */
export class RewindSession {
  readonly store = createStore<RewindState>(() => FRESH);
  /** Fires when the recording is about to be replayed with every edit so far. */
  readonly replays = new Emitter();
  /** Fields that were changed in the scene from Properties, until the game has been replayed with them. */
  readonly pending = new Set<PendingField>();
  /** Present while expectations have changed and are not saved. It outlives the game, so that Stop can offer it. */
  draft: Draft | undefined;
  private readonly play: PlayController;
  private readonly inspector: GameInspector;
  private readonly tweaks: Tweaks;
  /** Where the game last stood, as opposed to a step that it was passing. */
  private restingFrame = 0;

  constructor(play: PlayController, inspector: GameInspector, tweaks: Tweaks) {
    this.play = play;
    this.inspector = inspector;
    this.tweaks = tweaks;
    play.store.subscribe(
      ({ mode }, previous) => mode !== previous.mode && mode === 'stopped' && this.store.setState(FRESH),
    );
    play.store.subscribe(({ run }, previous) => run !== previous.run && this.pending.clear());
    play.timelines.subscribe(({ status, keptMarks, marks: added }) => {
      const { marks, frame, expectations, isReviewing, progress } = this.store.getState();
      const isSame = added.length === 0 && keptMarks === marks.length;
      const hasTakenOver = isReviewing && !status.isReviewing;
      this.store.setState({
        ...status,
        progress: status.progress,
        frame: status.progress === undefined ? status.frame : frame,
        marks: isSame ? marks : [...marks.slice(0, keptMarks), ...added].slice(0, MAX_MARKS),
        // What was expected of the steps that have just been forgotten goes with them.
        ...(hasTakenOver && {
          failure: undefined,
          expectations: expectations.filter((each) => each.frame <= this.restingFrame),
        }),
      });
      if (hasTakenOver) tweaks.forgetAfter(this.restingFrame);
      if (hasTakenOver && this.draft) void this.noteDraft();
      if (status.isReviewing && status.progress === undefined) this.restingFrame = status.frame;
      if (progress !== undefined && status.progress === undefined) void inspector.refresh();
    });
  }

  /** The step that the timeline points at. */
  get position(): number {
    const { wanted, frame } = this.store.getState();
    return wanted ?? frame;
  }

  /** One seek is on its way at a time, so a drag skips the steps that the game cannot keep up with. */
  async seek(frame: number): Promise<void> {
    const { wanted: pending, end } = this.store.getState();
    this.store.setState({ wanted: clamp(Math.round(frame), 0, end) });
    if (pending !== undefined) return;
    for (let reached: number | undefined; reached !== this.position && this.play.mode !== 'stopped'; ) {
      reached = this.position;
      await this.play.request(REWIND, 'seek', reached);
      void this.inspector.refresh();
    }
    this.store.setState({ wanted: undefined });
  }

  /** The input so far. Undefined if the game gives none that a replay file could hold. */
  async replay(): Promise<Replay | undefined> {
    const answer = await this.play.request(REWIND, 'replay');
    if (!isJsonObject(answer)) return undefined;
    const { frames, engineVersion, events } = answer;
    const { seed = 0, ...launch } = launchIn(answer) as JsonObject;
    const values: JsonObject = { frames, seed, engineVersion, ...launch, events };
    return hasErrors(checkReplay(values)) ? undefined : (values as Replay);
  }

  /** Plays the same input again, from the start, in an edited game. */
  async resimulate(bundle: Bundle, dropsTweaks: boolean): Promise<void> {
    const { play, store } = this;
    const renamed = this.located({ scene: play.scene, expectations: store.getState().expectations });
    store.setState({ failure: undefined, expectations: renamed.expectations });
    this.draft &&= { ...this.draft, ...renamed };
    if (play.canResimulate(bundle)) {
      const sent = [...this.pending];
      play.resimulate(bundle, dropsTweaks);
      await this.inspector.refresh();
      for (const field of sent) this.pending.delete(field);
      return;
    }
    const replay = await this.replay();
    const { frame, expectations, file } = store.getState();
    if (!replay) return;
    play.start(bundle, replay, frame);
    store.setState({ expectations, file });
  }

  /** It replaces any other about the same thing at the same step. */
  expect(expectation: Expectation): void {
    const keyOf = ({ frame, object, scene, component, field, log, store }: Expectation): string =>
      JSON.stringify([frame, object, scene, component, field, log, store]);
    const others = this.store.getState().expectations.filter((each) => keyOf(each) !== keyOf(expectation));
    this.store.setState({ expectations: [...others, expectation].sort((a, b) => a.frame - b.frame) });
    void this.noteDraft();
  }

  unexpect(expectation: Expectation): void {
    this.store.setState(({ expectations }) => ({ expectations: expectations.filter((each) => each !== expectation) }));
    void this.noteDraft();
  }

  /** Undefined if the game gives no recording. */
  async currentDraft(): Promise<Draft | undefined> {
    const replay = await this.replay();
    const { expectations, file } = this.store.getState();
    return replay && { scene: this.play.scene, replay, expectations, file };
  }

  /** By the names that the project has today, which the game may not have had. */
  located<T extends Pick<Draft, 'scene' | 'expectations'>>(draft: T): T {
    const { tweaks } = this;
    const expectations = draft.expectations.map((each): Expectation => {
      if (!each.object) return each;
      const live = {
        scene: each.scene || draft.scene,
        object: flatId(each.object).slice(1),
        component: each.component || undefined,
      };
      const { scene, object, component } = tweaks.locate(live);
      return { ...each, object: `/${object}`, ...(each.scene && { scene }), ...(component && { component }) };
    });
    return { ...draft, expectations, scene: tweaks.locate({ scene: draft.scene, object: '' }).scene };
  }

  private async noteDraft(): Promise<void> {
    this.draft = (await this.currentDraft()) ?? this.draft;
  }
}
