import { quatFromRotation } from '../../base/math/quaternion';
import { rooted } from '../../base/paths';
import { anglesOfQuat, eulerOrderOf, quatOfAngles } from '../../compat/defold/euler-order';
import { flatId } from '../../document/model/ids';
import { liveData } from '../../document/schema/field-values';
import { TRANSFORM_FIELDS } from '../../document/schema/schema';
import type { Entity } from '../../world/entity';
import type { CallContext } from '../api/api';
import { writeFields } from '../api/field-values';
import { freshId } from '../api/ids';
import { runtimeOf } from '../api/runtime';
import { findObject, toUrl, urlOf } from '../api/urls';
import { quat, type ScriptTable, type ScriptValue } from '../api/values';

/** `particlefx`, `particle_fx` and `particleFx` all name one type. */
function typeNamed({ game }: CallContext, name: string): string | undefined {
  if (game.findComponentType(name)) return name;
  const flat = name.replaceAll('_', '').toLowerCase();
  return game.features.flatMap(({ schema }) => schema.components).find((type) => type.name.toLowerCase() === flat)
    ?.name;
}

function addComponent(context: CallContext, entity: Entity, name: string, values: ScriptTable): void {
  const { game, world } = context;
  const type = game.componentType(name);
  const { position, rotation, scale, enabled, ...rest } = values;
  const data = liveData(type.fields, {});
  const pose = liveData(TRANSFORM_FIELDS, {});
  const isPlaced = type.hasTransform && (position ?? rotation ?? scale) !== undefined;
  const factors = typeof scale === 'number' ? [scale, scale, scale] : scale;
  if (isPlaced) writeFields(context, TRANSFORM_FIELDS, pose, { position, rotation, scale: factors });
  const { file } = rest;
  const declared = typeof file === 'string' ? game.bundle.declaredFields?.[rooted(file)] : undefined;
  Object.assign(data, liveData(declared ?? {}, {}));
  writeFields(context, { ...type.fields, ...declared }, data, isPlaced ? rest : { ...values, enabled: undefined });
  const [finding] = type.validate?.(data) ?? [];
  if (finding?.severity === 'error') throw new Error(finding.message);

  const { components } = world;
  const old = components.first(entity, type);
  if (old) components.remove(old);
  const component = components.attach(entity, type, data, old?.id ?? name);
  component.enabled = enabled !== false;
  if (isPlaced) components.setPose(component, { ...pose, rotation: quatFromRotation(pose.rotation) });
  components.announce(component);
  components.start(component);
}

/** What the engine's own Lua files need. The names cannot clash with those of the script API. */
export const INTERNAL_CALLS: Record<string, (context: CallContext, ...values: never[]) => ScriptValue> = {
  'vmath:from_euler': ({ game }, x: number, y: number, z: number) => quat(quatOfAngles([x, y, z], eulerOrderOf(game))),
  'vmath:to_euler': ({ game }, x: number, y: number, z: number, w: number) =>
    anglesOfQuat([x, y, z, w], eulerOrderOf(game)),
  'lua:warn': (context, message: string) => void runtimeOf(context.game).warn(context, message),
  'ecs:spawn': ({ world }, id: string | undefined) =>
    world.spawn(id === undefined ? freshId(world, 'entity') : flatId(id)),
  'ecs:delete': ({ world }, entity: Entity) => void world.destroyLater(entity),
  'ecs:find': (context, address: ScriptValue) => {
    const target = findObject(context, toUrl(context, address));
    return target?.world === context.world ? target.entity : undefined;
  },
  'ecs:id': ({ world }, entity: Entity) => world.idOf(entity),
  'ecs:all': ({ world }) => {
    const doomed = new Set(world.state.doomed);
    return world.descendantsOf().filter((entity) => !doomed.has(entity));
  },
  'ecs:type': typeNamed,
  'ecs:types': ({ world }, entity: Entity) => [...new Set(world.components.of(entity).map(({ type }) => type))],
  'ecs:owners': ({ world }, name: string) => world.components.all({ name }).map(({ entity }) => entity),
  'ecs:url': ({ world }, entity: Entity, name: string) => {
    const component = world.components.first(entity, { name });
    return component && urlOf(world, entity, component.id);
  },
  'ecs:add': (context, entity: Entity, name: string, values: ScriptTable) =>
    void addComponent(context, entity, name, values),
  'ecs:remove': ({ world }, entity: Entity, name: string) => {
    const component = world.components.first(entity, { name });
    if (component) world.components.remove(component);
    return undefined;
  },
};
