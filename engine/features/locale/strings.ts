import type { JsonObject } from '../../base/json';
import { hasSuffix } from '../../base/paths';
import { lineageOf } from './codes';
import { STRING_TABLE_SUFFIX } from './schema';

/** What a game carries of one table. */
export type TableValues = {
  languages: string[];
  /** Of each language, in that language. */
  names: string[];
  keys: string[];
  /** By language and then by key, in their orders. Empty where there is no translation. */
  texts: string[][];
};

/** The key whose texts are the languages' own names, in place of the built-in ones. */
export const NAME_KEY = 'language.name';

/** All of a game's tables, as one. Of two that have the same key, the later counts. */
export class Strings {
  /** In the order of their columns. The first is the one that all others fall back to. */
  readonly languages: readonly string[];
  private readonly names = new Map<string, string>();
  private readonly rows = new Map<string, { table: TableValues; row: number }>();

  constructor(tables: readonly TableValues[]) {
    for (const table of tables) {
      for (const [i, code] of table.languages.entries()) this.names.set(code, table.names[i]);
      for (const [row, key] of table.keys.entries()) this.rows.set(key, { table, row });
    }
    this.languages = [...this.names.keys()];
  }

  keys(): Iterable<string> {
    return this.rows.keys();
  }

  has(key: string): boolean {
    return this.rows.has(key);
  }

  /** A key's text, and the language that it is in: the one asked for, a more general one, or that of the first column. */
  find(key: string, wanted: string): { text: string; language: string } | undefined {
    const found = this.rows.get(key);
    if (!found) return undefined;
    const { languages, texts } = found.table;
    for (const language of [...lineageOf(wanted), this.languages[0], languages[0]]) {
      const text = texts[languages.indexOf(language)]?.[found.row];
      if (text) return { text, language };
    }
    return { text: '', language: wanted };
  }

  nameOf(code: string): string {
    const named = this.find(NAME_KEY, code);
    return (named?.language === code && named.text) || (this.names.get(code) ?? code);
  }
}

export const isTablePath = (path: string): boolean => hasSuffix(path, [STRING_TABLE_SUFFIX]);

const known = new WeakMap<object, Strings>();

/** Of a bundle's `data`, which must be replaced when one of its tables changes. */
export function stringsIn(data: Record<string, JsonObject>): Strings {
  const strings =
    known.get(data) ??
    new Strings(Object.keys(data).flatMap((path) => (isTablePath(path) ? (data[path] as TableValues) : [])));
  known.set(data, strings);
  return strings;
}
