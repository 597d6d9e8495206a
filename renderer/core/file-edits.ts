import { toBase64 } from '@diorama/engine/base/base64';
import { isCancelled } from '@diorama/engine/base/concurrency';
import { fileNameOf, folderOf, pathFault } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import { isOnlyOnDisk } from '@diorama/engine/document/model/project-file';
import type { Place } from '@diorama/engine/document/model/references';
import { filesAt } from '@diorama/engine/document/model/transaction';
import { ask, askForText } from '../ui/dialog';
import { bulleted, counted } from '../ui/format';
import { openPicker } from '../ui/picker';
import type { Progress } from '../ui/progress';
import { toast } from '../ui/toast';
import type { Editor } from './editor';
import { fileIcon, revealProblem } from './navigation';
import { travelInHistory } from './travel';
import { pathForName, splitName } from './typed-name';

/** The undo list that edits made in Assets join, beside those of the files that they change. */
export const ASSETS_HISTORY = '/';

/** Moving this many takes long enough to notice. */
const MANY_FILES = 500;

/** A folder's path ends in a slash. */
export const isFolder = (path: string): boolean => path.endsWith('/');
export const nameOfEntry = (path: string): string => fileNameOf(isFolder(path) ? path.slice(0, -1) : path);
const parentOfEntry = (path: string): string => folderOf(isFolder(path) ? path.slice(0, -1) : path);

/** Reads assets into memory, as deleting or copying them needs. Resolves to whether it did, and says why if it failed. */
export async function holdAssets(editor: Editor, paths: string[]): Promise<boolean> {
  const { project, disk } = editor;
  const unread = paths
    .flatMap((path) => filesAt(project, path))
    .filter((path) => isOnlyOnDisk(project.files.get(path)));
  const reading = (progress: Progress): Promise<void> => {
    let done = 0;
    return project.hold(unread, (path) => {
      progress.signal.throwIfAborted();
      progress.report(done++, unread.length);
      return disk.readAsset(path);
    });
  };
  try {
    await editor.track(`Reading ${counted(unread.length, 'file')}`, reading, { canCancel: true });
    return true;
  } catch (error) {
    if (!isCancelled(error)) toast('error', messageOf(error));
    return false;
  }
}

const holdsFiles = ({ project }: Editor, path: string): boolean => !isFolder(path) || filesAt(project, path).length > 0;

/** Moves the folders that Assets remembers beneath `from`, or without `to` forgets them. */
function moveNewFolders({ store }: Editor, from: string, to?: string): void {
  if (!isFolder(from)) return;
  const follow = (path: string): string | [] =>
    !path.startsWith(from) ? path : to ? to + path.slice(from.length) : [];
  store.setState(({ newFolders }) => ({ newFolders: newFolders.flatMap(follow) }));
}

/** Resolves to why not, if it was refused. What could not be updated is listed in the console. */
async function move(editor: Editor, label: string, moves: [from: string, to: string][]): Promise<string | undefined> {
  const fault = moves.map(([, to]) => isFolder(to) && pathFault(to.slice(0, -1))).find(Boolean);
  if (fault) return fault;
  const commands = moves
    .filter(([file]) => holdsFiles(editor, file))
    .map(([file, to]): Command => ({ op: 'moveFile', file, to }));
  const count = moves.reduce((sum, [from]) => sum + filesAt(editor.project, from).length, 0);
  const outcome = await editor.track(`Moving ${counted(count, 'file')}`, async (progress) => {
    if (count >= MANY_FILES) await progress.showNow();
    return editor.project.execute(commands, { document: ASSETS_HISTORY, label });
  });
  if (!outcome.ok) return outcome.problem.message;
  for (const [from, to] of moves) moveNewFolders(editor, from, to);
  editor.focus.noteEdit(ASSETS_HISTORY);
  editor.warn(outcome.warnings);
  return undefined;
}

export async function moveInto(editor: Editor, paths: string[], folder: string): Promise<void> {
  const refusal = await move(
    editor,
    `Move to ${folder}`,
    paths.map((path) => [path, folder + nameOfEntry(path) + (isFolder(path) ? '/' : '')]),
  );
  if (refusal) toast('error', refusal);
}

export function promptRename(editor: Editor, path: string, onRenamed?: (to: string) => void): void {
  const [stem, ending] = splitName(editor.project.registry, path);
  askForText(`Rename ${nameOfEntry(path)}`, {
    label: `Name${ending.length > 1 ? `, without ${ending}` : ''}. Every reference to it follows.`,
    initial: stem,
    confirm: 'Rename',
    async submit(name) {
      const to = pathForName(name, parentOfEntry(path), ending);
      const refusal = await move(editor, `Rename ${nameOfEntry(path)}`, [[path, to]]);
      if (!refusal) onRenamed?.(to);
      return refusal;
    },
  });
}

const usagesOf = ({ project, index }: Editor, paths: string[]): Place[] =>
  index.usagesOf(new Set(paths.flatMap((path) => filesAt(project, path))));

const describePlace = ({ line, object, component, field }: Place): string =>
  line ? `line ${line}` : [object, component, field].filter(Boolean).join(' › ');

export function showUsages(editor: Editor, path: string): void {
  const items = usagesOf(editor, [path]).map((place) => ({
    label: describePlace(place),
    detail: place.file,
    icon: fileIcon(editor, place.file),
    run: () => revealProblem(editor, place),
  }));
  openPicker({ placeholder: `Usages of ${nameOfEntry(path)}`, empty: 'Nothing refers to it.', items });
}

/** Asks first only if something still uses them. Nothing leaves the disk before the next save, and undo works after it too. */
export async function deleteFiles(editor: Editor, paths: string[]): Promise<void> {
  const name = paths.length === 1 ? nameOfEntry(paths[0]) : counted(paths.length, 'item');
  const usages = usagesOf(editor, paths);
  const lines = usages.map((place) => `${place.file}: ${describePlace(place)}`);
  const message = `It is used in ${counted(usages.length, 'place')}, which will have errors:\n${bulleted(lines)}`;
  if (usages.length > 0 && (await ask(`Delete ${name}?`, message, ['Cancel', 'Delete'])) !== 'Delete') return;
  if (!(await holdAssets(editor, paths))) return;
  const commands = paths
    .filter((file) => holdsFiles(editor, file))
    .map((file): Command => ({ op: 'deleteFile', file }));
  for (const path of paths) moveNewFolders(editor, path);
  const contents = paths
    .flatMap((path) => filesAt(editor.project, path))
    .map((file) => ({ file, bytes: editor.project.heldBytes(file), text: editor.project.textOf(file) }));
  if (commands.length === 0 || !editor.edit(`Delete ${name}`, commands, ASSETS_HISTORY).ok) return;
  const latest = (): unknown => editor.project.history.entries('undo', ASSETS_HISTORY).at(-1);
  const deletion = latest();
  const undo = (): void => {
    if (latest() === deletion) travelInHistory(editor, 'undo', ASSETS_HISTORY);
    else bringBack(editor, name, contents);
  };
  toast('info', `Deleted ${name}.`, { label: 'Undo', run: undo });
}

/** Takes back a deletion as a step of its own, which leaves the asset edits that came after it as they are. */
function bringBack(
  editor: Editor,
  name: string,
  contents: { file: string; bytes?: Uint8Array; text?: string }[],
): void {
  const taken = contents.find(({ file }) => editor.project.files.has(file));
  const commands = contents.map(
    ({ file, bytes, text }): Command => ({
      op: 'createFile',
      file,
      ...(bytes ? { base64: toBase64(bytes) } : { text }),
    }),
  );
  if (taken) toast('warning', `${taken.file} is in the project again, so the deletion was not undone.`);
  else editor.edit(`Bring back ${name}`, commands, ASSETS_HISTORY);
}
