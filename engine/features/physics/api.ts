// What other features may import from this one.
export { chunksOf, noteChangedTiles } from './chunk-state';
export { crossesItself, signedArea } from './polygon';
export type { CollisionObjectData } from './schema';
export { TILE_SHAPES, type TileShapes } from './shapes';
