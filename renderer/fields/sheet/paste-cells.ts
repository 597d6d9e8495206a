// Pasting a block of cells from a spreadsheet. Each function gives the table's new content, or why the block does not fit.

import { isHeader, keyOf, type Row, type Sheet } from '@diorama/engine/document/io/sheet';

export type Pasted = Pick<Sheet, 'header' | 'rows'> | string;

/** `columns` says where each of `cells` goes. */
const filled = (row: Row, cells: Row, columns: readonly number[]): Row =>
  Array.from(
    { length: Math.max(row.length, ...columns.slice(0, cells.length).map((column) => column + 1)) },
    (_, column) => cells[columns.indexOf(column)] ?? row[column] ?? '',
  );

const widthOf = (block: readonly Row[]): number => block.reduce((most, { length }) => Math.max(most, length), 0);

/** Without the type that may follow a colon. */
const nameOf = (title: string): string => title.split(':')[0].trim().toLowerCase();

/**
 * For a block whose first column is keys. A row replaces the cells of the row with its key, or is added, so no key is ever
 * renamed. If the block starts with a header, its columns go by name, and those that the table lacks are added.
 * A table with no rows takes that header in place of its own.
 */
export function pasteByKey(sheet: Pick<Sheet, 'header' | 'rows'>, block: readonly Row[]): Pasted {
  const titles = isHeader(block[0]) ? block[0] : undefined;
  const rows = [...sheet.rows];
  const header = sheet.header.slice(0, titles && rows.length === 0 ? 1 : undefined);
  const columnOf = (title: string, i: number): number => {
    const known = i === 0 ? 0 : header.findIndex((each) => nameOf(each) === nameOf(title));
    return known >= 0 ? known : header.push(title.trim()) - 1;
  };
  const columns = titles ? titles.map(columnOf) : [...header.keys()];
  if (widthOf(block) > columns.length)
    return `These rows have ${widthOf(block)} cells, and only ${columns.length} columns to go into. Copy their header with them.`;
  const places = new Map(rows.map((row, index) => [keyOf(row), index]));
  for (const cells of block.slice(titles ? 1 : 0).filter((row) => row.some(Boolean))) {
    const place = (keyOf(cells) === '' ? undefined : places.get(keyOf(cells))) ?? rows.length;
    places.set(keyOf(cells), place);
    rows[place] = filled(rows[place] ?? [], cells, columns);
  }
  return { header, rows };
}

/** Fills the rows of these indexes in turn, from `column` to the right. */
export function pasteInPlace(
  { header, rows }: Pick<Sheet, 'header' | 'rows'>,
  block: readonly Row[],
  indexes: readonly number[],
  column: number,
): Pasted {
  const columns = [...header.keys()].slice(column);
  if (block.length > indexes.length || widthOf(block) > columns.length)
    return `These ${block.length} by ${widthOf(block)} cells do not fit from here. To add rows, copy their keys too, and paste on a key.`;
  const changed = [...rows];
  for (const [i, cells] of block.entries()) changed[indexes[i]] = filled(rows[indexes[i]], cells, columns);
  return { header, rows: changed };
}
