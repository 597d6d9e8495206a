// Makes Electron's runtime into an app with the game's name, icon and version, and no game in it yet.

import { spawn } from 'node:child_process';
import { chmod, copyFile, mkdir, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { removeFile, renamePatiently } from '../../files/patient';
import { Refusal } from '../../refusal';
import type { GameLook } from '../game-look';
import { type AppConfig, ICON_FILE, MAIN_FILE, PRELOAD_FILE } from './app/contract';
import { CHROMIUM_LICENCES } from './check-runtime';
import { icnsOf, icoOf } from './icon-files';
import type { PackagerJob } from './packager';
import { builtWrapper, type Runtime, zipNameOf } from './runtime';
import { layoutOf, type Machine, SYSTEMS } from './systems';

const WINDOW_ICON_SIDE = 256;
/** As `LICENSE`, beside the program, it would seem to be the game's own. */
export const ELECTRON_LICENCE = 'LICENSE.electron.txt';

export interface AppPlan {
  machine: Machine;
  /** The program's, without an ending. */
  name: string;
  look: GameLook;
  config: AppConfig;
  runtime: Runtime;
}

/** Resolves to why it failed, if it did. It has always ended by then, so its files can be deleted. */
export async function runProgram(program: string, args: string[], signal?: AbortSignal): Promise<string | undefined> {
  // Inside the editor, `process.execPath` is Electron.
  const env = { ...process.env, ELECTRON_RUN_AS_NODE: '1', ELECTRON_NO_ASAR: '1' };
  signal?.throwIfAborted();
  const child = spawn(program, args, { env, signal, stdio: ['ignore', 'pipe', 'pipe'], windowsHide: true });
  const said = { stdout: '', stderr: '' };
  for (const name of ['stdout', 'stderr'] as const)
    child[name].setEncoding('utf8').on('data', (text) => Object.assign(said, { [name]: said[name] + text }));
  child.on('error', ({ message }) => Object.assign(said, { stderr: message }));
  const status = await new Promise((resolve) => child.on('close', (code, killedBy) => resolve(code ?? killedBy)));
  signal?.throwIfAborted();
  return status === 0 ? undefined : (said.stdout || said.stderr).trim() || `It ended with ${status}.`;
}

async function writeWrapper(dir: string, { look, config }: AppPlan): Promise<void> {
  // Electron puts `name` into the user agent, where a header can hold only ASCII, so it is the id and not the title.
  const manifest = {
    name: look.id,
    version: look.version,
    desktopName: `${look.id}.desktop`,
    main: MAIN_FILE,
    game: config,
  };
  await mkdir(dir);
  await writeFile(join(dir, 'package.json'), `${JSON.stringify(manifest, undefined, 2)}\n`);
  for (const name of [MAIN_FILE, PRELOAD_FILE]) await copyFile(builtWrapper(name), join(dir, name));
  if (config.system === 'linux') await writeFile(join(dir, ICON_FILE), look.icon(WINDOW_ICON_SIDE));
}

async function writeIcon(dir: string, { machine: { target }, look }: AppPlan): Promise<string | undefined> {
  if (target === 'linux') return undefined;
  const location = join(dir, target === 'windows' ? 'icon.ico' : 'icon.icns');
  await writeFile(location, (target === 'windows' ? icoOf : icnsOf)(look.icon));
  return location;
}

/** Makes the folder `result`. `scratch` is an empty folder on the same disk. */
export async function packageApp(plan: AppPlan, scratch: string, result: string, signal?: AbortSignal): Promise<void> {
  const { machine, name, look, config, runtime } = plan;
  const dir = join(scratch, 'app');
  await writeWrapper(dir, plan);
  const job: PackagerJob = {
    machine,
    result,
    zip: runtime.isZip ? runtime.location : join(scratch, zipNameOf(runtime.version, machine)),
    unpacked: runtime.isZip ? undefined : runtime.location,
    options: {
      dir,
      name,
      out: join(scratch, 'packaged'),
      platform: SYSTEMS[machine.target].platform,
      arch: machine.arch,
      electronVersion: runtime.version,
      icon: await writeIcon(scratch, plan),
      appVersion: look.version,
      appBundleId: look.id,
      appCategoryType: 'public.app-category.games',
      // What is left out or empty stays as Electron has it, which names GitHub.
      appCopyright: ' ',
      win32metadata: { CompanyName: config.title, FileDescription: config.title, ProductName: config.title },
      // Loose files let a store patch only the packs that changed, and let native addons load where they lie.
      asar: false,
      prune: false,
      tmpdir: false,
      quiet: true,
    },
  };
  const fault = await runProgram(process.execPath, [builtWrapper('packager.cjs'), JSON.stringify(job)], signal);
  if (fault) throw new Refusal(`The app could not be made from ${runtime.location}. ${fault}`);
  // It began as a temporary folder, which only its owner could open. Some file systems have no modes.
  await chmod(result, 0o755).catch(() => {});
  await removeFile(join(result, 'version'));
  await renamePatiently(join(result, 'LICENSE'), join(result, ELECTRON_LICENCE));
  // A macOS app is often passed on without the folder around it.
  if (machine.target === 'macos')
    for (const file of [ELECTRON_LICENCE, CHROMIUM_LICENCES])
      await copyFile(join(result, file), join(result, layoutOf(name, 'macos').resources, file));
}
