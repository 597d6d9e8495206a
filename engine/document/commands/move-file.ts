import { fileNameOf, isScenePath, rooted, SETTINGS_PATH } from '../../base/paths';
import type { ProjectFile } from '../model/project-file';
import { mapDataReferences, mapRecordReferences, mapTextReferences, type Retarget } from '../model/references';
import { analysisOf } from '../model/text-analysis';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { requireFreePath, requireHeld } from './files';

function refuseNewKind({ registry }: Transaction, from: string, to: string): void {
  const endingOf = (path: string): string =>
    (isScenePath(path)
      ? /\.\w+\.json$/i.exec(path)?.[0]
      : (registry.fileType(path)?.suffix ?? /\.[^./]*$/.exec(path)?.[0])
    )?.toLowerCase() ?? '';
  if (endingOf(from) !== endingOf(to))
    throw new Error(`The new name must keep the ending "${endingOf(from)}", which says what kind of file it is.`);
}

/** Every edit is worked out before any is made, since finding references needs the files where they were. */
function rewriteReferences(transaction: Transaction, moves: ReadonlyMap<string, string>): void {
  const retarget: Retarget = ({ kind, target }) => (kind === 'asset' ? (moves.get(rooted(target)) ?? target) : target);
  const edits: (() => void)[] = [];
  for (const [path, file] of transaction.files) {
    if (file.kind === 'scene') {
      for (const record of file.scene.descendants()) {
        const edited = mapRecordReferences(transaction, path, record, retarget);
        if (edited !== record) edits.push(() => transaction.putObject(path, edited));
      }
    }
    let edited: ProjectFile | undefined;
    if (file.kind === 'data')
      edited = { kind: 'data', values: mapDataReferences(transaction, path, file.values, retarget) };
    if (file.kind === 'text') edited = { kind: 'text', text: mapTextReferences(path, file.text, retarget) };
    if (edited) edits.push(() => transaction.putFile(path, edited));
  }
  for (const edit of edits) edit();
}

/** What could not be rewritten: imports, paths that a script puts together, and files that cannot be read. */
function listLeftovers(
  transaction: Transaction,
  from: string,
  moves: ReadonlyMap<string, string>,
  wereBroken: Set<string>,
): void {
  const name = from.endsWith('/') ? from.slice(1) : fileNameOf(from);
  const destinations = [...moves.values()];
  for (const [path, file] of transaction.files) {
    const warn = (message: string, line?: number): void =>
      void transaction.warnings.push({ severity: 'warning', file: path, line, message });
    if (file.kind === 'broken') warn(`${path} cannot be read, so any reference in it to ${from} was not updated.`);
    if (file.kind !== 'text') continue;
    const lost = new Set(lostImports(transaction, path).filter((line) => !wereBroken.has(`${line} ${file.text}`)));
    file.text.split('\n').forEach((text, i) => {
      const isMention = text.includes(name) && !destinations.some((to) => text.includes(to));
      if (lost.has(i + 1) || isMention)
        warn(`${path}, line ${i + 1}, may still mean ${from}. Change it by hand.`, i + 1);
    });
  }
}

function lostImports(transaction: Transaction, path: string): number[] {
  const { needs = [] } = analysisOf(transaction, path);
  return needs.filter(({ paths }) => !paths.some((needed) => transaction.files.has(needed))).map(({ line }) => line);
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
  rewriteReferences(transaction, moves);
  // By line and text, which a move keeps, as it does not keep a path.
  const wereBroken = new Set(
    [...transaction.files].flatMap(([path, file]) =>
      file.kind === 'text' ? lostImports(transaction, path).map((line) => `${line} ${file.text}`) : [],
    ),
  );
  for (const [path, destination] of moves) {
    transaction.putFile(destination, transaction.files.get(path));
    transaction.putFile(path, undefined);
  }
  listLeftovers(transaction, from, moves, wereBroken);
}
