import { fileNameOf, isScenePath, rooted, SETTINGS_PATH, stemOf } from '../../base/paths';
import { follow } from '../follow/follow';
import { findRenamedNames } from '../follow/names';
import { staleNameWarning } from '../follow/script-strings';
import { filesNamedBy } from '../model/references';
import { reversed } from '../model/renaming';
import { analysisOf } from '../model/text-analysis';
import type { Transaction } from '../model/transaction';
import type { CommandOf } from './command';
import { requireFilesAt, requireFreePath, requireHeld } from './files';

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
function listLeftovers(transaction: Transaction, sources: readonly string[], destinations: readonly string[]): void {
  const names = new Map(
    sources.toReversed().map((from) => [from.endsWith('/') ? from.slice(1) : fileNameOf(from), from]),
  );
  const moved = sources.length === 1 ? sources[0] : `${sources[0]} and the other moved files`;
  const { warnings } = transaction;
  const said = new Set(warnings.map(({ file, line }) => `${file}:${line}`));
  for (const [path, file] of transaction.files) {
    if (file.kind === 'broken') {
      const message = `${path} cannot be read, so any reference in it to ${moved} was not updated.`;
      warnings.push({ severity: 'warning', file: path, message });
    }
    if (file.kind !== 'text') continue;
    const mentioned = [...names].filter(([name]) => file.text.includes(name));
    if (mentioned.length === 0) continue;
    const imports = (analysisOf(transaction, path).needs ?? []).flatMap(({ written }) => written ?? []);
    const followed = [...destinations, ...imports].filter((known) => file.text.includes(known));
    file.text.split('\n').forEach((text, i) => {
      const [line, from] = [i + 1, mentioned.find(([name]) => text.includes(name))?.[1]];
      if (from === undefined || said.has(`${path}:${line}`) || followed.some((known) => text.includes(known))) return;
      warnings.push({ severity: 'warning', file: path, line, message: staleNameWarning(path, line, from) });
    });
  }
}

/**
 * Runs `moveFile` commands that follow each other. Each moves its files at once, and `finish` then rewrites the
 * references for all of them in one pass over the project.
 */
export class MoveBatch {
  private readonly transaction: Transaction;
  /** Otherwise the host writes a moved file anew, and needs its bytes. */
  private readonly renamesOnDisk: boolean;
  /** By where each moved file is now, where it was when the batch began. */
  private origins = new Map<string, string>();
  /** The files and folders that the commands named. */
  private sources: string[] = [];
  /** The names that files have given up in this batch, without folder or ending. */
  private readonly oldStems = new Set<string>();
  /** The files that lend their names to things, as a picture does to its frame in an atlas. */
  private nameGivers: Set<string> | undefined;

  constructor(transaction: Transaction, renamesOnDisk: boolean) {
    this.renamesOnDisk = renamesOnDisk;
    this.transaction = transaction;
  }

  /** Renames or moves a file, or a folder if both paths end in a slash. */
  add(command: CommandOf<'moveFile'>, from: string): void {
    const { transaction } = this;
    const to = rooted(command.to);
    const paths = (this.renamesOnDisk ? requireFilesAt : requireHeld)(transaction, from);
    if (to === from) return;
    if (paths.includes(SETTINGS_PATH)) throw new Error('diorama.json must stay at the root of the project.');
    if (from.endsWith('/') !== to.endsWith('/'))
      throw new Error("A folder's path ends in a slash, and a file's does not.");
    if (from.endsWith('/') && to.startsWith(from)) throw new Error(`${from} cannot go inside itself.`);
    const moves = new Map(paths.map((path) => [path, to + path.slice(from.length)]));
    for (const [path, destination] of moves) {
      requireFreePath(transaction, destination, path);
      refuseNewKind(transaction, path, destination);
    }
    if (!from.endsWith('/') && stemOf(from) !== stemOf(to)) {
      // A renamed frame is recognised by its old name having gone, so two must not swap names within one pass.
      if (this.oldStems.has(stemOf(to)) && this.givesName(from)) this.finish();
      this.oldStems.add(stemOf(from));
    }
    if (!this.origins.has(from)) this.sources.push(from);
    for (const [path, destination] of moves) {
      transaction.putFile(destination, transaction.files.get(path));
      transaction.putFile(path, undefined);
      this.origins.set(destination, this.origins.get(path) ?? path);
      this.origins.delete(path);
    }
  }

  /** Keeps every reference in every file. Call it before any other kind of command runs. */
  finish(): void {
    const { transaction, origins, sources } = this;
    if (origins.size === 0) return;
    [this.origins, this.sources, this.nameGivers] = [new Map(), [], undefined];
    this.oldStems.clear();
    for (const [now, before] of origins) if (now === before) origins.delete(now);
    if (origins.size === 0) return;
    const start = transaction.patches.length;
    follow(transaction, { kind: 'files', paths: reversed(origins) });
    listLeftovers(transaction, sources, [...origins.keys()]);
    const rewrittenFiles = transaction.patches.slice(start).filter(({ kind }) => kind === 'file');
    for (const renaming of findRenamedNames(transaction, rewrittenFiles)) follow(transaction, renaming);
  }

  private givesName(path: string): boolean {
    const { transaction } = this;
    this.nameGivers ??= new Set(
      [...transaction.files].flatMap(([each, { kind }]) =>
        kind === 'data' && transaction.registry.fileType(each)?.names ? filesNamedBy(transaction, each) : [],
      ),
    );
    return this.nameGivers.has(this.origins.get(path) ?? path);
  }
}
