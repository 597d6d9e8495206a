// Plain JavaScript, because the set-up scripts use it before anything is built.
import { existsSync, readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { delimiter, dirname, join } from 'node:path';

const UNIX_NAMES = ['chromium', 'chromium-browser', 'google-chrome', 'google-chrome-stable', 'microsoft-edge'];
const MAC_APPS = ['Google Chrome', 'Chromium', 'Microsoft Edge'];
const WINDOWS_PATHS = [
  'Google/Chrome/Application/chrome.exe',
  'Chromium/Application/chrome.exe',
  'Microsoft/Edge/Application/msedge.exe',
];

function browserCandidates({ PATH = '', HOME = '', LOCALAPPDATA, ProgramFiles, ...env }) {
  const under = (dirs, names) => names.flatMap((name) => dirs.filter(Boolean).map((dir) => join(dir, name)));
  if (process.platform === 'win32') return under([LOCALAPPDATA, ProgramFiles, env['ProgramFiles(x86)']], WINDOWS_PATHS);
  const apps = MAC_APPS.map((app) => `${app}.app/Contents/MacOS/${app}`);
  return [
    ...(process.platform === 'darwin' ? under(['/Applications', join(HOME, 'Applications')], apps) : []),
    ...under(PATH.split(delimiter), UNIX_NAMES),
  ];
}

/** The first of these Unix programs that is on the path. */
export function findProgram(...names) {
  const dirs = (process.env.PATH ?? '').split(delimiter).filter(Boolean);
  return names.flatMap((name) => dirs.map((dir) => join(dir, name))).find((path) => existsSync(path));
}

export function findChromium() {
  return process.env.DIORAMA_BROWSER || browserCandidates(process.env).find((path) => existsSync(path));
}

// Requiring the package itself would start a blocking download.
export function findElectron(installDir) {
  try {
    const dir = dirname(createRequire(join(installDir, 'package.json')).resolve('electron/package.json'));
    const binary = join(dir, 'dist', readFileSync(join(dir, 'path.txt'), 'utf8').trim());
    return existsSync(binary) ? binary : undefined;
  } catch {
    return undefined;
  }
}

export function hasDisplay() {
  const { DISPLAY, WAYLAND_DISPLAY } = process.env;
  return process.platform === 'win32' || process.platform === 'darwin' || Boolean(DISPLAY || WAYLAND_DISPLAY);
}
