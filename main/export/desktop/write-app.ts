// The targets `windows`, `macos` and `linux`.

import { lstat, mkdir, readdir } from 'node:fs/promises';
import { dirname, join } from 'node:path';
import { LICENCES_FILE } from '@diorama/engine/bundle/page';
import { architectureOf, type DesktopTarget } from '@diorama/engine/document/schema/export-settings';
import type { Settings } from '@diorama/engine/document/schema/settings';
import type { TargetOptions } from '@diorama/engine/host/targets';
import { type Content, writeReplacement } from '../../files/atomic-write';
import type { Watch } from '../../files/download';
import { pathWithin, realLocation } from '../../files/locations';
import { mapInBatches } from '../../files/project-folder';
import { Refusal } from '../../refusal';
import type { ExportAssets } from '../export-assets';
import { filesOf, withPage } from '../game-files';
import { hexOf } from '../game-look';
import { licencesText, type Notice, packageNotice } from '../licences';
import type { PackedGame } from '../packed-game';
import { BRIDGE_FOLDER, GAME_FOLDER } from './app/contract';
import { recoverFolder, replaceFolder, requireReplaceable } from './app-folder';
import { type BridgeFiles, bridgeFilesOf } from './bridge-files';
import { copyPackage, notesOnPackages } from './bridge-packages';
import { CHROMIUM_LICENCES } from './check-runtime';
import { type AppPlan, ELECTRON_LICENCE, packageApp, runProgram } from './package-app';
import { builtRelease, downloadedRuntime, namedRuntime } from './runtime';
import { layoutOf, type Machine, programNameOf } from './systems';

const NO_BRIDGE_FILES: BridgeFiles = { own: new Map(), packages: [] };

export type AppOptions = TargetOptions & Watch & { target: DesktopTarget };

export interface WrittenApp {
  bytes: number;
  written: string[];
  notes: string[];
}

/** The real place of `out`, if an app can go there. */
async function placeOf(out: string, target: DesktopTarget): Promise<string> {
  if (target === 'macos' && process.platform === 'win32')
    throw new Refusal(
      'A macOS app has links and permissions that Windows cannot keep. Export it on macOS or Linux, or in WSL.',
    );
  const real = (await realLocation(out)) ?? out;
  await recoverFolder(real);
  await requireReplaceable(real, target);
  if (pathWithin(real, process.cwd()) !== undefined)
    throw new Refusal(
      `${out} is replaced as a whole, so it cannot be exported from inside it. Go to another folder first.`,
    );
  return real;
}

async function writeNew(location: string, content: Content): Promise<void> {
  await mkdir(dirname(location), { recursive: true });
  await writeReplacement(location, content);
}

/** One pack is in memory at a time. */
async function fillApp(
  dir: string,
  game: PackedGame,
  { own, packages }: BridgeFiles,
  projectDir: string,
): Promise<void> {
  // A page template is made for a site, and the window's policy would block its scripts.
  for (const { name, read } of filesOf(withPage(game, { template: undefined })))
    await writeNew(join(dir, GAME_FOLDER, name), await read());
  for (const [path, bytes] of own) await writeNew(join(dir, BRIDGE_FOLDER, path), bytes);
  for (const { source, path } of packages) await copyPackage(join(projectDir, source), join(dir, BRIDGE_FOLDER, path));
}

async function noticesOf(
  game: PackedGame,
  { packages }: BridgeFiles,
  projectDir: string,
  version: string,
): Promise<Notice[]> {
  const carried = await Promise.all(packages.map(({ source }) => packageNotice(projectDir, source)));
  const electron = `Its licence is in ${ELECTRON_LICENCE}, and those of Chromium and its other parts are in ${CHROMIUM_LICENCES}.`;
  return [...game.notices, ...new Map(carried), [`Electron ${version}`, electron]];
}

/** Renaming has broken Electron's own signature, and a Mac with Apple's processor starts no app without a valid one. */
async function signForOwnUse(dir: string, program: string, signal?: AbortSignal): Promise<string> {
  const toShip = 'To give it to players, sign it with your Developer ID and have it notarized.';
  const isMac = process.platform === 'darwin';
  const fault =
    isMac && (await runProgram('codesign', ['--force', '--deep', '--sign', '-', join(dir, program)], signal));
  if (isMac && !fault) return `The app has an ad-hoc signature, which is enough for this Mac. ${toShip}`;
  const why = fault ? `The app could not be signed (${fault})` : 'The app is not signed';
  return `${why}, so a Mac may call it damaged. To try it, run this on the Mac: codesign --force --deep --sign - "${program}". ${toShip}`;
}

/** Links are counted as themselves, and not followed. */
async function filesIn(dir: string): Promise<string[]> {
  const found: string[] = [];
  for (const entry of await readdir(dir, { withFileTypes: true }))
    found.push(...(entry.isDirectory() ? await filesIn(join(dir, entry.name)) : [join(dir, entry.name)]));
  return found;
}

export async function writeApp(
  asked: string,
  game: PackedGame,
  { designSize, desktopBridge }: Settings,
  assets: ExportAssets,
  options: AppOptions,
): Promise<WrittenApp> {
  // Electron's `fs` takes the runtime's default_app.asar for a folder. Diorama itself is never in such an archive.
  process.noAsar = true;
  const { target, signal, onProgress } = options;
  const machine: Machine = { target, arch: architectureOf(target, options.arch) };
  // Whatever can be refused is, before the long download.
  const out = await placeOf(asked, target);
  const bridge = desktopBridge ? await bridgeFilesOf(desktopBridge, assets) : NO_BRIDGE_FILES;
  const release = await builtRelease();
  const runtime = await (options.runtime
    ? namedRuntime(options.runtime, release, machine)
    : downloadedRuntime(release, machine, options));
  if (pathWithin(runtime.location, out) !== undefined)
    throw new Refusal(
      `${asked} is inside the runtime's folder, all of which goes into the app. Choose another folder.`,
    );

  const { look } = game;
  const name = programNameOf(look.title, target);
  const title = look.title.replace(/[\s\p{Cc}]+/gu, ' ').trim() || name;
  const config = {
    id: look.id,
    title,
    system: target,
    designSize,
    background: hexOf(look.background),
    bridge: desktopBridge || undefined,
  };
  const plan: AppPlan = { machine, name, look, config, runtime };
  const { program, resources } = layoutOf(name, target);
  const notices = await noticesOf(game, bridge, assets.projectDir, runtime.version);
  const notes = [`The program is ${program}.`, ...notesOnPackages(bridge.packages, machine)];
  if (runtime.note) notes.push(runtime.note);
  if (target === 'linux' && process.platform === 'win32')
    notes.push(
      `Windows cannot mark a file as a program. Before it is started or packed, run this on Linux: chmod +x ${program} chrome-sandbox chrome_crashpad_handler`,
    );

  const app: WrittenApp = { bytes: 0, written: [], notes };
  await replaceFolder(out, target, async (fresh, scratch) => {
    onProgress?.(0, 'Making the app');
    await packageApp(plan, scratch, fresh, signal);
    await fillApp(join(fresh, resources, 'app'), { ...game, notices }, bridge, assets.projectDir);
    await writeNew(join(fresh, LICENCES_FILE), licencesText(notices));
    if (target === 'macos') notes.push(await signForOwnUse(fresh, program, signal));
    const files = await filesIn(fresh);
    app.bytes = (await mapInBatches(files, (file) => lstat(file))).reduce((sum, { size }) => sum + size, 0);
    app.written = files.map((file) => asked + file.slice(fresh.length));
    await assets.requireUnchanged();
    signal?.throwIfAborted();
  });
  return app;
}
