import { toBase64 } from '@diorama/engine/base/base64';
import type { Command } from '@diorama/engine/document/commands/command';
import { filesUsedBy } from '@diorama/engine/document/model/references';
import type { ObjectRecord } from '@diorama/engine/document/model/scene';
import type { Editor } from '../editor';

type Creation = Extract<Command, { op: 'createFile' }>;

/** The files that the last copy uses. They are read only when its project closes, since most copies are pasted in the same project. */
let lastCopy: { text: string; source?: { scene: string; records: ObjectRecord[] }; files: Creation[] } | undefined;

export function noteCopy(text: string, scene: string, records: ObjectRecord[]): void {
  lastCopy = { text, source: { scene, records }, files: [] };
}

/** A file that cannot be read stays behind, and shows as missing where the copy is pasted. */
export async function readCopiedDependencies({ project, disk }: Editor): Promise<void> {
  if (!lastCopy?.source) return;
  const { text, source } = lastCopy;
  const read = async (file: string): Promise<Creation> => {
    const content = project.textOf(file);
    if (content !== undefined) return { op: 'createFile', file, text: content };
    return { op: 'createFile', file, base64: toBase64(await disk.readAsset(file)) };
  };
  const results = await Promise.allSettled(filesUsedBy(project, source.scene, source.records).map(read));
  lastCopy = { text, files: results.flatMap((result) => (result.status === 'fulfilled' ? result.value : [])) };
}

/** Creates what the pasted text uses and this project lacks. A name that differs only in case counts as taken. */
export function pastedDependencies({ project }: Editor, text: string): Creation[] {
  // A system's clipboard may change the line ends.
  if (lastCopy?.text !== text.replaceAll('\r\n', '\n')) return [];
  const taken = new Set(Array.from(project.files.keys(), (path) => path.toLowerCase()));
  return lastCopy.files.filter(({ file }) => !taken.has(file.toLowerCase()));
}
