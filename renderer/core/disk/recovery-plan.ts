import { folderOf, splitFileName } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import type { ProjectReader } from '@diorama/engine/document/model/transaction';
import type { Backup } from '@diorama/engine/host/api';
import type { Disk } from './disk';

/**
 * The part of a backup that is not on disk. A save may have got through after the backup was made, and a move onto a path
 * that is taken must not then be made twice. Renaming changes an asset's stamp, which tells the two apart.
 */
export function stillUnsaved(disk: Disk, backup: Backup): Backup {
  const { project } = disk;
  const files = backup.files.filter(({ path, text, base64 }) =>
    text === undefined ? base64 !== undefined || project.files.has(path) : text !== project.textOf(path),
  );
  const moves = backup.moves?.filter(
    ({ from, to, stamp }) => stamp === disk.stampOf(from) || (project.files.has(from) && !project.files.has(to)),
  );
  return { ...backup, files, moves };
}

/** What brings a backup's work back. The assets at `replaced` must be in memory first. */
export function recoveryCommands(
  project: ProjectReader,
  { id, files, moves = [] }: Backup,
): { commands: Command[]; replaced: string[] } {
  const sources = new Set(moves.map(({ from }) => from));
  const isDeleted = ({ text, base64 }: Backup['files'][number]): boolean => text === undefined && base64 === undefined;
  const deleted = [...files.filter(isDeleted).map(({ path }) => path), ...moves.map(({ to }) => to)].filter(
    (path) => project.files.has(path) && !sources.has(path),
  );
  // A file whose new path another has yet to leave waits under a third name, since they may form a ring.
  const asideOf = (path: string): string => folderOf(path) + splitFileName(path).join(` ${id}`);
  const waiting = moves.filter(({ to }) => sources.has(to));
  const paths = [
    ...moves.map(({ from, to }) => [from, sources.has(to) ? asideOf(from) : to]),
    ...waiting.map(({ from, to }) => [asideOf(from), to]),
  ];
  const written = files.filter((file) => !isDeleted(file));
  const commands = [
    ...deleted.map((file): Command => ({ op: 'deleteFile', file })),
    ...paths.map(([file, to]): Command => ({ op: 'moveFile', file, to })),
    ...written.map(
      ({ path: file, text, base64 }): Command => ({ op: 'createFile', file, text, base64, replace: true }),
    ),
  ];
  return { commands, replaced: [...deleted, ...written.map(({ path }) => path).filter((path) => !sources.has(path))] };
}
