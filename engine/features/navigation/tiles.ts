import { type Affine, type Bounds, multiply } from '../../base/math/affine';
import { invertFlat, placedBounds, toFlatMatrix } from '../../base/math/bounds';
import type { World } from '../../world/world';
import { DEFAULT_GROUP } from '../physics/api';
import {
  type CellRange,
  CellWatch,
  cellsNear,
  collisionOutlines,
  costOutlines,
  gridOf,
  setsOf,
  type TileMap,
  type UsedSet,
} from '../tilemap/api';
import type { Shape } from './shape';
import { type Collider, isBlocking, shapesOfOutline } from './sources';

/** The groups of tiles that are obstacles, where an empty name stands for all. A map's collision objects decide, if it has any. */
function blockingTileGroups(map: TileMap, colliders: readonly Collider[], groups: readonly string[]): string[] {
  const uses = colliders.flatMap((collider) =>
    collider.data.shapes.flatMap(({ type, tileGroup }) => (type === 'tiles' ? { collider, tileGroup } : [])),
  );
  if (uses.length === 0) return map.enabled && (groups.length === 0 || groups.includes(DEFAULT_GROUP)) ? [''] : [];
  return [...new Set(uses.flatMap(({ collider, tileGroup }) => (isBlocking(collider, groups) ? tileGroup : [])))];
}

/** One tile map as navigation sees it. */
export class TileSource {
  /** A restore replaces the component, and may leave all else as it was. */
  map: TileMap;
  readonly leastCost: number;
  /** The side of a chunk that suits it, in world units. Infinite if it has no effect. */
  readonly chunkSide: number;
  readonly watch = new CellWatch();
  private readonly world: World;
  private readonly sets: UsedSet[];
  private readonly matrix: Affine;
  private readonly tileGroups: string[];
  private readonly hasCosts: boolean;
  /** All that its shapes depend on, but for cells and tile sets. */
  private readonly settings: string;

  constructor(world: World, map: TileMap, colliders: readonly Collider[], groups: readonly string[]) {
    const { data, entity, enabled } = map;
    this.world = world;
    this.map = map;
    this.sets = setsOf(world.game.bundle, data);
    this.matrix = world.transforms.worldMatrix(entity).slice();
    const tiles = this.sets.flatMap(({ set }) => set.tiles);
    const canBlock = tiles.some(({ solid, shapes }) => solid || shapes.length > 0);
    this.tileGroups = canBlock ? blockingTileGroups(map, colliders, groups) : [];
    this.hasCosts = enabled && tiles.some(({ cost }) => cost !== 1);
    this.leastCost = this.hasCosts ? tiles.reduce((least, { cost }) => Math.min(least, cost), 1) : 1;
    const grid = gridOf(data, this.sets);
    const flat = toFlatMatrix(map.matrix ? multiply(this.matrix, map.matrix) : this.matrix);
    const cellSide = Math.sqrt(Math.abs(flat[0] * flat[3] - flat[1] * flat[2]) * grid.width * grid.height);
    const hasEffect = (this.hasCosts || this.tileGroups.length > 0) && cellSide > 0.01;
    // Costs give a chunk many more nodes for its size.
    this.chunkSide = hasEffect ? cellSide * (this.hasCosts ? 8 : 16) : Infinity;
    const layers = data.layers.map(({ id, collides, offset }) => [id, collides, offset]);
    this.settings = JSON.stringify([
      flat,
      toFlatMatrix(this.matrix),
      grid,
      layers,
      data.tileSets,
      this.tileGroups,
      enabled,
    ]);
  }

  isLike({ settings, sets }: TileSource): boolean {
    return (
      settings === this.settings &&
      sets.length === this.sets.length &&
      sets.every(({ set }, i) => set === this.sets[i].set)
    );
  }

  /** The cells whose shapes may reach into an area of the world. */
  cellsNear(area: Bounds): CellRange | undefined {
    const inverse = this.chunkSide < Infinity ? invertFlat(toFlatMatrix(this.matrix)) : undefined;
    return inverse && cellsNear(this.world.game.bundle, this.map, placedBounds(inverse, area));
  }

  shapesIn(range: CellRange): Shape[] {
    const { map, matrix } = this;
    const { bundle } = this.world.game;
    const solids = this.tileGroups.flatMap((group) => collisionOutlines(bundle, map, group, range));
    const zones = this.hasCosts ? costOutlines(bundle, map, range) : [];
    return [
      ...solids.flatMap((outline) => shapesOfOutline(matrix, outline)),
      ...zones.flatMap(({ outline, cost }) => shapesOfOutline(matrix, outline, cost)),
    ];
  }
}
