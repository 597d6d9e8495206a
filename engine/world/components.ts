import { compose, type Pose } from '../base/math/affine';
import type { ComponentType } from '../document/schema/schema';
import type { Component, ComponentObserver } from './component';
import { type Entity, indexOf } from './entity';
import type { World } from './world';

/** The components of one type, in the order that they were added. */
export interface ComponentList {
  /** Removed ones stay until the list is next read, and it is then replaced, so a loop over it is never disturbed. */
  items: Component[];
  count: number;
}

/** Any value with a type's name; `Data` is inferred from a `ComponentType`. */
export type TypeKey<Data extends object = object> = Pick<ComponentType<Data>, 'name' | 'validate'>;

type QueryRow<Types extends TypeKey[]> = [
  Entity,
  ...{ [I in keyof Types]: Types[I] extends TypeKey<infer Data> ? Component<Data> : never },
];

const NO_COMPONENTS: readonly Component[] = [];

/**
 * Adds, finds and removes the components of a world, and tells features about it. Whoever gets a tracked component from
 * `of`, `first` or `byId` may write to it in that step. One from `all`, or from an earlier step, needs `noteWrite`.
 */
export class Components {
  private readonly world: World;
  private readonly observers = new Map<string, ComponentObserver[]>();
  /** Components whose observers are being told of their removal, outermost first. */
  private readonly leaving: Component[] = [];

  constructor(world: World) {
    this.world = world;
  }

  observe<Data extends object, State = unknown>(type: TypeKey<Data>, observer: ComponentObserver<Data, State>): void {
    this.observers.set(type.name, [...this.observersOf(type.name), observer as ComponentObserver]);
  }

  observersOf(typeName: string): readonly ComponentObserver[] {
    return this.observers.get(typeName) ?? [];
  }

  /** Every component of a type, disabled ones too. Adding and removing during a loop over it is safe. */
  all<Data extends object, State = unknown>(type: TypeKey<Data>): readonly Component<Data, State>[] {
    const list = this.world.state.lists.get(type.name);
    if (list && list.count < list.items.length) list.items = list.items.filter((component) => !component.removed);
    return (list?.items ?? NO_COMPONENTS) as readonly Component<Data, State>[];
  }

  /** The components of one object, in outline order. None for an entity that is gone. */
  of(entity: Entity): readonly Component[] {
    const { objects } = this.world.state;
    if (!objects.isAlive(entity)) return NO_COMPONENTS;
    this.world.changes.note(indexOf(entity));
    return objects.components[indexOf(entity)];
  }

  first<Data extends object, State = unknown>(entity: Entity, type: TypeKey<Data>): Component<Data, State> | undefined {
    for (const component of this.of(entity))
      if (component.type === type.name) return component as Component<Data, State>;
    return undefined;
  }

  byId(entity: Entity, id: string): Component | undefined {
    for (const component of this.of(entity)) if (component.id === id) return component;
    return undefined;
  }

  /** A row for each object that has all of the types, with its first component of each. Later changes leave it alone. */
  query<Types extends [TypeKey, ...TypeKey[]]>(...types: Types): QueryRow<Types>[] {
    const rows: QueryRow<Types>[] = [];
    for (const component of this.all(types[0])) {
      const found = types.map((type) => this.first(component.entity, type));
      if (found[0] === component && !found.includes(undefined))
        rows.push([component.entity, ...found] as QueryRow<Types>);
    }
    return rows;
  }

  /** `data` is complete and becomes the component's own. */
  add<Data extends object>(entity: Entity, type: TypeKey<Data>, data: Data, id = type.name): Component<Data> {
    const component = this.attach(entity, type, data, id);
    this.announce(component);
    this.start(component);
    return component;
  }

  /** The first half of `add`, for spawning several things that must all exist before any hears of it. */
  attach<Data extends object>(entity: Entity, type: TypeKey<Data>, data: Data, id: string): Component<Data> {
    const { state, revisions } = this.world;
    this.world.requireAlive(entity);
    if (this.byId(entity, id)) throw new Error(`${this.world.idOf(entity)} already has a component "${id}".`);
    this.world.requireRoom(type.name, (state.lists.get(type.name)?.count ?? 0) + 1);
    const component = this.list(entity, type, data, id);
    state.objects.components[indexOf(entity)] = [...this.of(entity), component];
    revisions.restructure(component);
    return component;
  }

  /**
   * Adds a component that shares its host's address, messages, input, enabling and life. It is among those of its type,
   * but not among those of its object. Call it as the host is added.
   */
  addGuest<Data extends object>(host: Component, type: TypeKey<Data>, data: Data): void {
    const guest = this.list(host.entity, type, data, host.id);
    guest.enabled = host.enabled;
    host.guests = [...(host.guests ?? []), guest];
    this.loosen(host);
    this.loosen(guest);
    this.announce(guest);
  }

  private list<Data extends object>(entity: Entity, type: TypeKey<Data>, data: Data, id: string): Component<Data> {
    const { state } = this.world;
    const list = state.lists.get(type.name) ?? { items: [], count: 0 };
    const component: Component<Data> = {
      entity,
      serial: ++state.lastSerial,
      id,
      type: type.name,
      enabled: true,
      removed: false,
      data,
      state: undefined,
      pose: undefined,
      matrix: undefined,
    };
    state.lists.set(type.name, list);
    list.items.push(component);
    list.count++;
    if (!this.world.game.findComponentType(type.name)?.isTracked) state.loose.add(component);
    return component;
  }

  announce(component: Component): void {
    this.noteWrite(component);
    for (const observer of this.observersOf(component.type)) if (!component.removed) observer.added?.(component);
  }

  start(component: Component): void {
    this.noteWrite(component);
    for (const observer of this.observersOf(component.type)) if (!component.removed) observer.started?.(component);
    for (const guest of component.guests ?? []) this.start(guest);
  }

  remove(component: Component): void {
    if (component.removed || this.leaving.includes(component)) return;
    this.leaving.push(component);
    try {
      for (const guest of component.guests ?? []) this.remove(guest);
      for (const observer of this.observersOf(component.type)) observer.removed?.(component);
    } finally {
      this.leaving.pop();
      const { state, revisions } = this.world;
      component.removed = true;
      component.enabled = false;
      state.loose.delete(component);
      const list = state.lists.get(component.type) as ComponentList;
      // Keeps a list that nobody reads from growing without end.
      if (--list.count * 2 < list.items.length - 64) this.all({ name: component.type });
      const rest = this.of(component.entity).filter((other) => other !== component);
      if (state.objects.isAlive(component.entity)) state.objects.components[indexOf(component.entity)] = rest;
      revisions.restructure(component);
    }
  }

  setEnabled(component: Component, enabled: boolean): void {
    if (component.enabled === enabled || component.removed) return;
    component.enabled = enabled;
    this.noteWrite(component);
    this.world.revisions.restructure(component);
    for (const observer of this.observersOf(component.type)) observer.enabledChanged?.(component);
    for (const guest of component.guests ?? []) this.setEnabled(guest, enabled);
  }

  /** Sets its transform under its object's. Follow it with `touch` once the component has been announced. */
  setPose(component: Component, pose: Pose | undefined): void {
    this.noteWrite(component);
    component.pose = pose;
    component.matrix = pose && compose(pose);
  }

  /** Says that `data` or the pose was written to. */
  touch(component: Component): void {
    this.redraw(component);
    for (const observer of this.observersOf(component.type)) observer.changed?.(component);
  }

  /** Says that its look changed through its `state`, which only drawing needs to know. */
  redraw(component: Component): void {
    this.noteWrite(component);
    this.world.revisions.repaint(indexOf(component.entity));
  }

  /** Says that it changed in a way that only snapshots and hashes need to know. */
  noteWrite({ entity }: Component): void {
    this.world.changes.note(indexOf(entity));
  }

  /** Says that code which reports no writes has been given a part of it to keep. */
  loosen(component: Component): void {
    if (component.removed) return;
    this.world.state.loose.add(component);
    this.noteWrite(component);
  }
}
