// What other features may import from this one.
export { collisionIndexOf } from './collision-index';
export type { TileMap } from './map';
