// What the title of a column declares, and what its cells then mean.

import type { Json } from '../../base/json';
import { hasSuffix, rooted } from '../../base/paths';
import { didYouMean } from '../../base/suggest';
import { type IsValue, isConflict } from '../../document/io/sheet';
import { STRING_TABLE_SUFFIX } from '../locale/api';
import { DATA_TABLE_SUFFIX } from './schema';

const TYPES = ['text', 'number', 'integer', 'boolean', 'file'] as const;

export interface Column {
  name: string;
  type: (typeof TYPES)[number] | 'choice' | 'key';
  /** For the type `key`: the path of the table whose keys its cells hold. */
  table?: string;
  isList: boolean;
  choices: string[];
  min: number;
  max: number;
}

const NUMBER = String.raw`[-+]?(?:\d+(?:\.\d+)?|\.\d+)(?:e[-+]?\d+)?`;
const DECLARATION = new RegExp(String.raw`^(list of )?(.*?)(?: +(${NUMBER})? *\.\. *(${NUMBER})?)?$`, 'is');
const WHOLE_NUMBER = new RegExp(`^${NUMBER}$`, 'i');
const TRUTHS = new Map(Object.entries({ true: true, yes: true, 1: true, false: false, no: false, 0: false }));
const LIST_SEPARATOR = '|';

/** Whether a column can hold the keys of this file. */
export const isTablePath = (path: string): boolean => hasSuffix(path, [DATA_TABLE_SUFFIX, STRING_TABLE_SUFFIX]);

export const isNumberType = (type: Column['type']): boolean => type === 'number' || type === 'integer';

export const nameOfColumn = (title: string): string => title.split(':')[0].trim();

/** Undefined for a column of comments. A string says what is wrong with the title. */
export function readColumn(title: string): Column | string | undefined {
  const name = nameOfColumn(title);
  if (title.trim() === '' || name.startsWith('#')) return undefined;
  if (!/^[A-Za-z]\w*$/.test(name) || name === 'key')
    return `"${name}" cannot name a column. Use letters, digits and _, or put # before the title of a column of comments.`;
  const declared = title.includes(':') ? title.slice(title.indexOf(':') + 1).trim() : '';
  const [, list, word = '', min = '-Infinity', max = 'Infinity'] = DECLARATION.exec(declared) ?? [];
  const table = /^keys? of +(.+)$/i.exec(word)?.[1];
  if (table !== undefined && !isTablePath(table))
    return `"${table}" is no data table or string table. Give a whole path, like ${name}:key of /items.table.csv.`;
  const choices = word.includes('|') ? word.split('|').map((each) => each.trim()) : [];
  const type = table
    ? 'key'
    : choices.length > 0
      ? 'choice'
      : TYPES.find((each) => each === (word.toLowerCase() || 'text'));
  if (!type)
    return `"${word}" is no type of column.${didYouMean(word, TYPES) || ` Use ${TYPES.join(', ')}, choices like a|b, or key of /items.table.csv.`}`;
  const column: Column = { name, type, isList: list !== undefined, choices, min: Number(min), max: Number(max) };
  if (table) column.table = rooted(table);
  const hasRange = column.min > -Infinity || column.max < Infinity;
  if (hasRange && !isNumberType(type)) return `Only numbers have a range. Remove it from ${name}.`;
  return column.min > column.max ? `The range of ${name} ends before it starts. Swap its ends.` : column;
}

/** The title that `readColumn` reads as this column. Parts that its type has no use for are left out. */
export function titleOf({ name, type, table, isList, choices, min, max }: Column): string {
  const word = type === 'key' ? `key of ${table}` : type === 'choice' ? choices.join(LIST_SEPARATOR) : type;
  const ends = [min, max].map((end) => (Number.isFinite(end) ? end : ''));
  const range = isNumberType(type) && ends.some((end) => end !== '') ? ` ${ends.join('..')}` : '';
  return type === 'text' && !isList ? name : `${name}:${isList ? 'list of ' : ''}${word}${range}`;
}

/** Undefined for the keys, for comments and for a faulty title. */
export const columnsOf = (header: readonly string[]): (Column | undefined)[] =>
  header.map(readColumn).map((each, i) => (i > 0 && typeof each === 'object' ? each : undefined));

type Reading = { value: Json; fault?: string };

/** Spreadsheets that separate cells with semicolons write a decimal comma. Elsewhere a comma may group thousands. */
function readNumber({ type, min, max }: Column, text: string, delimiter: string): Reading {
  if (delimiter === ';' && /^[-+]?[1-9]\d{0,2}\.\d{3}$/.test(text))
    return {
      value: 0,
      fault: `${text} could be ${text.replace('.', '')} or ${text.replace('.', ',')}. Write one of those.`,
    };
  const written = (delimiter === ';' ? text.replace(',', '.') : text) || '0';
  const value = Number(written);
  if (!WHOLE_NUMBER.test(written) || !Number.isFinite(value))
    return { value: 0, fault: `"${text}" is no number. Write it like 1250.5.` };
  if (type === 'integer' && !Number.isSafeInteger(value)) return { value: 0, fault: `${text} must be a whole number.` };
  const limit = value < min ? `at least ${min}` : value > max ? `at most ${max}` : undefined;
  return { value: value + 0, fault: limit && `${text || 'An empty cell is 0, and it'} must be ${limit}.` };
}

function readItem(column: Column, cell: string, delimiter: string): Reading {
  const { type, choices } = column;
  const text = cell.trim();
  if (type === 'text') return { value: cell };
  if (type === 'key') return { value: text };
  if (type === 'file') return { value: text && rooted(text) };
  if (isNumberType(type)) return readNumber(column, text, delimiter);
  if (type === 'boolean') {
    const value = TRUTHS.get(text.toLowerCase() || 'false');
    return value === undefined ? { value: false, fault: `"${text}" must be true or false.` } : { value };
  }
  if (text === '' || choices.includes(text)) return { value: text || choices[0] };
  return { value: choices[0], fault: `"${text}" is not one of ${choices.join(', ')}.${didYouMean(text, choices)}` };
}

export const itemsOf = ({ isList }: Column, cell: string): string[] =>
  isList
    ? cell
        .split(LIST_SEPARATOR)
        .map((each) => each.trim())
        .filter(Boolean)
    : [cell];

export const joinItems = (items: readonly string[]): string => items.join(LIST_SEPARATOR);

/** An empty cell is 0, false, an empty text or list, or the first choice. So is a faulty one. */
export function readCell(column: Column, cell: string, delimiter: string): Reading {
  const readings = itemsOf(column, cell).map((item) => readItem(column, item, delimiter));
  const fault = isConflict(cell)
    ? 'Both sides of a merge have changed this. Keep one value.'
    : readings.find((each) => each.fault)?.fault;
  return { value: column.isList ? readings.map(({ value }) => value) : readings[0].value, fault };
}

export const isValue: IsValue = (title, cell) => {
  const column = readColumn(title);
  const isPlain =
    typeof column === 'object' && !column.isList && ['number', 'integer', 'boolean'].includes(column.type);
  return isPlain && (WHOLE_NUMBER.test(cell.replace(',', '.')) || TRUTHS.has(cell.toLowerCase()));
};
