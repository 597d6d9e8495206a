import { own } from '../../../base/json';
import { stemOf } from '../../../base/paths';
import { didYouMean } from '../../../base/suggest';
import { liveData } from '../../../document/schema/field-values';
import type { Component } from '../../../world/component';
import { type Entity, NO_ENTITY } from '../../../world/entity';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import { moduleType } from '../schema';
import { isOwnType, watchedData, writeValues } from './component-data';
import type { ComponentKey } from './definitions';
import { TransformView } from './transform-view';

export const TRANSFORM: ComponentKey = Object.freeze({ name: 'Transform' });
const TRANSFORM_PARTS = ['position', 'rotation', 'scale', 'angle'];

const SPAWNS: ResourceType<{ count: number }> = { name: 'moduleSpawns', create: () => ({ count: 0 }) };

/** Works on one entity, and returns itself for the next call. */
export interface EntityCommands {
  id(): Entity;
  insert(type: ComponentKey, values?: object): EntityCommands;
  remove(type: ComponentKey): EntityCommands;
  childOf(parent: Entity): EntityCommands;
  despawn(): void;
}

export function requireType(type: ComponentKey | undefined): ComponentKey {
  if (typeof type?.name !== 'string')
    throw new Error('This is not a component type. Import one, or make one with defineComponent.');
  return type;
}

/** A world as game code sees it. Every change takes effect at once, and is safe in the middle of a query. */
export class WorldAccess {
  readonly #world: World;

  constructor(world: World) {
    this.#world = world;
  }

  static worldOf(access: WorldAccess): World {
    return access.#world;
  }

  /** An id that is taken gets a number. */
  spawn(name = 'entity'): Entity {
    const world = this.#world;
    const wanted = name.startsWith('/') ? name : `/${name}`;
    let id = wanted;
    while (world.find(id) !== NO_ENTITY) id = `${wanted}${++world.resource(SPAWNS).count}`;
    return world.spawn(id);
  }

  despawn(entity: Entity): void {
    this.#world.destroy(entity);
  }

  valid(entity: Entity): boolean {
    return this.#world.isAlive(entity);
  }

  find(id: string): Entity {
    return this.#world.find(id.startsWith('/') ? id : `/${id}`);
  }

  idOf(entity: Entity): string {
    this.#world.requireAlive(entity);
    return this.#world.idOf(entity);
  }

  setParent(entity: Entity, parent: Entity): void {
    this.#world.setParent(entity, parent);
  }

  has(entity: Entity, type: ComponentKey): boolean {
    return type === TRANSFORM ? this.valid(entity) : this.#component(entity, type) !== undefined;
  }

  tryGet(entity: Entity, type: ComponentKey): object | undefined {
    if (type === TRANSFORM) return this.valid(entity) ? new TransformView(this.#world, entity) : undefined;
    const component = this.#component(entity, type);
    if (!component) return undefined;
    if (type.file === undefined && !isOwnType(this.#world, type.name)) return watchedData(this.#world, component);
    this.#world.components.loosen(component);
    return component.data;
  }

  get(entity: Entity, type: ComponentKey): object {
    const data = this.tryGet(entity, type);
    if (!data) throw new Error(`${this.idOf(entity)} has no ${type.file ?? type.name}.`);
    return data;
  }

  /** Adds the component, or sets these values on the one that is there. */
  insert(entity: Entity, type: ComponentKey, values: object = {}): void {
    const world = this.#world;
    world.requireAlive(entity);
    if (type === TRANSFORM) {
      const unknown = Object.keys(values).find((name) => !TRANSFORM_PARTS.includes(name));
      if (unknown) throw new Error(`Transform has no field "${unknown}".${didYouMean(unknown, TRANSFORM_PARTS)}`);
      Object.assign(new TransformView(world, entity), values);
      return;
    }
    const existing = this.#component(entity, type);
    if (type.file !== undefined) {
      if (existing) Object.assign(existing.data, values);
      else this.#addScript(entity, type.file, values);
      return;
    }
    const described = world.game.componentType(type.name);
    const data = existing?.data ?? liveData(described.fields, {});
    writeValues(world, described, data, values);
    const component = existing ?? world.components.add(entity, type, data);
    // A game's own component holds the very objects that it was given.
    if (isOwnType(world, type.name) && Object.values(values).some((value) => typeof value === 'object'))
      world.components.loosen(component);
    if (existing) world.components.touch(existing);
  }

  remove(entity: Entity, type: ComponentKey): void {
    if (type === TRANSFORM) throw new Error('Every object has a Transform. Despawn the object instead.');
    const component = this.#component(entity, type);
    if (component) this.#world.components.remove(component);
  }

  setEnabled(entity: Entity, type: ComponentKey, enabled: boolean): void {
    const component = this.#component(entity, type);
    if (!component) throw new Error(`${this.idOf(entity)} has no ${type.file ?? type.name}.`);
    this.#world.components.setEnabled(component, enabled);
  }

  /** Those whose first component of each type is enabled, in the order that they got the first of the types. */
  entitiesWith(...types: ComponentKey[]): Entity[] {
    const [first, ...rest] = types.map(requireType).filter((type) => type !== TRANSFORM);
    if (!first) return this.#world.descendantsOf();
    const entities: Entity[] = [];
    for (const component of this.#world.components.all(first)) {
      const { entity, enabled } = component;
      if (
        enabled &&
        this.#component(entity, first) === component &&
        rest.every((type) => this.#component(entity, type)?.enabled)
      )
        entities.push(entity);
    }
    return entities;
  }

  entity(entity: Entity): EntityCommands {
    const commands: EntityCommands = {
      id: () => entity,
      insert: (type, values) => {
        this.insert(entity, type, values);
        return commands;
      },
      remove: (type) => {
        this.remove(entity, type);
        return commands;
      },
      childOf: (parent) => {
        this.setParent(entity, parent);
        return commands;
      },
      despawn: () => this.despawn(entity),
    };
    return commands;
  }

  #component(entity: Entity, type: ComponentKey): Component | undefined {
    const { components } = this.#world;
    if (requireType(type).file === undefined) return components.first(entity, type);
    return components
      .of(entity)
      .find((each) => each.type === type.name && Reflect.get(each.data, 'file') === type.file);
  }

  /** Its id is the name of its file. */
  #addScript(entity: Entity, file: string, values: object): void {
    const { components, game } = this.#world;
    const data = { ...liveData(own(game.bundle.declaredFields, file) ?? {}, {}), ...values, file };
    components.add(entity, moduleType, data, stemOf(file));
  }
}
