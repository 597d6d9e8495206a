// What can be wrong with one cell of a table.

import type { Severity } from '../../base/problem';
import { isConflict, keyOf, type Row } from '../../document/io/sheet';
import { lineageOf } from './codes';
import { allPieces, type Placeholder, parseMessage, pluralRuleOf } from './message';
import { NAME_KEY } from './strings';

const SPREADSHEET_ERROR = /^(?:#(?:NAME\?|REF!|VALUE!|ERROR!|DIV\/0!|N\/A)|Err:\d+)$/;
const CATEGORIES = ['zero', 'one', 'two', 'few', 'many', 'other'];

type Languages = readonly (string | undefined)[];

/** Whether a row has no text in a column's language, nor in a more general one. */
export function isMissing(row: Row, column: number, languages: Languages): boolean {
  const language = languages[column];
  if (language === undefined || row[column] || ['', NAME_KEY].includes(keyOf(row))) return false;
  return !language.includes('-') || !lineageOf(language).some((code) => row[languages.indexOf(code)]);
}

const neededForms = new Map<string, Map<string, number>>();

/** The plural forms that everyday counts take in a language, each with its least count. */
function formsOf(language: string): Map<string, number> {
  const rule = pluralRuleOf(language);
  const forms = neededForms.get(language) ?? new Map(Array.from({ length: 201 }, (_, i) => [rule(200 - i), 200 - i]));
  neededForms.set(language, forms);
  return forms;
}

const placeholdersIn = (text: string): Placeholder[] =>
  allPieces(parseMessage(text).pieces).filter((piece) => typeof piece !== 'string');

function pluralFault({ name, kind, branches }: Placeholder, language: string): string | undefined {
  if (kind !== 'plural' || !branches) return undefined;
  const unknown = [...branches.keys()].find((form) => !CATEGORIES.includes(form) && !/^=-?\d+(\.\d+)?$/.test(form));
  if (unknown) return `{${name}} has the form "${unknown}". Use ${CATEGORIES.join(', ')}, or a count like =0.`;
  const lacking = [...formsOf(language)].find(([form, count]) => !branches.has(form) && !branches.has(`=${count}`));
  return lacking && `{${name}} lacks the form "${lacking[0]}", which ${language} uses for ${lacking[1]}. Add it.`;
}

const namesOf = (placeholders: Placeholder[]): string =>
  [...new Set(placeholders.map(({ name }) => `{${name}}`))].sort().join(', ') || 'no placeholder';

function textFault(text: string, language: string, source: string, sourceLanguage?: string): string | undefined {
  if (SPREADSHEET_ERROR.test(text))
    return `A spreadsheet took the text for a formula, and left ${text}. Type it again, with ' before it.`;
  if (text.includes('\ufffd')) return 'A character was lost in another encoding. Type it again, and save as CSV UTF-8.';
  if (!text.includes('{') && !source.includes('{')) return undefined;
  const placeholders = placeholdersIn(text);
  const fault = parseMessage(text).fault ?? placeholders.map((each) => pluralFault(each, language)).find(Boolean);
  if (fault || source === '' || parseMessage(source).fault) return fault;
  const [own, wanted] = [namesOf(placeholders), namesOf(placeholdersIn(source))];
  return own === wanted ? undefined : `It has ${own}, and ${sourceLanguage} has ${wanted}. Use the same placeholders.`;
}

/** Anything but a missing text. Placeholders are compared with those of the first language. */
export function cellFault(
  row: Row,
  column: number,
  languages: Languages,
): { severity: Severity; message: string } | undefined {
  const [text, language] = [row[column], languages[column]];
  if (!text) return undefined;
  if (isConflict(text))
    return { severity: 'error', message: 'Both sides of a merge changed it. Keep one text, and remove the markers.' };
  if (language === undefined || keyOf(row) === '') return undefined;
  const first = languages.findIndex(Boolean);
  const message = textFault(text, language, row[first] ?? '', languages[first]);
  return message === undefined ? undefined : { severity: 'warning', message };
}
