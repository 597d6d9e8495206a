import { ProblemError } from '../../base/problem';
import { conflictCell, type IsValue, keyOf, type Row, readSheet, type Sheet, writeSheet } from '../io/sheet';

/** One version of a table, with its rows and columns under names that mean the same in the other versions. */
interface Side {
  sheet: Sheet;
  rows: Map<string, Row>;
  columns: Map<string, number>;
}

/** Things of the same name, such as blank rows, are told apart by their order. */
function byName<T>(entries: readonly (readonly [string, T])[]): Map<string, T> {
  const counts = new Map<string, number>();
  return new Map(
    entries.map(([name, item]) => {
      counts.set(name, (counts.get(name) ?? 0) + 1);
      return [`${counts.get(name)} ${name}`, item];
    }),
  );
}

function sideOf(text: string, label: string, nameOf: (title: string) => string): Side {
  const sheet = readSheet(text);
  if (sheet.fault) throw new ProblemError(label, sheet.fault.message, { line: sheet.fault.line });
  return {
    sheet,
    rows: byName(sheet.rows.map((row) => [keyOf(row) || `#${row.join('')}`, row])),
    columns: byName(sheet.header.map((title, i) => [i === 0 ? '#key' : nameOf(title), i])),
  };
}

/** The order of the side that has changed it, with what only the other side has after its neighbour there. */
function mergeOrder([base, ours, theirs]: Map<string, unknown>[]): string[] {
  const shared = (side: Map<string, unknown>): string =>
    JSON.stringify([...side.keys()].filter((name) => base.has(name) && ours.has(name) && theirs.has(name)));
  const [leading, other] =
    shared(ours) === shared(base) && shared(theirs) !== shared(base) ? [theirs, ours] : [ours, theirs];
  const followers = new Map<string | undefined, string[]>();
  let anchor: string | undefined;
  for (const name of other.keys()) {
    if (leading.has(name)) anchor = name;
    else if (followers.has(anchor)) followers.get(anchor)?.push(name);
    else followers.set(anchor, [name]);
  }
  return [undefined, ...leading.keys()].flatMap((name) => [name ?? [], followers.get(name) ?? []].flat());
}

/** Undefined where the side lacks the row or the column. */
function cellOf({ rows, columns }: Side, row: string, column: string): string | undefined {
  const [cells, index] = [rows.get(row), columns.get(column)];
  return cells && index !== undefined ? (cells[index] ?? '') : undefined;
}

function mergeCell([base, ours, theirs]: (string | undefined)[]): string {
  if (ours === undefined || theirs === undefined) {
    // It is kept although one side deleted it, since the other has changed it or something beside it.
    const kept = ours ?? theirs ?? '';
    return base === undefined || kept === base ? kept : conflictCell(ours ?? '', theirs ?? '');
  }
  if (ours === theirs || theirs === (base ?? '')) return ours;
  return ours === (base ?? '') ? theirs : conflictCell(ours, theirs);
}

/**
 * A three-way merge by key and column. `nameOf` gives what a column goes by, whatever else its title says. A cell that both
 * sides have changed holds both texts, which is an error.
 */
export function mergeSheets(
  texts: readonly string[],
  labels: readonly string[],
  nameOf: (title: string) => string,
  isValue?: IsValue,
): string {
  const sides = texts.map((text, i) => sideOf(text, labels[i], nameOf));
  const [base, ours, theirs] = sides;
  const [allRows, allColumns] = [
    mergeOrder(sides.map(({ rows }) => rows)),
    mergeOrder(sides.map(({ columns }) => columns)),
  ];
  const isEdited = (side: Side, row: string, column: string): boolean => {
    const [was, now] = [cellOf(base, row, column), cellOf(side, row, column)];
    return was !== undefined && Boolean(now) && now !== was;
  };
  /** What one side has deleted goes, unless the other has edited it. */
  const isKept = (part: 'rows' | 'columns', name: string, edits: (side: Side) => boolean): boolean => {
    const holders = [ours, theirs].filter((side) => side[part].has(name));
    return holders.length === 2 || !base[part].has(name) || holders.some(edits);
  };
  const rows = allRows.filter((row) =>
    isKept('rows', row, (side) => allColumns.some((each) => isEdited(side, row, each))),
  );
  const columns = allColumns.filter((column) =>
    isKept('columns', column, (side) => allRows.some((each) => isEdited(side, each, column))),
  );
  const titleOf = (column: string): string => {
    const [was, mine, yours] = sides.map(
      ({ sheet, columns }): string | undefined => sheet.header[columns.get(column) ?? -1],
    );
    return (mine === was ? (yours ?? mine) : (mine ?? yours)) ?? '';
  };
  const beyondHeader = (row: string): Row =>
    [ours, theirs]
      .map(({ sheet, rows }) => rows.get(row)?.slice(sheet.header.length) ?? [])
      .find((cells) => cells.some(Boolean)) ?? [];
  const keepsPreamble = JSON.stringify(ours.sheet.preamble) !== JSON.stringify(base.sheet.preamble);
  return writeSheet(
    {
      ...ours.sheet,
      preamble: (keepsPreamble ? ours : theirs).sheet.preamble,
      header: columns.map(titleOf),
      rows: rows.map((row) => [
        ...columns.map((column) => mergeCell(sides.map((side) => cellOf(side, row, column)))),
        ...beyondHeader(row),
      ]),
    },
    isValue,
  );
}
