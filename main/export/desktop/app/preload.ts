// The `GameHost` of a desktop app. It runs in the page's sandbox, and only passes things on.

import type { SavedData } from '@diorama/engine/document/schema/saves';
import { type GameHost, HOST_GLOBAL, type HostEvent } from '@diorama/engine/host/game-host';
import { contextBridge, ipcRenderer } from 'electron';
import { type Answer, CHANNELS, HOST_ARGUMENT, type HostDescription } from './contract';

function valueIn<T>(answer: Answer<T>): T {
  if ('error' in answer) throw new Error(answer.error);
  return answer.value;
}

const argument = process.argv.find((each) => each.startsWith(HOST_ARGUMENT)) ?? '';
const description: HostDescription = JSON.parse(decodeURIComponent(argument.slice(HOST_ARGUMENT.length)));
let tell = (_: HostEvent): void => {};

ipcRenderer.on(CHANNELS.event, (_, event: HostEvent) => tell(event));
ipcRenderer.on(CHANNELS.closing, () => {
  try {
    // The game takes its last step inside this call, and its saves are on the disk when that returns.
    tell({ hidden: true });
  } finally {
    ipcRenderer.send(CHANNELS.readyToClose);
  }
});

contextBridge.exposeInMainWorld(HOST_GLOBAL, {
  ...description,
  saves: {
    read: () => valueIn<SavedData>(ipcRenderer.sendSync(CHANNELS.readSaves)),
    write(name, text) {
      const answer: Answer<null> = ipcRenderer.sendSync(CHANNELS.writeSave, name, text);
      return 'error' in answer ? answer.error : undefined;
    },
  },
  openLink: (url) => ipcRenderer.send(CHANNELS.openLink, url),
  setFullScreen: (isWanted) => ipcRenderer.send(CHANNELS.setFullScreen, isWanted),
  quit: () => ipcRenderer.send(CHANNELS.quit),
  listen(listener) {
    tell = listener;
    ipcRenderer.send(CHANNELS.listen);
  },
  request: async (name, value) => valueIn<unknown>(await ipcRenderer.invoke(CHANNELS.request, name, value)),
} satisfies GameHost);
