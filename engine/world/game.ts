import { Emitter } from '../base/emitter';
import { createRandom, type RandomState } from '../base/math/random';
import { type Problem, ProblemError, toProblem } from '../base/problem';
import type { DataOf, Fields } from '../document/schema/fields';
import type { SavedData } from '../document/schema/saves';
import type { ComponentType } from '../document/schema/schema';
import type { Bundle } from './bundle';
import type { RuntimeFeature } from './feature';
import { applyInput, createInput, type InputEvent, type InputState } from './input';
import { instantiate } from './instantiate';
import { Services } from './services';
import { type Memory, type ResourceType, resourceIn } from './systems';
import { World, type WorldOptions } from './world';

/** What a game knows beyond its worlds and memories. Keep no reference into it across steps. */
export interface GameState {
  /** The number of steps taken. */
  frame: number;
  seed: number;
  random: RandomState;
  input: InputState;
  saved: SavedData;
  resources: Map<string, object>;
  lastWorldId: number;
  /** Set by an error that the simulation cannot continue from. */
  halted: boolean;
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
  /** In the order that they were made, which is the order that they step in. The first is the main world. */
  worlds: readonly World[] = [];
  state: GameState;
  /** A profiler's wrapper around each system. It must call `work` once. */
  measure: ((name: string, work: () => void) => void) | undefined;
  /** Whether the host will send `load` events for the load that has just been asked for. If not, it is over at once. */
  reportsLoad: (id: number) => boolean = () => false;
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

  /** Loads the bundle's first scene. Subscribe to `log` and `problems` before this. */
  start(saved: SavedData = {}): void {
    this.state.saved = saved;
    this.guard(() => this.loadScene(this.bundle.scene).settle());
  }

  step(events: readonly InputEvent[] = []): void {
    this.guard(() => {
      this.state.frame++;
      applyInput(this.state.input, events);
      for (const world of this.worlds) if (world.state.enabled && this.worlds.includes(world)) world.step(this.dt);
    });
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

  /** A new world with a scene's objects in it. Call its `settle` next. */
  loadScene(path: string): World {
    const scene = this.bundle.scenes[path];
    if (!scene) throw new ProblemError(path, `${path} is not part of this game. Refer to it from a component.`);
    const world = this.createWorld({
      path,
      ...(scene.name !== undefined && { name: scene.name }),
      capacity: scene.capacity,
    });
    instantiate(world, scene.objects);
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
