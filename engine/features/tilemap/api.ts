// What other features may import from this one.

export { CellWatch } from './cell-watch';
export { collisionOutlines } from './collision';
export { collisionIndexOf } from './collision-index';
export { cellsNear, costOutlines } from './ground';
export type { TileMap } from './map';
export { gridOf, setsOf, type UsedSet } from './map';
export type { CellRange } from './rows';
