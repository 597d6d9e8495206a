import { mapPicturePaths } from '../../assets/text/markup';
import type { Severity } from '../../base/problem';
import { keyOf, lineCountOf, readSheet, rowNumberOf, type Sheet } from '../../document/io/sheet';
import type { TextAnalysis } from '../../document/schema/schema';
import { cellFault, isMissing } from './cells';
import { isCommentColumn, languagesOf } from './columns';
import { languageName } from './language-names';
import type { TableValues } from './strings';

type Findings = NonNullable<TextAnalysis['findings']>;

/** For each language. A new one lacks every text, and would bury all other problems. */
const MAX_MISSING_LISTED = 50;

/** Why a column cannot have this title beside the others. */
export function titleFault(
  title: string,
  language: string | undefined,
  others: readonly unknown[],
): string | undefined {
  if (language !== undefined)
    return others.includes(language) ? `There is a column for ${language} already. Keep one.` : undefined;
  if (isCommentColumn(title)) return undefined;
  return `"${title}" is no language code. Use one like de or pt-BR, or put # before the title of a column of comments.`;
}

function headerFindings(sheet: Sheet): Findings {
  const languages = languagesOf(sheet);
  const faults = sheet.header.flatMap(
    (title, i) => (i > 0 && titleFault(title, languages[i], languages.slice(0, i))) || [],
  );
  if (faults.length === 0 && !languages.some(Boolean) && sheet.rows.some(keyOf))
    faults.push('There is no language. Add a column for one, like key,en.');
  const line = sheet.firstLine - 1;
  return faults.map((fault) => ({ severity: 'error', line, message: `Row ${rowNumberOf(sheet, -1)}: ${fault}` }));
}

function rowFindings(sheet: Sheet): Findings {
  const findings: Findings = [];
  const languages = languagesOf(sheet);
  const width = sheet.header.findLastIndex((title) => title.trim() !== '') + 1;
  const rowsByKey = new Map<string, number>();
  const missing = languages.map(() => 0);
  let line = sheet.firstLine;
  for (const [index, row] of sheet.rows.entries()) {
    const [key, number] = [keyOf(row), rowNumberOf(sheet, index)];
    const add = (severity: Severity, fault: string): void =>
      void findings.push({ severity, line, message: `Row ${number}${fault}` });
    if (key && row.some((cell, i) => i >= width && cell.trim() !== ''))
      add(
        'error',
        ` has more cells than the header. Put quotes around a text that has "${sheet.delimiter}" in it, or give the column a title.`,
      );
    if (row[0].trim() === '' && languages.some((language, i) => language && row[i]?.trim()))
      add('warning', ' has texts but no key, so the game cannot show them. Give it a key.');
    if (rowsByKey.has(key))
      add('error', ` has the key "${key}", as row ${rowsByKey.get(key)} does. Rename or delete one.`);
    else if (key) rowsByKey.set(key, number);
    for (const [column, language] of languages.entries()) {
      const fault = cellFault(row, column, languages);
      if (fault) add(fault.severity, `, "${key}" in ${language ?? sheet.header[column]}: ${fault.message}`);
      if (isMissing(row, column, languages) && ++missing[column] <= MAX_MISSING_LISTED)
        add('warning', `: "${key}" has no text in ${language}. Translate it.`);
    }
    line += lineCountOf(row);
  }
  for (const [column, count] of missing.entries()) {
    const message = `${count - MAX_MISSING_LISTED} more keys have no text in ${languages[column]}. Missing, in the table's toolbar, shows them all.`;
    if (count > MAX_MISSING_LISTED) findings.push({ severity: 'warning', line: sheet.firstLine - 1, message });
  }
  return findings;
}

function valuesOf(sheet: Sheet): TableValues {
  const rows = sheet.fault ? [] : sheet.rows.filter(keyOf);
  const columns = languagesOf(sheet).flatMap((language, column) => (language ? { language, column } : []));
  return {
    languages: columns.map(({ language }) => language),
    names: columns.map(({ language }) => languageName(language)),
    keys: rows.map(keyOf),
    texts: columns.map(({ column }) => rows.map((row) => row[column] ?? '')),
  };
}

export function analyzeTable(text: string): TextAnalysis {
  const sheet = readSheet(text);
  const values = valuesOf(sheet);
  if (sheet.fault) return { values, findings: [sheet.fault] };
  const pictures = new Set<string>();
  const note = (path: string): string => {
    pictures.add(path);
    return path;
  };
  for (const texts of values.texts) for (const each of texts) mapPicturePaths(each, note);
  return { values, mentions: [...pictures], findings: [...headerFindings(sheet), ...rowFindings(sheet)] };
}
