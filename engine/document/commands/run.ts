import { isJsonObject, own } from '../../base/json';
import { LIMITS } from '../../base/limits';
import { rooted } from '../../base/paths';
import { isProblemError, messageOf, ProblemError } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { follow } from '../follow/follow';
import { findRenamedNames } from '../follow/names';
import { pinSheets } from '../follow/sheets';
import { ObjectCounter, tooManyObjects } from '../model/object-counter';
import { changesOnlyPose } from '../model/patch';
import type { Transaction } from '../model/transaction';
import { COMMAND_SCHEMAS, type Command, type CommandOf, isSoundSet, type Op } from './command';
import { addComponent, moveComponent, removeComponent } from './components';
import { duplicateFile, makeUnique } from './copy-files';
import { createFile, deleteFile, editData, setText } from './files';
import { MoveBatch } from './move-file';
import { addObjects, duplicate, removeObject, restoreObject } from './objects';
import { applyOverride, removeOverrides } from './overrides';
import { makePrefab, replaceWithPrefab } from './prefabs';
import { rename } from './rename';
import { reparent } from './reparent';
import { resolveConflict } from './resolve-conflict';
import { unpack } from './unpack';
import { editField } from './values';
import { makeVariant } from './variants';

/** `path` is the scene that the command acts on. A handler refuses by throwing; its changes are then rolled back. */
type Handler<Name extends Op> = (transaction: Transaction, command: CommandOf<Name>, path: string) => void;

const HANDLERS: { [Name in Exclude<Op, 'moveFile'>]: Handler<Name> } = {
  set: editField,
  reset: editField,
  rename,
  addObjects,
  removeObject,
  duplicate,
  reparent,
  addComponent,
  removeComponent,
  moveComponent,
  makePrefab,
  restoreObject,
  makeVariant,
  replaceWithPrefab,
  unpack,
  applyOverride,
  removeOverrides,
  setData: editData,
  resetData: editData,
  setText,
  createFile,
  deleteFile,
  duplicateFile,
  makeUnique,
  resolveConflict,
};

const OPS = Object.keys(COMMAND_SCHEMAS);
const FIELD_EDITS: Op[] = ['set', 'reset', 'setData', 'resetData'];

function parseCommand(value: unknown): Command {
  if (!isJsonObject(value) || typeof value.op !== 'string')
    throw new Error('A command must be an object with an "op".');
  if (isSoundSet(value)) return value;
  const schema = own(COMMAND_SCHEMAS, value.op);
  if (!schema) throw new Error(`Unknown op "${value.op}".${didYouMean(value.op, OPS) || ` Use ${OPS.join(', ')}.`}`);
  const result = schema.safeParse(value);
  if (result.success) return result.data;
  const [issue] = result.error.issues;
  const names = Object.keys(schema.shape).join(', ');
  if (issue.code === 'unrecognized_keys')
    throw new Error(`"${value.op}" has no "${issue.keys[0]}". It takes ${names}.`);
  const name = String(issue.path[0]);
  if (own(value, name) === undefined) throw new Error(`"${value.op}" needs "${name}".`);
  throw new Error(
    `"${name}" of "${value.op}": ${issue.code === 'invalid_type' ? `expected ${issue.expected}` : issue.message}.`,
  );
}

/** Counts once for all of the commands, in each scene that they have given an instance. */
function refuseTooLarge(transaction: Transaction): void {
  const grown = new Set<string>();
  for (const patch of transaction.patches) {
    const prefab = patch.kind === 'object' ? patch.after?.record.values.prefab : undefined;
    if (patch.kind === 'object' && prefab && prefab !== patch.before?.record.values.prefab) grown.add(patch.path);
  }
  for (const path of grown) {
    const [counter, file] = [new ObjectCounter(transaction), transaction.files.get(path)];
    if (file?.kind === 'scene' && counter.mostIn(file.scene) <= LIMITS.objects) continue;
    const { objects, fault } = counter.ofFile(path);
    if (!fault && objects > LIMITS.objects) throw new ProblemError(path, tooManyObjects(objects));
  }
}

/** Throws a `ProblemError` at the first command that is malformed or refused. */
export function runCommands(
  transaction: Transaction,
  commands: readonly unknown[],
  defaultScene: string,
  renamesOnDisk = false,
): void {
  const moves = new MoveBatch(transaction, renamesOnDisk);
  const defaultPath = rooted(defaultScene);
  commands.forEach((value, i) => {
    let path = defaultScene;
    try {
      const command = parseCommand(value);
      const named = 'file' in command ? command.file : command.scene;
      path = named === undefined ? defaultPath : rooted(named);
      if (command.op === 'moveFile') {
        moves.add(command, path);
        if (i === commands.length - 1) moves.finish();
        return;
      }
      moves.finish();
      const start = transaction.patches.length;
      (HANDLERS[command.op] as Handler<Op>)(transaction, command, path);
      const isFieldEdit = FIELD_EDITS.includes(command.op);
      if (!isFieldEdit && command.op !== 'setText') return;
      if (transaction.patches.length === start + 1 && changesOnlyPose(transaction.patches[start])) return;
      if (isFieldEdit) pinSheets(transaction, transaction.patches.slice(start));
      for (const renaming of findRenamedNames(transaction, transaction.patches.slice(start)))
        follow(transaction, renaming);
    } catch (error) {
      if (isProblemError(error)) throw error;
      throw new ProblemError(path, commands.length > 1 ? `Command ${i + 1}: ${messageOf(error)}` : messageOf(error));
    }
  });
  refuseTooLarge(transaction);
}
