import { folderOf, splitFileName } from '@diorama/engine/base/paths';
import type { Command } from '@diorama/engine/document/commands/command';
import { freeName } from '@diorama/engine/document/model/ids';
import { PathIndex } from '@diorama/engine/document/model/path-index';
import { filesAt } from '@diorama/engine/document/model/transaction';
import { writeClipboardText } from '../../core/editing/system-clipboard';
import type { Editor } from '../../core/editor';
import {
  ASSETS_HISTORY,
  deleteFiles,
  holdAssets,
  isFolder,
  moveInto,
  nameOfEntry,
  promptRename,
} from '../../core/file-edits';
import type { Edits } from '../../core/focus';
import { inspectFile } from '../../core/navigation';
import { counted } from '../../ui/format';
import { toast } from '../../ui/toast';

/** What Assets shows. Paths of folders end in a slash. */
export interface AssetsView {
  folder: string;
  entries: string[];
  selection: string[];
  select(paths: string[]): void;
  /** Selects them, and scrolls to the first. */
  reveal(paths: string[]): void;
  /** What Cut has marked. It stays where it is until it is pasted. */
  cut: string[];
  setCut(paths: string[]): void;
}

const parentOf = (path: string): string => folderOf(path.replace(/\/$/, ''));

/** Copies files and folders as one undo step, each under a name that is free in its new folder, and selects the copies. */
async function copyEntries(
  editor: Editor,
  view: AssetsView,
  verb: string,
  paths: string[],
  folder?: string,
): Promise<void> {
  const { project } = editor;
  if (!(await holdAssets(editor, paths))) return;
  const taken = new PathIndex(project.files.keys());
  const withoutSlash = (path: string): string => path.replace(/\/$/, '');
  const isTaken = (path: string): boolean => taken.clashWith(withoutSlash(path)) !== undefined;
  const copies = paths.map((path) => {
    const [stem, ending] = isFolder(path) ? [nameOfEntry(path), '/'] : splitFileName(path);
    const pathFor = (name: string): string => (folder ?? parentOf(path)) + name + ending;
    const copy = pathFor(freeName(stem, (name) => isTaken(pathFor(name))));
    taken.note(withoutSlash(copy), 'add');
    return copy;
  });
  const commands = paths.flatMap((path, i) =>
    filesAt(project, path).map(
      (file): Command => ({ op: 'duplicateFile', file, to: copies[i] + file.slice(path.length) }),
    ),
  );
  const label = `${verb} ${paths.length === 1 ? nameOfEntry(paths[0]) : counted(paths.length, 'item')}`;
  if (!editor.edit(label, commands, ASSETS_HISTORY).ok) return;
  view.reveal(copies);
  if (editor.project.files.has(copies[0])) inspectFile(editor, copies[0]);
}

/** The clipboard holds paths, one to a line, so they can also be pasted into a script or an atlas. */
async function paste(editor: Editor, view: AssetsView, text: string): Promise<void> {
  const { folder, cut } = view;
  const paths = text.split(/\r?\n/).filter((line) => /^\/./.test(line) && filesAt(editor.project, line).length > 0);
  if (paths.length === 0) return toast('info', 'The clipboard holds no files of this project.');
  if (!paths.every((path) => cut.includes(path))) return copyEntries(editor, view, 'Paste', paths, folder);
  const moving = paths.filter((path) => parentOf(path) !== folder);
  view.setCut([]);
  if (moving.length > 0) await moveInto(editor, moving, folder);
  view.reveal(paths.map((path) => folder + path.slice(parentOf(path).length)));
}

/** What the editing keys do to the highlighted files and folders. */
export function assetEdits(editor: Editor, view: AssetsView): Edits {
  const { entries, selection, select, setCut } = view;
  const copy = (marked: string[]): void => {
    writeClipboardText(selection.join('\n'));
    setCut(marked);
  };
  return {
    paste: (text) => paste(editor, view, text),
    selectAll: () => select(entries),
    deselect() {
      select([]);
      setCut([]);
    },
    rename: selection.length === 1 && (() => promptRename(editor, selection[0], (to) => view.reveal([to]))),
    ...(selection.length > 0 && {
      cut: () => copy(selection),
      copy: () => copy([]),
      duplicate: () => copyEntries(editor, view, 'Duplicate', selection),
      delete: () => deleteFiles(editor, selection),
    }),
  };
}
