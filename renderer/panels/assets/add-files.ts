import { toBase64 } from '@diorama/engine/base/base64';
import { isCancelled } from '@diorama/engine/base/concurrency';
import { rooted } from '@diorama/engine/base/paths';
import { messageOf } from '@diorama/engine/base/problem';
import type { Command } from '@diorama/engine/document/commands/command';
import { memorySource } from '@diorama/engine/import/source';
import { useEffect } from 'react';
import type { Editor } from '../../core/editor';
import { ASSETS_HISTORY } from '../../core/file-edits';
import { showPanel } from '../../core/navigation';
import { freePaths } from '../../core/typed-name';
import { shell } from '../../host/shell';
import { ask } from '../../ui/dialog';
import { bulleted, counted } from '../../ui/format';
import type { Progress } from '../../ui/progress';
import { toast } from '../../ui/toast';

/** Added files stay in memory until they are saved. */
const MAX_MEGABYTES = 200;

/** `name` may hold folders. */
interface Incoming {
  name: string;
  file: File;
}

async function filesIn(entry: FileSystemEntry): Promise<Incoming[]> {
  if (entry.name.startsWith('.')) return [];
  if (entry.isFile)
    return [
      {
        name: entry.fullPath.slice(1),
        file: await new Promise((resolve, reject) => (entry as FileSystemFileEntry).file(resolve, reject)),
      },
    ];
  const reader = (entry as FileSystemDirectoryEntry).createReader();
  const found: Incoming[] = [];
  // A folder is listed in batches, until an empty one.
  for (;;) {
    const batch = await new Promise<FileSystemEntry[]>((resolve, reject) => reader.readEntries(resolve, reject));
    if (batch.length === 0) return found;
    for (const child of batch) found.push(...(await filesIn(child)));
  }
}

/** Copies files into the folder that Assets shows, as one undo step. */
async function addFiles(editor: Editor, incoming: Incoming[]): Promise<void> {
  const { project, disk, store } = editor;
  if (incoming.length === 0) return;
  if (incoming.reduce((total, { file }) => total + file.size, 0) > MAX_MEGABYTES * 1e6) {
    throw new Error(`That is over ${MAX_MEGABYTES} MB at once. Copy the files into the project's folder instead.`);
  }
  const paths = incoming.map(({ name }) => rooted(store.getState().assetFolder + name));
  const clashes = paths.filter((path) => project.files.has(path));
  const choice =
    clashes.length > 0
      ? await ask('Replace existing files?', `The project already has:\n${bulleted(clashes)}`, [
          'Cancel',
          'Keep both',
          'Replace',
        ])
      : 'Replace';
  if (choice !== 'Replace' && choice !== 'Keep both') return;
  await project.hold(clashes, disk.readAsset);
  const targets = choice === 'Replace' ? paths : freePaths(project, paths);
  const adding = async (progress: Progress): Promise<void> => {
    const commands: Command[] = [];
    for (const [i, { file }] of incoming.entries()) {
      const base64 = toBase64(new Uint8Array(await file.arrayBuffer()));
      commands.push({ op: 'createFile', file: targets[i], base64, replace: choice === 'Replace' });
      progress.report(i + 1, incoming.length);
      await progress.pause();
    }
    showPanel(editor, 'assets');
    editor.edit(`Add ${counted(incoming.length, 'file')}`, commands, ASSETS_HISTORY);
  };
  await editor.track(`Adding ${counted(incoming.length, 'file')}`, adding, { canCancel: true });
}

/** Files in a foreign format are imported, with the pictures that came along. Any others are copied as they are. */
async function takeDropped(editor: Editor, incoming: Incoming[], locations: string[]): Promise<void> {
  const readers = incoming.map(
    ({ name, file }) => [`/${name}`, async () => new Uint8Array(await file.arrayBuffer())] as const,
  );
  const { importDropped } = await import('../import/import-flow');
  if (!(await importDropped(memorySource(new Map(readers)), locations))) await addFiles(editor, incoming);
}

function report(error: unknown): void {
  if (!isCancelled(error)) toast('error', `The files were not added. ${messageOf(error)}`);
}

export function chooseFilesToAdd(editor: Editor): void {
  const input = Object.assign(document.createElement('input'), { type: 'file', multiple: true });
  input.addEventListener('change', () =>
    addFiles(
      editor,
      Array.from(input.files ?? [], (file) => ({ name: file.name, file })),
    ).catch(report),
  );
  input.click();
}

/** Takes files and folders that are dropped anywhere on the window. */
export function useDesktopDrops(editor: Editor): void {
  useEffect(() => {
    const listening = new AbortController();
    const on = (type: 'dragover' | 'dragleave' | 'drop', handle: (transfer: DataTransfer) => void): void => {
      const listener = (event: DragEvent): void => {
        if (!event.dataTransfer?.types.includes('Files')) return;
        event.preventDefault();
        event.stopPropagation();
        document.body.toggleAttribute('data-receiving', type === 'dragover');
        handle(event.dataTransfer);
      };
      window.addEventListener(type, listener, { signal: listening.signal, capture: true });
    };
    on('dragleave', () => undefined);
    on('dragover', () =>
      document.body.setAttribute('data-receiving', `Drop to add to ${editor.store.getState().assetFolder}`),
    );
    on('drop', ({ items, files }) => {
      const locations = Array.from(files, (file) => shell?.locationOf(file) ?? '').filter(Boolean);
      const listed = Array.from(items, (item) => {
        const [entry, file] = [item.webkitGetAsEntry(), item.getAsFile()];
        return entry ? filesIn(entry) : file ? [{ name: file.name, file }] : [];
      });
      Promise.all(listed)
        .then((found) => takeDropped(editor, found.flat(), locations))
        .catch(report);
    });
    return () => listening.abort();
  }, [editor]);
}
