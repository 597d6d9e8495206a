import { Emitter } from '../base/emitter';
import { FONT_SUFFIXES, hasSuffix, IMAGE_SUFFIXES } from '../base/paths';
import { describeProblem, type Problem, toProblem } from '../base/problem';
import type { SavedData } from '../document/schema/saves';
import { Renderer } from '../render/renderer';
import type { Bundle } from '../world/bundle';
import { FixedClock } from '../world/clock';
import { loadFeatures } from '../world/feature';
import { Game } from '../world/game';
import type { InputEvent } from '../world/input';
import { changedAssets, reloadGame } from '../world/reload';
import { InputCapture } from './input-capture';
import { showNotice, showProgress } from './notice';
import type { OutputDevice } from './output';
import { type PlayerFeature, registeredFeatures } from './registration';

export type PlayerMode = 'loading' | 'running' | 'paused' | 'halted';

const NO_WEBGL =
  'This game needs WebGL2, which this browser does not offer. Turn on hardware acceleration in its settings, or use a recent Chrome, Edge, Firefox or Safari.';
const CONTEXT_LOST = 'The graphics card was reset. Waiting for it to come back…';

/** Plays one bundle on a canvas that fills the page. Play mode and exports both run this. */
export class Player {
  readonly log = new Emitter<string>();
  readonly problems = new Emitter<Problem>();
  readonly saves = new Emitter<SavedData>();
  /** Fires after each drawn frame and each change of `mode`. */
  readonly updates = new Emitter();
  /** Fires with each game before it starts. */
  readonly games = new Emitter<Game>();
  mode: PlayerMode = 'loading';
  /** A recorder replaces it. */
  takeStep = (game: Game, events: InputEvent[]): void => game.step(events);
  /** Someone is moving the game to another step, so it is not drawn. Pause first, which also silences it. */
  isHeld = false;
  /** Shown under the error that halts a game. */
  haltAdvice = '';
  /** Absent while loading. */
  game: Game | undefined;
  renderer: Renderer | undefined;
  /** Game seconds to a real one. The steps stay the same length, so this changes no result. */
  speed = 1;
  /** What the last frame took the main thread to draw. */
  drawMilliseconds = 0;
  private readonly bundle: Bundle;
  private readonly canvas = document.createElement('canvas');
  private readonly lifetime = new AbortController();
  private readonly input = new InputCapture(this.canvas, this.lifetime.signal);
  private readonly clock: FixedClock;
  private readonly reportedFailures = new Set<string>();
  private devices: OutputDevice[] = [];
  private lastProblem: Problem | undefined;
  private isPauseWanted = false;
  private isContextLost = false;
  private frameRequest: number | undefined;
  /** In milliseconds. Absent when the time before the next frame should not count. */
  private lastTime: number | undefined;

  constructor(bundle: Bundle) {
    this.bundle = bundle;
    this.clock = new FixedClock(1 / bundle.settings.stepsPerSecond);
    this.canvas.tabIndex = 0;
    this.canvas.ariaLabel = bundle.settings.name;
  }

  /** How far between the last two steps it draws. */
  get alpha(): number {
    return this.mode === 'running' ? this.clock.alpha : 1;
  }

  get isDisposed(): boolean {
    return this.lifetime.signal.aborted;
  }

  /** Never rejects: a failure halts the player and is reported. Subscribe before this. */
  async start(seed: number, saved: SavedData = {}): Promise<void> {
    try {
      const features = registeredFeatures(this.bundle.features);
      const renderer = this.createRenderer(features);
      const host = { signal: this.lifetime.signal, report: (problem: Problem) => this.report(problem) };
      this.devices = features.flatMap(({ output }) => output?.(host) ?? []);
      const loads = this.devices.map((device) => device.load(this.bundle, Object.keys(this.bundle.assets)));
      await Promise.all([...loads, loadFeatures(features), this.loadAssets(renderer, features)]);
      if (this.lifetime.signal.aborted) return;
      await this.launch(this.bundle, seed, saved);
      if (this.lifetime.signal.aborted) return;
      showNotice();
      this.mode = this.isPauseWanted ? 'paused' : 'running';
      this.drawFrame(performance.now());
    } catch (error) {
      this.halt(error);
    }
  }

  /** Starts a game in place of the last one. The bundle needs no feature that the first lacked. */
  async launch(bundle: Bundle, seed: number, saved: SavedData): Promise<void> {
    const game = new Game(bundle, registeredFeatures(bundle.features), seed);
    this.games.emit(game);
    game.log.subscribe((line) => this.log.emit(line));
    // A broken asset is met by both drawing and the simulation, and is worth one report.
    const isKnown = ({ file, message }: Problem): boolean =>
      this.renderer?.textures.failures.get(file)?.message === message;
    game.problems.subscribe((problem) => isKnown(problem) || this.report(problem));
    game.saves.subscribe((data) => this.saves.emit(data));
    const last = this.game;
    this.game = game;
    last?.dispose();
    if (last) this.refreshAssets(bundle, changedAssets(last.bundle, bundle));
    await game.prepare();
    if (!this.isDisposed) game.start(saved);
  }

  /** Ends `isHeld`, and draws the game as it now stands, which may be before the error that halted it. */
  release(): void {
    this.isHeld = false;
    if (this.mode === 'halted') this.mode = 'paused';
    showNotice(this.isContextLost ? CONTEXT_LOST : undefined);
    this.tryFrame(performance.now());
  }

  setPaused(isPaused: boolean): void {
    this.isPauseWanted = isPaused;
    if (this.mode !== 'running' && this.mode !== 'paused') return;
    this.mode = isPaused ? 'paused' : 'running';
    this.lastTime = undefined;
    this.updateDevices();
    this.updates.emit();
    this.requestFrame();
  }

  /** It does nothing while the game is still loading. */
  reload(bundle: Bundle): void {
    const changes = this.game && reloadGame(this.game, bundle);
    this.refreshAssets(bundle, changes?.assets ?? []);
    this.requestFrame();
  }

  /** Pauses, and takes one step. */
  step(): void {
    if (this.game && (this.mode === 'running' || this.mode === 'paused')) this.takeStep(this.game, this.input.take());
    this.setPaused(true);
  }

  /** A running game asks for its own frames; a paused one draws only when something has changed. */
  requestFrame(): void {
    if (this.lifetime.signal.aborted) return;
    this.frameRequest ??= requestAnimationFrame((time) => {
      this.frameRequest = undefined;
      this.tryFrame(time);
    });
  }

  dispose(): void {
    this.lifetime.abort();
    if (this.frameRequest !== undefined) cancelAnimationFrame(this.frameRequest);
    this.game?.dispose();
    this.renderer?.dispose();
    this.canvas.remove();
  }

  private refreshAssets(bundle: Bundle, paths: readonly string[]): void {
    for (const device of this.devices) void device.load(bundle, paths);
    for (const path of paths) {
      this.reportedFailures.delete(path);
      this.renderer?.textures.refresh(path);
    }
  }

  private createRenderer(features: readonly PlayerFeature[]): Renderer {
    const { canvas, bundle } = this;
    const { signal } = this.lifetime;
    const readAsset = async (path: string): Promise<Uint8Array> => {
      const { assets } = this.game?.bundle ?? bundle;
      if (Object.hasOwn(assets, path)) return assets[path];
      throw new Error('It is not part of this game. Refer to it from a component.');
    };
    const drawings = features.flatMap(({ drawing }) => drawing ?? []);
    try {
      this.renderer = new Renderer(canvas, drawings, readAsset);
    } catch (cause) {
      throw new Error(NO_WEBGL, { cause });
    }
    this.renderer.shaderProblems.subscribe((problem) => this.report(problem));
    this.renderer.textures.changes.subscribe(() => this.onAssetSettled());
    canvas.addEventListener('webglcontextlost', () => this.setContextLost(true), { signal });
    canvas.addEventListener('webglcontextrestored', () => this.setContextLost(false), { signal });
    addEventListener('resize', () => this.requestFrame(), { signal });
    document.body.append(canvas);
    return this.renderer;
  }

  /** All of them, before the first frame, so that nothing pops in. */
  private loadAssets({ textures }: Renderer, features: readonly PlayerFeature[]): Promise<void> {
    textures.setFilter(this.bundle.settings.textureFilter);
    for (const path of Object.keys(this.bundle.assets)) {
      if (hasSuffix(path, IMAGE_SUFFIXES)) textures.image(path);
      if (hasSuffix(path, FONT_SUFFIXES)) textures.fontFamily(path);
    }
    for (const { drawing } of features) drawing?.preload?.(this.bundle, textures);
    const total = textures.loadingCount;
    // The last part of the bar stands for what else the game waits for.
    const stop = textures.changes.subscribe(() =>
      showProgress(Math.max(0, total - textures.loadingCount) / (total + 1)),
    );
    return textures.settled().finally(stop);
  }

  private onAssetSettled(): void {
    for (const [path, problem] of this.renderer?.textures.failures ?? []) {
      if (!this.reportedFailures.has(path)) this.report(problem);
      this.reportedFailures.add(path);
    }
    this.requestFrame();
  }

  /** The game waits while it cannot be seen. */
  private setContextLost(isLost: boolean): void {
    this.isContextLost = isLost;
    this.updateDevices();
    this.lastTime = undefined;
    if (this.mode === 'running' || this.mode === 'paused') showNotice(isLost ? CONTEXT_LOST : undefined);
    this.requestFrame();
  }

  private tryFrame(time: number): void {
    try {
      this.drawFrame(time);
    } catch (error) {
      if (this.mode !== 'halted') this.halt(error);
    }
  }

  private drawFrame(time: number): void {
    const { game, renderer, canvas } = this;
    if (!game || !renderer || this.isContextLost || this.isHeld || this.mode === 'loading') return;
    if (this.mode === 'running') {
      const steps = this.clock.advance(((time - (this.lastTime ?? time)) / 1000) * this.speed);
      this.lastTime = time;
      this.updateDevices();
      for (let i = 0; i < steps && this.mode === 'running'; i++) {
        this.takeStep(game, this.input.take());
        this.updateDevices();
      }
    }
    if (this.isHeld) return;
    if (game.state.halted && this.mode !== 'halted') this.halt();
    this.input.setLock(this.mode === 'running' && game.state.input.wantsLock === true);
    const { width, height } = canvas.getBoundingClientRect();
    renderer.resize(Math.round(width * devicePixelRatio), Math.round(height * devicePixelRatio));
    const start = performance.now();
    renderer.render(game, { alpha: this.alpha });
    this.drawMilliseconds = performance.now() - start;
    this.updates.emit();
    if (this.mode === 'running') this.requestFrame();
  }

  private updateDevices(): void {
    const { game } = this;
    const rate = this.mode === 'running' && !this.isContextLost ? this.speed : 0;
    if (game) for (const device of this.devices) device.follow(game, rate);
  }

  private report(problem: Problem): void {
    this.lastProblem = problem;
    this.problems.emit(problem);
  }

  /** Without `error`, the game has already reported why. */
  halt(error?: unknown): void {
    if (error !== undefined) this.report(toProblem(error, this.bundle.scene));
    const { lastProblem: problem } = this;
    const reason = problem && (this.game ? describeProblem(problem) : problem.message);
    const advice = this.game && this.haltAdvice ? `\n\n${this.haltAdvice}` : '';
    showNotice(`${this.game ? 'The game has stopped.' : 'The game cannot start.'}\n\n${reason ?? ''}${advice}`);
    this.mode = 'halted';
    this.updateDevices();
    this.updates.emit();
  }
}
