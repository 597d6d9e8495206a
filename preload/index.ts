import { contextBridge, ipcRenderer, webUtils } from 'electron';
import type { ShellBridge } from './bridge';
import { CHANNELS, type Choice } from './channels';

let save: (() => Promise<boolean>) | undefined;

async function choose(channel: string, options: object): Promise<string | null> {
  const choice: Choice = await ipcRenderer.invoke(channel, options);
  if ('error' in choice) throw new Error(choice.error);
  return choice.path;
}

// It always answers, so that the shell never waits on a page that cannot save.
ipcRenderer.on(CHANNELS.saveRequest, async () => {
  let isSaved = false;
  try {
    isSaved = (await save?.()) === true;
  } catch (error) {
    console.error(error);
  }
  ipcRenderer.send(CHANNELS.saveFinished, isSaved);
});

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

  onSaveRequest(handler) {
    save = handler;
    return () => {
      if (save === handler) save = undefined;
    };
  },
};

contextBridge.exposeInMainWorld('dioramaShell', bridge);
