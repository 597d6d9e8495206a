import { createHash } from 'node:crypto';
import { mkdir, readdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import * as z from 'zod/mini';
import { removeFile } from '../files/patient';
import { ifAbsent } from '../refusal';

const editorAddress = z.object({ port: z.int(), key: z.string() });

/** Where a running editor takes an assistant's requests, on 127.0.0.1. `key` is good for those alone. */
export type EditorAddress = z.infer<typeof editorAddress>;

const folderFor = (configDir: string, projectDir: string): string =>
  join(configDir, 'editors', createHash('sha256').update(projectDir).digest('hex').slice(0, 16));

const fileFor = (configDir: string, projectDir: string, { port }: EditorAddress): string =>
  join(folderFor(configDir, projectDir), `${port}.json`);

/** Only the user may read it. */
export async function announceEditor(configDir: string, projectDir: string, address: EditorAddress): Promise<void> {
  await mkdir(folderFor(configDir, projectDir), { recursive: true, mode: 0o700 });
  await writeFile(fileFor(configDir, projectDir, address), JSON.stringify(address), { mode: 0o600 });
}

export const withdrawEditor = (configDir: string, projectDir: string, address: EditorAddress): Promise<void> =>
  removeFile(fileFor(configDir, projectDir, address));

/** The list can include editors that were killed. */
export async function announcedEditors(configDir: string, projectDir: string): Promise<EditorAddress[]> {
  const folder = folderFor(configDir, projectDir);
  const read = async (name: string): Promise<EditorAddress> =>
    editorAddress.parse(JSON.parse(await readFile(join(folder, name), 'utf8')));
  const found = await Promise.allSettled(((await readdir(folder).catch(ifAbsent)) ?? []).map(read));
  return found.flatMap((each) => (each.status === 'fulfilled' ? each.value : []));
}
