import { own } from '@diorama/engine/base/json';
import { stemOf } from '@diorama/engine/base/paths';
import { Emitter } from '../base/emitter';
import { createRandom, type RandomState } from '../base/math/random';
import { type Problem, ProblemError, toProblem } from '../base/problem';
import type { DataOf, Fields } from '../document/schema/fields';
import { type SavedData, saveFault } from '../document/schema/saves';
import type { ComponentType } from '../document/schema/schema';
import type { Bundle } from './bundle';
import type { RuntimeFeature } from './feature';
import { applyInput, createInput, type InputEvent, type InputState } from './input';
import { instantiate } from './instantiate';
import { startWorld } from './lifecycle';
import { inArtPixels } from './pixel-art';
import { type Platform, recordedPlatform } from './platform';
import { Services } from './services';
import { type Memory, type ResourceType, resourceIn, type System } from './systems';
import { World, type WorldOptions } from './world';

/** What a game knows beyond its worlds and memories. Keep no reference into it across steps. */
export interface GameState {
  /** The number of steps taken. */
  frame: number;
  seed: number;
  random: RandomState;
  input: InputState;
  saved: SavedData;
  /** How many saves the game has tried, and why the last one could not be stored. */
  saving?: { count: number; refusal?: string };
  /** The last `date` event, and its step. */
  clock?: { date: number; frame: number };
  resources: Map<string, object>;
  lastWorldId: number;
  /** The id of the world that is being played, beside any global ones. */
  levelId?: number;
  /** Multiplies the time of every world, but for the objects that ignore it. Absent means 1. */
  timeScale?: number;
  /** A menu is holding time still, whatever the scale. */
  isPaused?: true;
  /** Set by an error that the simulation cannot continue from. */
  halted: boolean;
}

export interface LoadOptions {
  isGlobal?: boolean;
  /** Leaves it to the caller to call `startWorld`. */
  dormant?: boolean;
  /** Called when its objects exist but no feature has heard of them. */
  prepare?(world: World): void;
}

/** One play of a bundle. The same bundle, seed and input always give the same states. */
export class Game {
  /** A hot reload replaces it. */
  bundle: Bundle;
  readonly features: readonly RuntimeFeature[];
  /** The length of a step, in seconds. */
  readonly dt: number;
  readonly memories = new Map<string, Memory>();
  readonly services = new Services();
  /** Lines that the game prints. */
  readonly log = new Emitter<string>();
  readonly problems = new Emitter<Problem>();
  /** Fires with all of the saved data whenever the game saves. */
  readonly saves = new Emitter<SavedData>();
  /** Each sees a step's events before the game does, in this order, and returns those that it leaves to it. */
  readonly inputFilters: ((events: readonly InputEvent[]) => readonly InputEvent[])[] = [];
  /** In the order that they were made, which is the order that they step in. */
  worlds: readonly World[] = [];
  state: GameState;
  /** A host replaces it before `start`. */
  platform: Platform = recordedPlatform();
  /** A profiler's or a debugger's wrapper around each system. It must call `work` once. */
  measure: ((name: string, work: () => void) => void) | undefined;
  /** For play mode's outline: is told of each copy of a prefab or a scene, with the id that its objects' ids start with. */
  onSpawn: ((world: World, id: string, prefab: string) => void) | undefined;
  /** Whether the host will send `load` events for the load that has just been asked for. If not, it is over at once. */
  reportsLoad: (id: number) => boolean = () => false;
  /** The component types that the messages `enable` and `disable` leave as they are. */
  typesIgnoringDisable: readonly string[] = [];
  /** A feature may replace it, to step the worlds in another order. */
  stepWorlds = (timeScale: number): void => {
    for (const world of this.worlds)
      if (world.state.enabled && this.worlds.includes(world)) world.step(this.dt, timeScale);
  };
  private readonly systems: System[] = [];
  private readonly types = new Map<string, ComponentType>();

  /** Await `loadFeatures` first. The game has no world until `start`. */
  constructor(bundle: Bundle, features: readonly RuntimeFeature[], seed = 0) {
    this.bundle = bundle;
    this.features = features;
    this.dt = 1 / bundle.settings.stepsPerSecond;
    this.state = {
      frame: 0,
      seed,
      random: createRandom(seed),
      input: createInput(bundle.settings.designSize),
      saved: {},
      resources: new Map(),
      lastWorldId: 0,
      halted: false,
    };
    for (const { schema } of features) for (const type of schema.components) this.addComponentType(type);
    for (const { simulation } of features) simulation?.installGame?.(this);
  }

  /** Await it before `start`, once `problems` has its subscribers. */
  async prepare(): Promise<void> {
    for (const { simulation } of this.features) await simulation?.prepareGame?.(this);
  }

  /** The world of the scene that is being played. When that is itself a global scene, the first of those. */
  get mainWorld(): World {
    return this.world(this.state.levelId ?? 0) ?? this.worlds[0];
  }

  /** Loads the global scenes and the bundle's first. Subscribe to `log` and `problems` before this. */
  start(saved: SavedData = {}): void {
    const { scene, settings } = this.bundle;
    const globals = new Set(settings.globalScenes.filter((path) => path !== ''));
    const prepare = ({ id }: World): void => {
      this.state.levelId = id;
    };
    this.state.saved = saved;
    this.guard(() => {
      for (const { simulation } of this.features) simulation?.startGame?.(this);
      if (globals.size === 0) {
        this.loadScene(scene, { prepare }).settle();
        return;
      }
      // All are there before any starts, so that their scripts can address each other from the first line.
      const worlds = Array.from(globals, (path) => this.loadScene(path, { isGlobal: true, dormant: true }));
      if (!globals.has(scene)) worlds.push(this.loadScene(scene, { prepare, dormant: true }));
      for (const world of worlds) startWorld(world);
    });
  }

  step(events: readonly InputEvent[] = []): void {
    this.guard(() => {
      const { state } = this;
      const { pixelArt, designSize } = this.bundle.settings;
      state.frame++;
      let left = pixelArt ? inArtPixels(state.input, events, designSize) : events;
      for (const filter of this.inputFilters) left = filter(left);
      applyInput(state.input, left);
      for (const { date } of left) if (date !== undefined) state.clock = { date, frame: state.frame };
      for (const system of this.systems) this.measured(system.name, () => system.run(this.dt));
      this.stepWorlds(this.timeScale);
    });
  }

  /** The factor on the time of every world. */
  get timeScale(): number {
    return this.state.isPaused ? 0 : (this.state.timeScale ?? 1);
  }

  /** Runs one named part of a step. */
  measured(name: string, work: () => void): void {
    if (this.measure) this.measure(name, work);
    else work();
  }

  /**
   * Keeps a text for later plays, or without one deletes it. It returns false if all that is kept would be too much, and
   * nothing changes; or if the platform refuses, and the change lasts only as long as this play.
   */
  save(name: string, text: string | undefined): boolean {
    const { state } = this;
    const { [name]: _, ...others } = state.saved;
    const saved = text === undefined ? others : { ...state.saved, [name]: text };
    const fault = saveFault(saved);
    if (fault) {
      const refusal = `"${name}" does not fit: saved data ${fault}.`;
      // A game that tries at every step is told once.
      if (state.saving?.refusal !== refusal)
        this.problems.emit({ severity: 'warning', file: this.bundle.scene, message: `${refusal} It was not saved.` });
      // The count is of what the platform has been asked to store.
      state.saving = { count: state.saving?.count ?? 0, refusal };
      return false;
    }
    const count = (state.saving?.count ?? 0) + 1;
    const refusal = this.platform.store(name, text, count);
    state.saved = saved;
    state.saving = refusal === undefined ? { count } : { count, refusal };
    this.saves.emit(saved);
    return refusal === undefined;
  }

  /** A system of the whole game runs at the start of each step, before any world's. */
  addSystem(system: System): void {
    this.systems.push(system);
  }

  addComponentType(type: ComponentType): void {
    this.types.set(type.name, type);
  }

  findComponentType(name: string): ComponentType | undefined {
    return this.types.get(name);
  }

  componentType(name: string): ComponentType {
    const type = this.types.get(name);
    if (!type) throw new Error(`This game has no component type "${name}".`);
    return type;
  }

  /** A feature's own part of the project settings. */
  settingsOf<F extends Fields>(_fields: F): DataOf<F> {
    return this.bundle.settings as object as DataOf<F>;
  }

  resource<T extends object>(type: ResourceType<T>): T {
    return resourceIn(this.state.resources, type);
  }

  world(id: number): World | undefined {
    return this.worlds.find((world) => world.id === id);
  }

  /** An empty world with every feature installed. `id` is given only when a snapshot brings a world back. */
  createWorld(options: WorldOptions, id = ++this.state.lastWorldId): World {
    const world = new World(this, id, options);
    this.worlds = [...this.worlds, world];
    for (const { simulation } of this.features) simulation?.installWorld?.(world);
    return world;
  }

  /** A new world with a scene's objects in it. Call its `settle` next. A number is added to a name that is taken. */
  loadScene(path: string, { isGlobal, dormant, prepare }: LoadOptions = {}): World {
    const scene = own(this.bundle.scenes, path);
    if (!scene) throw new ProblemError(path, `${path} is not part of this game. Refer to it from a component.`);
    const stem = scene.name ?? stemOf(path);
    let name = stem;
    for (let number = 2; this.worlds.some((world) => world.name === name); number++) name = `${stem}${number}`;
    const world = this.createWorld({ path, name, capacity: scene.capacity, ...(isGlobal && { isGlobal }) });
    instantiate(world, scene.objects, {
      dormant,
      prepare: () => {
        prepare?.(world);
        for (const { simulation } of this.features) simulation?.prepareScene?.(world);
      },
    });
    return world;
  }

  /** Drops a world without telling its components. Destroy its objects first if they should hear of it. */
  removeWorld(world: World): void {
    this.worlds = this.worlds.filter((other) => other !== world);
    for (const memory of world.memories.values()) memory.dispose?.();
  }

  dispose(): void {
    for (const world of this.worlds) this.removeWorld(world);
    for (const memory of this.memories.values()) memory.dispose?.();
  }

  /** Runs simulation code. An error that it throws halts the game, and is reported. */
  guard(work: () => void): void {
    if (this.state.halted) return;
    try {
      work();
    } catch (error) {
      this.state.halted = true;
      this.problems.emit(toProblem(error, this.bundle.scene));
    }
  }
}
