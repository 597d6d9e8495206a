import { own } from '../document/json';
import { messageOf, toProblem } from '../document/problem';
import type { SavedData } from '../document/saves';
import type { Bundle } from '../world/bundle';
import { Inspector } from './inspection/inspector';
import { INSPECTOR, type InspectorRequests } from './inspection/protocol';
import { loadScript } from './load-script';
import { showNotice } from './notice';
import { Player } from './player';
import type { FromPlayer, ToPlayer } from './protocol';
import { findFeature } from './registration';

const STATUS_INTERVAL_MS = 100;
/** A game that prints in a loop must not flood the editor. */
const MAX_LINES_A_FRAME = 1000;
const MAX_PROBLEMS = 1000;

/** Through JSON, like the bundle of an export, so that a -0 or an undefined cannot make the two differ. */
const asExported = ({ assets, ...data }: Bundle): Bundle => ({ ...JSON.parse(JSON.stringify(data)), assets });

/** The player's end of the channel to the editor. */
export class PlaySession {
  private readonly port: MessagePort;
  private player: Player | undefined;
  private inspector: Inspector | undefined;
  private lines: string[] = [];
  private linesLeftOut = 0;
  private problemCount = 0;
  private lastStatus = { mode: '', frame: -1, time: 0, drawnFrames: 0 };
  private fps = 0;
  /** Saved data goes to the editor at most once a drawn frame. */
  private unsent: SavedData | undefined;

  constructor(port: MessagePort) {
    this.port = port;
    port.onmessage = ({ data }: MessageEvent<ToPlayer>): void => this.receive(data);
    addEventListener('keydown', (event) => {
      if (!/^F\d+$/.test(event.code)) return;
      // F5 would reload the editor. Full screen and the developer tools stay with the browser.
      if (event.code !== 'F11' && event.code !== 'F12') event.preventDefault();
      if (!event.repeat) this.send({ type: 'key', code: event.code, shiftKey: event.shiftKey });
    });
  }

  private send(message: FromPlayer): void {
    this.port.postMessage(message);
  }

  private receive(message: ToPlayer): void {
    if (message.type === 'start') void this.start(message);
    else if (message.type === 'reload') this.player?.reload(asExported(message.bundle));
    else if (message.type === 'request') this.answer(message);
    else if (message.type === 'step') this.player?.step();
    else this.player?.setPaused(message.type === 'pause');
  }

  private async start({ bundle, seed, saved }: Extract<ToPlayer, { type: 'start' }>): Promise<void> {
    this.player?.dispose();
    showNotice('Loading…');
    this.problemCount = 0;
    this.lastStatus = { mode: '', frame: -1, time: performance.now(), drawnFrames: 0 };
    const player = new Player(asExported(bundle));
    this.player = player;
    this.inspector = undefined;
    player.log.subscribe((line) => {
      if (this.lines.length < MAX_LINES_A_FRAME) this.lines.push(line);
      else this.linesLeftOut++;
    });
    player.problems.subscribe((problem) => {
      this.sendLines();
      if (this.problemCount++ < MAX_PROBLEMS) this.send({ type: 'problem', problem });
    });
    player.saves.subscribe((data) => {
      this.unsent = data;
    });
    player.updates.subscribe(() => {
      if (this.unsent) this.send({ type: 'saved', saved: this.unsent });
      this.unsent = undefined;
      this.sendLines();
      this.sendStatus(player);
    });
    const absent = bundle.features.filter((name) => !findFeature(name));
    await Promise.all(absent.map((name) => loadScript(`features/${name}.js`))).catch((error) =>
      this.send({ type: 'problem', problem: toProblem(error, bundle.scene) }),
    );
    if (this.player === player) await player.start(seed, saved);
  }

  private answer({ id, feature, name, argument }: Extract<ToPlayer, { type: 'request' }>): void {
    try {
      const { player } = this;
      const { game, renderer } = player ?? {};
      if (!player || !game || !renderer) throw new Error('The game has not started.');
      if (feature === INSPECTOR) {
        this.inspector ??= new Inspector(player, game, renderer);
        const value = this.inspector.requests[name as keyof InspectorRequests](argument as never);
        this.send({ type: 'reply', id, value });
        if (name === 'set' || name === 'configure') player.requestFrame();
        return;
      }
      const handler = own(game.features.find(({ schema }) => schema.name === feature)?.simulation?.requests, name);
      if (!handler) throw new Error(`This game has no "${feature}" feature that answers "${name}".`);
      this.send({ type: 'reply', id, value: handler(game, argument) });
      this.player?.requestFrame();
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
    this.send({ type: 'status', mode, frame, fps: Math.round(this.fps) });
  }
}
