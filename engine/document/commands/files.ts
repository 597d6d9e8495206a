import { fromBase64 } from '../../base/base64';
import { parseFieldPath } from '../../base/field-path';
import type { Json } from '../../base/json';
import { mix32 } from '../../base/math/random';
import { isScenePath, pathFault, SETTINGS_PATH } from '../../base/paths';
import { editableText, encodeLike, mayBeText, requireEditableSize } from '../../base/plain-text';
import { didYouMean } from '../../base/suggest';
import { formatDocument, isDocumentPath, parseFile, readFile } from '../io/project-file';
import { isOpaque } from '../model/project-file';
import { filesAt, requireFile, type Transaction } from '../model/transaction';
import { editValues } from '../schema/field-edit';
import type { CommandOf } from './command';

/** Resets the field when there is no `value`. */
export function editData(
  transaction: Transaction,
  { field, value }: { field: string; value?: Json },
  path: string,
): void {
  const { values } = requireFile(transaction, path, 'data');
  const fields = transaction.registry.fileType(path)?.fields;
  transaction.putData(path, editValues(fields, values, {}, parseFieldPath(field), value));
}

const stampOf = (bytes: Uint8Array): string => `new ${bytes.reduce((hash, byte) => mix32(hash + byte), 0)}`;

/** Replaces a document or another text file as a whole. Text that would not load is refused. */
export function setText(transaction: Transaction, { text }: CommandOf<'setText'>, path: string): void {
  if (!transaction.files.has(path)) requireFile(transaction, path, 'text');
  if (isDocumentPath(transaction.registry, path)) {
    transaction.putFile(path, parseFile(transaction.registry, path, text));
    return;
  }
  if (!mayBeText(path)) throw new Error(`${path} is not a kind of file that Diorama edits.`);
  requireHeld(transaction, path);
  const { bytes: old = new Uint8Array() } = requireFile(transaction, path, 'asset');
  if (editableText(path, old) === text) return;
  const bytes = encodeLike(old, text);
  requireEditableSize(path, bytes.length);
  transaction.putFile(path, { kind: 'asset', stamp: stampOf(bytes), bytes });
}

/** Throws unless a new file may take this path. `leaving` is a file that is about to go. */
export function requireFreePath({ paths }: Transaction, path: string, leaving?: string): void {
  const fault = pathFault(path);
  if (fault) throw new Error(fault);
  const twin = paths.clashWith(path, leaving);
  if (twin !== undefined) throw new Error(`${twin} already exists. Choose another name.`);
}

/** With neither `text` nor `base64`, the file starts from the template of its type. */
export function createFile(
  transaction: Transaction,
  command: Omit<CommandOf<'createFile'>, 'op' | 'file'>,
  path: string,
): void {
  const { registry } = transaction;
  if (command.replace && transaction.files.has(path)) requireHeld(transaction, path);
  else requireFreePath(transaction, path);
  if (command.base64 !== undefined) {
    const bytes = fromBase64(command.base64);
    const { file } = readFile(registry, {
      path,
      bytes,
      stamp: stampOf(bytes),
    });
    transaction.putFile(path, isOpaque(file) ? { ...file, bytes } : file);
    return;
  }
  if (!isDocumentPath(registry, path))
    throw new Error(`${path} is not a kind of file that Diorama edits. Give its bytes as "base64".`);
  const template = registry.fileType(path)?.template ?? (isScenePath(path) ? { objects: [] } : '');
  transaction.putFile(
    path,
    parseFile(registry, path, command.text ?? (typeof template === 'string' ? template : formatDocument(template))),
  );
}

/** The file, or the files of a folder. */
export function requireFilesAt(transaction: Transaction, path: string): string[] {
  const paths = filesAt(transaction, path);
  if (paths.length === 0) throw new Error(`${path} does not exist.${didYouMean(path, transaction.files.keys())}`);
  return paths;
}

/** The same, with all of them in memory, so that removing them can be undone. */
export function requireHeld(transaction: Transaction, path: string): string[] {
  const paths = requireFilesAt(transaction, path);
  for (const each of paths) {
    const file = transaction.files.get(each);
    if (isOpaque(file) && !file.bytes) throw new Error(`${each} has not been read, so this could not be undone.`);
  }
  return paths;
}

/** `file` may be a folder, with its closing slash. References to what goes stay as they are, and are flagged. */
export function deleteFile(transaction: Transaction, _command: CommandOf<'deleteFile'>, path: string): void {
  const paths = requireHeld(transaction, path);
  if (paths.includes(SETTINGS_PATH)) throw new Error('A project needs its diorama.json.');
  for (const each of paths) transaction.putFile(each, undefined);
}
