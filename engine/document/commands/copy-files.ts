import { parseFieldPath, valueAt } from '../../base/field-path';
import { folderOf, rooted, SETTINGS_PATH, splitFileName } from '../../base/paths';
import { formatFile, parseFile } from '../io/project-file';
import { freeName } from '../model/ids';
import { isOpaque } from '../model/project-file';
import { mapRecordReferences } from '../model/references';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { requireFreePath, requireHeld } from './files';
import { refuseNewKind } from './move-file';
import { findOwnComponent } from './own-components';
import { findComponent, findTarget } from './targets';
import { editField } from './values';

/** Beside `path`, with a number after its name. */
function freePathLike({ paths }: Transaction, path: string): string {
  const [stem, ending] = splitFileName(path);
  const pathOf = (name: string): string => folderOf(path) + name + ending;
  return pathOf(freeName(stem, (name) => paths.clashWith(pathOf(name)) !== undefined));
}

function copyFile(transaction: Transaction, from: string, to = freePathLike(transaction, from)): string {
  if (from.endsWith('/') || from === SETTINGS_PATH)
    throw new Error(`${from} cannot be copied. Choose a file other than diorama.json.`);
  requireHeld(transaction, from);
  requireFreePath(transaction, to);
  refuseNewKind(transaction, from, to);
  const file = transaction.files.get(from);
  if (file)
    transaction.putFile(to, isOpaque(file) ? { ...file } : parseFile(transaction.registry, to, formatFile(file) ?? ''));
  return to;
}

/** The copy of a scene gets copies of the files that are its own content, such as its tile maps, and shares all else. */
export function duplicateFile(transaction: Transaction, command: CommandOf<'duplicateFile'>, path: string): void {
  const copy = copyFile(transaction, path, command.to && rooted(command.to));
  const file = transaction.files.get(copy);
  if (file?.kind !== 'scene') return;
  for (const use of [...file.scene.uses()]) {
    if (!transaction.registry.componentTypeForFile(use)?.file?.isPartOfScene || !transaction.files.has(use)) continue;
    const own = copyFile(transaction, use);
    for (const record of file.scene.recordsUsing([use]))
      transaction.putObject(
        copy,
        mapRecordReferences(transaction, copy, record, ({ kind, target }) =>
          kind === 'asset' && rooted(target) === use ? own : target,
        ),
      );
  }
}

/** Gives a component its own copy of its file, or of the file that one of its fields names. */
export function makeUnique(transaction: Transaction, command: CommandOf<'makeUnique'>, path: string): void {
  const { object, component: id, field = 'file' } = command;
  // An instance can override a field, but not which file a component comes from.
  const target = findTarget(transaction, path, object);
  if (field === 'file') findOwnComponent(target, id);
  const component = findComponent(target.object, id);
  const shared = field === 'file' ? component.record.file : valueAt(component.values, parseFieldPath(field));
  if (typeof shared !== 'string' || shared === '') throw new Error(`${field} of "${object}#${id}" names no file.`);
  editField(
    transaction,
    { op: 'set', object, component: id, field, value: copyFile(transaction, rooted(shared)) },
    path,
  );
}
