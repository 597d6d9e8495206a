import type { Pose } from '../base/math/affine';
import { liveData } from '../document/schema/field-values';
import type { Fields } from '../document/schema/fields';
import type { ComponentSpec, ObjectSpec } from './bundle';
import type { Component } from './component';
import { type Entity, NO_ENTITY } from './entity';
import type { Game } from './game';
import type { World } from './world';

export interface InstantiateOptions {
  /** The id that each object gets, for spawning a prefab more than once. */
  rename?(id: string): string;
  /** Where objects with no parent go. */
  parent?: Entity;
  /** Leaves it to the caller to `start` the components. */
  dormant?: boolean;
  /** Called when everything exists but no feature has heard of it, to place the objects or change their data. */
  prepare?(entities: ReadonlyMap<string, Entity>): void;
}

/** By the fields that a file declares: those of its component type, and both together. */
const joinedFields = new WeakMap<Fields, { own: Fields; all: Fields }>();

function withDeclared(own: Fields, declared: Fields): Fields {
  if (joinedFields.get(declared)?.own !== own) joinedFields.set(declared, { own, all: { ...own, ...declared } });
  return joinedFields.get(declared)?.all as Fields;
}

/** With the fields that its file declares. */
export function dataOfSpec(game: Game, { type, values }: ComponentSpec, entityOf: (id: string) => Entity): object {
  const { fields } = game.componentType(type);
  const declared = typeof values.file === 'string' ? game.bundle.declaredFields?.[values.file] : undefined;
  return liveData(declared ? withDeclared(fields, declared) : fields, values, entityOf);
}

const copyOf = ({ position, rotation, scale }: Pose): Pose => ({
  position: [...position],
  rotation: [...rotation],
  scale: [...scale],
});

/** Adds a component without announcing it. `entityOf` resolves its references to objects. */
export function attachSpec(
  world: World,
  entity: Entity,
  spec: ComponentSpec,
  entityOf: (id: string) => Entity,
): Component {
  const data = dataOfSpec(world.game, spec, entityOf);
  const component = world.components.attach(entity, world.game.componentType(spec.type), data, spec.id);
  component.enabled = !spec.disabled;
  if (spec.pose) world.components.setPose(component, copyOf(spec.pose));
  return component;
}

/** Spawns all of the objects or, when room runs out, none. Returns their entities by the ids in `specs`. */
export function instantiate(
  world: World,
  specs: readonly ObjectSpec[],
  options: InstantiateOptions = {},
): Map<string, Entity> {
  world.requireRoom('objects', world.state.objects.count + specs.length);
  const needed = new Map<string, number>();
  for (const { components } of specs) {
    for (const { type } of components)
      needed.set(type, (needed.get(type) ?? world.state.lists.get(type)?.count ?? 0) + 1);
  }
  for (const [name, count] of needed) world.requireRoom(name, count);

  const entities = new Map<string, Entity>();
  for (const { id, parent, pose } of specs) {
    const entity = world.spawn(
      options.rename?.(id) ?? id,
      parent === undefined ? options.parent : entities.get(parent),
    );
    if (pose) world.transforms.setPose(entity, pose);
    entities.set(id, entity);
  }
  const entityOf = (id: string): Entity => entities.get(id) ?? NO_ENTITY;
  const added: Component[] = [];
  for (const { id, components } of specs)
    for (const spec of components) added.push(attachSpec(world, entityOf(id), spec, entityOf));
  options.prepare?.(entities);
  for (const component of added) world.components.announce(component);
  if (!options.dormant) for (const component of added) world.components.start(component);
  return entities;
}
