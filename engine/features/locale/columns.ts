import type { Sheet } from '../../document/io/sheet';
import { mergeSheets } from '../../document/merge/sheets';
import { canonicalCode } from './codes';

export const isCommentColumn = (title: string): boolean =>
  /^(?:[#_].*|comments?|notes?|remarks?|context|description|)$/is.test(title.trim());

/** The language of each column. Undefined for the keys, for comments, and for a title that is no code. */
export const languagesOf = ({ header }: Sheet): (string | undefined)[] =>
  header.map((title, i) => (i === 0 ? undefined : canonicalCode(title.trim())));

export const mergeTables = (texts: readonly string[], labels: readonly string[]): string =>
  mergeSheets(texts, labels, (title) => canonicalCode(title.trim()) ?? title);
