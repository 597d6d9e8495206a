import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { LineFinder, parseJson } from '../../base/json-text';
import { ProblemError } from '../../base/problem';

/** Rewrites a file of one format as the next. It must leave alone whatever it does not know. */
export type Migration = (content: JsonObject, path: string) => JsonObject;

/** Item `n` upgrades format `n + 1`. Append only: users' files of every released format depend on each step. */
const MIGRATIONS: readonly Migration[] = [];

export const CURRENT_FORMAT = MIGRATIONS.length + 1;

/**
 * Brings parsed content up to date, and returns it without its `format` key. `newest` is for a kind of file with later
 * formats that only add fields, and so need no migration.
 */
export function upgrade(path: string, json: Json, migrations = MIGRATIONS, newest = migrations.length + 1): JsonObject {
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
export function parseVersioned(path: string, text: string, newest?: number): JsonObject {
  const json = parseJson(path, text);
  try {
    return upgrade(path, json, MIGRATIONS, newest);
  } catch (error) {
    if (error instanceof ProblemError) error.problem.line = new LineFinder(text).lineOf(['format']);
    throw error;
  }
}
