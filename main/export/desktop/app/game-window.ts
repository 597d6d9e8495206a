import { join } from 'node:path';
import type { HostEvent } from '@diorama/engine/host/game-host';
import { BrowserWindow, dialog, screen, shell, type WebFrameMain } from 'electron';
import { explain } from '../../../refusal';
import { askBridge, type Bridge } from './bridge';
import {
  type Answer,
  type AppConfig,
  CHANNELS,
  HOST_ARGUMENT,
  type HostDescription,
  ICON_FILE,
  PRELOAD_FILE,
} from './contract';
import type { Log } from './error-log';
import type { SaveFiles } from './save-files';
import { ORIGIN, PAGE_URL } from './site';

/** How long a game has for its last step. One that hangs must not keep the window open. */
const CLOSING_MILLISECONDS = 3000;
/** Of the screen's width and height, at the first launch. */
const LARGEST_SHARE = 0.9;
const LINK = /^(?:https?:\/\/|mailto:)/i;
const REFUSED = { error: 'The message was refused.' };

export interface AppParts {
  /** Where `package.json` is. */
  dir: string;
  config: AppConfig;
  saves: SaveFiles;
  bridge: Bridge;
  log: Log;
}

/** The largest whole multiple of the design size that fits, or else the largest fraction. */
function firstSize([width, height]: AppConfig['designSize']): { width: number; height: number } {
  const room = screen.getPrimaryDisplay().workAreaSize;
  const fit = LARGEST_SHARE * Math.min(room.width / width, room.height / height);
  const scale = Math.floor(fit) || fit;
  return { width: Math.round(width * scale), height: Math.round(height * scale) };
}

/** The frame is null once it has navigated or gone. */
const isGame = (frame: WebFrameMain | null): boolean => frame?.parent === null && frame.origin === ORIGIN;

/** A sandboxed window on the game, with the native side of its `GameHost`. */
export class GameWindow {
  private readonly parts: AppParts;
  private readonly window: BrowserWindow;
  private closeTimer: NodeJS.Timeout | undefined;

  constructor(parts: AppParts) {
    const { dir, config, bridge, log } = parts;
    const description: HostDescription = { system: config.system, services: bridge.services };
    this.parts = parts;
    this.window = new BrowserWindow({
      // Electron then keeps its size, place and mode, and brings it back on a display that still exists.
      name: 'game',
      windowStatePersistence: true,
      ...firstSize(config.designSize),
      useContentSize: true,
      title: config.title,
      backgroundColor: config.background,
      // The other systems take it from the program.
      ...(config.system === 'linux' && { icon: join(dir, ICON_FILE) }),
      webPreferences: {
        preload: join(dir, PRELOAD_FILE),
        additionalArguments: [HOST_ARGUMENT + encodeURIComponent(JSON.stringify(description))],
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        devTools: false,
        spellcheck: false,
      },
    });
    const { webContents } = this.window;
    webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    webContents.on('will-frame-navigate', (event) => event.preventDefault());
    webContents.on('console-message', ({ level, message }) => level === 'error' && log(message));
    webContents.on('render-process-gone', (_, { reason }) => this.fail(`Its page ended (${reason}).`));
    this.answerPage();
    this.reportChanges();
    this.window.on('close', (event) => {
      event.preventDefault();
      this.closeTimer ??= setTimeout(() => this.destroy(), CLOSING_MILLISECONDS);
      webContents.send(CHANNELS.closing);
    });
    this.window.loadURL(PAGE_URL).catch((error) => this.fail(`Its page did not load. ${explain(error)}`));
  }

  focus(): void {
    if (this.window.isDestroyed()) return;
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
  }

  private destroy(): void {
    clearTimeout(this.closeTimer);
    if (!this.window.isDestroyed()) this.window.destroy();
  }

  private fail(reason: string): void {
    if (this.window.isDestroyed()) return;
    this.parts.log(reason);
    if (!this.closeTimer) dialog.showErrorBox(`${this.parts.config.title} has stopped`, reason);
    this.destroy();
  }

  private tell(event: HostEvent): void {
    if (!this.window.isDestroyed()) this.window.webContents.send(CHANNELS.event, event);
  }

  private reportChanges(): void {
    // On Windows these come before `isFullScreen` has changed.
    this.window.on('enter-full-screen', () => this.tell({ fullScreen: true }));
    this.window.on('leave-full-screen', () => this.tell({ fullScreen: false }));
    this.window.on('minimize', () => this.tell({ hidden: true }));
    this.window.on('restore', () => this.tell({ hidden: false }));
  }

  private answerPage(): void {
    const { window } = this;
    const { saves, bridge, log } = this.parts;
    const { ipc } = window.webContents;
    const hear = (channel: string, act: (payload: unknown) => unknown): void => {
      ipc.on(channel, ({ senderFrame }, payload) => isGame(senderFrame) && act(payload));
    };
    // The page is frozen until it has an answer, so every path gives one.
    const answer = (channel: string, work: (...payload: unknown[]) => unknown): void => {
      ipc.on(channel, (event, ...payload) => {
        try {
          event.returnValue = isGame(event.senderFrame) ? { value: work(...payload) ?? null } : REFUSED;
        } catch (error) {
          event.returnValue = { error: explain(error) };
        }
      });
    };

    answer(CHANNELS.readSaves, () => saves.read());
    answer(CHANNELS.writeSave, (name, text) => {
      if (typeof name !== 'string' || (typeof text !== 'string' && text !== null)) throw new Error(REFUSED.error);
      saves.write(name, text);
    });
    ipc.handle(CHANNELS.request, async ({ senderFrame }, name, argument): Promise<Answer<unknown>> => {
      if (!isGame(senderFrame)) return REFUSED;
      return askBridge(bridge, name, argument).then(
        (value) => ({ value }),
        (error) => ({ error: explain(error) }),
      );
    });
    hear(CHANNELS.listen, () => this.tell({ fullScreen: window.isFullScreen() }));
    hear(CHANNELS.setFullScreen, (isWanted) => typeof isWanted === 'boolean' && window.setFullScreen(isWanted));
    hear(CHANNELS.openLink, (url) => {
      if (typeof url !== 'string' || !LINK.test(url) || !URL.canParse(url)) return;
      shell.openExternal(new URL(url).href).catch((error) => log(`${url} could not be opened. ${explain(error)}`));
    });
    hear(CHANNELS.quit, () => window.close());
    hear(CHANNELS.readyToClose, () => this.closeTimer && this.destroy());
  }
}
