import { type ChildProcess, spawn } from 'node:child_process';
import { join } from 'node:path';
import { builtPath } from '../installation';
import { defaultConfigDir } from '../projects/user-config';
import type { ServerOptions } from '../server/server';
import { toLaunchArgument } from './launch-options';

/** A browser that ends sooner than this has failed, or has handed the address to a copy of itself. */
const HANDOVER_MS = 5000;

/** Null when the program could not start, or was killed. */
function exitStatusOf(child: ChildProcess): Promise<number | null> {
  return new Promise((resolve) => child.once('error', () => resolve(null)).once('close', resolve));
}

/** The shell serves the editor itself. Resolves to its exit status, or to undefined if it never showed a window. */
export async function runElectron(binary: string, options: ServerOptions): Promise<number | undefined> {
  // Terminals inside other Electron programs set this, and it would turn the shell into plain Node.
  const { ELECTRON_RUN_AS_NODE: _runAsNode, ...env } = process.env;
  const args = [builtPath('main', 'shell.js'), toLaunchArgument(options)];
  const child = spawn(binary, args, { env, stdio: ['ignore', 'pipe', 'inherit'] });
  let hasStarted = false;
  child.stdout.on('data', (chunk: Buffer) => {
    hasStarted ||= chunk.includes('http://');
    process.stdout.write(chunk);
  });
  const passOn = (): void => {
    hasStarted = true;
    child.kill();
  };
  process.on('SIGTERM', passOn);
  const status = await exitStatusOf(child);
  process.off('SIGTERM', passOn);
  return hasStarted || status === 0 ? (status ?? 1) : undefined;
}

/** A window with no tabs or address bar, in a profile of its own. Resolves once the program has ended. */
export async function runAppWindow(binary: string, url: string): Promise<'closed' | 'handedOver' | 'failed'> {
  const startedAt = Date.now();
  const args = [
    `--app=${url}`,
    `--user-data-dir=${join(defaultConfigDir(), 'browser')}`,
    '--window-size=1440,900',
    '--no-first-run',
    '--no-default-browser-check',
    // WebGL on a machine with no usable graphics card.
    '--enable-unsafe-swiftshader',
  ];
  if ((await exitStatusOf(spawn(binary, args, { stdio: 'ignore' }))) !== 0) return 'failed';
  return Date.now() - startedAt < HANDOVER_MS ? 'handedOver' : 'closed';
}

export async function openInDefaultBrowser(url: string): Promise<void> {
  const commands: Partial<Record<NodeJS.Platform, string[]>> = { darwin: ['open'], win32: ['cmd', '/c', 'start', ''] };
  const [command, ...args] = commands[process.platform] ?? ['xdg-open'];
  await exitStatusOf(spawn(command, [...args, url], { stdio: 'ignore', windowsHide: true }));
}
