import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { LineFinder, parseJson } from '../../base/json-text';
import { ProblemError } from '../../base/problem';

/** Rewrites a file of one format as the next. It must leave alone whatever it does not know. */
export type Migration = (content: JsonObject, path: string) => JsonObject;

/** Item `n` upgrades format `n + 1`. Append only: users' files of every released format depend on each step. */
const MIGRATIONS: readonly Migration[] = [];

/** What a file is written in, unless it needs a later format: see `needed-format.ts`. */
export const CURRENT_FORMAT = MIGRATIONS.length + 1;

/** Format 2 only adds to format 1, and so needs no migration. */
const NEWEST_FORMAT = 2;

/**
 * Brings parsed content up to date, and returns it without its `format` key. Formats past the last migration, up to
 * `newest`, only add to it.
 */
export function upgrade(
  path: string,
  json: Json,
  migrations = MIGRATIONS,
  newest = Math.max(NEWEST_FORMAT, migrations.length + 1),
): JsonObject {
  if (!isJsonObject(json)) throw new ProblemError(path, 'The file must hold one object: { "format": 1, ... }.');
  const { format = 1, ...content } = json;
  if (typeof format !== 'number' || !Number.isInteger(format) || format < 1) {
    throw new ProblemError(path, 'format must be a whole number, such as 1.', { field: 'format' });
  }
  if (format > newest) {
    const message = `The file has format ${format}, newer than this Diorama reads (${newest}). Update Diorama to open it.`;
    throw new ProblemError(path, message, { field: 'format' });
  }
  return migrations.slice(format - 1).reduce<JsonObject>((older, migrate) => migrate(older, path), content);
}

/** Parses one of Diorama's own JSON files and upgrades it. Throws a `ProblemError` that has a line. */
export function parseWithFormat(path: string, text: string): { content: JsonObject; format: number } {
  const json = parseJson(path, text);
  try {
    return { content: upgrade(path, json), format: Number((json as JsonObject).format ?? 1) };
  } catch (error) {
    if (error instanceof ProblemError) error.problem.line = new LineFinder(text).lineOf(['format']);
    throw error;
  }
}

export const parseVersioned = (path: string, text: string): JsonObject => parseWithFormat(path, text).content;
