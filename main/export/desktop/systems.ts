// What differs between Windows, macOS and Linux.

import type { DesktopTarget } from '@diorama/engine/document/schema/export-settings';

export type Processor = 'x64' | 'arm64';

/** What an app is made for. */
export interface Machine {
  target: DesktopTarget;
  arch: Processor;
}

interface System {
  label: string;
  /** Its name in Node and in Electron's releases. */
  platform: 'win32' | 'darwin' | 'linux';
  /** Paths in Electron's runtime. */
  program: string;
  resources: readonly string[];
}

const MAC_RESOURCES = 'Electron.app/Contents/Frameworks/Electron Framework.framework/Resources';
const RESOURCES = ['resources.pak', 'icudtl.dat'];

export const SYSTEMS: Record<DesktopTarget, System> = {
  windows: { label: 'Windows', platform: 'win32', program: 'electron.exe', resources: RESOURCES },
  macos: {
    label: 'macOS',
    platform: 'darwin',
    program: 'Electron.app/Contents/MacOS/Electron',
    resources: RESOURCES.map((name) => `${MAC_RESOURCES}/${name}`),
  },
  linux: { label: 'Linux', platform: 'linux', program: 'electron', resources: RESOURCES },
};

export const describeMachine = ({ target, arch }: Machine): string => `${SYSTEMS[target].label} on ${arch}`;

/** The packager cuts names at 100 UTF-16 units, and a macOS helper's is 18 longer than the game's. */
const MAX_NAME_CHARACTERS = 40;
/** Windows' devices, what the runtime has beside its program, and what macOS takes for a helper. */
const TAKEN =
  /^(?:con|prn|aux|nul|(?:com|lpt)[\d¹²³]|electron|resources|locales|version|license|chrome sandbox)$| helper$/i;

/** The title's words, without an ending. Linux gets no spaces, which launchers and Chromium's sandbox helper trip over. */
export function programNameOf(title: string, target: DesktopTarget): string {
  const words = title
    .normalize('NFC')
    .replace(/['’]/g, '')
    .match(/[\p{L}\p{M}\p{N}]+/gu) ?? ['Game'];
  const short = [...words.join(' ')].slice(0, MAX_NAME_CHARACTERS).join('').trim();
  const name = TAKEN.test(short) ? `${short} Game` : short;
  return target === 'linux' ? name.toLowerCase().replaceAll(' ', '-') : name;
}

/** From the export's folder: what a player starts, and the folder that Electron loads the app from. */
export function layoutOf(name: string, target: DesktopTarget): { program: string; resources: string } {
  if (target === 'macos') return { program: `${name}.app`, resources: `${name}.app/Contents/Resources` };
  return { program: target === 'windows' ? `${name}.exe` : name, resources: 'resources' };
}
