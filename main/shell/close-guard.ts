import { setTimeout as delay } from 'node:timers/promises';
import { type BrowserWindow, dialog } from 'electron';
import { CHANNELS } from '../../preload/channels';

const [SAVE, DISCARD, CANCEL] = [0, 1, 2];
const MAX_LISTED_PATHS = 8;
/** How long the page gets to put its backup into the history. One that is stuck keeps the backup, and closes all the same. */
const DISCARD_MS = 5000;

/** Keeps a window open until its unsaved work has been saved or given up. */
export class CloseGuard {
  private readonly window: BrowserWindow;
  private readonly stayedOpen: () => void;
  private unsaved: readonly string[] = [];
  private state: 'open' | 'asking' | 'closing' = 'open';
  private settleSave: ((isSaved: boolean) => void) | undefined;

  constructor(window: BrowserWindow, stayedOpen: () => void) {
    this.window = window;
    this.stayedOpen = stayedOpen;
    window.on('close', (event) => {
      if (this.state === 'closing' || this.unsaved.length === 0) return;
      // Only this, at once, stops the close; the question comes after.
      event.preventDefault();
      if (this.state === 'open') void this.ask();
    });
    // Left alone, the page's own `beforeunload` would cancel a close or a reload without a word. Preventing it here
    // lets the page go.
    window.webContents.on('will-prevent-unload', (event) => {
      if (this.state === 'closing' || this.confirmLeaving()) event.preventDefault();
      else stayedOpen();
    });
  }

  setUnsaved(paths: readonly string[]): void {
    this.unsaved = paths;
    if (process.platform === 'darwin') this.window.setDocumentEdited(paths.length > 0);
  }

  /** The page's answer to a request to save or to discard. */
  finishSave(isSaved: boolean): void {
    this.settleSave?.(isSaved);
    this.settleSave = undefined;
  }

  private async ask(): Promise<void> {
    this.state = 'asking';
    const listed = this.unsaved.slice(0, MAX_LISTED_PATHS);
    if (this.unsaved.length > listed.length) listed.push(`and ${this.unsaved.length - listed.length} more`);
    const { response } = await dialog.showMessageBox(this.window, {
      type: 'warning',
      message: 'Save your changes before closing?',
      detail: listed.join('\n'),
      buttons: ['Save', "Don't Save", 'Cancel'],
      defaultId: SAVE,
      cancelId: CANCEL,
      noLink: true,
    });
    // Open again before the save, so that a page that never answers cannot trap the user.
    this.state = 'open';
    if (response === DISCARD)
      await Promise.race([this.askPage(CHANNELS.discardRequest), delay(DISCARD_MS, false, { ref: false })]);
    if (response === DISCARD || (response === SAVE && (await this.askPage(CHANNELS.saveRequest)))) {
      this.state = 'closing';
      if (!this.window.isDestroyed()) this.window.close();
    } else this.stayedOpen();
  }

  private askPage(channel: string): Promise<boolean> {
    return new Promise((resolve) => {
      this.settleSave = resolve;
      this.window.webContents.send(channel);
    });
  }

  private confirmLeaving(): boolean {
    const response = dialog.showMessageBoxSync(this.window, {
      type: 'warning',
      message: 'Leave, and lose your unsaved changes?',
      buttons: ['Stay', 'Leave'],
      cancelId: 0,
    });
    return response === 1;
  }
}
