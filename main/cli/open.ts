import { INSTALL_DIR } from '../installation';
import { findChromium, findElectron, hasDisplay } from '../launch/installed-programs.mjs';
import { openInDefaultBrowser, runAppWindow, runElectron } from '../launch/windows';
import { openProjectFolder } from '../projects/open-folder';
import { type ServerOptions, startServer } from '../server/server';

export interface OpenOptions extends ServerOptions {
  window: boolean;
}

/** Tries Electron, a Chromium app window and the default browser, in that order. With none, it only serves. */
export async function open(options: OpenOptions): Promise<void> {
  if (options.dir !== undefined) await openProjectFolder(options.dir);
  const wantsWindow = options.window && hasDisplay();
  const electron = wantsWindow ? findElectron(INSTALL_DIR) : undefined;
  if (electron) {
    process.exitCode = await runElectron(electron, options);
    if (process.exitCode !== undefined) return;
    console.error('Electron could not start, so a browser is used instead. For the cure, see docs/cli.md.');
  }

  const server = await startServer(options);
  console.log(server.url);
  if (process.stderr.isTTY) console.error('Diorama is serving the editor at that address. Press Ctrl+C to stop.');
  if (!wantsWindow) return;
  const chromium = findChromium();
  const outcome = chromium ? await runAppWindow(chromium, server.url) : 'failed';
  if (outcome === 'closed') await server.close();
  if (outcome === 'failed') await openInDefaultBrowser(server.url);
}
