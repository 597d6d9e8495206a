// Runs the built main process and preload of an exported app, around the fake Electron.

import { EventEmitter } from 'node:events';
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { join } from 'node:path';
import { compileFunction } from 'node:vm';
import { type FakeWindow, fakeElectron, type Machine, Seen } from '../export/desktop/app/fake-electron';
import type { Files } from './files';

export const GAME_FRAME = { parent: null, origin: 'game://app' };

/** Resolves once the app is ready. The app's `process` and `console` are its own, so it leaves the test's alone. */
export async function launchApp(machine: Machine) {
  const seen = new Seen();
  const electron = fakeElectron(machine, seen);
  const main = join(machine.appDir, JSON.parse(readFileSync(join(machine.appDir, 'package.json'), 'utf8')).main);
  const ownProcess = Object.assign(new EventEmitter(), { platform: process.platform });
  const require = (name: string) => (name === 'electron' ? electron : createRequire(main)(name));
  compileFunction(readFileSync(main, 'utf8'), ['require', 'process', 'console'])(require, ownProcess, { error() {} });
  await new Promise(setImmediate);
  return { seen, app: electron.app as EventEmitter & { quit(): void }, process: ownProcess, window: seen.window! };
}

/** The sending half of `ipcRenderer`. A real `sendSync` that is not answered never returns. */
export function ipcInto({ webContents: { ipc } }: FakeWindow, senderFrame: object | null = GAME_FRAME) {
  return {
    send: (channel: string, ...args: unknown[]) => void ipc.emit(channel, { senderFrame }, ...structuredClone(args)),
    sendSync(channel: string, ...args: unknown[]) {
      const event: { senderFrame: unknown; returnValue?: unknown } = { senderFrame };
      ipc.emit(channel, event, ...structuredClone(args));
      if (event.returnValue === undefined) throw new Error(`The page would hang on ${channel}.`);
      return structuredClone(event.returnValue);
    },
    invoke: async (channel: string, ...args: unknown[]) =>
      structuredClone(await ipc.handlers.get(channel)!({ senderFrame } as never, ...structuredClone(args))),
  };
}

/** The source of a function that runs the window's preload, given `require`. */
export function preloadOf({ options }: FakeWindow): string {
  const { preload, additionalArguments: argv } = options.webPreferences!;
  return `((process) => (require) => { ${readFileSync(preload!, 'utf8')} })(${JSON.stringify({ argv })})`;
}

/** A package with the calls of steamworks.js 0.4 that the manual uses. It appends each to the file `calls`, as a line. */
export const fakeSteamworks = (calls: string, isRunning = true): Files => ({
  '/node_modules/steamworks.js/package.json': {
    ...{ name: 'steamworks.js', version: '0.4.0', main: 'index.js' },
    dependencies: { '@types/node': '*' },
  },
  '/node_modules/steamworks.js/LICENSE': 'The licence of steamworks.js',
  '/node_modules/steamworks.js/dist/linux64/steamworksjs.linux-x64-gnu.node': 'an addon',
  '/node_modules/steamworks.js/dist/linux64/libsteam_api.so': 'a library',
  '/node_modules/steamworks.js/index.js': `
    const note = (...words) => require('fs').appendFileSync(${JSON.stringify(calls)}, words.join(' ') + '\\n');
    const [unlocked, stats] = [new Set(), new Map([['wins', 2]])];
    note('load');
    exports.electronEnableSteamOverlay = () => note('overlay');
    exports.init = (appId) => {
      if (!${isRunning}) throw new Error('Steam is probably not running');
      note('init', appId);
      return {
        achievement: {
          activate: (id) => id === 'won' && (note('activate', id), unlocked.add(id), true),
          isActivated: (id) => unlocked.has(id),
        },
        stats: {
          getInt: (id) => stats.get(id) ?? null,
          setInt: (id, value) => stats.has(id) && (stats.set(id, value), true),
          store: () => (note('store', ...stats), true),
        },
        localplayer: { getName: () => 'Ada' },
      };
    };`,
});
