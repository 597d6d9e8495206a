import { analysisOf } from '../../document/model/text-analysis';
import type { ProjectReader } from '../../document/model/transaction';
import { isTablePath, Strings, type TableValues } from './strings';

export interface ProjectStrings {
  /** By path, in the order that a game has them. */
  tables: Map<string, TableValues>;
  strings: Strings;
}

const known = new WeakMap<object, ProjectStrings>();

/** Cached until a table changes. */
export function stringsOf(project: ProjectReader): ProjectStrings {
  const paths = [...project.files.keys()].filter(isTablePath).sort();
  const tables = paths.flatMap((path) => {
    const { values } = analysisOf(project, path);
    return values ? [[path, values as TableValues] as const] : [];
  });
  const last = known.get(project.files);
  if (last?.tables.size === tables.length && tables.every(([path, table]) => last.tables.get(path) === table))
    return last;
  const found = { tables: new Map(tables), strings: new Strings(tables.map(([, table]) => table)) };
  known.set(project.files, found);
  return found;
}
