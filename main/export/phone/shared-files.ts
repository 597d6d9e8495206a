// The files of a Capacitor project that both systems share.

import { type GameLook, hexOf } from '../game-look';
import type { Slot } from './native-project';

export const WEB_FOLDER = 'www';
/** In that folder: Diorama's bridge to Capacitor, and the user's additions to it. */
export const [HOST_SCRIPT, BRIDGE_SCRIPT] = ['host.js', 'bridge.js'];
const CONFIG = 'capacitor.config.json';

const README = `# The phone project of a Diorama game

You need Node 22 or later, and Android Studio or Xcode.

    npm install
    npm run android
    npm run ios

The last two copy the game into the native project and open that. Run one again after each export.

An export replaces the game in www/, and follows changes to the game's name, id, version, orientation and icon.
All else that you change here stays, www/${BRIDGE_SCRIPT} included.
`;

const BRIDGE = `// This file is yours, and runs before the game. It answers the game's sys.request, as with a Capacitor plugin for a store.
dioramaHost.services = [];
dioramaHost.request = async (name, argument) => {};
`;

const json = (value: object): string => `${JSON.stringify(value, undefined, 2)}\n`;

/** `packages` are Capacitor's, with their versions. */
export function sharedFiles(packages: Readonly<Record<string, string>>): Map<string, string> {
  const scripts = Object.fromEntries(['android', 'ios'].map((name) => [name, `cap sync ${name} && cap open ${name}`]));
  const config = {
    ...{ appId: '', appName: '', backgroundColor: '', webDir: WEB_FOLDER },
    ios: { scrollEnabled: false, allowsLinkPreview: false },
    // The page reaches under notches, and a GUI's Safe area keeps clear of them.
    plugins: { SystemBars: { hidden: true, insetsHandling: 'native', initialViewportFitValueHint: 'cover' } },
  };
  return new Map([
    ['README.md', README],
    ['.gitignore', 'node_modules/\n'],
    ['package.json', json({ name: 'game', private: true, scripts, dependencies: packages })],
    [CONFIG, json(config)],
    [`${WEB_FOLDER}/${BRIDGE_SCRIPT}`, BRIDGE],
  ]);
}

export function sharedSlots({ id, title, background }: GameLook): Slot[] {
  return Object.entries({ appId: id, appName: title, backgroundColor: hexOf(background) }).map(([name, value]) => ({
    name,
    file: CONFIG,
    pattern: new RegExp(`("${name}"\\s*:\\s*)"(?:[^"\\\\]|\\\\.)*"`),
    value: JSON.stringify(value),
  }));
}
