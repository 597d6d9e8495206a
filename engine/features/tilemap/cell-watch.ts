import { isVersioned } from '../../world/plain-state';
import { rowsOf, type TileMap } from './map';
import type { CellRange, Row } from './rows';

/** The cells in which two versions of a row differ. */
function differences(y: number, a: Row | undefined, b: Row | undefined): CellRange[] {
  const rows = [a, b].filter((row) => row !== undefined);
  const end = Math.max(...rows.map(({ x, cells }) => x + cells.length));
  const found: CellRange[] = [];
  for (let x = Math.min(...rows.map((row) => row.x)); x < end; x++) {
    if ((a?.cells[x - a.x] ?? 0) === (b?.cells[x - b.x] ?? 0)) continue;
    const last = found[found.length - 1];
    if (last && x - last.maxX < 8) last.maxX = x;
    else found.push({ minX: x, maxX: x, minY: y, maxY: y });
  }
  return found;
}

/** Finds the cells of a map that have changed, by a script, an edit or a restore. The map's layers must stay the same. */
export class CellWatch {
  /** For each layer, by y: the row that was seen, and its cells at that time. */
  private seen: Map<number, { row: Row; copy: Row }>[] | undefined;

  /** Since the last call. The first finds none. */
  changesOf(map: TileMap): CellRange[] {
    const isFirst = !this.seen;
    this.seen ??= map.data.layers.map(() => new Map());
    return this.seen.flatMap((seen, i) => {
      const rows = rowsOf(map, map.data.layers[i]);
      const changes: CellRange[] = [];
      for (const [y, row] of rows) {
        const old = seen.get(y);
        if (old?.row === row && old.copy.version === row.version) continue;
        if (!isFirst) changes.push(...differences(y, old?.copy, row));
        seen.set(y, { row, copy: isVersioned(row) ? { ...row, cells: row.cells.slice() } : row });
      }
      for (const [y, { copy }] of seen.size > rows.size ? seen : []) {
        if (rows.has(y)) continue;
        changes.push(...differences(y, copy, undefined));
        seen.delete(y);
      }
      return changes;
    });
  }
}
