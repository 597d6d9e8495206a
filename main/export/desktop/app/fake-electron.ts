// Stands in for Electron in the tests of an exported app. It is type-checked against Electron's declarations, and is never built.
import { EventEmitter } from 'node:events';
import type * as Real from 'electron';

type IpcHandler = Parameters<Real.IpcMain['handle']>[1];

class FakeIpc extends EventEmitter implements Pick<Real.IpcMain, 'handle'> {
  readonly handlers = new Map<string, IpcHandler>();

  handle(channel: string, handler: IpcHandler): void {
    this.handlers.set(channel, handler);
  }
}

class FakeContents extends EventEmitter implements Pick<Real.WebContents, 'send' | 'setWindowOpenHandler'> {
  readonly ipc = new FakeIpc();
  /** Emits `message` for all that is sent to the page. */
  readonly toPage = new EventEmitter();
  openHandler: Parameters<Real.WebContents['setWindowOpenHandler']>[0] | undefined;

  send(channel: string, ...args: unknown[]): void {
    this.toPage.emit('message', channel, ...structuredClone(args));
  }

  setWindowOpenHandler(handler: Parameters<Real.WebContents['setWindowOpenHandler']>[0]): void {
    this.openHandler = handler;
  }
}

type WindowMembers = 'loadURL' | 'close' | 'destroy' | 'focus' | 'restore' | 'minimize' | 'setFullScreen';
type WindowQuestions = 'isMinimized' | 'isDestroyed' | 'isFullScreen';

export class FakeWindow extends EventEmitter implements Pick<Real.BrowserWindow, WindowMembers | WindowQuestions> {
  readonly options: Real.BrowserWindowConstructorOptions;
  readonly webContents = new FakeContents();
  readonly state = { url: '', isGone: false, isMinimized: false, isFullScreen: false, isFocused: false };

  constructor(options: Real.BrowserWindowConstructorOptions) {
    super();
    this.options = options;
  }

  async loadURL(url: string): Promise<void> {
    this.state.url = url;
  }

  close(): void {
    const event = new Event('close', { cancelable: true });
    this.emit('close', event);
    if (!event.defaultPrevented) this.destroy();
  }

  destroy(): void {
    if (this.state.isGone) throw new Error('Object has been destroyed');
    this.state.isGone = true;
    this.emit('closed');
  }

  focus(): void {
    this.state.isFocused = true;
  }

  minimize(): void {
    this.state.isMinimized = true;
    this.emit('minimize');
  }

  restore(): void {
    this.state.isMinimized = false;
    this.emit('restore');
  }

  /** In the order of Windows, where the event comes first. */
  setFullScreen(isWanted: boolean): void {
    this.emit(isWanted ? 'enter-full-screen' : 'leave-full-screen');
    this.state.isFullScreen = isWanted;
  }

  isMinimized = (): boolean => this.state.isMinimized;
  isDestroyed = (): boolean => this.state.isGone;
  isFullScreen = (): boolean => this.state.isFullScreen;
}

/** What the app has asked of Electron. */
export class Seen {
  isReady = false;
  hasQuit = false;
  window: FakeWindow | undefined;
  menu: Real.MenuItemConstructorOptions[] | null | 'default' = 'default';
  /** The folder that the single-instance lock went by. */
  lockedDir = '';
  readonly switches: string[] = [];
  readonly schemes: Real.CustomScheme[] = [];
  readonly sites = new Map<string, Parameters<Real.Protocol['handle']>[1]>();
  readonly links: string[] = [];
  readonly errorBoxes: string[] = [];
  permissionHandler: Parameters<Real.Session['setPermissionRequestHandler']>[0] = null;
  permissionCheck: Parameters<Real.Session['setPermissionCheckHandler']>[0] = null;
}

export interface Machine {
  appDir: string;
  appData: string;
  isAlreadyRunning?: boolean;
}

type AppMembers = 'getAppPath' | 'getPath' | 'setPath' | 'requestSingleInstanceLock' | 'whenReady' | 'quit' | 'exit';

/** The module `electron`. It becomes ready once the running script has ended, and refuses calls on the wrong side of that. */
export function fakeElectron({ appDir, appData, isAlreadyRunning }: Machine, seen: Seen): Record<string, object> {
  const paths = new Map([['appData', appData]]);
  const ready = Promise.resolve().then(() => void Object.assign(seen, { isReady: true }));
  const only = (when: 'before' | 'after'): void => {
    if (seen.isReady !== (when === 'after')) throw new Error(`This works only ${when} the app is ready.`);
  };
  const app = Object.assign(new EventEmitter(), {
    getAppPath: () => appDir,
    getPath: (name) => paths.get(name) ?? '',
    setPath(name, path) {
      only('before');
      paths.set(name, path);
    },
    requestSingleInstanceLock() {
      seen.lockedDir = paths.get('userData') ?? '';
      return !isAlreadyRunning;
    },
    whenReady: () => ready,
    /** A window that prevents its close cancels the quit. */
    quit() {
      if (seen.window?.isDestroyed() === false) seen.window.close();
      else seen.hasQuit = true;
    },
    exit: () => void Object.assign(seen, { hasQuit: true }),
  } satisfies Pick<Real.App, AppMembers>);
  const commandLine: Pick<Real.CommandLine, 'appendSwitch'> = {
    appendSwitch(name) {
      only('before');
      seen.switches.push(name);
    },
  };
  return {
    app: Object.assign(app, { commandLine }),
    BrowserWindow: class extends FakeWindow {
      constructor(options: Real.BrowserWindowConstructorOptions) {
        only('after');
        super(options);
        seen.window = this;
        this.on('closed', () => app.emit('window-all-closed'));
      }
    },
    protocol: {
      registerSchemesAsPrivileged(schemes) {
        only('before');
        seen.schemes.push(...schemes);
      },
      handle(scheme, handler) {
        only('after');
        seen.sites.set(scheme, handler);
      },
    } satisfies Pick<Real.Protocol, 'registerSchemesAsPrivileged' | 'handle'>,
    session: {
      defaultSession: {
        setPermissionRequestHandler: (permissionHandler) => void Object.assign(seen, { permissionHandler }),
        setPermissionCheckHandler: (permissionCheck) => void Object.assign(seen, { permissionCheck }),
      } satisfies Pick<Real.Session, 'setPermissionRequestHandler' | 'setPermissionCheckHandler'>,
    },
    Menu: {
      buildFromTemplate: (template) => template as unknown as Real.Menu,
      setApplicationMenu: (menu) => void Object.assign(seen, { menu }),
    } satisfies Pick<typeof Real.Menu, 'buildFromTemplate' | 'setApplicationMenu'>,
    screen: {
      getPrimaryDisplay() {
        only('after');
        return { workAreaSize: { width: 1920, height: 1040 } } as Real.Display;
      },
    } satisfies Pick<Real.Screen, 'getPrimaryDisplay'>,
    shell: { openExternal: async (url) => void seen.links.push(url) } satisfies Pick<Real.Shell, 'openExternal'>,
    dialog: {
      showErrorBox: (title, content) => void seen.errorBoxes.push(`${title}: ${content}`),
    } satisfies Pick<Real.Dialog, 'showErrorBox'>,
  };
}
