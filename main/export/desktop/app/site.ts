// The game's files, as the one site that the window can show.

import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { PAGE_FILE } from '@diorama/engine/bundle/page';
import { ifAbsent } from '../../../refusal';

export const SCHEME = 'game';
const HOST = 'app';
export const ORIGIN = `${SCHEME}://${HOST}`;
export const PAGE_URL = `${ORIGIN}/${PAGE_FILE}`;

/** As in play mode. Lua and physics are WebAssembly, and TypeScript and extensions are evaluated from the game's packs. */
const POLICY = [
  "default-src 'none'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'",
  "script-src 'self' 'wasm-unsafe-eval' 'unsafe-eval'",
  "style-src 'unsafe-inline'",
  'img-src blob: data:',
  'media-src blob: data:',
].join('; ');

/** It has no room for a point, a backslash or an escape, so no path leads out of the folder. */
const GAME_FILE = /^(?:\/[\w-]+)+\.(html|js)$/;

export async function serveGame(dir: string, { url }: Request): Promise<Response> {
  const { host, pathname } = new URL(url);
  const ending = host === HOST ? GAME_FILE.exec(pathname)?.[1] : undefined;
  // No file is larger than a pack.
  const content = ending && (await readFile(join(dir, pathname)).catch(ifAbsent));
  if (!content) return new Response('The game has no such file.', { status: 404 });
  const type = ending === 'html' ? 'text/html' : 'text/javascript';
  return new Response(content, { headers: { 'content-type': type, 'content-security-policy': POLICY } });
}
