import { fileNameOf, isScenePath, rooted, SETTINGS_PATH } from '../../base/paths';
import { follow } from '../follow/follow';
import { mayStillMean } from '../follow/script-strings';
import { analysisOf } from '../model/text-analysis';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { requireFreePath, requireHeld } from './files';

export function refuseNewKind({ registry }: Transaction, from: string, to: string): void {
  const endingOf = (path: string): string =>
    (isScenePath(path)
      ? /\.\w+\.json$/i.exec(path)?.[0]
      : (registry.fileType(path)?.suffix ?? /\.[^./]*$/.exec(path)?.[0])
    )?.toLowerCase() ?? '';
  if (endingOf(from) !== endingOf(to))
    throw new Error(`The new name must keep the ending "${endingOf(from)}", which says what kind of file it is.`);
}

/** What could not be rewritten: paths that a script puts together, and files that cannot be read. */
function listLeftovers(transaction: Transaction, from: string, destinations: readonly string[]): void {
  const name = from.endsWith('/') ? from.slice(1) : fileNameOf(from);
  const { warnings } = transaction;
  for (const [path, file] of transaction.files) {
    if (file.kind === 'broken') {
      const message = `${path} cannot be read, so any reference in it to ${from} was not updated.`;
      warnings.push({ severity: 'warning', file: path, message });
    }
    if (file.kind !== 'text') continue;
    const imports = (analysisOf(transaction, path).needs ?? []).flatMap(({ written }) => written ?? []);
    file.text.split('\n').forEach((text, i) => {
      const line = i + 1;
      if (!text.includes(name) || [...destinations, ...imports].some((known) => text.includes(known))) return;
      if (!warnings.some((said) => said.file === path && said.line === line))
        warnings.push({ severity: 'warning', file: path, line, message: mayStillMean(path, line, from) });
    });
  }
}

/** Renames or moves a file, or a folder if both paths end in a slash, and keeps every reference in every file. */
export function moveFile(transaction: Transaction, command: CommandOf<'moveFile'>, from: string): void {
  const to = rooted(command.to);
  const paths = requireHeld(transaction, from);
  if (to === from) return;
  if (paths.includes(SETTINGS_PATH)) throw new Error('diorama.json must stay at the root of the project.');
  if (from.endsWith('/') !== to.endsWith('/'))
    throw new Error("A folder's path ends in a slash, and a file's does not.");
  if (from.endsWith('/') && to.startsWith(from)) throw new Error(`${from} cannot go inside itself.`);
  const moves = new Map(paths.map((path) => [path, to + path.slice(from.length)]));
  for (const [path, destination] of moves) {
    requireFreePath(transaction, destination, [path]);
    refuseNewKind(transaction, path, destination);
  }
  for (const [path, destination] of moves) {
    transaction.putFile(destination, transaction.files.get(path));
    transaction.putFile(path, undefined);
  }
  follow(transaction, { kind: 'files', paths: moves });
  listLeftovers(transaction, from, [...moves.values()]);
}
