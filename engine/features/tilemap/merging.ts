import type { Merging } from '../../document/schema/fields';
import { formatCell, parseCell } from './cell';
import { cellAt, type PlacedCell, readRows, rowsFault, withCells } from './rows';

/** With more patches of clashing cells than this, a layer has one conflict for them all. */
const MAX_PATCHES = 20;

/** Cells that touch, by a side or a corner. */
function patchesOf(cells: readonly PlacedCell[]): PlacedCell[][] {
  const left = new Map(cells.map((cell) => [`${cell.x} ${cell.y}`, cell]));
  const patches: PlacedCell[][] = [];
  for (const [key, first] of left) {
    const patch = [first];
    left.delete(key);
    for (const { x, y } of patch) {
      for (const near of [-1, 0, 1].flatMap((dx) => [-1, 0, 1].map((dy) => `${x + dx} ${y + dy}`))) {
        const cell = left.get(near);
        if (cell && left.delete(near)) patch.push(cell);
      }
    }
    if (patches.push(patch) > MAX_PATCHES) return [[...cells]];
  }
  return patches;
}

function describeTiles(cells: number[]): string {
  const names = [...new Set(cells)].map((cell) => (cell === 0 ? 'none' : formatCell(cell)));
  return `tile${names.length > 1 ? 's' : ''} ${names.slice(0, 5).join(', ')}${names.length > 5 ? '…' : ''}`;
}

/** A layer merges cell by cell. The part of a clash is their cells, each like "3,4: 7h". */
export const ROW_MERGING: Merging = {
  merge(...sides) {
    if (sides.some(rowsFault)) return undefined;
    const [base, ours, theirs] = sides.map((side) => readRows(side as string[]));
    const [taken, clashing]: PlacedCell[][] = [[], []];
    for (const y of new Set([...base.keys(), ...theirs.keys()])) {
      const rows = [base.get(y), theirs.get(y)].filter((row) => row !== undefined);
      if (rows[0] === rows[1]) continue;
      const end = Math.max(...rows.map(({ x, cells }) => x + cells.length));
      for (let x = Math.min(...rows.map((row) => row.x)); x < end; x++) {
        const [was, mine, cell] = [cellAt(base, x, y), cellAt(ours, x, y), cellAt(theirs, x, y)];
        if (cell !== was && cell !== mine) (mine === was ? taken : clashing).push({ x, y, cell });
      }
    }
    const clashes = patchesOf(clashing).map((patch) => ({
      // Counted from 1, as the editor and scripts count them.
      where: `at cell ${patch[0].x + 1}, ${patch[0].y + 1}${patch.length > 1 ? ` and ${patch.length - 1} more` : ''}`,
      says: [
        describeTiles(patch.map(({ x, y }) => cellAt(ours, x, y))),
        describeTiles(patch.map(({ cell }) => cell)),
      ] as const,
      part: patch.map(({ x, y, cell }) => `${x},${y}: ${formatCell(cell)}`),
    }));
    return { value: withCells(sides[1] as string[], taken), clashes };
  },

  take(current, part) {
    const cells = [part].flat().map((text) => {
      const [, x, y, written = ''] = /^(-?\d{1,5}),(-?\d{1,5}): (\S+)$/.exec(String(text)) ?? [];
      const cell = parseCell(written);
      if (cell === undefined || rowsFault(current))
        throw new Error('The rows of this layer, or of its conflict, are damaged. Mend them first.');
      return { x: Number(x), y: Number(y), cell };
    });
    return withCells(current as string[], cells);
  },
};
