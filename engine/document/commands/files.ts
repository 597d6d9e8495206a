import { editValues } from '../field-edit';
import { parseFieldPath } from '../field-path';
import type { Json } from '../json';
import { isScenePath, pathFault, SETTINGS_PATH } from '../paths';
import { formatDocument, isDocumentPath, parseFile } from '../project-file';
import { requireFile, type Transaction } from '../transaction';
import type { CommandOf } from './command';

/** Resets the field when there is no `value`. */
export function editData(
  transaction: Transaction,
  { field, value }: { field: string; value?: Json },
  path: string,
): void {
  const { values } = requireFile(transaction, path, 'data');
  const fields = transaction.registry.fileType(path)?.fields;
  transaction.putFile(path, { kind: 'data', values: editValues(fields, values, {}, parseFieldPath(field), value) });
}

/** Replaces a document as a whole. Text that would not load is refused. */
export function setText(transaction: Transaction, { text }: CommandOf<'setText'>, path: string): void {
  if (!transaction.files.has(path)) requireFile(transaction, path, 'text');
  if (!isDocumentPath(transaction.registry, path)) throw new Error(`${path} is not a kind of file that Diorama edits.`);
  transaction.putFile(path, parseFile(transaction.registry, path, text));
}

/** Without `text`, the file starts from the template of its type. */
export function createFile(transaction: Transaction, { text }: { text?: string }, path: string): void {
  const { registry, files } = transaction;
  const fault = pathFault(path);
  if (fault) throw new Error(fault);
  // Some systems cannot hold two names that differ only in case.
  const twin = [...files.keys()].find((known) => known.toLowerCase() === path.toLowerCase());
  if (twin !== undefined) throw new Error(`${twin} already exists. Choose another name.`);
  if (!isDocumentPath(registry, path)) throw new Error(`${path} is not a kind of file that Diorama edits.`);
  const template = isScenePath(path) ? { objects: [] } : (registry.fileType(path)?.template ?? '');
  transaction.putFile(
    path,
    parseFile(registry, path, text ?? (typeof template === 'string' ? template : formatDocument(template))),
  );
}

export function deleteFile(transaction: Transaction, _command: CommandOf<'deleteFile'>, path: string): void {
  const kind = transaction.files.get(path)?.kind;
  if (path === SETTINGS_PATH) throw new Error('A project needs its diorama.json.');
  if (kind === undefined) throw new Error(`${path} does not exist.`);
  if (kind === 'asset' || kind === 'broken')
    throw new Error(`Deleting ${path} could not be undone. Delete it from its folder.`);
  transaction.putFile(path, undefined);
}
