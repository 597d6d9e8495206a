// Keeps the numbers of tiles and frames right when the pictures that they are cut from change.
import { type JsonObject, jsonEqual } from '../../base/json';
import { hasSuffix, IMAGE_SUFFIXES, rooted, SETTINGS_PATH } from '../../base/paths';
import { soundValues } from '../checks/validation';
import { expandObject } from '../model/expansion';
import type { Patch } from '../model/patch';
import { pictureSizeOf } from '../model/project-file';
import type { ProjectReader, Transaction } from '../model/transaction';
import { mapRecords } from '../schema/field-walk';
import type { Fields } from '../schema/fields';

/**
 * The pictures that the project's files cut into cells, and its icon, whose sizes are not known yet. With `changed`, only
 * those that a change to these files can have brought.
 */
export function unmeasuredPictures(project: ProjectReader, changed?: ReadonlySet<string>): string[] {
  const isNewPicture = (path: string): boolean => {
    const file = project.files.get(path);
    return file?.kind === 'asset' && !('size' in file) && hasSuffix(path, IMAGE_SUFFIXES);
  };
  const paths = changed && ![...changed].some(isNewPicture) ? changed : project.files.keys();
  const pictures: string[] = [];
  for (const path of paths) {
    const sheets = project.files.get(path)?.kind === 'data' ? project.registry.fileType(path)?.sheets : undefined;
    const values = sheets && soundValues(project, path);
    for (const picture of values ? sheets.pictures(values) : []) pictures.push(picture);
    const icon = path === SETTINGS_PATH && soundValues(project, path)?.icon;
    if (typeof icon === 'string') pictures.push(rooted(icon));
  }
  return [...new Set(pictures)].filter((path) => {
    const file = project.files.get(path);
    return file?.kind === 'asset' && !('size' in file);
  });
}

/** The files whose cells these values store by number. */
function numberedFilesIn(fields: Fields, values: JsonObject): string[] {
  const paths: string[] = [];
  mapRecords(fields, values, (inner, record) => {
    for (const [name, field] of Object.entries(inner))
      if (field.kind === 'asset' && field.usesNumbering) paths.push(rooted(String(record[name] ?? '')));
    return record;
  });
  return paths;
}

function pin(transaction: Transaction, path: string, beforeEdit?: JsonObject): void {
  const sheets = transaction.registry.fileType(path)?.sheets;
  const values = sheets && soundValues(transaction, path);
  if (!values) return;
  const pinned = sheets.pin(values, beforeEdit ?? values, (picture) => pictureSizeOf(transaction.files.get(picture)));
  if (!jsonEqual(pinned, values)) transaction.putData(path, pinned);
}

/** Pins the numbering of each file of cells that these patches have edited, or whose numbers they have used. */
export function pinSheets(transaction: Transaction, patches: readonly Patch[]): void {
  const used: string[] = [];
  for (const patch of patches) {
    if (patch.kind === 'file' && patch.before?.kind === 'data' && patch.after?.kind === 'data') {
      pin(transaction, patch.path, patch.before.values);
      used.push(...numberedFilesIn(transaction.registry.fileType(patch.path)?.fields ?? {}, patch.after.values));
    }
    if (patch.kind !== 'object' || !patch.before || !patch.after) continue;
    const [before, after] = [patch.before.record, patch.after.record];
    if (before.components === after.components && before.overrides === after.overrides) continue;
    for (const { components } of expandObject(transaction, patch.path, after).objects)
      for (const { type, own, values } of components) {
        const isEdited = Object.keys(own).some((name) => type?.fields[name]?.inFile);
        if (type && isEdited) used.push(...numberedFilesIn(type.fields, values));
      }
  }
  for (const path of new Set(used)) pin(transaction, path);
}
