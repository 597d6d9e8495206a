import { own } from '../../base/json';
import { type Affine, compose, decompose, invert, multiply, type Pose, poseUnder } from '../../base/math/affine';
import { seenMatrixOf } from '../../compat/defold/object-timing';
import type { CallContext, ComponentTarget } from '../../scripting/api/api';
import { fromScriptValue } from '../../scripting/api/field-values';
import { freshId } from '../../scripting/api/ids';
import { storedPropertyName } from '../../scripting/api/property-names';
import type { ScriptTable } from '../../scripting/api/values';
import type { ObjectSpec } from '../../world/bundle';
import { type Entity, NO_ENTITY } from '../../world/entity';
import { instantiate } from '../../world/instantiate';
import type { World } from '../../world/world';
import type { FactoryData } from './schema';

export interface Spawn {
  /** In the world. A part that is absent is that of the factory's object. */
  pose: Partial<Pose>;
  /** An object to put the copy under. */
  layer?: Entity;
  /** The values for the script properties of the object with this id in the prototype. */
  propertiesOf(id: string): ScriptTable | undefined;
}

function prototypeOf({ world, entity, component }: ComponentTarget): readonly ObjectSpec[] {
  const { prototype } = component.data as FactoryData;
  const scene = own(world.game.bundle.scenes, prototype);
  if (!scene) throw new Error(`${world.idOf(entity)}#${component.id} has no prototype. Choose one in its properties.`);
  return scene.objects;
}

/** A factory mostly spawns many times from one place, and taking a matrix apart costs as much as a spawn. */
let lastPlace: { matrix: Affine; pose: Pose } | undefined;

/** The caller must not change it. */
function worldPoseOf(world: World, entity: Entity): Pose {
  const matrix = seenMatrixOf(world, entity);
  if (!lastPlace?.matrix.every((value, i) => Object.is(value, matrix[i])))
    lastPlace = { matrix: matrix.slice(), pose: decompose(matrix) };
  return lastPlace.pose;
}

function placeOf({ world, entity }: ComponentTarget, { pose, layer = NO_ENTITY }: Spawn): Pose {
  const own = worldPoseOf(world, entity);
  const { position = own.position, rotation = own.rotation, scale = own.scale } = pose;
  const toLayer = layer === NO_ENTITY ? undefined : invert(world.transforms.worldMatrix(layer));
  if (!toLayer) return { position, rotation, scale };
  const local = decompose(multiply(toLayer, compose({ position, rotation, scale })), scale[0] < 0);
  // The layer decides the depth.
  return { ...local, position: [local.position[0], local.position[1], 0] };
}

/** Each object's new data, checked before anything exists, so that a bad value spawns nothing. */
function overridesOf(
  context: CallContext,
  specs: readonly ObjectSpec[],
  spawn: Spawn,
): [object: string, component: string, data: object][] {
  const overrides: [string, string, object][] = [];
  for (const { id, components } of specs) {
    const properties = spawn.propertiesOf(id);
    if (!properties) continue;
    for (const component of components) {
      const declared = own(context.game.bundle.declaredFields, String(component.values.file));
      if (!declared) continue;
      const values = Object.entries(properties)
        .map(([name, value]) => [storedPropertyName(name), value] as const)
        .filter(([name]) => Object.hasOwn(declared, name))
        .map(([name, value]) => [name, fromScriptValue(context, declared[name], value, name)]);
      overrides.push([id, component.id, Object.fromEntries(values)]);
    }
  }
  return overrides;
}

function spawnObjects(
  context: CallContext,
  factory: ComponentTarget,
  specs: readonly ObjectSpec[],
  spawn: Spawn,
  rename: (id: string) => string,
): Map<string, Entity> {
  const world: World = factory.world;
  const place = placeOf(factory, spawn);
  const overrides = overridesOf(context, specs, spawn);
  const placed = specs.map((spec) =>
    spec.parent === undefined ? { id: spec.id, pose: poseUnder(place, spec.pose), components: spec.components } : spec,
  );
  return instantiate(world, placed, {
    rename,
    parent: spawn.layer,
    prepare(entities) {
      for (const [id, component, data] of overrides)
        Object.assign(world.components.byId(entities.get(id) ?? NO_ENTITY, component)?.data ?? {}, data);
    },
  });
}

function idOfCopy({ world, component }: ComponentTarget, stem: string): string {
  const id = freshId(world, stem);
  world.game.onSpawn?.(world, id, (component.data as FactoryData).prototype);
  return id;
}

/** Returns the id of the copy: that of the prefab's one top object, or of a new one that holds them all. */
export function spawnPrefab(context: CallContext, factory: ComponentTarget, spawn: Spawn): string {
  const objects = prototypeOf(factory);
  const roots = objects.filter(({ parent }) => parent === undefined);
  const rootId = roots.length === 1 ? roots[0].id : '';
  const specs = rootId ? objects : [{ id: '', components: [] }, ...objects.map((spec) => ({ parent: '', ...spec }))];
  const id = idOfCopy(factory, 'instance');
  spawnObjects(context, factory, specs, spawn, (inner) => (inner === rootId ? id : id + inner));
  return id;
}

/** Returns each object's id in the prototype with its new one. */
export function spawnCollection(context: CallContext, factory: ComponentTarget, spawn: Spawn): [string, string][] {
  const objects = prototypeOf(factory);
  const prefix = idOfCopy(factory, 'collection');
  spawnObjects(context, factory, objects, spawn, (inner) => prefix + inner);
  return objects.map(({ id }) => [id, prefix + id]);
}
