import { type Json, own } from '../base/json';
import { messageOf, toProblem } from '../base/problem';
import { shortcutOf } from '../base/shortcut';
import { applyUpdate } from '../bundle/update';
import { wordsOf } from '../document/schema/fields';
import type { SavedData } from '../document/schema/saves';
import { testReplay } from '../replay/replay-test';
import type { Bundle } from '../world/bundle';
import type { ContentReader } from '../world/manifest';
import { loadFeatureScripts } from './feature-scripts';
import { DEBUGGER } from './inspection/debug-protocol';
import { Inspector } from './inspection/inspector';
import { TreeLister } from './inspection/live-tree';
import { type DebugSession, loadDebugger } from './inspection/load-debugger';
import { INSPECTOR, type InspectorRequests } from './inspection/protocol';
import { showLoading } from './notice';
import { Player } from './player';
import { type FromPlayer, REWIND, type ToPlayer } from './protocol';
import { Rewind } from './rewind';
import { warmUp } from './warm-up';

const STATUS_INTERVAL_MS = 100;
/** A game that prints in a loop must not flood the editor. */
const MAX_LINES_A_FRAME = 1000;
const MAX_PROBLEMS = 1000;

async function answerAboutRecording(rewind: Rewind, name: string, argument: Json): Promise<Json> {
  if (name === 'replay') return rewind.timeline.recording.toReplay() as Json;
  rewind.seek(Number(argument));
  await rewind.settled();
  return null;
}

/** The player's end of the channel to the editor. */
export class EditorLink {
  private readonly port: MessagePort;
  private readonly reads = new Map<number, (answer: Extract<ToPlayer, { type: 'content' }>) => void>();
  private lastRead = 0;
  /** The bundle that the editor last sent, which the next update builds on. */
  private bundle: Bundle | undefined;
  private warmUp: Promise<void> | undefined;
  private player: Player | undefined;
  private rewind: Rewind | undefined;
  private inspector: Inspector | undefined;
  private debugSession: Promise<DebugSession> | undefined;
  private readonly lister = new TreeLister();
  private lines: string[] = [];
  private linesLeftOut = 0;
  private problemCount = 0;
  private lastStatus = { mode: '', frame: -1, time: 0, drawnFrames: 0 };
  private fps = 0;
  private reserved: string[] = [];
  /** Saved data goes to the editor at most once a drawn frame. */
  private unsent: SavedData | undefined;

  constructor(port: MessagePort) {
    this.port = port;
    port.onmessage = ({ data }: MessageEvent<ToPlayer>): void => this.receive(data);
    addEventListener('keydown', (event) => this.keyDown(event), { capture: true });
  }

  private keyDown(event: KeyboardEvent): void {
    const shortcut = shortcutOf(event);
    const isReserved = this.reserved.includes(shortcut);
    // F5 would reload the editor. Full screen and the developer tools stay with the browser.
    if (isReserved || /^F([1-9]|10)$/.test(event.code)) event.preventDefault();
    if (!isReserved) return;
    event.stopImmediatePropagation();
    if (!event.repeat) this.send({ type: 'shortcut', shortcut });
  }

  private send(message: FromPlayer): void {
    this.port.postMessage(message);
  }

  private receive(message: ToPlayer): void {
    const { rewind } = this;
    if (message.type === 'start') void this.start(message);
    else if (message.type === 'standBy') this.standBy(message);
    else if (message.type === 'reserve') this.reserved = message.shortcuts;
    else if (message.type === 'test') void this.test(message);
    else if (message.type === 'reload' || message.type === 'resimulate') this.reload(message);
    else if (message.type === 'content') this.reads.get(message.id)?.(message);
    else if (message.type === 'request') void this.answer(message);
    else if (rewind) rewind[message.type]();
    else this.player?.setPaused(message.type !== 'resume');
  }

  private standBy({ features, settings }: Extract<ToPlayer, { type: 'standBy' }>): void {
    this.send({ type: 'standingBy' });
    this.warmUp = loadFeatureScripts(features)
      .then(() => warmUp(features, settings))
      .catch(() => {});
  }

  private reload(message: Extract<ToPlayer, { type: 'reload' | 'resimulate' }>): void {
    const bundle = applyUpdate(this.bundle, message.update);
    this.bundle = bundle;
    if (message.type === 'reload') this.rewind?.reload(bundle);
    else this.rewind?.resimulate(bundle, message.dropsTweaks, message.edits);
  }

  private readonly readContent: ContentReader = ({ hash }, start, end) => {
    const id = ++this.lastRead;
    this.send({ type: 'read', id, hash, start, end });
    return new Promise((resolve, reject) =>
      this.reads.set(id, ({ bytes, error }) => {
        this.reads.delete(id);
        if (bytes) resolve(bytes);
        else reject(new Error(error));
      }),
    );
  };

  private async test({
    update,
    replay,
    listsMisses,
    survivesErrors,
  }: Extract<ToPlayer, { type: 'test' }>): Promise<void> {
    try {
      const bundle = applyUpdate(undefined, update);
      const features = await loadFeatureScripts(bundle.features);
      this.send({
        type: 'tested',
        report: await testReplay(bundle, features, replay, listsMisses, survivesErrors),
      });
    } catch (error) {
      this.send({ type: 'tested', error: messageOf(error) });
    }
  }

  private async start({
    update,
    launch,
    recorded,
    at,
    edits = [],
    breakpoints = [],
  }: Extract<ToPlayer, { type: 'start' }>): Promise<void> {
    const bundle = applyUpdate(undefined, update);
    this.bundle = bundle;
    this.player?.dispose();
    this.problemCount = 0;
    this.lastStatus = { mode: '', frame: -1, time: performance.now(), drawnFrames: 0 };
    const player = new Player(bundle, this.readContent);
    this.player = player;
    this.inspector = undefined;
    this.rewind = undefined;
    this.debugSession = undefined;
    player.games.subscribe((game) => this.lister.listenTo(game));
    player.log.subscribe((line) => {
      if (this.rewind?.timeline.isRepeating) return;
      if (this.lines.length < MAX_LINES_A_FRAME) this.lines.push(line);
      else this.linesLeftOut++;
    });
    player.problems.subscribe((problem) => {
      if (this.rewind?.timeline.isRepeating) return;
      this.sendLines();
      if (this.problemCount++ < MAX_PROBLEMS) this.send({ type: 'problem', problem });
    });
    player.saves.subscribe((data) => {
      if (!this.rewind?.isReviewing) this.unsent = data;
    });
    player.updates.subscribe(() => {
      if (this.unsent) this.send({ type: 'saved', saved: this.unsent });
      this.unsent = undefined;
      this.sendLines();
      this.sendStatus(player);
    });
    await this.warmUp;
    showLoading();
    await loadFeatureScripts(bundle.features).catch((error) =>
      this.send({ type: 'problem', problem: toProblem(error, bundle.scene) }),
    );
    if (this.player !== player) return;
    const rewind = new Rewind(player, bundle, { ...recorded, ...launch }, (message) => this.send(message));
    rewind.setEdits(edits);
    // Until the debugger is loaded there is no breakpoint, and only an error needs it.
    rewind.stopsHere = (hasError) => hasError && this.debuggerOf(player, rewind).then(() => rewind.stopsHere(true));
    const session = breakpoints.length > 0 ? await this.debuggerOf(player, rewind) : undefined;
    if (this.player !== player) return;
    this.rewind = rewind;
    rewind.start(at);
    void session?.answer('setBreakpoints', breakpoints);
  }

  private debuggerOf(player: Player, rewind: Rewind): Promise<DebugSession> {
    const send = (message: FromPlayer): void => this.send(message);
    this.debugSession ??= loadDebugger({ rewind, send, isRunning: () => player.mode === 'running' }).then((session) => {
      rewind.stopsHere = (hasError) => session.stopsHere(hasError);
      return session;
    });
    return this.debugSession;
  }

  /** Answers wait for a seek to end, so that the editor never shows a step that is only being passed. */
  private async answer({ id, feature, name, argument }: Extract<ToPlayer, { type: 'request' }>): Promise<void> {
    try {
      const { player, rewind } = this;
      await rewind?.settled();
      if (!player?.game || !player.renderer || !rewind) throw new Error('The game has not started.');
      let value: Json;
      if (feature === REWIND) value = await answerAboutRecording(rewind, name, argument);
      else if (feature === DEBUGGER) value = await (await this.debuggerOf(player, rewind)).answer(name, argument);
      else if (feature === INSPECTOR) {
        this.inspector ??= new Inspector(player, rewind, player.renderer, this.lister);
        value = this.inspector.requests[name as keyof InspectorRequests](argument as never);
        if (name === 'set' || name === 'configure') player.requestFrame();
      } else {
        const handler = own(
          player.game.features.find(({ schema }) => schema.name === feature)?.simulation?.requests,
          name,
        );
        if (!handler) throw new Error(`This game has no "${feature}" feature that answers "${name}".`);
        value =
          argument === null
            ? handler(player.game, null)
            : rewind.tweak(wordsOf(name), (game) => handler(game, argument));
        player.requestFrame();
      }
      this.send({ type: 'reply', id, value });
    } catch (error) {
      this.send({ type: 'reply', id, error: messageOf(error) });
    }
  }

  private sendLines(): void {
    if (this.lines.length === 0) return;
    if (this.linesLeftOut > 0) this.lines.push(`(${this.linesLeftOut} more lines of this frame are left out.)`);
    this.send({ type: 'log', lines: this.lines });
    this.lines = [];
    this.linesLeftOut = 0;
  }

  private sendStatus({ mode, game, renderer }: Player): void {
    if (mode === 'loading') return;
    const last = this.lastStatus;
    const [time, frame, drawnFrames] = [performance.now(), game?.state.frame ?? 0, renderer?.stats.frames ?? 0];
    if (mode === last.mode && (mode === 'running' ? time - last.time < STATUS_INTERVAL_MS : frame === last.frame))
      return;
    const rate = ((drawnFrames - last.drawnFrames) * 1000) / (time - last.time);
    // Smoothed, since a tenth of a second holds too few frames to give a steady figure.
    if (mode !== 'running' || last.mode !== 'running') this.fps = 0;
    else this.fps = this.fps === 0 ? rate : this.fps * 0.7 + rate * 0.3;
    this.lastStatus = { mode, frame, time, drawnFrames };
    this.rewind?.report();
    this.send({ type: 'status', mode, frame, fps: Math.round(this.fps) });
  }
}
