// The files of the target `pwa`: a web export that a browser can install and start without a network.

import { createHash } from 'node:crypto';
import { readFile } from 'node:fs/promises';
import { APP_FILES, escapeHtml, SCRIPT_FILE } from '@diorama/engine/bundle/page';
import { INSTALLED_GAME_GLOBAL, type InstalledGame } from '@diorama/engine/host/installed-game';
import { builtPath } from '../installation';
import { fileOf, filesOf, type GameFile, withPage } from './game-files';
import { type GameLook, hexOf } from './game-look';
import { nameOf } from './pack-layout';
import type { PackedGame } from './packed-game';

/** A system may cut away all but a circle of four fifths of the side. */
const MASKABLE_FILL = 0.66;
/** A page on `file://`, or in a sandboxed frame, cannot have a worker, and still plays. */
const REGISTERING = `try { navigator.serviceWorker.register('${APP_FILES.worker}').catch(console.warn) } catch {}`;

function describingFiles({ title, id, icon, background, orientation }: GameLook): GameFile[] {
  const iconOf = (src: string, side: number, purpose = 'any'): object => ({
    src,
    sizes: `${side}x${side}`,
    type: 'image/png',
    purpose,
  });
  const manifest = {
    ...{ id: `/${id}`, name: title, short_name: title, start_url: './index.html', scope: './', categories: ['games'] },
    ...{ display: 'fullscreen', orientation, background_color: hexOf(background), theme_color: hexOf(background) },
    icons: [
      iconOf(APP_FILES.smallIcon, 192),
      iconOf(APP_FILES.icon, 512),
      iconOf(APP_FILES.maskableIcon, 512, 'maskable'),
    ],
  };
  return [
    fileOf(APP_FILES.manifest, `${JSON.stringify(manifest, undefined, 2)}\n`),
    fileOf(APP_FILES.smallIcon, icon(192, { background })),
    fileOf(APP_FILES.icon, icon(512)),
    fileOf(APP_FILES.maskableIcon, icon(512, { fill: MASKABLE_FILL, background })),
  ];
}

/** The worker comes last, since a new one is what tells browsers of a new version. */
export async function installableFilesOf(plain: PackedGame): Promise<GameFile[]> {
  const game = withPage(plain, {
    head: [
      `<link rel="manifest" href="${APP_FILES.manifest}">`,
      `<link rel="apple-touch-icon" href="${APP_FILES.smallIcon}">`,
      `<meta name="apple-mobile-web-app-title" content="${escapeHtml(plain.look.title)}">`,
      `<script>${REGISTERING}</script>`,
    ],
  });
  const described = describingFiles(game.look);
  const hashes = new Map<string, string>();
  for (const { name, isPack, read } of [...filesOf(game), ...described])
    hashes.set(
      name,
      isPack
        ? name
        : createHash('sha256')
            .update(await read())
            .digest('hex'),
    );
  const version = nameOf(JSON.stringify([...hashes]));
  const installed: InstalledGame = { version, scriptSha256: hashes.get(SCRIPT_FILE) ?? '', files: [...hashes.keys()] };
  const worker = await readFile(builtPath('player', 'worker.js'), 'utf8');
  return [
    ...filesOf(game, `${SCRIPT_FILE}?v=${version}`),
    ...described,
    fileOf(APP_FILES.worker, `globalThis.${INSTALLED_GAME_GLOBAL}=${JSON.stringify(installed)};\n${worker}`),
  ];
}
