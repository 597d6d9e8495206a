import { execFile } from 'node:child_process';
import { randomBytes } from 'node:crypto';
import { readdirSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from '@playwright/test';
import { PNG } from 'pngjs';
import { findElectron, hasDisplay } from '../main/launch/installed-programs.mjs';
import { writeFiles } from '../main/testing/files';
import { Cli, ROOT } from './support/cli';
import { desktopGame } from './support/desktop-game';

const isOptional = !process.env.DIORAMA_REQUIRE_ELECTRON;

test.skip(isOptional && !findElectron(ROOT), 'Electron is not downloaded. Run "npx install-electron".');
test.skip(isOptional && !hasDisplay(), 'Electron needs a display. Run under xvfb-run.');

const SYSTEMS = {
  win32: { target: 'windows', program: 'Zoë Test.exe', system: 'Windows' },
  darwin: { target: 'macos', program: 'Zoë Test.app/Contents/MacOS/Zoë Test', system: 'Darwin' },
  linux: { target: 'linux', program: 'zoë-test', system: 'Linux' },
};

/** It writes down what the game tells it and what the window shows, and then resizes and closes the window. */
const bridgeInto = (dir: string): string => `
const { app, BrowserWindow } = require('electron');
const write = (name, content) => require('fs').writeFileSync(require('path').join(${JSON.stringify(dir)}, name), content);
exports.services = ['report'];
exports.request = async (name, facts) => {
  const [window] = BrowserWindow.getAllWindows();
  const { webContents } = window;
  webContents.openDevTools();
  const page = await webContents.executeJavaScript('[origin, typeof require, typeof process]');
  write('picture.png', (await webContents.capturePage()).toPNG());
  const seen = { page, title: window.getTitle(), size: window.getSize(), hasTools: webContents.isDevToolsOpened() };
  write('report.json', JSON.stringify({ ...facts, ...seen, version: app.getVersion(), appData: app.getPath('appData') }));
  window.setSize(720, 480);
  while (window.getSize()[0] !== 720) await new Promise((resolve) => setTimeout(resolve, 20));
  window.close();
};`;

// It is started as a player starts it, with no debugger attached.
test('a desktop export starts in Electron, draws, and keeps its saves and its window', async () => {
  test.setTimeout(240_000);
  const { target, program, system } = SYSTEMS[process.platform];
  const [dir, gameId] = [test.info().outputDir, `games.diorama.test${randomBytes(6).toString('hex')}`];
  const settings = { name: 'Zoë: Test', gameId, gameVersion: '1.2.3', desktopBridge: '/bridge.cjs' };
  writeFiles(join(dir, 'game'), {
    ...desktopGame(settings, 'sys.request("report", facts)'),
    '/bridge.cjs': bridgeInto(dir),
  });
  const runtime = join(ROOT, 'node_modules/electron/dist');
  const flags = ['--target', target, '--arch', process.arch, '--runtime', runtime];
  const { status, stderr } = await new Cli(dir).run('export', 'game', '--out', 'app', ...flags);
  expect(status, stderr).toBe(0);

  const launch = async () => {
    // Chromium does not start as root with its sandbox.
    const args = process.getuid?.() === 0 ? ['--no-sandbox'] : [];
    await promisify(execFile)(join(dir, 'app', program), args, { timeout: 60_000, killSignal: 'SIGKILL' });
    return JSON.parse(readFileSync(join(dir, 'report.json'), 'utf8'));
  };
  const first = await launch();
  const home = join(first.appData, gameId);
  try {
    expect(first).toMatchObject({
      ...{ system, launches: 1, title: 'Zoë: Test', version: '1.2.3', hasTools: false },
      page: ['game://app', 'undefined', 'undefined'],
    });
    const { width, height, data } = PNG.sync.read(readFileSync(join(dir, 'picture.png')));
    const [red, green] = data.subarray(4 * (Math.floor(height / 4) * width + Math.floor(width / 4)));
    expect(red - green, 'the red picture is at the upper left').toBeGreaterThan(100);
    expect(await launch()).toMatchObject({ launches: 2, lastWords: 1, size: [720, 480] });
    expect(readdirSync(join(home, 'saves'))).toHaveLength(2);
  } finally {
    for (const made of [home, join(dir, 'app')]) rmSync(made, { recursive: true, force: true, maxRetries: 5 });
  }
});
