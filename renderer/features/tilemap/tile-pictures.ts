import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import { clamp } from '@diorama/engine/base/math/scalar';
import { type Cell, orientationOf, tileOf } from '@diorama/engine/features/tilemap/cell';
import { type Grid, placeInCell } from '@diorama/engine/features/tilemap/grid';
import { setOfTile, type UsedSet } from '@diorama/engine/features/tilemap/map';
import {
  picturesByNumber,
  picturesOf,
  sheetShape,
  type TilePicture,
  type TileSet,
} from '@diorama/engine/features/tilemap/tile-set';
import type { Pictures } from '../../core/pictures';

/** How many loose pictures go in a row. */
const LOOSE_COLUMNS = 6;

export const imagesOf = ({ image, tiles }: TileSet): string[] =>
  [image, ...tiles.map((tile) => tile.image)].filter((path) => path !== '');

/** A tile set laid out for choosing from: its sheet as it is, then the tiles that have pictures of their own. */
export interface Board {
  columns: number;
  tiles: TilePicture[];
}

export function boardOf(set: TileSet, pictures: Pictures): Board {
  const sizeOf = (image: string): Vec2 => [pictures.get(image)?.width ?? 0, pictures.get(image)?.height ?? 0];
  const tiles = picturesOf(set, sizeOf);
  return {
    columns: sheetShape(set, sizeOf(set.image))[0] || clamp(tiles.length, 1, LOOSE_COLUMNS),
    tiles,
  };
}

/** Paints a cell's tile in a context whose y is up, and whose origin is the corner of the cell. */
export function paintCell(
  context: CanvasRenderingContext2D,
  {
    grid,
    sets,
    sourceOf,
  }: { grid: Grid; sets: UsedSet[]; sourceOf(path: string): CanvasImageSource & { width: number; height: number } },
  cell: Cell,
): void {
  const used = setOfTile(sets, tileOf(cell));
  if (!used) return;
  const { set, first } = used;
  const sizeOf = (image: string): Vec2 => [sourceOf(image).width, sourceOf(image).height];
  const picture = picturesByNumber(set, sizeOf).get(tileOf(cell) - first + 1);
  if (!picture) return;
  const { image, rect } = picture;
  const size: Vec2 = [rect[2], rect[3]];
  const [topLeft, right, down] = [
    [0, size[1]],
    [1, size[1]],
    [0, size[1] - 1],
  ].map((point) => placeInCell(grid, set, size, orientationOf(cell), point as Vec2));
  context.save();
  context.transform(
    right[0] - topLeft[0],
    right[1] - topLeft[1],
    down[0] - topLeft[0],
    down[1] - topLeft[1],
    topLeft[0],
    topLeft[1],
  );
  context.drawImage(sourceOf(image), rect[0], rect[1], ...size, 0, 0, ...size);
  context.restore();
}
