// Programs that npm does not install.
import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import { findChromium, findElectron, findProgram } from '../main/launch/installed-programs.mjs';
import { ROOT } from './root.mjs';
import { stop, succeeds } from './setup.mjs';

/** Enough for its 120 MB at a megabit a second. */
const ELECTRON_MINUTES = 20;
const BROWSER_SECONDS = 180;

/** Tried once for each version, so that starting without a network stays quick. */
export async function tryToDownloadElectron() {
  if (findElectron(ROOT)) return;
  const record = join(ROOT, 'node_modules/.cache/diorama/electron-download-failed');
  const { version } = JSON.parse(readFileSync(join(ROOT, 'node_modules/electron/package.json'), 'utf8'));
  if (!existsSync(record) || readFileSync(record, 'utf8') !== version) {
    console.error('Downloading Electron. Press Ctrl+C to go on without it...');
    // The terminal interrupts both processes, and only the download is to stop.
    const stay = () => {};
    process.on('SIGINT', stay);
    // It prints its own progress, and its reason if it fails.
    succeeds(process.execPath, ['node_modules/electron/install.js'], { timeout: ELECTRON_MINUTES * 60_000 });
    await delay(0);
    process.off('SIGINT', stay);
    if (findElectron(ROOT)) return;
    mkdirSync(dirname(record), { recursive: true });
    writeFileSync(record, version);
  }
  console.error('Electron could not be downloaded, so a browser is used. To try again: npx install-electron');
}

function installFromDebian(packages) {
  if (process.getuid?.() !== 0 || !existsSync('/etc/debian_version')) return false;
  console.error(`Installing Debian's ${packages.join(', ')}...`);
  const options = { env: { ...process.env, DEBIAN_FRONTEND: 'noninteractive' } };
  succeeds('apt-get', ['update', '-qq'], options);
  return succeeds('apt-get', ['install', '-y', '-qq', '--no-install-recommends', ...packages], options);
}

/**
 * Firefox and WebKitGTK, with a screen to draw on, and Chromium's headless shell. Where they cannot be installed, the tests
 * of the first two are skipped, and the others take longer.
 */
export function tryToInstallOtherBrowsers() {
  if (!(findProgram('firefox-esr', 'firefox') && findProgram('WebKitWebDriver') && findProgram('Xvfb')))
    installFromDebian(['firefox-esr', 'webkit2gtk-driver', 'xvfb', 'libgl1-mesa-dri']);
  if (!findProgram('chromium-headless-shell')) installFromDebian(['chromium-headless-shell']);
}

export async function requireTestBrowser() {
  if (findChromium()) return;
  const { chromium } = await import('@playwright/test');
  // A download can succeed and still lack the system libraries that it needs.
  const starts = () =>
    chromium.launch().then(
      (browser) => browser.close().then(() => true),
      () => false,
    );
  if (await starts()) return;
  console.error('Downloading a browser for the tests...');
  const args = ['node_modules/@playwright/test/cli.js', 'install', '--only-shell', 'chromium'];
  if (succeeds(process.execPath, args, { timeout: BROWSER_SECONDS * 1000 }) && (await starts())) return;
  if (installFromDebian(['chromium', 'fonts-liberation']) && findChromium()) return;
  stop(
    'The tests need a browser. Install Chromium, Chrome or Edge, or name one in DIORAMA_BROWSER,\n' +
      'or run "npx playwright install --with-deps chromium".',
  );
}
