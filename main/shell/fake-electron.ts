// Stands in for Electron in tests. It is type-checked against Electron's declarations, and is never built.
import { EventEmitter } from 'node:events';
import type * as Real from 'electron';

/** Emits with an event that can be prevented, and tells whether it was. */
export function isPrevented(emitter: EventEmitter, name: string, details: object = {}, ...args: unknown[]): boolean {
  let prevented = false;
  const preventDefault = (): void => {
    prevented = true;
  };
  emitter.emit(name, { ...details, preventDefault }, ...args);
  return prevented;
}

export class FakeIpc extends EventEmitter implements Pick<Real.IpcMain, 'handle'> {
  readonly handlers = new Map<string, Parameters<Real.IpcMain['handle']>[1]>();

  handle(channel: string, handler: Parameters<Real.IpcMain['handle']>[1]): void {
    this.handlers.set(channel, handler);
  }
}

export class FakeContents
  extends EventEmitter
  implements Pick<Real.WebContents, 'send' | 'setWindowOpenHandler' | 'executeJavaScript'>
{
  readonly ipc = new FakeIpc();
  /** What the shell sends to the page. */
  readonly toPage = new EventEmitter();
  openHandler: Parameters<Real.WebContents['setWindowOpenHandler']>[0] | undefined;

  /** Whether the page has had what counts as a user's gesture. */
  isActivated = false;

  async executeJavaScript(_code: string, isGesture = false): Promise<void> {
    this.isActivated ||= isGesture;
  }

  send(channel: string, ...args: unknown[]): void {
    this.toPage.emit(channel, { sender: 'the whole of ipcRenderer' }, ...args);
  }

  setWindowOpenHandler(handler: Parameters<Real.WebContents['setWindowOpenHandler']>[0]): void {
    this.openHandler = handler;
  }
}

type WindowMembers = 'loadURL' | 'close' | 'focus' | 'isMinimized' | 'isDestroyed' | 'setMenu' | 'setDocumentEdited';

/** What the shell has done, and what the user will answer. */
export const world = createWorld();

function createWorld() {
  let becomeReady = (): void => {};
  const ready = new Promise<void>((resolve) => {
    becomeReady = resolve;
  });
  return {
    ready,
    becomeReady,
    hasLock: true,
    hasQuit: false,
    windows: [] as BrowserWindow[],
    menu: [] as Real.MenuItemConstructorOptions[],
    /** The labels of the buttons to press, in order. */
    answers: [] as string[],
    questions: [] as Real.MessageBoxOptions[],
    errors: [] as string[],
    switches: [] as string[],
    poppedUp: [] as Real.MenuItemConstructorOptions[],
    pickedPath: undefined as string | undefined,
    permissionHandler: null as Parameters<Real.Session['setPermissionRequestHandler']>[0],
    permissionCheck: null as Parameters<Real.Session['setPermissionCheckHandler']>[0],
  };
}

export function resetFake(): void {
  for (const window of world.windows) if (!window.isDestroyed()) window.emit('closed');
  app.removeAllListeners();
  Object.assign(world, createWorld());
}

export class BrowserWindow extends EventEmitter implements Pick<Real.BrowserWindow, WindowMembers> {
  static getFocusedWindow: typeof Real.BrowserWindow.getFocusedWindow = () => null;
  readonly options: Real.BrowserWindowConstructorOptions;
  readonly webContents = new FakeContents();
  readonly loaded: string[] = [];
  focusCount = 0;
  private isGone = false;

  constructor(options: Real.BrowserWindowConstructorOptions) {
    super();
    this.options = options;
    world.windows.push(this);
  }

  async loadURL(url: string): Promise<void> {
    this.loaded.push(url);
  }

  close(): void {
    if (this.isGone || isPrevented(this, 'close')) return;
    this.isGone = true;
    this.emit('closed');
  }

  focus(): void {
    this.focusCount++;
  }

  isMinimized = (): boolean => false;
  isDestroyed = (): boolean => this.isGone;
  setMenu(): void {}
  setDocumentEdited(): void {}
}

type AppMembers = 'setName' | 'setPath' | 'requestSingleInstanceLock' | 'whenReady' | 'quit' | 'exit';

const commandLine: Pick<Real.CommandLine, 'appendSwitch'> = { appendSwitch: (name) => void world.switches.push(name) };

export const app = Object.assign(new EventEmitter(), { commandLine }, {
  setName() {},
  setPath() {},
  requestSingleInstanceLock: () => world.hasLock,
  whenReady: () => world.ready,
  /** As in Electron, a window that prevents its close cancels the quit. */
  quit(): void {
    app.emit('before-quit');
    for (const window of world.windows) window.close();
    world.hasQuit = world.windows.every((window) => window.isDestroyed());
  },
  exit() {
    world.hasQuit = true;
  },
} satisfies Pick<Real.App, AppMembers>);

function answer(...args: unknown[]): number {
  const options = args.at(-1) as Real.MessageBoxOptions;
  world.questions.push(options);
  const response = options.buttons?.indexOf(world.answers.shift() ?? '') ?? -1;
  if (response < 0) throw new Error(`The test has no answer to "${options.message}".`);
  return response;
}

export const dialog: Pick<
  Real.Dialog,
  'showMessageBox' | 'showMessageBoxSync' | 'showErrorBox' | 'showOpenDialog' | 'showSaveDialog'
> = {
  showMessageBox: async (...args: unknown[]) => ({ response: answer(...args), checkboxChecked: false }),
  showMessageBoxSync: answer,
  showErrorBox: (_title, content) => void world.errors.push(content),
  showOpenDialog: async () => ({ canceled: !world.pickedPath, filePaths: world.pickedPath ? [world.pickedPath] : [] }),
  showSaveDialog: async () => ({ canceled: !world.pickedPath, filePath: world.pickedPath ?? '' }),
};

export const Menu: Pick<typeof Real.Menu, 'buildFromTemplate' | 'setApplicationMenu'> = {
  buildFromTemplate(template) {
    world.menu = template as Real.MenuItemConstructorOptions[];
    return { popup: () => void Object.assign(world, { poppedUp: template }) } as Real.Menu;
  },
  setApplicationMenu() {},
};

export const session = {
  defaultSession: {
    setPermissionRequestHandler(handler) {
      world.permissionHandler = handler;
    },
    setPermissionCheckHandler(handler) {
      world.permissionCheck = handler;
    },
  } satisfies Pick<Real.Session, 'setPermissionRequestHandler' | 'setPermissionCheckHandler'>,
};
