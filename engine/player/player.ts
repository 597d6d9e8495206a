import { Emitter } from '../base/emitter';
import { own } from '../base/json';
import { describeProblem, type Problem, toProblem } from '../base/problem';
import type { SavedData } from '../document/schema/saves';
import type { Drawing } from '../render/drawing';
import { Renderer } from '../render/renderer';
import type { Bundle } from '../world/bundle';
import { FixedClock } from '../world/clock';
import { loadFeatures } from '../world/feature';
import { Game } from '../world/game';
import type { InputEvent } from '../world/input';
import type { ContentReader } from '../world/manifest';
import { type Platform, recordedPlatform } from '../world/platform';
import { changedAssets, reloadGame } from '../world/reload';
import { deviceSizeOf, InputCapture } from './input-capture';
import { letterbox } from './keep-shape';
import { showLoading, showNotice, stage } from './notice';
import type { OutputDevice, OutputHost } from './output';
import { pictureHolder } from './picture-holder';
import { type PlayerFeature, registeredFeatures } from './registration';
import { type AssetHolder, SceneLoader } from './scene-loader';

export type PlayerMode = 'loading' | 'running' | 'paused' | 'halted';

const NO_WEBGL =
  'This game needs WebGL2, which this browser does not offer. Turn on hardware acceleration in its settings, or use a recent Chrome, Edge, Firefox or Safari.';
const CONTEXT_LOST = 'The graphics card was reset. Waiting for it to come back…';

/** A shorter wait for a scene only holds the last frame, since a bar that flashes is worse than none. */
const BAR_AFTER_MILLISECONDS = 250;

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
  /** What each game that it launches gets. */
  platform: Platform = recordedPlatform();
  /** Absent while loading. */
  game: Game | undefined;
  renderer: Renderer | undefined;
  /** Game seconds to a real one. The steps stay the same length, so this changes no result. */
  speed = 1;
  /** What the last frame took the main thread to draw. */
  drawMilliseconds = 0;
  readonly input: InputCapture;
  private readonly bundle: Bundle;
  private readonly readContent: ContentReader;
  private readonly canvas = document.createElement('canvas');
  private readonly lifetime = new AbortController();
  private readonly clock: FixedClock;
  private readonly reportedFailures = new Set<string>();
  private devices: OutputDevice[] = [];
  private holders: AssetHolder[] = [];
  private loader = new SceneLoader([]);
  /** When the game began to wait for a scene's assets, in milliseconds. */
  private waitingSince: number | undefined;
  private lastProblem: Problem | undefined;
  private isPauseWanted = false;
  private isContextLost = false;
  private frameRequest: number | undefined;
  /** In milliseconds. Absent when the time before the next frame should not count. */
  private lastTime: number | undefined;

  constructor(bundle: Bundle, readContent: ContentReader) {
    this.bundle = bundle;
    this.readContent = readContent;
    this.clock = new FixedClock(1 / bundle.settings.stepsPerSecond);
    this.input = new InputCapture(this.canvas, this.lifetime.signal, bundle.settings.pixelArt);
    // A page's size need not be a whole number of device pixels, and the browser would blur the canvas to fit it.
    if (bundle.settings.pixelArt) this.canvas.style.imageRendering = 'pixelated';
    else if (bundle.settings.keepsShape) letterbox(stage(), this.canvas, bundle.settings.designSize);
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

  /** Never rejects: a failure halts the player and is reported. Subscribe before this. It loads while it waits for `notBefore`. */
  async start(seed: number, saved: SavedData = {}, notBefore?: Promise<void>): Promise<void> {
    try {
      const features = registeredFeatures(this.bundle.features);
      this.openOutputs(features);
      this.loader.want(this.bundle, [...this.bundle.settings.globalScenes.filter(Boolean), this.bundle.scene]);
      await loadFeatures(features);
      if (this.isDisposed) return;
      await this.launch(this.bundle, seed, saved);
      await Promise.all([this.loadFirstScenes(), notBefore]);
      if (this.isDisposed) return;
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
    game.reportsLoad = (): boolean => true;
    game.platform = this.platform;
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
    if (last) this.refreshAssets(changedAssets(last.bundle, bundle));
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

  /** A hidden page gets no frames and may never get another, so the game takes one step at once, in which it can save. */
  setHidden(isHidden: boolean): void {
    const { game } = this;
    this.input.send({ hidden: isHidden });
    if (isHidden && game && this.mode === 'running' && this.readiness(game) === 1) this.stepLive(game);
    this.setPaused(isHidden);
  }

  /** It does nothing while the game is still loading. */
  reload(bundle: Bundle): void {
    const changes = this.game && reloadGame(this.game, bundle);
    this.refreshAssets(changes?.assets ?? []);
    this.requestFrame();
  }

  /** Pauses, and takes one step. */
  step(): void {
    if (this.game && (this.mode === 'running' || this.mode === 'paused')) this.stepLive(this.game);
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
    this.loader.dispose();
    this.game?.dispose();
    this.renderer?.dispose();
    this.canvas.remove();
  }

  private refreshAssets(paths: readonly string[]): void {
    for (const path of paths) {
      this.reportedFailures.delete(path);
      for (const holder of this.holders) holder.refresh(path);
    }
  }

  private readonly currentBundle = (): Bundle => this.game?.bundle ?? this.bundle;

  private readonly readAsset = async (path: string, start = 0, end?: number): Promise<Uint8Array> => {
    const { assets, manifest } = this.currentBundle();
    const entry = own(manifest, path);
    if (!entry) throw new Error('It is not part of this game. Refer to it from a component.');
    return own(assets, path)?.subarray(start, end) ?? this.readContent(entry, start, end ?? entry.bytes);
  };

  private openOutputs(features: readonly PlayerFeature[]): void {
    const drawings = features.flatMap(({ drawing }) => drawing ?? []);
    const { textures } = this.createRenderer(drawings);
    textures.configure(this.bundle.settings);
    const host: OutputHost = {
      signal: this.lifetime.signal,
      report: (problem) => this.report(problem),
      send: (event) => this.input.send(event),
      canvas: this.canvas,
      bundle: this.currentBundle,
      read: this.readAsset,
    };
    this.devices = features.flatMap(({ output }) => output?.(host) ?? []);
    this.holders = [
      pictureHolder(textures, drawings, this.currentBundle),
      ...this.devices.flatMap(({ assets }) => assets ?? []),
    ];
    this.loader = new SceneLoader(this.holders);
    this.loader.changes.subscribe(() => this.onAssetSettled());
  }

  private createRenderer(drawings: readonly Drawing[]): Renderer {
    const { canvas } = this;
    const { signal } = this.lifetime;
    try {
      this.renderer = new Renderer(canvas, drawings, this.readAsset);
    } catch (cause) {
      throw new Error(NO_WEBGL, { cause });
    }
    this.renderer.shaderProblems.subscribe((problem) => this.report(problem));
    this.renderer.textures.changes.subscribe(() => this.onAssetSettled());
    canvas.addEventListener('webglcontextlost', () => this.setContextLost(true), { signal });
    canvas.addEventListener('webglcontextrestored', () => this.setContextLost(false), { signal });
    addEventListener('resize', () => this.requestFrame(), { signal });
    stage().append(canvas);
    return this.renderer;
  }

  /** From 0 to 1: how much has arrived of what the game's worlds show and play. */
  private readiness(game: Game): number {
    this.loader.follow(game);
    return this.loader.progressOf(game.worlds.map(({ options }) => options.path));
  }

  /** The first scene, and those that its scripts have loaded as they started. */
  private async loadFirstScenes(): Promise<void> {
    while (this.game && !this.isDisposed && this.readiness(this.game) < 1) {
      showLoading(this.readiness(this.game));
      await new Promise<void>((resolve) => {
        const stop = this.loader.changes.subscribe(() => resolve(stop()));
      });
    }
    // The engine's own fonts belong to no scene.
    await this.renderer?.textures.settledFonts();
  }

  /** Between two steps, the game waits for the assets of a scene that it has loaded, so that nothing pops in. */
  private isWaiting(game: Game, time: number): boolean {
    const readiness = this.readiness(game);
    const isShown = this.mode !== 'halted' && time - (this.waitingSince ?? time) > BAR_AFTER_MILLISECONDS;
    if (readiness === 1) {
      if (isShown) showNotice();
      this.waitingSince = undefined;
      return false;
    }
    if (isShown) showLoading(readiness);
    this.waitingSince ??= time;
    this.lastTime = undefined;
    for (const device of this.devices) device.carryOn?.();
    this.updates.emit();
    this.requestFrame();
    return true;
  }

  private stepLive(game: Game): void {
    this.loader.follow(game);
    this.takeStep(game, [...this.input.take(), ...this.loader.eventsFor(game)]);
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
    if (this.isWaiting(game, time)) return;
    if (this.mode === 'running') {
      const steps = this.clock.advance(((time - (this.lastTime ?? time)) / 1000) * this.speed);
      this.lastTime = time;
      this.updateDevices();
      for (let i = 0; i < steps && this.mode === 'running'; i++) {
        this.stepLive(game);
        if (!this.isHeld && this.isWaiting(game, time)) return;
        this.updateDevices();
      }
    }
    if (this.isHeld) return;
    if (game.state.halted && this.mode !== 'halted') this.halt();
    this.input.setLock(this.mode === 'running' && game.state.input.wantsLock === true);
    this.input.setCursor((this.mode === 'running' && game.state.input.cursor) || '');
    renderer.resize(...deviceSizeOf(canvas));
    const start = performance.now();
    renderer.render(game, { alpha: this.alpha });
    this.drawMilliseconds = performance.now() - start;
    this.updates.emit();
    if (this.mode === 'running') this.requestFrame();
  }

  private updateDevices(): void {
    const { game } = this;
    const rate = this.mode === 'running' && !this.isContextLost ? this.speed : 0;
    if (game) for (const device of this.devices) device.follow?.(game, rate);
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
