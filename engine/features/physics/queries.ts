import type { JsonObject } from '../../base/json';
import type { Bounds } from '../../base/math/affine';
import { movedBy, unionOf } from '../../base/math/bounds';
import { DEGREES_TO_RADIANS } from '../../base/math/deterministic';
import { convexPieces } from '../../base/math/polygon';
import type { Vec2 } from '../../base/math/quaternion';
import { dot, lengthOf, minus, plus, rotated, times, unit, without } from '../../base/math/vec2';
import { checkValues } from '../../document/schema/field-check';
import { liveData } from '../../document/schema/field-values';
import type { World } from '../../world/world';
import { rebuildStale } from './bodies';
import { buildChunksAlong } from './chunks/chunks';
import { collidersIn, shapeOf } from './collider-shapes';
import { dropThrough } from './contacts/one-way';
import { barrierOf, boundsOfConvex, type Convex, castBetween, furthestPoint, GRAZE, separation } from './convex';
import { finiteVector, nearestOfEach, type RayHit } from './operations';
import type { Found, Queries, QueryFilter } from './query-service';
import { shapeFindings } from './schema';
import { isPathShape, SHAPE_FIELDS, type Shape, shapeOutline } from './shapes';
import { aboveOf, allows, type CollisionObject, LEAST_TOP, PHYSICS, toVec2 } from './state';

/** With no shape, a point. */
function piecesOf(values: Partial<Shape> | undefined): Convex[] {
  if (!values) return [{ points: [[0, 0]], radius: 0 }];
  const [fault] = checkValues(SHAPE_FIELDS, values as JsonObject);
  const shape = liveData(SHAPE_FIELDS, fault ? {} : (values as JsonObject));
  const message = (fault ?? shapeFindings(shape, 'shape')[0])?.message;
  if (message) throw new Error(`The shape of a query is invalid: ${message}`);
  const { type, radius, height, position, rotation } = shape;
  if (type === 'tiles' || isPathShape(shape))
    throw new Error('The shape of a query must be a box, a circle, a capsule or a polygon.');
  if (type === 'box' || type === 'polygon')
    return convexPieces(shapeOutline(shape)).map((points) => ({ points, radius: 0 }));
  const half = rotated([0, type === 'capsule' ? height / 2 - radius : 0], rotation * DEGREES_TO_RADIANS);
  return [{ points: [plus(position, half), minus(position, half)], radius }];
}

interface Candidate {
  found: Found;
  piece: Convex;
  other: Convex;
  isOneWay: boolean;
}

/** Each pair of a piece of the shape and a collider that it could meet between two places. */
function candidates(
  world: World,
  shape: Partial<Shape> | undefined,
  from: Vec2,
  to: Vec2,
  filter: QueryFilter,
): Candidate[] {
  const { groups = [], triggers = false, ignore } = filter;
  const ends = [from, to].map((point) => toVec2(finiteVector('The position of a query', point)));
  const pieces = piecesOf(shape);
  const bounds: Bounds = pieces.map(boundsOfConvex).reduce(unionOf);
  const isWanted = ({ entity, data }: CollisionObject): boolean =>
    entity !== ignore && allows(groups, data.group) && (triggers || data.bodyType !== 'trigger');
  rebuildStale(world);
  buildChunksAlong(world, from, to, isWanted, bounds);
  const { owners, oneWay } = world.resource(PHYSICS);
  return collidersIn(world, unionOf(movedBy(bounds, ends[0]), movedBy(bounds, ends[1]))).flatMap((collider) => {
    const owner = owners.get(collider.handle) as CollisionObject;
    if (!isWanted(owner)) return [];
    const found = { entity: owner.entity, component: owner.id, group: owner.data.group };
    const other = shapeOf(world, collider);
    return pieces.map((piece) => ({ found, piece, other, isOneWay: oneWay.has(collider.handle) }));
  });
}

/** Each collision object that a shape at a place overlaps, deepest first. */
export function overlap(world: World, shape: Partial<Shape> | undefined, at: Vec2, filter: QueryFilter = {}): Found[] {
  const hits = candidates(world, shape, at, at, filter)
    .map(({ found, piece, other }) => ({ ...found, fraction: separation(barrierOf(other, piece), at).distance }))
    .filter(({ fraction }) => fraction <= 0);
  return nearestOfEach(hits).map(({ fraction: _, ...found }) => found);
}

/** Where two shapes touch. If they do so along a face, the middle of the part that they share. */
function contactPoint(piece: Convex, at: Vec2, other: Convex, normal: Vec2): Vec2 {
  const side: Vec2 = [normal[1], -normal[0]];
  const span = ({ points }: Convex, way: Vec2, origin: Vec2): number[] => {
    const front = dot(furthestPoint({ points, radius: 0 }, way), way);
    return points.filter((point) => dot(point, way) > front - GRAZE).map((point) => dot(plus(point, origin), side));
  };
  const [own, theirs] = [span(piece, times(normal, -1), at), span(other, normal, [0, 0])];
  const low = Math.max(Math.min(...own), Math.min(...theirs));
  const high = Math.min(Math.max(...own), Math.max(...theirs));
  return plus(without(furthestPoint(other, normal), side), side, (low + high) / 2);
}

/** Each collision object that a shape meets on a straight move, nearest first. Those that it starts inside are passed over. */
export function shapeCast(
  world: World,
  shape: Partial<Shape>,
  from: Vec2,
  to: Vec2,
  filter: QueryFilter = {},
): RayHit[] {
  const move = minus(to, from);
  const hits = candidates(world, shape, from, to, filter).flatMap(({ found, piece, other, isOneWay }): RayHit[] => {
    const barrier = barrierOf(other, piece);
    const touch = separation(barrier, from).distance >= -GRAZE ? castBetween(barrier, from, to) : undefined;
    if (!touch || (isOneWay && dot(touch.normal, aboveOf(world)) < LEAST_TOP)) return [];
    const { distance, normal } = touch;
    const position = contactPoint(piece, plus(from, unit(move), distance), other, normal);
    return [{ ...found, position, normal, fraction: distance / lengthOf(move) }];
  });
  return nearestOfEach(hits);
}

export const queries: Queries = { overlap, shapeCast, dropThrough };
