import type { Bounds } from '../../../base/math/affine';
import { boundsAround, overlaps, widenedBy } from '../../../base/math/bounds';
import type { Vec2 } from '../../../base/math/quaternion';
import type { World } from '../../../world/world';
import { createColliders, removeCollider } from '../colliders';
import { type ConcreteShape, shapeOutline, tileShapesIn } from '../shapes';
import { type Body, type CollisionObject, PHYSICS, solverOf } from '../state';
import { areaOfChunk, chunksIn, meetsAny } from './chunk-grid';
import type { TileChunks } from './chunk-state';

/** In steps. A chunk is let go once nothing has been near it for a whole period. */
const PERIOD = 64;

/** Adds and removes the colliders of one collision object's chunks. Areas are in its object's space. */
export class ChunkBuilder {
  readonly body: Body;
  readonly part: CollisionObject;
  readonly chunks: TileChunks;
  private readonly world: World;
  private readonly period: number;

  constructor(world: World, part: CollisionObject) {
    this.world = world;
    this.part = part;
    this.body = world.resource(PHYSICS).bodies.get(part.entity) as Body;
    this.chunks = part.state.chunks as TileChunks;
    this.period = Math.floor(world.game.state.frame / PERIOD);
  }

  /** Replaces the pieces where tiles have changed. One that is still the same keeps its colliders and their contacts. */
  followTiles(): void {
    const { chunks } = this;
    const { changed, pieces } = chunks;
    if (changed.length === 0) return;
    chunks.changed = [];
    chunks.version++;
    const isAll = changed === 'everywhere';
    const gone = new Set(isAll ? pieces.keys() : []);
    const areas = new Set(isAll ? Array.from(chunks.built.keys(), (key) => areaOfChunk(chunks, key)) : []);
    for (const area of isAll ? [] : changed) {
      if (meetsAny(chunks, area)) areas.add(area);
      // A long piece reaches out of the built chunks, and may have been cut there.
      pieces.forEach(({ bounds }, key) => {
        if (!overlaps(area, bounds)) return;
        gone.add(key);
        areas.add(area);
      });
    }
    for (const area of areas) for (const key of this.addPieces(area)) gone.delete(key);
    // A slanted piece may lie far from an area that its bounds meet, and is then not found there.
    this.removePieces(new Set([...gone].filter((key) => !this.isStillThere(key))));
  }

  /** Builds the chunks that an area meets, or keeps them built. */
  require(area: Bounds): void {
    const { chunks, period } = this;
    for (const key of chunksIn(chunks, area)) {
      const last = chunks.built.get(key);
      if (last === period) continue;
      chunks.built.set(key, period);
      chunks.version++;
      if (last === undefined) this.addPieces(areaOfChunk(chunks, key));
    }
  }

  /** Call it after this step's `require`s. */
  releaseUnused(): void {
    const { chunks, period } = this;
    if (this.world.game.state.frame % PERIOD !== 0) return;
    const unused = [...chunks.built].filter(([, last]) => last < period - 1);
    if (unused.length === 0) return;
    chunks.version++;
    for (const [key] of unused) chunks.built.delete(key);
    const far = [...chunks.pieces].filter(([, { bounds }]) => !meetsAny(chunks, bounds));
    this.removePieces(new Set(far.map(([key]) => key)));
  }

  private isStillThere(key: string): boolean {
    const { world, part, chunks } = this;
    const spot = widenedBy(boundsAround([chunks.pieces.get(key)?.corner as Vec2]), 1);
    return tileShapesIn(world, part, spot).some((shape) => identify(shape)[0] === key);
  }

  /** Makes sure of each piece that meets both the area and a built chunk, and returns their keys. */
  private addPieces(area: Bounds): string[] {
    const { world, part, chunks } = this;
    const keys: string[] = [];
    for (const shape of tileShapesIn(world, part, area)) {
      const [key, bounds, corner] = identify(shape);
      if (!overlaps(bounds, area) || !meetsAny(chunks, bounds)) continue;
      keys.push(key);
      if (chunks.pieces.has(key)) continue;
      const colliders = createColliders(world, part, this.body, [shape]).map(({ handle }) => handle);
      chunks.pieces.set(key, { bounds, corner, colliders });
      part.state.colliders.push(...colliders);
      for (const handle of colliders) world.resource(PHYSICS).unindexedColliders.add(handle);
    }
    return keys;
  }

  private removePieces(keys: ReadonlySet<string>): void {
    if (keys.size === 0) return;
    const { world, part, chunks } = this;
    const { space } = solverOf(world);
    const { owners, unindexedColliders } = world.resource(PHYSICS);
    for (const key of keys) {
      for (const handle of chunks.pieces.get(key)?.colliders ?? []) {
        unindexedColliders.add(handle);
        removeCollider(world, space.getCollider(handle));
      }
      chunks.pieces.delete(key);
    }
    part.state.colliders = part.state.colliders.filter((handle) => owners.has(handle));
  }
}

function identify(shape: ConcreteShape): [key: string, bounds: Bounds, corner: Vec2] {
  const outline = shapeOutline(shape);
  const bounds = boundsAround(outline) as Bounds;
  const key = (shape.type === 'box' ? Object.values(bounds) : outline).join();
  return [shape.oneWay ? `one-way ${key}` : key, bounds, outline[0]];
}

/** The shapes of the built chunks, for showing. It changes nothing. */
export function builtShapes(world: World, part: CollisionObject, chunks: TileChunks): ConcreteShape[] {
  const shapes = [...chunks.built.keys()].flatMap((key) => tileShapesIn(world, part, areaOfChunk(chunks, key)));
  return [...new Map(shapes.map((shape) => [identify(shape)[0], shape])).values()];
}
