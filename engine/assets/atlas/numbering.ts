import type { Vec2 } from '../../base/math/quaternion';

/** One size that a sheet has had, in cells. The cells that were new at that size are numbered from `first`, row by row. */
export interface NumberedGrid {
  columns: number;
  rows: number;
  first: number;
}

/** The number of a cell, counted from the top left, in a sheet that has had these sizes. Each size holds the one before. */
export function numberOfCell(grids: readonly NumberedGrid[], column: number, row: number): number {
  const at = grids.findIndex(({ columns, rows }) => column < columns && row < rows);
  const { columns, first } = grids[at];
  const older = grids[at - 1] ?? { columns: 0, rows: 0 };
  const olderBefore = Math.min(older.columns, columns) * Math.min(row + 1, older.rows);
  return first + row * columns + column - olderBefore;
}

/** The first number that none of the cells has. */
export function numberAfter(grids: readonly NumberedGrid[]): number {
  const [last, older] = [grids.at(-1), grids.at(-2)];
  return last ? last.first + last.columns * last.rows - (older ? older.columns * older.rows : 0) : 1;
}

/** Appends a grid of this size to the numbering, unless it adds no cell. */
export function grownTo(
  grids: readonly NumberedGrid[],
  [columns, rows]: Vec2,
  first = numberAfter(grids),
): readonly NumberedGrid[] {
  const last = grids.at(-1) ?? { columns: 0, rows: 0 };
  if (columns <= last.columns && rows <= last.rows) return grids;
  return [...grids, { columns: Math.max(columns, last.columns), rows: Math.max(rows, last.rows), first }];
}
