import { LIMITS } from '../base/limits';
import { clamp } from '../base/math/scalar';
import { SETTINGS_PATH, stemOf } from '../base/paths';
import { ProblemError } from '../base/problem';
import type { Component } from './component';
import { type ComponentList, Components } from './components';
import { type Entity, indexOf, NO_ENTITY } from './entity';
import type { Game } from './game';
import { NONE } from './hierarchy';
import { deliverMessages, MAX_WAITING_MESSAGES, type Message } from './messages';
import { ObjectTable } from './objects';
import { Revisions } from './revisions';
import { StateChanges } from './state-changes';
import { type Memory, PHASES, type Phase, type ResourceType, resourceIn, type System } from './systems';
import { Transforms } from './transforms';

/** Room for `objects` and for each component type, by name. A type that is not listed has none. */
export type Capacity = Readonly<Record<string, number>>;

/** All that a world knows, apart from its memories. Keep no reference into it across steps: a restore replaces it. */
export interface WorldState {
  objects: ObjectTable;
  lists: Map<string, ComponentList>;
  /** The components that can change without a word, which every snapshot and hash reads whole. The rest are tracked. */
  loose: Set<Component>;
  lastSerial: number;
  resources: Map<string, object>;
  messages: Message[];
  doomed: Entity[];
  /** Seconds simulated, and the length of the last step, after its own time scale and the game's. */
  time: number;
  dt: number;
  /** `time` and `dt` before the game's time scale, for the objects that ignore it. */
  unscaledTime: number;
  unscaledDt: number;
  timeScale: number;
  /** A world that is not enabled neither steps nor draws. */
  enabled: boolean;
}

export interface WorldOptions {
  /** The scene that it plays, for naming in errors. */
  path: string;
  /** What addresses call it, when that is not the name of its file. */
  name?: string;
  /** Absent for a world that grows as needed. */
  capacity?: Capacity;
  /** Whether the world is one of the project's global scenes. */
  isGlobal?: boolean;
}

/** Lets a feature follow another engine's order of events within a step. */
export interface StepHooks {
  /** Called before each system, and before each round of messages. */
  beforePass(): void;
  /** Sees each message at its delivery. True keeps it from the object's components. */
  takes(message: Message): boolean;
  /** Called with the objects that are about to be deleted, while all are still there. */
  beforeDeletions(doomed: readonly Entity[]): void;
}

/** One running scene: its objects, their components, and the systems that step them. A game may have several. */
export class World {
  readonly game: Game;
  readonly id: number;
  readonly options: WorldOptions;
  /** What addresses call it. */
  readonly name: string;
  readonly revisions = new Revisions();
  readonly changes = new StateChanges();
  readonly components: Components = new Components(this);
  readonly transforms: Transforms;
  readonly memories = new Map<string, Memory>();
  state: WorldState;
  /** The feature that lets objects ignore the game's time scale replaces it. */
  ignoresTimeScale: (entity: Entity) => boolean = () => false;
  hooks: StepHooks | undefined;
  private readonly systems = new Map<Phase, System[]>(PHASES.map((phase) => [phase, []]));

  constructor(game: Game, id: number, options: WorldOptions) {
    this.game = game;
    this.id = id;
    this.options = options;
    this.name = options.name ?? stemOf(options.path);
    this.state = {
      objects: new ObjectTable(),
      lists: new Map(),
      loose: new Set(),
      lastSerial: 0,
      resources: new Map(),
      messages: [],
      doomed: [],
      time: 0,
      dt: 0,
      unscaledTime: 0,
      unscaledDt: 0,
      timeScale: 1,
      enabled: true,
    };
    this.transforms = new Transforms(this.state.objects, this.revisions);
    this.reserve(Math.min(options.capacity?.objects ?? 0, LIMITS.objects));
  }

  /** `id` is flat and starts with a slash. */
  spawn(id: string, parent: Entity = NO_ENTITY): Entity {
    const { objects } = this.state;
    if (this.find(id) !== NO_ENTITY) throw new Error(`There is already an object ${id}. Choose another id.`);
    if (parent !== NO_ENTITY) this.requireAlive(parent);
    this.requireRoom('objects', objects.count + 1);
    if (objects.count === objects.capacity) this.reserve(clamp(objects.count * 2, 64, LIMITS.objects));
    const entity = objects.add(id, parent);
    this.changes.note(indexOf(entity));
    this.transforms.teleport(entity);
    this.revisions.structure++;
    return entity;
  }

  /** Removes an object and everything beneath it, at once. */
  destroy(entity: Entity): void {
    if (!this.isAlive(entity)) return;
    const { objects } = this.state;
    const hasChildren = (each: Entity): boolean => objects.hierarchy.firstChild[indexOf(each)] !== NONE;
    const subtree = hasChildren(entity) ? [entity, ...this.descendantsOf(entity)] : [entity];
    for (const each of subtree) for (const component of this.components.of(each)) this.components.remove(component);
    for (const each of subtree.reverse()) {
      if (!this.isAlive(each)) continue;
      // Whatever observers added to the object while it was going goes with it.
      if (hasChildren(each)) for (const child of this.childrenOf(each)) this.destroy(child);
      for (const component of this.components.of(each)) this.components.remove(component);
      if (this.isAlive(each)) objects.remove(each);
      this.changes.note(indexOf(each));
    }
    this.revisions.structure++;
  }

  /** Removes an object and everything beneath it near the end of this step. */
  destroyLater(entity: Entity): void {
    this.state.doomed.push(entity);
  }

  isAlive(entity: Entity): boolean {
    return this.state.objects.isAlive(entity);
  }

  requireAlive(entity: Entity): void {
    if (!this.isAlive(entity)) throw new Error(`Entity ${entity} does not exist, or has been deleted.`);
  }

  /** The entity with this flat id, or `NO_ENTITY`. */
  find(id: string): Entity {
    return this.state.objects.entitiesById.get(id);
  }

  idOf(entity: Entity): string {
    return this.state.objects.ids[indexOf(entity)];
  }

  parentOf(entity: Entity): Entity {
    const { hierarchy, entities } = this.state.objects;
    const parent = hierarchy.parent[indexOf(entity)];
    return parent === NONE ? NO_ENTITY : entities[parent];
  }

  childrenOf(entity: Entity): Entity[] {
    const { hierarchy, entities } = this.state.objects;
    const children: Entity[] = [];
    for (let at = hierarchy.first(slotOf(entity)); at !== NONE; at = hierarchy.nextSibling[at])
      children.push(entities[at]);
    return children;
  }

  /** Everything beneath an object in outline order; by default, the whole world. */
  descendantsOf(entity: Entity = NO_ENTITY): Entity[] {
    const { hierarchy, entities } = this.state.objects;
    const root = slotOf(entity);
    const found: Entity[] = [];
    for (let at = hierarchy.first(root); at !== NONE; at = hierarchy.next(at, root)) found.push(entities[at]);
    return found;
  }

  /** Makes the object the last child of `parent`. Its local transform stays as it is. */
  setParent(entity: Entity, parent: Entity): void {
    this.requireAlive(entity);
    if (parent !== NO_ENTITY) this.requireAlive(parent);
    const { hierarchy } = this.state.objects;
    const index = indexOf(entity);
    if (hierarchy.isWithin(slotOf(parent), index)) {
      throw new Error(`${this.idOf(entity)} cannot go under ${this.idOf(parent)}: that would be a cycle.`);
    }
    if (hierarchy.parent[index] !== slotOf(parent)) this.transforms.teleport(entity);
    hierarchy.detach(index);
    this.state.objects.place(index, slotOf(parent));
    this.changes.note(index);
    for (let at = index; at !== NONE; at = hierarchy.next(at, index)) this.revisions.rearrange(at);
  }

  resource<T extends object>(type: ResourceType<T>): T {
    return resourceIn(this.state.resources, type);
  }

  /** The length of this step for one object, in seconds. A system that animates or moves single objects uses this. */
  dtOf(entity: Entity): number {
    const { dt, unscaledDt } = this.state;
    return dt !== unscaledDt && this.ignoresTimeScale(entity) ? unscaledDt : dt;
  }

  /** The seconds that have passed for one object. */
  timeOf(entity: Entity): number {
    const { time, unscaledTime } = this.state;
    return time !== unscaledTime && this.ignoresTimeScale(entity) ? unscaledTime : time;
  }

  /** Systems of one phase run in the order that they were added. */
  addSystem(phase: Phase, system: System): void {
    this.systems.get(phase)?.push(system);
  }

  /** The message is delivered in the world that it is addressed to, at the end of the current phase. */
  post(message: Message): void {
    const queue = this.game.world(message.to.world)?.state.messages;
    if (queue && queue.push(message) > MAX_WAITING_MESSAGES) {
      queue.length = 0;
      throw new Error(`More than ${MAX_WAITING_MESSAGES} messages are waiting. Is "${message.name}" posted in a loop?`);
    }
  }

  /** Throws when the world was not sized for this many objects, or components of a type. */
  requireRoom(name: string, count: number): void {
    const { capacity, path } = this.options;
    const planned = capacity && (Object.hasOwn(capacity, name) ? capacity[name] : 0);
    if (planned !== undefined && count > planned) {
      const what = name === 'objects' ? 'objects' : `${name} components`;
      const message = `${path} has room for ${planned} ${what}, and needs more. Raise maxCounts.${name} in diorama.json.`;
      throw new ProblemError(SETTINGS_PATH, message, { field: `maxCounts.${name}` });
    }
    if (name === 'objects' && count > LIMITS.objects)
      throw new Error(`A world holds at most ${LIMITS.objects} objects.`);
  }

  /** Finishes setting up, once the scene's objects are in: what they posted is delivered and the view is recorded. */
  settle(): void {
    deliverMessages(this);
    this.runPhase('view', 0);
  }

  step(fixedDt: number, gameTimeScale = 1): void {
    const dt = this.beginStep(fixedDt, gameTimeScale);
    for (const phase of PHASES) this.runPhase(phase, dt);
  }

  /** Moves its clocks on, and returns the length of the step. The caller then runs each phase. */
  beginStep(fixedDt: number, gameTimeScale: number): number {
    const { state } = this;
    state.unscaledDt = fixedDt * state.timeScale;
    state.unscaledTime += state.unscaledDt;
    const dt = state.unscaledDt * gameTimeScale;
    this.transforms.beginStep();
    state.dt = dt;
    state.time += dt;
    return dt;
  }

  /** Replaces its state with one from a snapshot. The caller must pass a copy, since the world will change it. */
  adopt(state: WorldState): void {
    if (state.objects.capacity > this.state.objects.capacity) this.reserve(state.objects.capacity);
    this.state = state;
    this.transforms.reset(state.objects);
    this.revisions.invalidate();
  }

  runPhase(phase: Phase, dt: number): void {
    const { game, state } = this;
    while (phase === 'view' && state.doomed.length > 0)
      game.measured('deletions', () => {
        const doomed = state.doomed.splice(0);
        this.hooks?.beforeDeletions(doomed);
        for (const entity of doomed) this.destroy(entity);
      });
    for (const system of this.systems.get(phase) ?? []) {
      this.hooks?.beforePass();
      if (game.measure) game.measure(system.name, () => system.run(dt));
      else system.run(dt);
    }
    game.measured('messages', () => deliverMessages(this));
  }

  private reserve(count: number): void {
    this.state.objects.reserve(count);
    this.transforms.reserve(count);
    if (count <= this.revisions.ofObject.length) return;
    this.revisions.reserve(count);
    this.changes.reserve(count);
  }
}

const slotOf = (entity: Entity): number => (entity === NO_ENTITY ? NONE : indexOf(entity));
