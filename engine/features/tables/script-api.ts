import type { JsonObject } from '../../base/json';
import { rooted } from '../../base/paths';
import { type CallContext, type ScriptApi, scriptFunction } from '../../scripting/api/api';
import { DATA_TABLE_SUFFIX } from './schema';

const byKey = new WeakMap<readonly JsonObject[], Map<unknown, JsonObject>>();

/** The rows belong to the bundle, so a script must be given copies. */
function rowsOf({ game }: CallContext, path: string): readonly JsonObject[] {
  const rows = path.endsWith(DATA_TABLE_SUFFIX) && game.bundle.data[rooted(path)]?.rows;
  if (!Array.isArray(rows))
    throw new Error(
      `There is no data table ${path}. Give its whole path, like /items.table.csv, and a first column "key".`,
    );
  return rows;
}

export const scriptApi: ScriptApi = {
  feature: 'tables',
  modules: [
    {
      name: 'tables',
      doc: "The rows of the project's data tables.",
      functions: {
        get: scriptFunction(
          'A copy of the row with this key, or nil.',
          { path: 'string', key: 'hash' },
          'table?',
          (context, { path, key }) => {
            const rows = rowsOf(context, path);
            if (!byKey.has(rows)) byKey.set(rows, new Map(rows.map((row) => [row.key, row])));
            return structuredClone(byKey.get(rows)?.get(key));
          },
        ),
        rows: scriptFunction(
          'Copies of all rows, in order. Each has its key as `key`.',
          { path: 'string' },
          'list',
          (context, { path }) => structuredClone(rowsOf(context, path)),
        ),
      },
    },
  ],
};
