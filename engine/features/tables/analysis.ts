import type { JsonObject } from '../../base/json';
import { keyOf, lineCountOf, type Row, readSheet, rowNumberOf } from '../../document/io/sheet';
import type { Need, TextAnalysis } from '../../document/schema/schema';
import { columnsOf, nameOfColumn, readCell, readColumn } from './columns';

/** A wrong type for a column would otherwise bury every other problem. */
export const MAX_FINDINGS = 200;

/** Why the column at this index cannot have this title. */
export function titleFault(header: Row, index: number, title: string): string | undefined {
  const column = readColumn(title);
  if (typeof column !== 'object') return column;
  const isTaken = header.some((other, i) => i !== index && nameOfColumn(other) === column.name);
  return isTaken ? `There are two columns called ${column.name}. Rename one.` : undefined;
}

export function analyzeDataTable(text: string): TextAnalysis {
  const sheet = readSheet(text);
  if (sheet.fault) return { findings: [sheet.fault] };
  const { header, delimiter } = sheet;
  const columns = columnsOf(header);
  const findings: NonNullable<TextAnalysis['findings']> = [];
  const [rows, needs, rowsByKey] = [[] as JsonObject[], [] as Need[], new Map<string, number>()];
  let [line, number] = [sheet.firstLine - 1, rowNumberOf(sheet, -1)];
  const add = (fault: string | undefined, place = ''): void => {
    if (fault) findings.push({ severity: 'error', line, message: `Row ${number}${place}: ${fault}` });
  };
  for (const [i, title] of header.entries()) if (i > 0) add(titleFault(header, i, title));
  for (const column of columns) if (column?.table) needs.push({ paths: [column.table], line });
  line++;
  for (const cells of sheet.rows) {
    const key = keyOf(cells);
    number++;
    if (cells[0].trim() === '' && columns.some((column, i) => column && cells[i]?.trim()))
      add('It has no key. Give it one.');
    if (key !== '') {
      if (rowsByKey.has(key)) add(`Row ${rowsByKey.get(key)} also has the key "${key}". Rename or delete one.`);
      if (cells.some((cell, i) => !header[i]?.trim() && cell.trim() !== ''))
        add(`It has a cell with no title above it. Put quotes around a text that has "${delimiter}" in it.`);
      rowsByKey.set(key, number);
      const values = columns.flatMap((column, i) => {
        if (!column) return [];
        const { value, fault } = readCell(column, cells[i] ?? '', delimiter);
        add(fault, `, ${column.name} of "${key}"`);
        for (const path of column.type === 'file' && !fault ? [value].flat() : [])
          if (path) needs.push({ paths: [String(path)], line });
        return [[column.name, value]];
      });
      rows.push({ key, ...Object.fromEntries(values) });
    }
    line += lineCountOf(cells);
  }
  return {
    values: { rows },
    needs,
    mentions: needs.flatMap(({ paths }) => paths),
    findings: findings.slice(0, MAX_FINDINGS),
  };
}
