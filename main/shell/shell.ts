import { realpath } from 'node:fs/promises';
import { join } from 'node:path';
import { app, dialog, session } from 'electron';
import { fromLaunchArguments, projectNamedBy, readLaunchOptions } from '../launch/launch-options';
import { defaultConfigDir } from '../projects/user-config';
import { explain } from '../refusal';
import { type ServerOptions, startServer } from '../server/server';
import { EditorWindow } from './editor-window';

const CLIPBOARD_PERMISSIONS = ['clipboard-read', 'clipboard-sanitized-write'];
/** Escape always undoes it. */
const GAME_PERMISSION = 'pointerLock';

/** The Electron program: one window, with a server of its own, for each open project. */
export function startShell(args: readonly string[]): void {
  const launch = fromLaunchArguments(args);
  app.setName('Diorama');
  app.setPath('userData', join(defaultConfigDir(), 'electron'));
  // WebGL on a machine with no usable graphics card, such as a virtual one.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  if (!app.requestSingleInstanceLock(launch)) {
    console.log('Diorama is already running, and opens the project there.');
    app.quit();
    return;
  }

  const windows = new Set<EditorWindow>();
  let isQuitting = false;
  /** Asked for before the app was ready. */
  let early: ServerOptions[] | undefined = [];
  let openings = Promise.resolve();

  async function openWindow(options: ServerOptions): Promise<void> {
    const dir = options.dir && (await realpath(options.dir).catch(() => undefined));
    // Two windows on one project would each take the other's saves for outside changes.
    const existing = [...windows].find(({ projectDir }) => options.dir === undefined || (dir && projectDir === dir));
    if (existing) return existing.focus();
    const server = await startServer(options);
    const window = new EditorWindow(server, {
      stayedOpen() {
        isQuitting = false;
      },
      closed() {
        windows.delete(window);
        // Asking about unsaved work cancelled the quit, so it is taken up again.
        if (isQuitting) app.quit();
      },
    });
    windows.add(window);
    console.log(server.url);
  }

  function request(options: ServerOptions): void {
    if (early) early.push(options);
    else
      openings = openings
        .then(() => openWindow(options))
        .catch((error) => {
          dialog.showErrorBox('The project cannot be opened', explain(error));
          if (windows.size === 0) app.exit(1);
        });
  }

  app.on('open-file', (event, path) => {
    event.preventDefault();
    request(projectNamedBy(path));
  });
  app.on('second-instance', (_event, _args, _cwd, data) => request(readLaunchOptions(data)));
  app.on('before-quit', () => {
    isQuitting = true;
  });
  app.on('window-all-closed', () => app.quit());

  // Awaiting this at the top level of an ES module would hang Electron.
  void app.whenReady().then(() => {
    const allows = (permission: string, { isMainFrame }: { isMainFrame: boolean }): boolean =>
      isMainFrame ? CLIPBOARD_PERMISSIONS.includes(permission) : permission === GAME_PERMISSION;
    session.defaultSession.setPermissionRequestHandler((_page, name, answer, details) => answer(allows(name, details)));
    session.defaultSession.setPermissionCheckHandler((_page, name, _origin, details) => allows(name, details));
    const waiting = early ?? [];
    early = undefined;
    for (const options of launch.dir === undefined && waiting.length > 0 ? waiting : [launch, ...waiting])
      request(options);
  });
}
