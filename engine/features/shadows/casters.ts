import { type Affine, type Bounds, identity, transformAll } from '../../base/math/affine';
import { boundsAround, invertFlat, overlaps, placedBounds, toFlatMatrix } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import { type Entity, indexOf } from '../../world/entity';
import type { World } from '../../world/world';
import { type CollisionObjectData, isPathShape, type PlainShape, piecesOfPath, shapeOutline } from '../physics/api';
import { collisionIndexOf, type TileMap } from '../tilemap/api';
import { occluderType, type ShadowsData } from './schema';

/** A closed outline in world space, either way round. */
export interface Caster {
  points: Vec2[];
  isLit: boolean;
}

/** Shapes with a box around them, so that most are passed over without an outline. */
interface Source {
  shapes: readonly PlainShape[];
  matrix: Affine;
  bounds: Bounds;
  isLit: boolean;
  isOccluder: boolean;
}

function reachOf({ type, position, size, radius, height, points }: PlainShape): number {
  const extents =
    type === 'polygon' ? points.flat() : type === 'box' ? size : [2 * radius, type === 'capsule' ? height : 0];
  return (
    Math.hypot(...position) + Math.max(...extents.map(Math.abs)) * (type === 'polygon' ? Math.SQRT2 : Math.SQRT1_2)
  );
}

/** Neighbouring pieces of a path, with the box around them in its own space. */
type Stretch = Pick<Source, 'shapes' | 'bounds'>;

const PIECES_IN_A_STRETCH = 32;
const stretches = new WeakMap<readonly PlainShape[], Stretch[]>();

/** Ground may be thousands of pieces long, and a light reaches few of them. */
function stretchesOf(pieces: readonly PlainShape[]): Stretch[] {
  const known = stretches.get(pieces);
  if (known) return known;
  const made: Stretch[] = [];
  for (let at = 0; at < pieces.length; at += PIECES_IN_A_STRETCH) {
    const shapes = pieces.slice(at, at + PIECES_IN_A_STRETCH);
    const bounds = boundsAround(shapes.flatMap(shapeOutline));
    if (bounds) made.push({ shapes, bounds });
  }
  stretches.set(pieces, made);
  return made;
}

/** What can cast a shadow in some worlds, at one drawn moment. */
export class Casters {
  private readonly sources: Source[] = [];
  private readonly maps: { world: World; map: TileMap; matrix: Affine }[] = [];

  constructor(worlds: readonly World[], alpha: number) {
    for (const world of worlds) {
      world.transforms.flush();
      const matrixOf = (entity: Entity): Affine => {
        const matrix = identity();
        world.transforms.interpolate(indexOf(entity), alpha, matrix);
        return matrix;
      };
      const withOccluder = new Set<Entity>();
      for (const { entity, enabled, data } of world.components.all(occluderType)) {
        withOccluder.add(entity);
        const own = world.state.objects.components[indexOf(entity)];
        const bodies = own.filter((each) => each.enabled && each.type === 'collisionObject');
        const shapes: PlainShape[] = data.useCollider
          ? bodies.flatMap((body) => (body.data as CollisionObjectData).shapes)
          : data.shapes;
        if (enabled) this.add(world, entity, shapes, matrixOf(entity), data.isLit, true);
      }
      // An object with an occluder casts by that alone, so a disabled one keeps a collider from casting.
      for (const { entity, enabled, data } of world.components.all<CollisionObjectData>({ name: 'collisionObject' }))
        if (enabled && data.bodyType === 'static' && !data.oneWay && !withOccluder.has(entity))
          this.add(world, entity, data.shapes, matrixOf(entity), false, false);
      for (const map of world.components.all({ name: 'tileMap' }) as TileMap[])
        if (map.enabled && !withOccluder.has(map.entity)) this.maps.push({ world, map, matrix: matrixOf(map.entity) });
    }
  }

  /** The casters that overlap an area. It may also return some nearby. */
  within(area: Bounds, { fromTiles, fromColliders }: ShadowsData): Caster[] {
    const casters: Caster[] = [];
    for (const { shapes, matrix, bounds, isLit, isOccluder } of this.sources)
      if ((isOccluder || fromColliders) && overlaps(bounds, area))
        for (const shape of shapes) casters.push({ points: transformAll(matrix, shapeOutline(shape)), isLit });
    for (const { world, map, matrix } of fromTiles ? this.maps : []) {
      const inverse = invertFlat(toFlatMatrix(matrix));
      const outlines = inverse && collisionIndexOf(world.game.bundle, map).outlinesIn(map, placedBounds(inverse, area));
      for (const points of outlines ?? []) casters.push({ points: transformAll(matrix, points), isLit: false });
    }
    return casters;
  }

  private add(
    world: World,
    entity: Entity,
    all: readonly PlainShape[],
    matrix: Affine,
    isLit: boolean,
    isOccluder: boolean,
  ): void {
    for (const shape of all.filter(isPathShape))
      for (const { shapes, bounds } of stretchesOf(piecesOfPath(world, entity, shape)))
        this.sources.push({ shapes, matrix, bounds: placedBounds(toFlatMatrix(matrix), bounds), isLit, isOccluder });
    const shapes = all.filter((shape) => shape.type !== 'tiles' && !isPathShape(shape));
    if (shapes.length === 0) return;
    const reach = shapes.reduce((most, shape) => Math.max(most, reachOf(shape)), 0);
    const bounds = placedBounds(toFlatMatrix(matrix), { left: -reach, bottom: -reach, right: reach, top: reach });
    this.sources.push({ shapes, matrix, bounds, isLit, isOccluder });
  }
}
