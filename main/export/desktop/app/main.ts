// The main process of an exported game.

import { mkdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { app, Menu, protocol, session } from 'electron';
import { loadBridge, NO_BRIDGE } from './bridge';
import { type AppConfig, BRIDGE_FOLDER, GAME_FOLDER } from './contract';
import { errorLog, stackOf } from './error-log';
import { GameWindow } from './game-window';
import { SaveFiles } from './save-files';
import { SCHEME, serveGame } from './site';

const PERMISSIONS: readonly string[] = ['pointerLock', 'fullscreen'];

/** Electron's own menu has keys that reload, zoom and close. On macOS, Quit and a text field's keys come only from a menu. */
function menuOf({ system, title }: AppConfig): Menu | null {
  if (system !== 'macos') return null;
  return Menu.buildFromTemplate([
    { label: title, submenu: [{ role: 'quit', label: `Quit ${title}` }] },
    { role: 'editMenu' },
  ]);
}

function start(): void {
  const dir = app.getAppPath();
  const config: AppConfig = JSON.parse(readFileSync(join(dir, 'package.json'), 'utf8')).game;
  const home = join(app.getPath('appData'), config.id);
  // Chromium's caches stay apart from the saves. The lock goes by this folder too.
  const userData = join(home, 'electron');
  mkdirSync(userData, { recursive: true });
  app.setPath('userData', userData);
  if (!app.requestSingleInstanceLock()) {
    app.quit();
    return;
  }

  const log = errorLog(join(home, 'errors.txt'));
  // Electron would put a dialog over the game for each failure in a bridge's timers.
  process.on('uncaughtException', (error) => log(stackOf(error)));
  // Without it, a machine whose graphics driver Chromium distrusts has no WebGL at all.
  app.commandLine.appendSwitch('enable-unsafe-swiftshader');
  protocol.registerSchemesAsPrivileged([{ scheme: SCHEME, privileges: { standard: true, secure: true } }]);
  const bridge = config.bridge ? loadBridge(join(dir, BRIDGE_FOLDER, config.bridge), log) : NO_BRIDGE;
  app.on('window-all-closed', () => app.quit());

  const open = (): void => {
    const { defaultSession } = session;
    defaultSession.setPermissionRequestHandler((_, permission, grant) => grant(PERMISSIONS.includes(permission)));
    defaultSession.setPermissionCheckHandler((_, permission) => PERMISSIONS.includes(permission));
    protocol.handle(SCHEME, (request) => serveGame(join(dir, GAME_FOLDER), request));
    Menu.setApplicationMenu(menuOf(config));
    const window = new GameWindow({ dir, config, bridge, log, saves: new SaveFiles(join(home, 'saves'), log) });
    app.on('second-instance', () => window.focus());
  };
  // With no window, the app would hold the lock unseen.
  const giveUp = (error: unknown): void => {
    log(stackOf(error));
    app.exit(1);
  };
  app.whenReady().then(open).catch(giveUp);
}

start();
