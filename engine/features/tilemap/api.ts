// What other features may import from this one.
export { collisionIndexOf } from './collision-index';
export type { TileMap } from './map';
// What other features may import from this one.
export { CellWatch } from './cell-watch';
export { collisionOutlines } from './collision';
export { cellsNear, costOutlines } from './ground';
export { gridOf, setsOf, type TileMap, type UsedSet } from './map';
export type { CellRange } from './rows';
