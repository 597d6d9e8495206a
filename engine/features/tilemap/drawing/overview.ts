import { contextOf } from '../../../assets/atlas/drawing/pages';
import type { Vec2 } from '../../../base/math/quaternion';
import type { Textures } from '../../../render/drawing';
import { tileOf } from '../cell';
import { cornerOf, type Grid } from '../grid';
import { type CellRange, forEachTile, type Row, type Rows } from '../rows';
import { TileQuads } from './quads';
import type { Sheets } from './sheets';

/** Cells along the side of one picture. */
const BLOCK = 512;

/** The rows that something was built from, to tell whether it still holds. */
export class RowVersions {
  private readonly seen: { y: number; row: Row | undefined; version: number | undefined }[] = [];

  constructor(rows: Rows, ranges: readonly CellRange[]) {
    for (const { minY, maxY } of ranges)
      for (let y = minY; y <= maxY; y++) this.seen.push({ y, row: rows.get(y), version: rows.get(y)?.version });
  }

  holdsFor(rows: Rows): boolean {
    return this.seen.every(({ y, row, version }) => rows.get(y) === row && row?.version === version);
  }
}

let lastPictureId = 0;

/** A layer seen from so far that its tiles are specks: one pixel of the tile's mean colour for each cell. */
export class Overview {
  private blocks = new Map<string, { quads: TileQuads; witness: RowVersions }>();
  private readonly grid: Grid;
  private readonly sheets: Sheets;

  constructor(grid: Grid, sheets: Sheets) {
    this.grid = grid;
    this.sheets = sheets;
  }

  /** A picture lasts only while it is drawn, so blocks outside the windows are forgotten. */
  batches(rows: Rows, windows: readonly CellRange[], textures: Textures): TileQuads[] {
    const before = this.blocks;
    this.blocks = new Map();
    for (const { minX, minY, maxX, maxY } of windows) {
      for (let y = Math.floor(minY / BLOCK) * BLOCK; y <= maxY; y += BLOCK) {
        for (let x = Math.floor(minX / BLOCK) * BLOCK; x <= maxX; x += BLOCK) {
          const range = { minX: x, minY: y, maxX: x + BLOCK - 1, maxY: y + BLOCK - 1 };
          const known = before.get(`${x} ${y}`);
          const block = known?.witness.holdsFor(rows)
            ? known
            : { quads: this.paint(rows, range, textures), witness: new RowVersions(rows, [range]) };
          this.blocks.set(`${x} ${y}`, block);
        }
      }
    }
    return Array.from(this.blocks.values(), ({ quads }) => quads);
  }

  private paint(rows: Rows, range: CellRange, textures: Textures): TileQuads {
    const { grid, sheets } = this;
    const { minX, minY, maxX, maxY } = range;
    const texture = textures.painted(`tile overview ${++lastPictureId}`, () => {
      const context = contextOf(BLOCK, BLOCK);
      const image = context.createImageData(BLOCK, BLOCK);
      const pixels = new Uint32Array(image.data.buffer);
      forEachTile(rows, range, (x, y, cell) => {
        pixels[(maxY - y) * BLOCK + x - minX] = sheets.colorOf(tileOf(cell));
      });
      context.putImageData(image, 0, 0);
      return context.canvas;
    });
    const quads = new TileQuads(texture, 1);
    // biome-ignore format: a table
    const corners: Vec2[] = [[minX, minY], [maxX + 1, minY], [maxX + 1, maxY + 1], [minX, maxY + 1]];
    const lift = grid.kind === 'isometric' ? grid.height / 2 : 0;
    quads.corners.set(corners.map((cell) => cornerOf(grid, ...cell)).flatMap(([x, y]) => [x, y + lift]));
    quads.setPicture(0, [0, 0, 1, 1]);
    return quads;
  }
}
