import { editableText, MAX_EDITABLE_BYTES, mayBeText } from '@diorama/engine/base/plain-text';
import type { ProjectFile } from '@diorama/engine/document/model/project-file';
import type { Project } from '@diorama/engine/document/project';
import { readTextFiles } from '../host/server';
import type { Editor } from './editor';

const PATHS_IN_A_REQUEST = 500;

/** Of each asset that has been looked at: its text, or null if it has none. A change replaces a file's record. */
const assetTexts = new WeakMap<ProjectFile, string | null>();

/** Of the assets whose text was read for a search. The project does not hold these until they are edited. */
const assetBytes = new WeakMap<ProjectFile, Uint8Array<ArrayBuffer>>();

/** The text of a document, or of an asset that is text and has been read. */
export function textOfFile(project: Project, path: string): string | undefined {
  const file = project.files.get(path);
  if (file?.kind !== 'asset') return project.textOf(path);
  const bytes = file.bytes ?? assetBytes.get(file);
  if (bytes && !assetTexts.has(file)) {
    try {
      assetTexts.set(file, mayBeText(path) ? editableText(path, bytes) : null);
    } catch {
      assetTexts.set(file, null);
    }
  }
  return assetTexts.get(file) ?? undefined;
}

/** Reads those of these files that are assets and may be text, so that `textOfFile` knows them. */
export async function readTexts({ project, disk, session }: Editor, paths: readonly string[]): Promise<void> {
  const unread = paths.flatMap((path) => {
    const file = project.files.get(path);
    return file?.kind === 'asset' && !file.bytes && !assetTexts.has(file) && !assetBytes.has(file) && mayBeText(path)
      ? { path, file }
      : [];
  });
  for (let start = 0; start < unread.length; start += PATHS_IN_A_REQUEST) {
    const batch = unread.slice(start, start + PATHS_IN_A_REQUEST);
    const read = await disk.whileFilesStay(() => {
      const onDisk = batch.map(({ path, file }) => project.diskPathOf(file) ?? path);
      return readTextFiles(session.project.id, onDisk);
    });
    for (const [i, { file }] of batch.entries()) {
      const { bytes } = read[i];
      if (bytes) assetBytes.set(file, bytes);
      else assetTexts.set(file, null);
    }
  }
}

/** Takes into memory the assets among these that `readTexts` has read, without reading them again. */
export function holdReadTexts({ project, disk }: Editor, paths: readonly string[]): Promise<void> {
  return project.hold(paths, async (path) => {
    const file = project.files.get(path);
    return (file && assetBytes.get(file)) ?? disk.readAsset(path);
  });
}

/** Takes an asset's bytes into memory, which editing it needs. It throws, with the reason, if they are not editable text. */
export async function holdText({ project, disk, assets }: Editor, path: string): Promise<void> {
  const file = project.files.get(path);
  if (file?.kind !== 'asset') return;
  // One byte past the limit tells of a huge file, without reading it all.
  if (!file.bytes) editableText(path, await assets.readRange(file, path, 0, MAX_EDITABLE_BYTES + 1));
  await project.hold([path], disk.readAsset);
  editableText(path, file.bytes ?? new Uint8Array());
}
