import { keyOf, readSheet, type Sheet, writeSheet } from '../../document/io/sheet';
import { mergeSheets } from '../../document/merge/sheets';
import { canonicalCode } from './codes';

export const isCommentColumn = (title: string): boolean =>
  /^(?:[#_].*|comments?|notes?|remarks?|context|description|)$/is.test(title.trim());

/** The language of each column. Undefined for the keys, for comments, and for a title that is no code. */
export const languagesOf = ({ header }: Sheet): (string | undefined)[] =>
  header.map((title, i) => (i === 0 ? undefined : canonicalCode(title.trim())));

export const mergeTables = (texts: readonly string[], labels: readonly string[]): string =>
  mergeSheets(texts, labels, (title) => canonicalCode(title.trim()) ?? title);

/** Puts what `map` gives in place of each translation, and what `mapKey` gives in place of each key if that is free. The same text comes back when nothing changes. */
export function mapTranslations(
  text: string,
  map: (cell: string) => string,
  mapKey = (key: string): string => key,
): string {
  const sheet = readSheet(text);
  const languages = languagesOf(sheet);
  const keys = new Set(sheet.rows.map(keyOf));
  const rows = sheet.rows.map((row) => {
    const [key, ...cells] = keyOf(row) ? row.map((cell, i) => (languages[i] ? map(cell) : cell)) : row;
    const renamed = mapKey(keyOf(row));
    return [keys.has(renamed) ? key : renamed, ...cells];
  });
  const hasChanged = rows.some((row, index) => row.some((cell, i) => cell !== sheet.rows[index][i]));
  return hasChanged && !sheet.fault ? writeSheet({ ...sheet, rows }) : text;
}
