import { jsonEqual } from '../../base/json';
import type { Bounds } from '../../base/math/affine';
import { overlaps, unionOf } from '../../base/math/bounds';
import { ProblemError } from '../../base/problem';
import type { Component } from '../../world/component';
import { indexOf } from '../../world/entity';
import type { World } from '../../world/world';
import type { CollisionObjectData } from '../physics/api';
import type { CellRange, TileMap } from '../tilemap/api';
import { outsideOf } from './outside';
import { agentType, costType, MAX_EXTENT, navigationType } from './schema';
import type { Shape } from './shape';
import { type Collider, isBlocking, shapesOfBox, shapesOfCollider } from './sources';
import { TileSource } from './tiles';

/** Chunks are halved until none holds more colliders and cost areas than this. */
const SHAPES_IN_CHUNK = 16;

/** The shapes about one part of the world. */
export interface Patch {
  area: Bounds;
  /** For each tile map, the cells that were read. */
  cells: (CellRange | undefined)[];
  obstacles: Shape[];
  zones: Shape[];
}

/** What differs from the last look. With `isTotal`, anything may. */
export interface GroundChange {
  isTotal: boolean;
  areas: Bounds[];
  cells: CellRange[][];
}

const meet = (a: CellRange, b: CellRange): boolean =>
  a.minX <= b.maxX && b.minX <= a.maxX && a.minY <= b.maxY && b.minY <= a.maxY;

export const isTouched = ({ area, cells }: Patch, change: GroundChange): boolean =>
  change.areas.some((each) => overlaps(each, area)) ||
  cells.some((read, i) => read && change.cells[i].some((each) => meet(each, read)));

const sameShapes = (a: readonly Shape[], b: readonly Shape[]): boolean => jsonEqual(a as never, b as never);
const extentOf = ({ left, bottom, right, top }: Bounds): number => Math.max(right - left, top - bottom);

/** A power of two, so that it seldom changes as shapes move. */
function chunkSideFor(bounds: Bounds, all: readonly Shape[]): number {
  const shapes = all.filter((shape) => overlaps(shape, bounds));
  const usualSize = Float64Array.from(shapes, extentOf).sort()[shapes.length >> 1] ?? 0;
  const isCrowded = (side: number): boolean => {
    const counts = new Map<number, number>();
    return shapes.some(({ left, bottom }) => {
      const key = Math.floor(left / side) * 65_536 + Math.floor(bottom / side);
      counts.set(key, (counts.get(key) ?? 0) + 1);
      return (counts.get(key) as number) > SHAPES_IN_CHUNK;
    });
  };
  let side = 1;
  while (side * 6 < extentOf(bounds)) side *= 2;
  while (side > Math.max(extentOf(bounds) / 1024, 2 * usualSize) && isCrowded(side)) side /= 2;
  return side;
}

/**
 * The walkable areas, obstacles and costs of a world. It follows the world by comparing, so what it holds depends only
 * on the present state, however that came about.
 */
export class Ground {
  readonly world: World;
  areas: Shape[] = [];
  /** Undefined while the world has no walkable area. */
  bounds: Bounds | undefined;
  chunkSide = 0;
  leastCost = 1;
  private groups: string[] = [];
  private outside: Shape[] = [];
  /** Of colliders and cost areas, by the component's serial. */
  private bySerial = new Map<number, Shape[]>();
  private shapes: Shape[] = [];
  private sideForShapes = 0;
  /** Of every tile map, by its serial; and those that have an effect. */
  private sources = new Map<number, TileSource>();
  private tiles: TileSource[] = [];
  private seen = { latest: -1, structure: -1, bundle: {} };

  constructor(world: World) {
    this.world = world;
  }

  /** Undefined when nothing that matters has changed. */
  update(): GroundChange | undefined {
    const { revisions, transforms, game } = this.world;
    transforms.flush();
    const { latest, structure, bundle } = this.seen;
    if (latest === revisions.latest && structure === revisions.structure && bundle === game.bundle) return undefined;
    const isAllNew = structure < revisions.upheaval || bundle !== game.bundle;
    const change: GroundChange = { isTotal: false, areas: [], cells: [] };
    const isStale = ({ entity }: Component): boolean =>
      isAllNew ||
      change.isTotal ||
      revisions.ofObject[indexOf(entity)] > latest ||
      revisions.ofMakeup[indexOf(entity)] > structure;
    this.updateAreas(change);
    this.updateShapes(change, isStale);
    this.updateTiles(change, isStale);
    this.seen = { latest: revisions.latest, structure: revisions.structure, bundle: game.bundle };
    if (!change.isTotal && change.areas.length === 0 && change.cells.every(({ length }) => length === 0))
      return undefined;
    if (this.bounds && (change.isTotal || change.areas.length > 0))
      this.sideForShapes = chunkSideFor(this.bounds, this.shapes);
    const side = Math.min(this.sideForShapes, ...this.tiles.map(({ chunkSide }) => chunkSide));
    change.isTotal ||= side !== this.chunkSide;
    this.chunkSide = side;
    this.leastCost = Math.min(
      this.shapes.reduce((least, { cost }) => Math.min(least, cost || 1), 1),
      ...this.tiles.map(({ leastCost }) => leastCost),
    );
    return change;
  }

  patchAt(area: Bounds): Patch {
    const cells = this.tiles.map((source) => source.cellsNear(area));
    const ofTiles = cells.flatMap((range, i) => (range ? this.tiles[i].shapesIn(range) : []));
    const shapes = [this.outside, this.shapes, ofTiles].flatMap((list) => list.filter((each) => overlaps(each, area)));
    return {
      area,
      cells,
      obstacles: shapes.filter(({ cost }) => cost === 0),
      zones: shapes.filter(({ cost }) => cost > 0),
    };
  }

  /** How many cells `patchAt` would go through, on one layer of each map. */
  cellCountIn(area: Bounds): number {
    const ranges = this.tiles.flatMap((source) => source.cellsNear(area) ?? []);
    return ranges.reduce((sum, { minX, minY, maxX, maxY }) => sum + (maxX - minX + 1) * (maxY - minY + 1), 0);
  }

  problem(message: string): ProblemError {
    return new ProblemError(this.world.options.path, message);
  }

  private updateAreas(change: GroundChange): void {
    const { world } = this;
    const components = world.components.all(navigationType).filter(({ enabled }) => enabled);
    const areas = components.flatMap((component) => shapesOfBox(world, component));
    const lists = components.map(({ data }) => data.groups);
    const groups = lists.some(({ length }) => length === 0) ? [] : lists.flat();
    if (sameShapes(areas, this.areas) && jsonEqual(groups, this.groups)) return;
    const bounds = areas.length > 0 ? areas.reduce<Bounds>(unionOf, areas[0]) : undefined;
    if (bounds && Object.values(bounds).some((side) => Math.abs(side) > 2 * MAX_EXTENT))
      throw this.problem(
        `A navigation area reaches more than ${2 * MAX_EXTENT} from the origin. Move it, or scale it down.`,
      );
    Object.assign(this, { areas, groups, bounds });
    this.outside = bounds ? outsideOf(areas, bounds) : [];
    change.isTotal = true;
  }

  private updateShapes(change: GroundChange, isStale: (component: Component) => boolean): void {
    const { world, bySerial: before } = this;
    const now = new Map<number, Shape[]>();
    const take = (component: Component, read: () => Shape[]): void => {
      const old = before.get(component.serial);
      const shapes = old && !isStale(component) ? old : read();
      now.set(component.serial, shapes);
      if (shapes === old || sameShapes(shapes, old ?? [])) return;
      change.areas.push(...shapes, ...(old ?? []));
    };
    for (const collider of this.colliders()) {
      if (!isBlocking(collider, this.groups)) continue;
      // An agent is no obstacle to itself.
      take(collider, () =>
        world.components.first(collider.entity, agentType) ? [] : shapesOfCollider(world, collider),
      );
    }
    for (const zone of world.components.all(costType)) if (zone.enabled) take(zone, () => shapesOfBox(world, zone));
    for (const [serial, shapes] of before) if (!now.has(serial)) change.areas.push(...shapes);
    this.bySerial = now;
    if (change.isTotal || change.areas.length > 0) this.shapes = [...now.values()].flat();
  }

  private updateTiles(change: GroundChange, isStale: (component: Component) => boolean): void {
    const { world, tiles: before } = this;
    const maps = world.components.all({ name: 'tileMap' }) as TileMap[];
    const cells = new Map<TileSource, CellRange[]>();
    const sources = maps.map((map) => {
      const old = this.sources.get(map.serial);
      if (old && !isStale(map)) return old;
      const colliders = world.components.of(map.entity).filter(({ type }) => type === 'collisionObject');
      const fresh = new TileSource(world, map, colliders as Collider[], this.groups);
      const source = old?.isLike(fresh) ? old : fresh;
      source.map = map;
      cells.set(source, source.watch.changesOf(map));
      return source;
    });
    this.sources = new Map(sources.map((source) => [source.map.serial, source]));
    this.tiles = sources.filter(({ chunkSide }) => chunkSide < Infinity);
    change.cells = this.tiles.map((source) => cells.get(source) ?? []);
    change.isTotal ||= this.tiles.length !== before.length || this.tiles.some((source, i) => source !== before[i]);
  }

  private colliders(): readonly Collider[] {
    return this.world.components.all<CollisionObjectData>({ name: 'collisionObject' });
  }
}
