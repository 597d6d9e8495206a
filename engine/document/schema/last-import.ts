import { isJsonObject, type Json, type JsonObject } from '../../base/json';
import { fileNameOf } from '../../base/paths';
import type { Finding } from '../../base/problem';
import { type Field, field } from './fields';
import type { FileType } from './schema';

export const LAST_IMPORT_SUFFIX = '.lastimport.json';

const isText = (value: Json | undefined): boolean => typeof value === 'string';
const textFault = (value: Json): string | undefined => (isText(value) ? undefined : 'must be text in quotes');
const tableFault = (value: Json): string | undefined =>
  isJsonObject(value) && Object.values(value).every(isText) ? undefined : 'must be like { "name": "text" }';

/**
 * A value that only importing writes. When two branches have each imported, ours is taken with no conflict: it is an
 * older state of the merged source, so the next update finds the rest of the changes on both sides.
 */
const kept = (fallback: Json, doc: string, fault: (value: Json) => string | undefined): Field =>
  field.custom<Json>(fallback, {
    doc,
    widget: 'json',
    fault,
    merging: { merge: (_base, ours) => ({ value: ours, clashes: [] }), take: (current) => current },
    shownWhen: () => false,
  });

const fileFields = {
  name: field.string('', { doc: 'What the importer called the file.' }),
  file: field.asset([''], { doc: 'Where it is now. If nothing is there, it was deleted on purpose.' }),
  offered: field.asset([''], { doc: "A copy of the source's version, while a conflict over the whole file is open." }),
  importedAt: kept('', 'Where it was at the last import, which is how `content` refers to it.', textFault),
  origin: kept('', "The source's own id for it, which outlasts a rename.", textFault),
  hash: kept('', 'Of what the importer made.', textFault),
  objects: kept({}, "The ids that objects were given, by the source's own ids for them.", tableFault),
  content: kept(null, 'What was imported, unless it is binary: JSON, or a list of lines.', () => undefined),
};

/** The record of an import, which the next one merges against. Nothing refers to it, so no game carries it. */
export const LAST_IMPORT_FILE_TYPE: FileType = {
  suffix: LAST_IMPORT_SUFFIX,
  label: 'Import',
  icon: 'import',
  hasWeakReferences: true,
  validate: ({ files }: { files: JsonObject[] }): Finding[] =>
    files.flatMap(({ name, file }, i): Finding | [] =>
      name && file
        ? []
        : { severity: 'error', field: `files[${i}]`, message: `files[${i}] needs a "name" and a "file".` },
    ),
  fields: {
    source: field.string('', {
      doc: "The file that was imported, from the project's folder. It is a bare name for one that was dropped.",
      shownWhen: () => false,
    }),
    inputs: kept({}, "A hash of each file that was read, by its path from the source's folder.", tableFault),
    files: field.list(field.record(fileFields, { doc: 'One file that the import made.' }), {
      doc: 'The files that the import made.',
      itemLabel: 'File',
      shownWhen: () => false,
    }),
  },
};

/** In the name of the copy that holds the source's version of a file. */
export const OFFER_REMARK = ' (from source)';

/** A copy that the user has given a name of their own is theirs, and ends the conflict as deleting it does. */
export const isOpenOffer = (offered: string | undefined, exists: (path: string) => boolean): boolean =>
  offered !== undefined && fileNameOf(offered).includes(OFFER_REMARK) && exists(offered);

/** The conflicts over whole files. `values` must be sound. */
export function offeredVersions({ files = [] }: JsonObject, exists: (path: string) => boolean): Finding[] {
  return (files as JsonObject[]).flatMap(({ file, offered }, i): Finding | [] => {
    if (typeof offered !== 'string' || !isOpenOffer(offered, exists)) return [];
    const message = `Import conflict in ${fileNameOf(String(file))}, which cannot be merged. The source's is ${fileNameOf(offered)}. Choose one in the editor's Problems, or delete that copy to keep yours.`;
    return { severity: 'error', field: `files[${i}].offered`, message };
  });
}
