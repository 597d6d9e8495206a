import { readFile } from 'node:fs/promises';
import { isJsonObject } from '@diorama/engine/base/json';
import { editableText, MAX_EDITABLE_BYTES } from '@diorama/engine/base/plain-text';
import { encodeBatch } from '@diorama/engine/host/file-batch';
import { Hono } from 'hono';
import { isProjectPath, Locator } from '../files/locations';
import { mapInBatches } from '../files/project-folder';
import { targetStats } from '../files/quick-stat';
import { Refusal } from '../refusal';
import { bodyOf, pathsIn, projectOf, textIn } from './requests';
import { bytesResponse } from './responses';
import type { Workspace } from './workspace';

/** Undefined for a file that is binary, too large to edit or unreadable. */
async function textBytesAt(locator: Locator, path: string): Promise<Uint8Array<ArrayBuffer> | undefined> {
  try {
    const location = await locator.file(path);
    const stats = targetStats(location);
    if (!stats?.isFile() || stats.size > MAX_EDITABLE_BYTES) return undefined;
    const bytes = await readFile(location);
    editableText(path, bytes);
    return bytes;
  } catch {
    return undefined;
  }
}

/** What the code editor and its search need from the disk. TypeScript and the engine's types load with their first use. */
export function codeRoutes(workspace: Workspace): Hono {
  return new Hono()
    .post('/files/texts', async (context) => {
      const locator = new Locator(projectOf(workspace, context).folder.dir);
      const files = await mapInBatches(pathsIn(await bodyOf(context)), async (path) => ({
        bytes: await textBytesAt(locator, path),
      }));
      return bytesResponse(await encodeBatch(files).arrayBuffer());
    })
    .post('/types/declarations', async (context) => {
      const { folder } = projectOf(workspace, context);
      const text = textIn(await bodyOf(context), 'text');
      const problems = await (await import('../projects/typings')).refreshDeclarations(folder, text);
      return Response.json({ warnings: problems.map(({ message }) => message) });
    })
    .post('/types/imports', async (context) => {
      const { folder } = projectOf(workspace, context);
      const { sources } = await bodyOf(context);
      const entries = isJsonObject(sources) ? Object.entries(sources) : undefined;
      if (!entries?.every(([path, text]) => isProjectPath(path) && typeof text === 'string'))
        throw new Refusal('The request needs "sources", as texts by project path.');
      const { createProgram } = await import('../typecheck/program');
      const { read } = createProgram(folder.dir, new Map(entries as [string, string][]), true);
      // An import can name any file, and the hidden ones are not the page's to read.
      const isShown = ([path]: [string, string]): boolean => !path.includes('/.');
      return Response.json({ files: Object.fromEntries([...read].filter(isShown)) });
    });
}
