import { jsonEqual } from '@diorama/engine/base/json';
import type { Vec2 } from '@diorama/engine/base/math/quaternion';
import {
  type CellRange,
  forEachTile,
  type PlacedCell,
  readRows,
  withCells,
} from '@diorama/engine/features/tilemap/rows';
import { rangeBetween } from '@diorama/engine/features/tilemap/strokes';

/** A layer's rows as its file has them. */
type Texts = readonly string[];

export function tilesIn(texts: Texts, region: CellRange): PlacedCell[] {
  const tiles: PlacedCell[] = [];
  forEachTile(readRows(texts), region, (x, y, cell) => tiles.push({ x, y, cell }));
  return tiles;
}

export const emptied = (tiles: readonly PlacedCell[]): PlacedCell[] => tiles.map((each) => ({ ...each, cell: 0 }));

export const shifted = (tiles: readonly PlacedCell[], [across, up]: Vec2): PlacedCell[] =>
  tiles.map(({ x, y, cell }) => ({ x: x + across, y: y + up, cell }));

/** One place that the region has been. */
interface Stop {
  texts: Texts;
  region: CellRange;
  /** The layer without the region's tiles. */
  beneath: Texts;
  /** Measured from the region's bottom left cell. */
  tiles: readonly PlacedCell[];
}

/** The moves of one selected region. Its tiles float, so what they pass over comes back when they move on. */
export class RegionMoves {
  private stops: Stop[] = [];

  /** Call it when another region is selected. */
  forget(): void {
    this.stops = [];
  }

  /** The layer and the region after a move by some cells. A copy leaves the tiles where they were too. */
  move(texts: Texts, from: CellRange, [x, y]: Vec2, isCopy = false): { texts: string[]; region: CellRange } {
    const start = this.stopAt(texts, from);
    const beneath = isCopy ? texts : start.beneath;
    const region = rangeBetween([from.minX + x, from.minY + y], [from.maxX + x, from.maxY + y]);
    const moved = { texts: withCells(beneath, shifted(start.tiles, [region.minX, region.minY])), region };
    this.stops.push({ ...moved, beneath, tiles: start.tiles });
    return moved;
  }

  /** Where the region was while the layer was like this, as it is again after an undo or a redo. */
  regionFor(texts: Texts, current: CellRange): CellRange {
    const regions = this.stops.filter((stop) => jsonEqual(stop.texts, texts)).map(({ region }) => region);
    return regions.some((region) => jsonEqual(region, current)) ? current : (regions.at(-1) ?? current);
  }

  private stopAt(texts: Texts, region: CellRange): Stop {
    const known = this.stops.findLast((stop) => jsonEqual(stop.region, region) && jsonEqual(stop.texts, texts));
    if (known) return known;
    const tiles = tilesIn(texts, region);
    const beneath = withCells(texts, emptied(tiles));
    const stop = { texts, region, beneath, tiles: shifted(tiles, [-region.minX, -region.minY]) };
    this.stops.push(stop);
    return stop;
  }
}
