// Cells that name a file, or a row of a table: checking them, and keeping them right.

import { isJsonArray, isJsonObject, type JsonObject } from '../../base/json';
import { hasSuffix, rooted } from '../../base/paths';
import type { Problem } from '../../base/problem';
import { keysOf } from '../../document/checks/key-check';
import { keyOf, lineCountOf, readSheet, rowNumberOf, type Sheet, writeSheet } from '../../document/io/sheet';
import { analysisOf } from '../../document/model/text-analysis';
import type { ProjectReader } from '../../document/model/transaction';
import { secondArgumentOf } from '../../document/schema/field-walk';
import type { NameSet } from '../../document/schema/fields';
import { MAX_FINDINGS } from './analysis';
import { type Column, columnsOf, isValue, itemsOf, joinItems } from './columns';
import { DATA_TABLE_SUFFIX } from './schema';

export const TABLE_KEYS: NameSet = {
  namesIn: ({ rows }): Map<string, string> =>
    new Map(isJsonArray(rows) ? rows.map((row, i) => [String(i), isJsonObject(row) ? String(row.key) : '']) : []),
  isNameAfter: secondArgumentOf('tables\\.get'),
};

/** What is wrong with a cell that names rows of a table. A table that has gone is reported once, on the header. */
export function keyFault(project: ProjectReader, column: Column, cell: string): string | undefined {
  const keys = column.table && keysOf(project, column.table);
  const stray = keys && itemsOf(column, cell).find((item) => item.trim() !== '' && !keys.has(item.trim()));
  return stray ? `${column.table} has no key "${stray.trim()}". Choose another, or add that row.` : undefined;
}

/** Every table is checked whenever any file changes, so one is parsed again only when its own values have. */
const referringSheets = new WeakMap<JsonObject, Sheet | undefined>();

export function checkKeys(project: ProjectReader, file: string, text: string): Problem[] {
  const values = hasSuffix(file, [DATA_TABLE_SUFFIX]) && analysisOf(project, file).values;
  if (!values) return [];
  if (!referringSheets.has(values)) {
    const sheet = readSheet(text);
    referringSheets.set(values, columnsOf(sheet.header).some((column) => column?.table) ? sheet : undefined);
  }
  const sheet = referringSheets.get(values);
  if (!sheet) return [];
  const columns = columnsOf(sheet.header);
  const problems: Problem[] = [];
  let line = sheet.firstLine;
  for (const [index, row] of sheet.rows.entries()) {
    for (const [i, column] of columns.entries()) {
      const fault = column?.table && keyOf(row) && keyFault(project, column, row[i] ?? '');
      if (!fault) continue;
      const message = `Row ${rowNumberOf(sheet, index)}, ${column.name} of "${keyOf(row)}": ${fault}`;
      problems.push({ severity: 'error', file, line, message });
    }
    line += lineCountOf(row);
  }
  return problems.slice(0, MAX_FINDINGS);
}

/** `replace` gives the new text of an item of a cell, or undefined. The same text comes back when nothing changes. */
function replaceItems(
  text: string,
  replace: (column: Column, item: string) => string | undefined,
  retitle = (title: string, _column: Column): string => title,
): string {
  const sheet = readSheet(text);
  const columns = columnsOf(sheet.header);
  const header = sheet.header.map((title, i) => (columns[i] ? retitle(title, columns[i]) : title));
  let hasChanged = header.some((title, i) => title !== sheet.header[i]);
  const follow = (cell: string, index: number): string => {
    const column = columns[index];
    if (!column) return cell;
    const items = itemsOf(column, cell);
    const replaced = items.map((item) => replace(column, item.trim()));
    if (!replaced.some(Boolean)) return cell;
    hasChanged = true;
    return joinItems(items.map((item, i) => replaced[i] ?? item));
  };
  const rows = sheet.rows.map((row) => row.map(follow));
  return hasChanged && !sheet.fault ? writeSheet({ ...sheet, header, rows }, isValue) : text;
}

export const followFiles = (text: string, moves: ReadonlyMap<string, string>): string =>
  replaceItems(
    text,
    ({ type }, item) => (type === 'file' ? moves.get(rooted(item)) : undefined),
    (title, { name, table = '', isList }) =>
      moves.has(table) ? `${name}:${isList ? 'list of ' : ''}key of ${moves.get(table)}` : title,
  );

export const followNames = (text: string, renamed: (name: string, definer: string) => string | undefined): string =>
  replaceItems(text, ({ table }, item) => table && renamed(item, table));
