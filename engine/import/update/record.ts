import type { Json, JsonObject } from '../../base/json';
import { fileNameOf, hasSuffix } from '../../base/paths';
import { soundValues } from '../../document/checks/validation';
import type { ProjectReader } from '../../document/model/transaction';
import { LAST_IMPORT_SUFFIX } from '../../document/schema/last-import';
import { asFolder, resolveSource, shareOf } from '../source';

/** One file of the last import. `schema/last-import.ts` describes each value. */
export type RecordedFile = {
  name: string;
  file: string;
  offered?: string;
  importedAt?: string;
  origin?: string;
  hash?: string;
  objects?: Record<string, string>;
  content?: Json;
};

export interface ImportRecord {
  /** Of the record itself, in the project. */
  path: string;
  source: string;
  inputs: Record<string, string>;
  files: RecordedFile[];
}

export const isRecordPath = (path: string): boolean => hasSuffix(path, [LAST_IMPORT_SUFFIX]);

/** Undefined when there is none at this path, or it is damaged. */
export function recordAt(project: ProjectReader, path: string): ImportRecord | undefined {
  const values = isRecordPath(path) ? soundValues(project, path) : undefined;
  if (!values) return undefined;
  const { source = '', inputs = {}, files = [] } = values as JsonObject & Partial<ImportRecord>;
  return files.every(({ name, file }) => name && file) ? { path, source, inputs, files } : undefined;
}

export const recordsIn = (project: ProjectReader): ImportRecord[] =>
  [...project.files.keys()]
    .filter(isRecordPath)
    .sort()
    .flatMap((path) => recordAt(project, path) ?? []);

/** Where the source is on this machine, for a project in `dir`. Undefined for one that was dropped on a browser window. */
export function sourceLocation({ source }: ImportRecord, dir: string): string | undefined {
  // Whether a share may be reached is for the host to say.
  return source.includes('/') ? resolveSource(shareOf(source) ? source : asFolder(dir), source) : undefined;
}

export const sourceNameOf = ({ source }: ImportRecord): string => fileNameOf(source);
