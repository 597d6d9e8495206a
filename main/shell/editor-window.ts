import { BrowserWindow, dialog, Menu, type WebFrameMain } from 'electron';
import * as z from 'zod/mini';
import type { Menu as PageMenu } from '../../preload/bridge';
import { CHANNELS, type Choice } from '../../preload/channels';
import { builtPath } from '../installation';
import { explain } from '../refusal';
import type { EditorServer } from '../server/server';
import { CloseGuard } from './close-guard';
import { type Choose, MENUS_SCHEMA, menuTemplate, textMenuTemplate } from './menu';

const PICKER_SCHEMA = z.object({ title: z.string(), defaultPath: z.string() });
/** The longest that the page takes to hand back a key. */
const KEY_ECHO_MS = 1000;

export interface WindowListener {
  /** The user was asked about unsaved work, and the window stays. */
  stayedOpen(): void;
  closed(): void;
}

/** A sandboxed window on a server's editor, with the native side of `ShellBridge`. */
export class EditorWindow {
  private readonly server: EditorServer;
  private readonly window: BrowserWindow;
  private readonly guard: CloseGuard;
  private menus: PageMenu[] = [];
  /** When a key last went down in the page. An open menu keeps its keys to itself. */
  private lastKeyTime = -Infinity;

  constructor(server: EditorServer, listener: WindowListener) {
    this.server = server;
    this.window = new BrowserWindow({
      title: 'Diorama',
      width: 1440,
      height: 900,
      minWidth: 900,
      minHeight: 560,
      backgroundColor: '#14161c',
      webPreferences: {
        preload: builtPath('preload', 'index.cjs'),
        sandbox: true,
        contextIsolation: true,
        nodeIntegration: false,
        spellcheck: false,
      },
    });
    this.guard = new CloseGuard(this.window, listener.stayedOpen);
    this.confine();
    this.answerPage();
    this.window.webContents.on('did-navigate', () => this.forgetPage());
    this.window.webContents.on('render-process-gone', (_event, { reason }) => void this.recover(reason));
    this.window.webContents.on('before-input-event', (_event, { type }) => {
      if (type !== 'keyUp') this.lastKeyTime = performance.now();
    });
    this.window.webContents.on('context-menu', (_event, { isEditable, editFlags }) => {
      if (isEditable) Menu.buildFromTemplate(textMenuTemplate(editFlags)).popup({ window: this.window });
    });
    this.window.on('focus', () => this.showMenus());
    this.window.on('closed', () => {
      void server.close();
      listener.closed();
    });
    this.showMenus();
    this.load();
  }

  get projectDir(): string | undefined {
    return this.server.workspace.project?.folder.dir;
  }

  focus(): void {
    if (this.window.isMinimized()) this.window.restore();
    this.window.focus();
  }

  private load(): void {
    this.window.loadURL(this.server.url).catch((error) => console.error(`The editor did not load: ${explain(error)}`));
  }

  /** The window shows the editor and nothing else, and its frames only the player. */
  private confine(): void {
    const { editor, player } = this.server.origins;
    this.window.webContents.setWindowOpenHandler(() => ({ action: 'deny' }));
    this.window.webContents.on('will-frame-navigate', (event) => {
      const isAllowed = event.isMainFrame
        ? event.url.split('#')[0] === `${editor}/`
        : event.url.startsWith(`${player}/`);
      if (!isAllowed) event.preventDefault();
    });
  }

  private answerPage(): void {
    const { window } = this;
    const { ipc } = window.webContents;
    // The frame is null once it has navigated or gone.
    const isEditor = (frame: WebFrameMain | null): boolean =>
      frame?.parent === null && frame.origin === this.server.origins.editor;
    const hear = <T>(channel: string, schema: z.ZodMiniType<T>, act: (payload: T) => void): void => {
      ipc.on(channel, ({ senderFrame }, payload) => {
        const parsed = schema.safeParse(payload);
        if (parsed.success && isEditor(senderFrame)) act(parsed.data);
        else console.error(`A message on ${channel} was refused.`);
      });
    };
    const offer = (channel: string, pick: (options: z.infer<typeof PICKER_SCHEMA>) => Promise<string | null>): void => {
      ipc.handle(channel, async ({ senderFrame }, payload): Promise<Choice> => {
        const parsed = PICKER_SCHEMA.safeParse(payload);
        if (!parsed.success || !isEditor(senderFrame)) return { error: `A message on ${channel} was refused.` };
        return pick(parsed.data).then(
          (path) => ({ path }),
          (error) => ({ error: explain(error) }),
        );
      });
    };

    hear(CHANNELS.setUnsaved, z.array(z.string()), (paths) => this.guard.setUnsaved(paths));
    hear(CHANNELS.saveFinished, z.boolean(), (isSaved) => this.guard.finishSave(isSaved));
    hear(CHANNELS.setMenus, MENUS_SCHEMA, (menus) => this.setMenus(menus));
    offer(CHANNELS.chooseFolder, async (options) => {
      const result = await dialog.showOpenDialog(window, {
        ...options,
        properties: ['openDirectory', 'createDirectory'],
      });
      return result.canceled ? null : result.filePaths[0];
    });
    offer(CHANNELS.chooseSavePath, async (options) => {
      const result = await dialog.showSaveDialog(window, { ...options, properties: ['createDirectory'] });
      return result.canceled ? null : result.filePath;
    });
  }

  private setMenus(menus: PageMenu[]): void {
    // Rebuilding closes a menu that is open.
    if (JSON.stringify(menus) === JSON.stringify(this.menus)) return;
    this.menus = menus;
    this.showMenus();
  }

  private showMenus(): void {
    const isMac = process.platform === 'darwin';
    const choose: Choose = (action, mayBeShortcut) => {
      // macOS fires an item for a key that the page has just seen and left alone, such as Backspace in a text field.
      if (!(isMac && mayBeShortcut && performance.now() - this.lastKeyTime < KEY_ECHO_MS)) void this.run(action);
    };
    const menu = Menu.buildFromTemplate(menuTemplate(this.menus, choose, isMac));
    if (!isMac) this.window.setMenu(menu);
    else if ((BrowserWindow.getFocusedWindow() ?? this.window) === this.window) Menu.setApplicationMenu(menu);
  }

  private async run(action: string): Promise<void> {
    const { window } = this;
    // A native menu is no gesture in the page, which needs one for the clipboard and for choosing files.
    if (!window.isDestroyed()) await window.webContents.executeJavaScript('0', true).catch(() => {});
    if (!window.isDestroyed()) window.webContents.send(CHANNELS.action, action);
  }

  private forgetPage(): void {
    this.guard.finishSave(false);
    this.guard.setUnsaved([]);
    this.setMenus([]);
  }

  private async recover(reason: string): Promise<void> {
    if (reason === 'clean-exit' || this.window.isDestroyed()) return;
    this.forgetPage();
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'error',
      message: 'The editor has stopped.',
      detail: `Its page ended (${reason}). Your saved files are as they were.`,
      buttons: ['Reopen', 'Close'],
      cancelId: 1,
    });
    if (response === 0) this.load();
    else this.window.close();
  }
}
