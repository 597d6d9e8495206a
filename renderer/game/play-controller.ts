import { Emitter } from '@diorama/engine/base/emitter';
import type { Json } from '@diorama/engine/base/json';
import { MAX_STACK_FRAMES } from '@diorama/engine/base/problem';
import { textureBudgetProblems } from '@diorama/engine/bundle/texture-budget';
import type { BundleUpdate } from '@diorama/engine/bundle/update';
import { launchIn } from '@diorama/engine/document/schema/launch';
import { type SavedData, saveFault } from '@diorama/engine/document/schema/saves';
import type { Breakpoint, DebugNews } from '@diorama/engine/player/inspection/debug-protocol';
import type { LiveEdit } from '@diorama/engine/player/inspection/protocol';
import { pinnedLaunch, realLaunch } from '@diorama/engine/player/platform/real-launch';
import type { FromPlayer, ToPlayer } from '@diorama/engine/player/protocol';
import { MARK_KINDS } from '@diorama/engine/replay/marks';
import { lengthOf } from '@diorama/engine/replay/replay-test';
import type { Bundle } from '@diorama/engine/world/bundle';
import type { Replay } from '@diorama/engine/world/run';
import * as z from 'zod/mini';
import { createStore } from 'zustand';
import type { ConsoleLog } from '../core/console-log';
import type { Editor } from '../core/editor';
import type { SandboxFrame } from '../host/sandbox-frame';
import { debugNews, stackFrame } from './debug-answers';
import { GameFeed } from './game-feed';
import { Standby } from './standby';
import type { Tweaks } from './tweaks';

export const shortText = z.pipe(
  z.string(),
  z.transform((text) => text.slice(0, 10_000)),
);

export const sandboxProblem = z.object({
  severity: z.enum(['error', 'warning']),
  file: shortText,
  message: shortText,
  line: z.optional(z.int()),
  field: z.optional(shortText),
  object: z.optional(shortText),
  component: z.optional(shortText),
  stack: z.optional(z.array(stackFrame).check(z.maxLength(MAX_STACK_FRAMES + 1))),
});

/** Game code can post anything, so only these shapes get through, and a quick fix, which edits files, never does. */
const fromPlayer: z.ZodMiniType<FromPlayer> = z.discriminatedUnion('type', [
  z.object({
    type: z.literal('status'),
    mode: z.enum(['running', 'paused', 'halted']),
    frame: z.number(),
    fps: z.number(),
  }),
  z.object({
    type: z.literal('timeline'),
    status: z.object({
      frame: z.int(),
      end: z.int(),
      progress: z.optional(z.number()),
      isReviewing: z.boolean(),
      isWatching: z.boolean(),
      isComparing: z.boolean(),
      hasDiverged: z.boolean(),
    }),
    keptMarks: z.int(),
    marks: z.array(z.object({ frame: z.int(), kind: z.enum(MARK_KINDS), text: shortText })),
  }),
  z.object({ type: z.literal('log'), lines: z.array(shortText) }),
  z.object({
    type: z.literal('problem'),
    problem: sandboxProblem,
  }),
  z.object({ type: z.literal('debug'), news: debugNews }),
  z.object({ type: z.literal('saved'), saved: z.record(z.string(), z.string()) }),
  z.object({ type: z.literal('reply'), id: z.number(), value: z.optional(z.json()), error: z.optional(shortText) }),
  z.object({ type: z.literal('read'), id: z.number(), hash: shortText, start: z.int(), end: z.int() }),
  z.object({ type: z.literal('shortcut'), shortcut: shortText }),
]);

/** Neither, when the game stopped before it could answer. */
interface Reply {
  value?: Json;
  error?: string;
}

export interface PlayState {
  mode: 'stopped' | 'starting' | 'running' | 'paused' | 'halted';
  /** Counts the plays, so that each gets a fresh frame. */
  run: number;
  frame: number;
  fps: number;
  /** Another tab is in front of the game's. */
  isCovered: boolean;
  /** Of this play, or the last. */
  seed?: number;
  /** Every play gets it, with the fixed date of a headless run. Without it, each gets a new seed and the real date. */
  pinnedSeed?: number;
}

const pathsIn = ({ scenes, data, texts, manifest }: Bundle): string[] =>
  [scenes, data, texts, manifest].flatMap(Object.keys);
const setupOf = ({ features, settings }: Bundle): string => `${features} ${settings.stepsPerSecond}`;

/** The editor's end of play mode. Stopping only removes the game's frame, so a stuck game cannot resist it. */
export class PlayController {
  readonly store = createStore<PlayState>(() => ({ mode: 'stopped', run: 0, frame: 0, fps: 0, isCovered: false }));
  /** The editor's shortcuts, as they are pressed inside the game. */
  readonly shortcuts = new Emitter<string>();
  /** Fires at each error that the game reports. */
  readonly errors = new Emitter();
  readonly timelines = new Emitter<Extract<FromPlayer, { type: 'timeline' }>>();
  readonly debugNews = new Emitter<DebugNews>();
  /** Fires once edited files have been sent to the game. */
  readonly updates = new Emitter();
  /** The breakpoints that each play starts with. */
  breakpointsForStart: () => Breakpoint[] = () => [];
  /** The scene that the last play started in. */
  scene = '';
  /** Files that the game carries only because a tweak names them. */
  readonly tweakedFiles = new Set<string>();
  readonly standby: Standby;
  /** Of this play. The Game panel puts it into the page. */
  frame: SandboxFrame | undefined;
  private carried = new Set<string>();
  /** What the game's frame was set up for. An edit that changes it needs a new frame. */
  private setup = '';
  private readonly editor: Editor;
  private readonly log: ConsoleLog;
  private feed: GameFeed;
  private readonly tweaks: Tweaks;
  private readonly replies = new Map<number, (reply: Reply) => void>();
  /** What the game has saved. It lasts from play to play, until the project is closed. */
  private saved: SavedData = {};
  private lastRequest = 0;
  private reserved: string[] = [];

  constructor(editor: Editor, tweaks: Tweaks) {
    this.editor = editor;
    this.tweaks = tweaks;
    this.log = editor.console;
    this.feed = new GameFeed(editor);
    this.standby = new Standby(editor);
  }

  get mode(): PlayState['mode'] {
    return this.store.getState().mode;
  }

  private get port(): MessagePort | undefined {
    return this.frame?.port;
  }

  canResimulate(bundle: Bundle): boolean {
    return setupOf(bundle) === this.setup;
  }

  carries(path: string): boolean {
    return this.carried.has(path);
  }

  /** Swaps edited files into the game as it stands. */
  reload(bundle: Bundle): void {
    this.carried = new Set([...this.carried, ...pathsIn(bundle)]);
    this.sendUpdate(bundle, (update) => ({ type: 'reload', update }));
  }

  /** `canResimulate` must hold. */
  resimulate(bundle: Bundle, dropsTweaks: boolean): void {
    const edits = this.adopt(bundle);
    this.sendUpdate(bundle, (update) => ({ type: 'resimulate', update, dropsTweaks, edits }));
  }

  /** With a replay, it opens paused at step `at` of it. */
  start(bundle: Bundle, replay?: Replay, at = 0): void {
    this.stop();
    const edits = this.adopt(bundle);
    this.setup = setupOf(bundle);
    this.feed = new GameFeed(this.editor);
    const update = this.feed.updateTo(bundle);
    const { previewLanguage } = this.editor.store.getState();
    const { pinnedSeed } = this.store.getState();
    const start: Extract<ToPlayer, { type: 'start' }> = replay
      ? {
          type: 'start',
          update,
          launch: launchIn(replay),
          recorded: { events: replay.events, frames: lengthOf(replay) },
          at,
          edits,
        }
      : {
          type: 'start',
          update,
          launch: {
            ...(pinnedSeed === undefined ? realLaunch(bundle) : pinnedLaunch(bundle, pinnedSeed)),
            saved: this.saved,
            languages: previewLanguage ? [previewLanguage] : [],
          },
          edits,
        };
    this.connect(this.standby.take());
    this.send({ ...start, breakpoints: this.breakpointsForStart() });
    this.log.clear();
    this.log.add('note', [`Playing ${bundle.scene}`]);
    if (!replay && pinnedSeed !== undefined)
      this.log.add('note', [
        `The seed is pinned to ${pinnedSeed}, so the random numbers and the date repeat. Unpin it in the Play menu.`,
      ]);
    for (const problem of textureBudgetProblems(bundle)) this.log.add('warning', [problem.message], problem);
    this.store.setState(({ run }) => ({ mode: 'starting', run: run + 1, frame: 0, fps: 0, seed: start.launch?.seed }));
  }

  /** Names the keys that are the editor's even while the game has the focus, in this play and later ones. */
  reserveShortcuts(shortcuts: string[]): void {
    this.reserved = shortcuts;
    this.send({ type: 'reserve', shortcuts });
  }

  send(message: ToPlayer): void {
    this.port?.postMessage(message);
  }

  /** Asks a feature of the running game. The answer is unchecked, and undefined if there is none. */
  async request(feature: string, name: string, argument: Json = null): Promise<Json | undefined> {
    const { value, error } = await this.requestOrRefusal(feature, name, argument);
    if (error !== undefined) this.log.add('warning', [error]);
    return value;
  }

  /** Likewise, for a caller that shows a refusal itself. */
  requestOrRefusal(feature: string, name: string, argument: Json): Promise<Reply> {
    if (!this.port) return Promise.resolve({});
    const id = ++this.lastRequest;
    this.send({ type: 'request', id, feature, name, argument });
    return new Promise((resolve) => this.replies.set(id, resolve));
  }

  stop(): void {
    this.feed.close();
    this.frame?.port.close();
    // The Game panel removes the frame as it renders, once the focus has been handed on.
    if (this.frame) setTimeout(this.frame.close);
    this.frame = undefined;
    for (const resolve of this.replies.values()) resolve({});
    this.replies.clear();
    this.store.setState({ mode: 'stopped' });
  }

  private connect(frame: SandboxFrame): void {
    this.frame = frame;
    frame.port.onmessage = ({ data }: MessageEvent): void => {
      const message = fromPlayer.safeParse(data);
      if (message.success) this.receive(message.data);
    };
    this.reserveShortcuts(this.reserved);
  }

  /** Each update builds on the one before, so none is made that could not be sent. */
  private sendUpdate(bundle: Bundle, messageWith: (update: BundleUpdate) => ToPlayer): void {
    if (this.port) this.send(messageWith(this.feed.updateTo(bundle)));
    this.updates.emit();
  }

  /** The game is made anew from this bundle. Returns the tweaks that it must repeat. */
  private adopt(bundle: Bundle): LiveEdit[] {
    this.scene = bundle.scene;
    this.carried = new Set(pathsIn(bundle));
    if (this.tweaks.isEmpty) this.tweakedFiles.clear();
    return this.tweaks.rebuild(Object.keys(bundle.scenes));
  }

  private receive(message: FromPlayer): void {
    switch (message.type) {
      case 'status':
        this.store.setState({ mode: message.mode, frame: message.frame, fps: message.fps });
        break;
      case 'timeline':
        this.timelines.emit(message);
        break;
      case 'debug':
        this.debugNews.emit(message.news);
        break;
      case 'log':
        this.log.add('info', message.lines);
        break;
      case 'problem':
        this.log.add(message.problem.severity, [message.problem.message], message.problem);
        if (message.problem.severity === 'error') this.errors.emit();
        break;
      case 'saved':
        if (saveFault(message.saved) === undefined) this.saved = message.saved;
        break;
      case 'reply':
        this.replies.get(message.id)?.(message);
        this.replies.delete(message.id);
        break;
      case 'read':
        if (this.port) void this.feed.answer(message, this.port);
        break;
      case 'shortcut':
        this.shortcuts.emit(message.shortcut);
        break;
    }
  }
}
