import type { Vec2 } from '../../../base/math/quaternion';
import type { ObjectTarget } from '../../../scripting/api/api';
import { type CallContext, scriptFunction } from '../../../scripting/api/api';
import { readArgument } from '../../../scripting/api/arguments';
import { writeFields } from '../../../scripting/api/field-values';
import { hash, type ScriptTable, type ScriptValue, type Vector3, vector3 } from '../../../scripting/api/values';
import type { World } from '../../../world/world';
import type { RayHit } from '../operations';
import { type Found, QUERIES, type Queries, type QueryFilter } from '../query-service';
import { SHAPE_FIELDS, type Shape } from '../shapes';

export const flat = ({ x, y }: Vector3): Vec2 => [x, y];

export const groupNames = (context: CallContext, groups: ScriptValue[] = []): string[] =>
  groups.map((group) => readArgument(context, 'A group', 'hash', group) as string);

const describeFound = (world: World, { entity, group }: Found): ScriptTable => ({
  id: hash(world.idOf(entity)),
  group: hash(group),
});

export function describeHit(world: World, hit: RayHit): ScriptTable {
  const { position, normal, fraction } = hit;
  return { ...describeFound(world, hit), position: vector3(position), normal: vector3(normal), fraction };
}

const queriesOf = ({ game }: CallContext): Queries => game.services.get(QUERIES);

function shapeFrom(context: CallContext, table: ScriptTable): Partial<Shape> {
  const shape = {};
  writeFields(context, SHAPE_FIELDS, shape, table);
  return shape;
}

function filterFrom(context: CallContext, groups: ScriptValue[] | undefined, options: ScriptTable = {}): QueryFilter {
  const ignored = options.ignore && (readArgument(context, 'ignore', 'object', options.ignore) as ObjectTarget);
  return {
    groups: groupNames(context, groups),
    triggers: options.triggers === true,
    ...(ignored && { ignore: ignored.entity }),
  };
}

const FILTER = { groups: 'list?', options: 'table?' } as const;

export const queryFunctions = {
  overlap: scriptFunction(
    'A list of the collision objects that a shape overlaps, each as id and group. The shape has the fields of a collision shape, like { type = "circle", radius = 20 }. Options are triggers = true, and ignore = an object.',
    { shape: 'table', position: 'vector3', ...FILTER },
    'list',
    (context, { shape, position, groups, options }) =>
      queriesOf(context)
        .overlap(context.world, shapeFrom(context, shape), flat(position), filterFrom(context, groups, options))
        .map((found) => describeFound(context.world, found)),
  ),
  overlap_point: scriptFunction(
    'Like overlap, for a point.',
    { position: 'vector3', ...FILTER },
    'list',
    (context, { position, groups, options }) =>
      queriesOf(context)
        .overlap(context.world, undefined, flat(position), filterFrom(context, groups, options))
        .map((found) => describeFound(context.world, found)),
  ),
  shape_cast: scriptFunction(
    'The first hit of a shape that moves along a line, like that of raycast, or nil. It takes the options of overlap, and with all = true gives a list of every hit.',
    { shape: 'table', from: 'vector3', to: 'vector3', ...FILTER },
    'any',
    (context, { shape, from, to, groups, options }) => {
      const hits = queriesOf(context)
        .shapeCast(context.world, shapeFrom(context, shape), flat(from), flat(to), filterFrom(context, groups, options))
        .map((hit) => describeHit(context.world, hit));
      return options?.all ? hits : hits[0];
    },
  ),
  drop_through: scriptFunction(
    'Lets a character mover or a dynamic body fall through the one-way shapes that it stands on. False if it stands on none.',
    { id: 'object?' },
    'boolean',
    (context, { id }) => queriesOf(context).dropThrough(id.world, id.entity),
  ),
};
