// A CSV table as a grid of cells: reading what spreadsheets save, and writing what they leave alone.

import Papa from 'papaparse';
import type { Severity } from '../../base/problem';

export type Row = readonly string[];

export interface Sheet {
  /** Titles and the like, above the header. */
  preamble: readonly Row[];
  header: Row;
  /** Each starts with its key, and may be shorter than the header. */
  rows: readonly Row[];
  delimiter: string;
  newline: string;
  /** The line of the file that the first row is on, from 1. */
  firstLine: number;
  /** Why the cells cannot be told apart. Such a sheet must not be written. */
  fault?: { severity: Severity; line: number; message: string };
}

const SEPARATOR_HINT = /^"?sep=(.)"?[,;\t]*\n/i;
/** The character after "key" is the delimiter, so it is never guessed from the texts. */
const HEADER = /^"? *keys? *"? *([,;\t|]|$)/im;
const NO_HEADER =
  'Row 1 must be the header, with "key" in the first column and then the titles of the others. Until then the file is no table.';
export const isHeader = ([first]: Row): boolean => /^keys?$/i.test(first.trim());

/** What a spreadsheet would take for a formula, a number, a date or a truth value. Apostrophes before it are looked past. */
const NOT_TEXT =
  /^'*(?:\s*[=+\-@＝＋－＠]|\t|\s*(?:true|false)\s*$|(?=\D*\d)[\d\s.,:/%$€£()+-]+(?:e[+-]?\d+|[ap]m)?$)/i;

const guard = (cell: string): string => (NOT_TEXT.test(cell) ? `'${cell}` : cell);
const unguard = (cell: string): string => (cell.startsWith("'") && NOT_TEXT.test(cell) ? cell.slice(1) : cell);

export const lineCountOf = (row: Row): number =>
  row.reduce((sum, cell) => sum + (cell.includes('\n') ? cell.split('\n').length - 1 : 0), 1);

function parse(source: string): Sheet {
  const whole = source.replace(/^\ufeff+/, '').replace(/\r\n?/g, '\n');
  const hint = SEPARATOR_HINT.exec(whole);
  const text = whole.slice(hint?.[0].length).replace(/\n$/, '');
  const header = HEADER.exec(text);
  const delimiter = header?.[1] || hint?.[1] || ',';
  // A header like "key, en, de" shows that the space after each delimiter is no part of a cell.
  const isSpaced = text.startsWith(' ', (header?.index ?? 0) + (header?.[0].length ?? 0));
  const transform = (cell: string): string => unguard(isSpaced ? cell.replace(/^ /, '') : cell);
  const { data, errors } = Papa.parse<string[]>(text, { delimiter, newline: '\n', transform });
  const at = data.findIndex(isHeader);
  const lineOf = (row: number): number =>
    data.slice(0, row).reduce((sum, each) => sum + lineCountOf(each), hint ? 2 : 1);
  const sheet = {
    preamble: data.slice(0, Math.max(at, 0)),
    header: data[at] ?? ['key'],
    rows: data.slice(at + 1),
    delimiter,
    newline: /^[^\n]*\r\n/.test(source) ? '\r\n' : '\n',
    firstLine: lineOf(at + 1),
  };
  if (header && errors.length > 0) {
    const { row = 0 } = errors[0];
    const message = `Row ${row + 1} has a quote that is not closed where its cell ends. Put the whole cell in quotes, and double each quote inside it.`;
    return { ...sheet, fault: { severity: 'error', line: lineOf(row), message } };
  }
  if (at >= 0 || text.trim() === '') return { ...sheet, rows: at < 0 ? [] : sheet.rows };
  // It may be a file of the game's own that only happens to have a table's name, so it stops nothing.
  return { ...sheet, fault: { severity: 'warning', line: 1, message: NO_HEADER } };
}

/** The checks and the editor each read the text of an edit. */
let last: { text: string; sheet: Sheet } | undefined;

/** It never throws. */
export function readSheet(text: string): Sheet {
  if (last?.text !== text) last = { text, sheet: parse(text) };
  return last.sheet;
}

/** The cells that a spreadsheet puts on the clipboard. Undefined for text with no tab, which is one cell however many lines it has. */
export function readCopiedCells(text: string): Row[] | undefined {
  if (!text.includes('\t')) return undefined;
  const cells = text.replace(/\r\n?/g, '\n').replace(/\n$/, '');
  return Papa.parse<string[]>(cells, { delimiter: '\t', newline: '\n', transform: unguard }).data;
}

/** Semicolons stay, since they are what that user's Excel opens. It splits no UTF-8 file at tabs. */
const delimiterToWrite = ({ delimiter }: Sheet): string => (delimiter === ';' ? ';' : ',');

/** A spreadsheet that expects another delimiter must not find a formula in the middle of a cell. */
const needsQuotes = (cell: string): boolean => /[,;\t]/.test(cell);

/** A row is replaced when it is edited, so an edit writes only that row again. */
const lines = new WeakMap<Row, { header: Row; delimiter: string; line: string }>();

/** Whether a cell under this title holds a number or a truth value, which a spreadsheet should take for one. */
export type IsValue = (title: string, cell: string) => boolean;

export function writeSheet(sheet: Sheet, isValue?: IsValue): string {
  const { preamble, header, rows, newline } = sheet;
  const [width, delimiter] = [header.length, delimiterToWrite(sheet)];
  const lineOf = (row: Row): string => {
    const known = lines.get(row);
    if (known?.header === header && known.delimiter === delimiter) return known.line;
    const cells = Array.from({ length: Math.max(row.length, width) }, (_, i) => row[i] ?? '').map((cell, i) =>
      i > 0 && isValue?.(header[i] ?? '', cell) ? cell : guard(cell),
    );
    const line = Papa.unparse([cells], { delimiter, quotes: needsQuotes });
    lines.set(row, { header, delimiter, line });
    return line;
  };
  return [...preamble, header, ...rows].map(lineOf).join(newline) + newline;
}

/** Like `writeSheet`, and saves the next `readSheet` from parsing the result. */
export function writeEdited(sheet: Sheet, isValue?: IsValue): string {
  const firstLine = [...sheet.preamble, sheet.header].reduce((sum, row) => sum + lineCountOf(row), 1);
  last = { text: writeSheet(sheet, isValue), sheet: { ...sheet, delimiter: delimiterToWrite(sheet), firstLine } };
  return last.text;
}

/** Empty for a blank row, and for a comment, which starts with "#". */
export function keyOf([first = '']: Row): string {
  const key = first.trim();
  return key.startsWith('#') ? '' : key;
}

/** The number that a spreadsheet shows beside one of `rows`. */
export const rowNumberOf = ({ preamble }: Sheet, index: number): number => preamble.length + index + 2;

export const conflictCell = (ours: string, theirs: string): string => `<<<<<<< ${ours} ======= ${theirs} >>>>>>>`;
export const isConflict = (cell: string): boolean => cell.startsWith('<<<<<<< ') && cell.endsWith(' >>>>>>>');
