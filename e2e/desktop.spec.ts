import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { serve } from '@hono/node-server';
import type { Page } from '@playwright/test';
import { PNG } from 'pngjs';
import { sampleNamed } from '../engine/testing/manual';
import { fakeSteamworks, ipcInto, launchApp, preloadOf } from '../main/testing/desktop-app';
import { writeRuntimeZip } from '../main/testing/electron-runtimes';
import { desktopGame } from './support/desktop-game';
import { expect, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';
import { RED } from './support/scenes';

test.use({ viewport: { width: 640, height: 360 } });

/** Runs in the page. `prompt` stands in for IPC, since it too blocks until it has an answer. */
function pageElectron() {
  const call = (method, args) => JSON.parse(prompt(JSON.stringify([method, args])));
  const listeners = new Map();
  window.fromMain = (channel, ...args) => listeners.get(channel)({}, ...args);
  return {
    contextBridge: { exposeInMainWorld: (name, api) => Object.assign(window, { [name]: api }) },
    ipcRenderer: {
      on: (channel, listener) => listeners.set(channel, listener),
      send: (...args) => void call('send', args),
      sendSync: (...args) => call('sendSync', args),
      invoke: async (...args) => call('invoke', args),
    },
  };
}

/** The app's own main process runs here, and serves its window's page to Chromium from a port. */
async function play(page: Page, appDir: string, appData: string) {
  const { seen, window } = await launchApp({ appDir, appData });
  const fetch = ({ url }) => seen.sites.get('game')(new Request(new URL(new URL(url).pathname, window.state.url)));
  const server = serve({ fetch, hostname: '127.0.0.1', port: 0, overrideGlobalObjects: false });
  await once(server, 'listening');
  page.on('close', () => server.close());
  const [ipc, lines] = [ipcInto(window), []];
  page.on('dialog', async (dialog) => {
    const [method, args] = JSON.parse(dialog.message());
    await dialog.accept(JSON.stringify((await ipc[method](...args)) ?? null));
  });
  page.on('console', (message) => ['log', 'error'].includes(message.type()) && lines.push(message.text()));
  const sent = [];
  window.webContents.toPage.on('message', (...args) => sent.push(page.evaluate((all) => fromMain(...all), args)));
  await page.addInitScript(`${preloadOf(window)}(${pageElectron})`);
  await page.goto(`http://127.0.0.1:${server.address().port}${new URL(window.state.url).pathname}`);
  return {
    lines,
    async close() {
      window.close();
      await Promise.all(sent);
      expect(seen.hasQuit).toBe(true);
      await page.close();
    },
  };
}

test("a desktop app's page plays behind its own preload, saves as it closes, and reaches Steam", async ({
  cli,
  context,
  makeProject,
  scratch,
}) => {
  const [calls, appData, appDir] = ['calls', 'data', 'app/resources/app'].map((path) => join(scratch, path));
  const then = `sys.unlock_achievement("won")
    sys.request("stat.get", { id = "wins" }, function(self, wins) print(facts.system, facts.launches, facts.lastWords, wins) end)`;
  const files = {
    ...desktopGame({ gameId: 'com.a.test', desktopBridge: '/steam.cjs' }, then),
    ...fakeSteamworks(calls),
    '/steam.cjs': sampleNamed('desktop.js.0'),
  };
  const project = makeProject({ files });
  await writeRuntimeZip(join(scratch, 'runtime'), { target: 'windows', arch: 'x64' });
  const exportApp = async () => {
    const { status, stderr } = await cli.run(
      'export',
      project.dir,
      '--target',
      'windows',
      '--runtime',
      'runtime',
      '--out',
      'app',
    );
    expect(status, stderr).toBe(0);
  };
  await exportApp();
  expect(existsSync(calls), 'exporting runs none of the bridge').toBe(false);

  const page = await context.newPage();
  const first = await play(page, appDir, appData);
  await expect.poll(() => first.lines).toEqual(['Windows\t1\tnil\t2']);
  await expect.poll(async () => (await pixelsOf(page)).find(RED)?.count).toBe(100 ** 2);
  expect(readFileSync(calls, 'utf8')).toContain('activate won');
  expect(
    await page.evaluate(() =>
      fetch('game.js').then(
        () => 'fetched',
        () => 'blocked',
      ),
    ),
  ).toBe('blocked');
  expect(await page.evaluate(() => localStorage.length)).toBe(0);
  await first.close();
  expect(readdirSync(join(appData, 'com.a.test/saves'))).toHaveLength(2);

  // An update that is large enough to be in packs.
  const noise = Object.assign(new PNG({ width: 1500, height: 1500 }), { data: randomBytes(4 * 1500 ** 2) });
  project.write({ '/art/red é.png': PNG.sync.write(noise, { deflateLevel: 0, filterType: 0 }) });
  await exportApp();
  expect(readdirSync(join(appDir, 'game'))).toContain('packs');
  const second = await play(await context.newPage(), appDir, appData);
  await expect.poll(() => second.lines).toEqual(['Windows\t2\t1\t2']);
  await second.close();
});

test('the command refuses a download that is not the release, and says where it came from', async ({
  cli,
  makeProject,
  scratch,
}) => {
  const zip = readFileSync(await writeRuntimeZip(join(scratch, 'mirror'), { target: 'linux', arch: 'x64' }));
  const server = serve({
    fetch: () => new Response(zip),
    hostname: '127.0.0.1',
    port: 0,
    overrideGlobalObjects: false,
  });
  await once(server, 'listening');
  cli.env.ELECTRON_MIRROR = `http://127.0.0.1:${server.address().port}/`;
  const { dir } = makeProject({ files: desktopGame({}, '') });
  const { status, stderr } = await cli
    .run('export', dir, '--target', 'linux', '--out', 'app')
    .finally(() => server.close());
  expect(stderr).toMatch(/Downloading Electron for Linux on x64 0%.*from http:\/\/127.*wrong checksum/s);
  expect([status, existsSync(join(scratch, 'app')), readdirSync(join(scratch, 'config/runtimes'))]).toEqual([
    1,
    false,
    [],
  ]);
});
