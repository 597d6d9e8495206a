// What other features may import from this one.
export { chunksOf, noteChangedTiles } from './chunks/chunk-state';
export { isDriven } from './driven';
export { DEFAULT_GROUP, groupField, touchingGroupField } from './group-settings';
export { type CharacterMover, moverGravity, moverOf, moverState, upOf } from './mover/mover-state';
export { setVelocity } from './operations';
export { QUERIES } from './query-service';
export type { CollisionObjectData } from './schema';
export {
  isPathShape,
  PATH_SHAPES,
  type PathShapes,
  type PlainShape,
  piecesOfPath,
  SHAPE_FIELDS,
  shapeOutline,
  TILE_SHAPES,
  type TileShapes,
  withPathsResolved,
} from './shapes';
