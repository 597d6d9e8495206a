import type { Vec2 } from '../../../base/math/quaternion';
import { type Cell, orientationOf, tileOf } from '../cell';
import { cornerOf, type Grid, placeInCell } from '../grid';
import { type CellRange, forEachTile, type Rows } from '../rows';
import type { TileMapData } from '../schema';
import { frameAt } from '../tile-set';
import { TileQuads } from './quads';
import type { Sheets, TileArt } from './sheets';

interface Placed {
  corner: Vec2;
  cell: Cell;
  art: TileArt;
}

/** The visible part of a layer, at one moment of its animations. */
export interface LayerMesh {
  batches: TileQuads[];
  isAnimated: boolean;
  /** Brings its animations to this time. False when they can no longer be shown without building it again. */
  animate(seconds: number): boolean;
}

const frameArt = (sheets: Sheets, art: TileArt, seconds: number): TileArt =>
  art.animation ? (sheets.art.get(art.first + frameAt(art.animation, seconds) - 1) ?? sheets.missing) : art;

function quadOf(grid: Grid, { size, placing }: TileArt, cell: Cell): number[] {
  // biome-ignore format: a table
  const corners: Vec2[] = [[0, 0], [size[0], 0], size, [0, size[1]]];
  return corners.flatMap((point) => placeInCell(grid, placing, size, orientationOf(cell), point));
}

export function buildLayer(
  rows: Rows,
  windows: readonly CellRange[],
  { grid, sheets, drawOrder }: { grid: Grid; sheets: Sheets; drawOrder: TileMapData['drawOrder'] },
  seconds: number,
): LayerMesh {
  const tiles: Placed[] = [];
  for (const range of windows) {
    forEachTile(rows, range, (x, y, cell) => {
      tiles.push({ corner: cornerOf(grid, x, y), cell, art: sheets.art.get(tileOf(cell)) ?? sheets.missing });
    });
  }
  const order = grid.kind === 'orthogonal' ? drawOrder : 'rightDown';
  const [across, down] = [order.startsWith('right') ? 1 : -1, order.endsWith('Down') ? 1 : -1];
  const heightOf = ({ corner, art }: Placed): number => corner[1] + art.sortOffset;
  tiles.sort((a, b) => down * (heightOf(b) - heightOf(a)) || across * (a.corner[0] - b.corner[0]));

  const batches: TileQuads[] = [];
  const quads = new Map<Cell, number[]>();
  const animated = new Map<TileArt, { shown: TileArt; places: [TileQuads, number][] }>();
  const shownFor = (art: TileArt): TileArt => {
    if (art.animation && !animated.has(art)) animated.set(art, { shown: frameArt(sheets, art, seconds), places: [] });
    return art.animation ? (animated.get(art)?.shown ?? art) : art;
  };
  for (let start = 0, end = 0; start < tiles.length; start = end) {
    const { texture } = shownFor(tiles[start].art);
    while (end < tiles.length && shownFor(tiles[end].art).texture === texture) end++;
    const batch = new TileQuads(texture, end - start);
    batches.push(batch);
    for (let i = 0; i < end - start; i++) {
      const { corner, cell, art } = tiles[start + i];
      const quad = quads.get(cell) ?? quadOf(grid, shownFor(art), cell);
      quads.set(cell, quad);
      for (let k = 0; k < 8; k++) batch.corners[i * 8 + k] = corner[k & 1] + quad[k];
      batch.setPicture(i, shownFor(art).uv);
      batch.addToRow(heightOf(tiles[start + i]) + grid.height / 2);
      if (art.animation) animated.get(art)?.places.push([batch, i]);
    }
  }

  const animate = (time: number): boolean => {
    for (const [art, entry] of animated) {
      const next = frameArt(sheets, art, time);
      if (next === entry.shown) continue;
      if (next.texture !== entry.shown.texture || String(next.size) !== String(entry.shown.size)) return false;
      entry.shown = next;
      for (const [batch, quad] of entry.places) batch.setPicture(quad, next.uv);
    }
    return true;
  };
  return { batches, isAnimated: animated.size > 0, animate };
}
