import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { ShellBridge } from './bridge';
import { CHANNELS, type Choice } from './channels';

/** By channel, what the page does with its unsaved work when the shell asks. */
const handlers = new Map<string, () => Promise<unknown>>();

async function choose(channel: string, options: object): Promise<string | null> {
  const choice: Choice = await ipcRenderer.invoke(channel, options);
  if ('error' in choice) throw new Error(choice.error);
  return choice.path;
}

// It always answers, so that the shell never waits on a page that cannot save.
for (const channel of [CHANNELS.saveRequest, CHANNELS.discardRequest]) {
  ipcRenderer.on(channel, async () => {
    let isDone = false;
    try {
      isDone = (await handlers.get(channel)?.()) === true;
    } catch (error) {
      console.error(error);
    }
    ipcRenderer.send(CHANNELS.saveFinished, isDone);
  });
}

function handle(channel: string, handler: () => Promise<unknown>): () => void {
  handlers.set(channel, handler);
  return () => void (handlers.get(channel) === handler && handlers.delete(channel));
}

const bridge: ShellBridge = {
  chooseFolder: (options) => choose(CHANNELS.chooseFolder, options),
  chooseSavePath: (options) => choose(CHANNELS.chooseSavePath, options),
  locationOf: (file) => webUtils.getPathForFile(file),
  setMenus: (menus) => ipcRenderer.send(CHANNELS.setMenus, menus),
  setUnsaved: (paths) => ipcRenderer.send(CHANNELS.setUnsaved, paths),

  onAction(listener) {
    // The event is not passed on: it would hand the page the whole of `ipcRenderer`.
    const relay = (_event: unknown, action: string): void => listener(action);
    ipcRenderer.on(CHANNELS.action, relay);
    return () => void ipcRenderer.removeListener(CHANNELS.action, relay);
  },

  onSaveRequest: (save) => handle(CHANNELS.saveRequest, save),
  onDiscardRequest: (discard) => handle(CHANNELS.discardRequest, discard),
};

contextBridge.exposeInMainWorld('dioramaShell', bridge);
