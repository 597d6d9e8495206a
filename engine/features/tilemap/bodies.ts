import type { Bounds } from '../../base/math/affine';
import { placedBounds, toFlatMatrix, unionOf } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import type { Component } from '../../world/component';
import type { Entity } from '../../world/entity';
import type { World } from '../../world/world';
import { type CollisionObjectData, chunksOf, noteChangedTiles, type TileShapes } from '../physics/api';
import { asBox, collisionOutlines, hasOneWayTiles } from './collision';
import { collisionIndexOf } from './collision-index';
import { rangeOfMap, rowsOf, setsOf, type TileMap } from './map';

/** An object whose colliding layers span more cells than this is built by chunks. */
const MAX_WHOLE_CELLS = 10_000;
/** Cells along the side of a chunk. */
const CHUNK_CELLS = 16;

const mapsOf = (world: World, entity: Entity): TileMap[] =>
  world.components.of(entity).filter(({ type }) => type === 'tileMap') as TileMap[];

const bodiesOf = (world: World, map: TileMap): Component[] =>
  world.components
    .of(map.entity)
    .filter(
      ({ type, data }) =>
        type === 'collisionObject' && (data as CollisionObjectData).shapes.some((shape) => shape.type === 'tiles'),
    );

/** In their object's space: all that can collide in these maps. */
function extentOf(world: World, maps: TileMap[]): Bounds | undefined {
  const areas = maps.flatMap((map) => {
    const range = rangeOfMap(map);
    return (range && collisionIndexOf(world.game.bundle, map).areaOf(map, range)) ?? [];
  });
  return areas.length > 0 ? areas.reduce(unionOf) : undefined;
}

function collidingCells(map: TileMap): number {
  let count = 0;
  for (const layer of map.data.layers)
    if (layer.collides) for (const { cells } of rowsOf(map, layer).values()) count += cells.length;
  return count;
}

/** The longer side of a cell, in its object's space. */
function cellSideOf(world: World, map: TileMap): number {
  const { width, height } = collisionIndexOf(world.game.bundle, map).grid;
  const cell = { left: 0, bottom: 0, right: width, top: height };
  const { left, bottom, right, top } = map.matrix ? placedBounds(toFlatMatrix(map.matrix), cell) : cell;
  return Math.max(right - left, top - bottom);
}

type TileShape = ReturnType<TileShapes['within']>[number];

function shapeOf(points: Vec2[]): TileShape {
  const box = asBox(points);
  if (!box) return { type: 'polygon', points };
  const { left, bottom, right, top } = box;
  return { type: 'box', size: [right - left, top - bottom], position: [(left + right) / 2, (bottom + top) / 2] };
}

/** The solid shapes of the maps, and then their one-way shapes. */
function shapesOf(world: World, maps: TileMap[], outlines: (map: TileMap, oneWay: boolean) => Vec2[][]): TileShape[] {
  const withOneWay = maps.filter(({ data }) => hasOneWayTiles(setsOf(world.game.bundle, data)));
  return [
    ...maps.flatMap((map) => outlines(map, false)).map(shapeOf),
    ...withOneWay.flatMap((map) => outlines(map, true)).map((points) => ({ ...shapeOf(points), oneWay: true })),
  ];
}

export const tileShapes: TileShapes = {
  all(world, entity, group) {
    const maps = mapsOf(world, entity);
    if (maps.length === 0) return undefined;
    return shapesOf(world, maps, (map, oneWay) => collisionOutlines(world.game.bundle, map, group, undefined, oneWay));
  },

  within: (world, entity, group, area) =>
    shapesOf(world, mapsOf(world, entity), (map, oneWay) =>
      collisionIndexOf(world.game.bundle, map, group, oneWay).outlinesIn(map, area),
    ),

  chunkGrid(world, entity) {
    const maps = mapsOf(world, entity);
    if (maps.reduce((sum, map) => sum + collidingCells(map), 0) <= MAX_WHOLE_CELLS) return undefined;
    const [extent, side] = [extentOf(world, maps), Math.max(...maps.map((map) => cellSideOf(world, map)))];
    return extent && side > 0 ? { extent, side: side * CHUNK_CELLS } : undefined;
  },
};

/** Has physics build again the bodies that take their shapes from this map. It does so once, when it next needs them. */
export function renewBodies(world: World, map: TileMap): void {
  for (const component of bodiesOf(world, map)) world.components.touch(component);
}

/** Like `renewBodies`, but a body that is built by chunks replaces only the shapes about the cell. */
export function renewCell(world: World, map: TileMap, [x, y]: Vec2): void {
  const range = { minX: x, minY: y, maxX: x, maxY: y };
  for (const component of bodiesOf(world, map)) {
    const chunks = chunksOf(component);
    if (chunks) noteChangedTiles(chunks, collisionIndexOf(world.game.bundle, map).areaOf(map, range));
    else world.components.touch(component);
  }
}

/** After a change to anything else of the map: chunks that are built later must agree with those that are built now. */
export function renewChunks(world: World, map: TileMap): void {
  for (const chunks of bodiesOf(world, map).flatMap((component) => chunksOf(component) ?? []))
    noteChangedTiles(chunks, extentOf(world, mapsOf(world, map.entity)), true);
}
