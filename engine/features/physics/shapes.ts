import type { JsonObject } from '../../base/json';
import type { Bounds } from '../../base/math/affine';
import { cosDegrees, sinDegrees } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { liveData } from '../../document/schema/field-values';
import { type DataOf, field } from '../../document/schema/fields';
import type { Component } from '../../world/component';
import type { Entity } from '../../world/entity';
import type { ServiceKey } from '../../world/services';
import type { World } from '../../world/world';
import type { ChunkGrid } from './chunks/chunk-state';

const whenType =
  (...types: string[]) =>
  ({ type }: JsonObject): boolean =>
    types.includes(type as string);

export const SHAPE_FIELDS = {
  type: field.choice('box', ['box', 'circle', 'capsule', 'polygon', 'tiles', 'pathFill', 'pathLine'], {
    doc: "The kind of shape. Tiles uses the solid tiles of this object's tile maps. Path fill and Path line use this object's Path.",
  }),
  size: field.vec2([64, 64], {
    doc: 'The full width and height.',
    axes: ['w', 'h'],
    above: 0,
    pixelStep: 2,
    shownWhen: whenType('box'),
  }),
  radius: field.number(32, {
    doc: 'Half of the width.',
    above: 0,
    pixelStep: 1,
    shownWhen: whenType('circle', 'capsule', 'pathLine'),
  }),
  height: field.number(128, {
    doc: 'The full height, round ends included.',
    above: 0,
    pixelStep: 2,
    shownWhen: whenType('capsule'),
  }),
  points: field.list(field.vec2([0, 0], { doc: 'A corner.' }), {
    doc: 'The corners in order, either way round. The outline may be concave, but must not cross itself.',
    itemLabel: 'Point',
    default: [
      [-32, -32],
      [32, -32],
      [0, 32],
    ],
    shownWhen: whenType('polygon'),
  }),
  position: field.vec2([0, 0], {
    doc: "Its centre, from the object's origin.",
    shownWhen: whenType('box', 'circle', 'capsule', 'polygon'),
  }),
  rotation: field.number(0, { doc: 'Counter-clockwise.', unit: '°', shownWhen: whenType('box', 'capsule', 'polygon') }),
  name: field.string('', {
    doc: 'What physics.set_shape calls it.',
    shownWhen: whenType('box', 'circle', 'capsule', 'polygon'),
  }),
  tileGroup: field.string('', {
    doc: 'Uses only the tiles that have this group in their tile set. Left empty, it uses all.',
    shownWhen: whenType('tiles'),
  }),
};

export type Shape = DataOf<typeof SHAPE_FIELDS>;

/** All that a shape's outline needs. */
export type PlainShape = Omit<Shape, 'name' | 'tileGroup'>;

/** One that is listed, or that tiles add up to. `oneWay` is set if those tiles are. */
export type ConcreteShape = Shape & { oneWay?: boolean };

/** What the tile maps of an object add up to. With a `group`, only its tiles count. Areas are in the object's space. */
export interface TileShapes {
  /** Undefined if it has no tile map. */
  all(world: World, entity: Entity, group: string): Partial<ConcreteShape>[] | undefined;
  /** Every shape that meets the area, whole, and some near it. */
  within(world: World, entity: Entity, group: string, area: Bounds): Partial<ConcreteShape>[];
  /** Undefined for maps that are small enough to build whole. */
  chunkGrid(world: World, entity: Entity): ChunkGrid | undefined;
}

export const TILE_SHAPES: ServiceKey<TileShapes> = { name: 'tile shapes' };

const PLAIN_SHAPE = liveData(SHAPE_FIELDS, {});

/** The plain shapes that a `pathFill` or `pathLine` shape adds up to. None if the object has no path. */
export type PathShapes = (world: World, entity: Entity, shape: PlainShape) => Partial<PlainShape>[];

export const PATH_SHAPES: ServiceKey<PathShapes> = { name: 'path shapes' };

export const isPathShape = ({ type }: { type?: unknown }): boolean => type === 'pathFill' || type === 'pathLine';

const completed = new WeakMap<Partial<PlainShape>[], readonly Shape[]>();

/** What a shape that stands for a path adds up to. It is the same list until the path changes, and is not to be written to. */
export function piecesOfPath(world: World, entity: Entity, shape: PlainShape): readonly Shape[] {
  const parts = world.game.services.find(PATH_SHAPES)?.(world, entity, shape) ?? [];
  const pieces = completed.get(parts) ?? parts.map((each) => ({ ...PLAIN_SHAPE, ...each }));
  completed.set(parts, pieces);
  return pieces;
}

/** The shapes, with each that stands for a path replaced by what that path adds up to. */
export function withPathsResolved<S extends PlainShape>(
  world: World,
  entity: Entity,
  shapes: readonly S[],
): readonly (S | Shape)[] {
  if (!shapes.some(isPathShape)) return shapes;
  return shapes.flatMap((shape): readonly (S | Shape)[] =>
    isPathShape(shape) ? piecesOfPath(world, entity, shape) : [shape],
  );
}

/** The shapes, with each that stands for tiles or a path replaced by what that adds up to. */
export function concreteShapes(world: World, entity: Entity, shapes: readonly Shape[]): ConcreteShape[] {
  return withPathsResolved(world, entity, shapes).flatMap((shape) => {
    if (shape.type !== 'tiles') return shape;
    const tiles = world.game.services.find(TILE_SHAPES)?.all(world, entity, shape.tileGroup);
    if (!tiles)
      throw new Error(`${world.idOf(entity)} has a tiles shape but no tile map. Add one, or choose another shape.`);
    return tiles.map((each) => ({ ...PLAIN_SHAPE, ...each }));
  });
}

export const withoutTiles = (shapes: readonly Shape[]): Shape[] => shapes.filter(({ type }) => type !== 'tiles');

type ShapeOwner = Component<{ shapes: Shape[] }>;

export function chunkGridOf(world: World, { entity, data }: ShapeOwner): ChunkGrid | undefined {
  if (!data.shapes.some(({ type }) => type === 'tiles')) return undefined;
  return world.game.services.find(TILE_SHAPES)?.chunkGrid(world, entity);
}

/** What its `tiles` shapes stand for about an area. */
export function tileShapesIn(world: World, { entity, data }: ShapeOwner, area: Bounds): ConcreteShape[] {
  const service = world.game.services.find(TILE_SHAPES);
  return data.shapes
    .flatMap(({ type, tileGroup }) => (type === 'tiles' && service?.within(world, entity, tileGroup, area)) || [])
    .map((each) => ({ ...PLAIN_SHAPE, ...each }));
}

/** Straight pieces to half a circle. */
const ARC_SEGMENTS = 16;

function halfCircle(radius: number, centreY: number, fromDegrees: number): Vec2[] {
  return Array.from({ length: ARC_SEGMENTS + 1 }, (_, i) => {
    const angle = fromDegrees + (180 * i) / ARC_SEGMENTS;
    return [radius * cosDegrees(angle), centreY + radius * sinDegrees(angle)];
  });
}

function ownOutline({ type, size, radius, height, points }: PlainShape): Vec2[] {
  if (type === 'polygon') return points;
  if (type === 'tiles' || isPathShape({ type })) return [];
  const [x, y] = [size[0] / 2, size[1] / 2];
  if (type === 'box')
    return [
      [-x, -y],
      [x, -y],
      [x, y],
      [-x, y],
    ];
  const straight = type === 'capsule' ? height / 2 - radius : 0;
  const halves = [halfCircle(radius, straight, 0), halfCircle(radius, -straight, 180)];
  return halves.flatMap((half) => (straight > 0 ? half : half.slice(1)));
}

/** The closed outline of a shape in its object's space. */
export function shapeOutline(shape: PlainShape): Vec2[] {
  const [cos, sin] = [cosDegrees(shape.rotation), sinDegrees(shape.rotation)];
  const [left, up] = shape.position;
  return ownOutline(shape).map(([x, y]) => [left + x * cos - y * sin, up + x * sin + y * cos]);
}
