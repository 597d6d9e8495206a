import { EventEmitter } from 'node:events';
import { existsSync, mkdirSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { runInThisContext } from 'node:vm';
import { sampleNamed } from '@diorama/engine/testing/manual';
import { describe, expect, it, onTestFinished, vi } from 'vitest';
import { fakeSteamworks, GAME_FRAME, ipcInto, launchApp, preloadOf } from '../../../testing/desktop-app';
import { writeFiles } from '../../../testing/files';
import { scratchDir } from '../../../testing/scratch';
import { builtWrapper } from '../runtime';
import { CHANNELS } from './contract';

/** The built preload, as a sandboxed page would run it. */
function hostIn(window) {
  const ipcRenderer = Object.assign(new EventEmitter(), ipcInto(window));
  window.webContents.toPage.on('message', (channel, ...args) => ipcRenderer.emit(channel, {}, ...args));
  const page = {};
  const contextBridge = { exposeInMainWorld: (name, api) => Object.assign(page, { [name]: api }) };
  runInThisContext(preloadOf(window))((name) => {
    expect(name, 'a sandboxed preload can require only electron').toBe('electron');
    return { ipcRenderer, contextBridge };
  });
  expect(Object.keys(page)).toEqual(['dioramaHost']);
  return page.dioramaHost;
}

function installed(config = {}, bridgeFiles = {}) {
  const game = {
    id: 'com.a.game',
    title: 'A <game>',
    system: 'linux',
    designSize: [320, 180],
    background: '#102030',
    ...config,
  };
  const appDir = scratchDir({
    '/package.json': { main: 'main.cjs', game },
    '/main.cjs': readFileSync(builtWrapper('main.cjs')),
    '/preload.cjs': readFileSync(builtWrapper('preload.cjs')),
    '/secret.js': 'not of the game',
    '/game/index.html': 'the page',
    '/game/packs/0a.js': 'a pack',
  });
  writeFiles(join(appDir, 'bridge'), bridgeFiles);
  const appData = scratchDir();
  const home = join(appData, game.id);
  return {
    ...{ home, savesDir: join(home, 'saves') },
    errors: () => readFileSync(join(home, 'errors.txt'), 'utf8'),
    async launch(machine = {}) {
      const launched = await launchApp({ appDir, appData, ...machine });
      return { ...launched, host: launched.window && hostIn(launched.window) };
    },
  };
}

describe('the window', () => {
  it('is sandboxed and remembered, and goes nowhere else', async () => {
    const { seen, window } = await installed().launch();
    expect(window.options).toMatchObject({
      ...{
        title: 'A <game>',
        width: 1600,
        height: 900,
        useContentSize: true,
        name: 'game',
        windowStatePersistence: true,
      },
      webPreferences: { sandbox: true, contextIsolation: true, nodeIntegration: false, devTools: false },
    });
    expect(seen).toMatchObject({ menu: null, switches: ['enable-unsafe-swiftshader'] });
    const navigation = new Event('navigate', { cancelable: true });
    window.webContents.emit('will-frame-navigate', navigation);
    expect([navigation.defaultPrevented, window.webContents.openHandler({})]).toEqual([true, { action: 'deny' }]);

    const asked = ['pointerLock', 'fullscreen', 'media', 'openExternal', 'clipboard-read', 'unknown'];
    const granted = [];
    for (const name of asked) seen.permissionHandler(null, name, (isGranted) => isGranted && granted.push(name));
    expect([granted, asked.filter((name) => seen.permissionCheck(null, name))]).toEqual([
      asked.slice(0, 2),
      asked.slice(0, 2),
    ]);
  });

  it('shrinks to a screen that is smaller than the game, and on macOS has only Quit and Edit', async () => {
    const { seen, window } = await installed({ system: 'macos', designSize: [1080, 1920] }).launch();
    expect([window.options.width, window.options.height]).toEqual([527, 936]);
    expect(seen.menu.flatMap((menu) => menu.submenu ?? menu).map(({ role }) => role)).toEqual(['quit', 'editMenu']);
  });

  it("is served the game's files and no others", async () => {
    const { seen, window } = await installed().launch();
    expect(seen.schemes).toEqual([{ scheme: 'game', privileges: { standard: true, secure: true } }]);
    const get = (url) => seen.sites.get('game')(new Request(url));
    const page = await get(window.state.url);
    expect([await page.text(), page.headers.get('content-security-policy')]).toEqual([
      'the page',
      expect.stringContaining("default-src 'none'"),
    ]);
    expect(await (await get('game://app/packs/0a.js?try=2')).text()).toBe('a pack');
    for (const url of [
      'app/../secret.js',
      'app/..%2fsecret.js',
      'app/..\\secret.js',
      'app/packs',
      'app/gone.js',
      'other/index.html',
    ])
      expect([url, (await get(`game://${url}`)).status]).toEqual([url, 404]);
  });

  it('is the only one, and comes forward when the game is started again', async () => {
    const { launch, home } = installed();
    const [first, second] = [await launch(), await launch({ isAlreadyRunning: true })];
    expect(second.seen).toMatchObject({ hasQuit: true, window: undefined, lockedDir: join(home, 'electron') });
    first.window.minimize();
    first.app.emit('second-instance');
    expect(first.window.state).toMatchObject({ isMinimized: false, isFocused: true });
  });

  it('tells the game of full screen and of being minimised, and opens only web and mail links', async () => {
    const { seen, window, host } = await installed().launch();
    const events = [];
    window.state.isFullScreen = true;
    host.listen((event) => events.push(event));
    for (const isWanted of [false, 'yes', true]) host.setFullScreen(isWanted);
    window.minimize();
    window.restore();
    expect(events).toEqual([
      { fullScreen: true },
      { fullScreen: false },
      { fullScreen: true },
      { hidden: true },
      { hidden: false },
    ]);
    for (const url of ['https://a.example/b c', 'mailto:a@b.example', 'file:///bin/sh', 'steam://run', 'http://', 7])
      host.openLink(url);
    expect(seen.links).toEqual(['https://a.example/b%20c', 'mailto:a@b.example']);
  });

  it.each(['its button', 'Quit', 'a script'])('lets the game save before %s closes it', async (way) => {
    const { launch } = installed();
    const { seen, window, app, host } = await launch();
    host.listen(({ hidden }) => hidden && host.saves.write('auto', 'last words'));
    ({ 'its button': () => window.close(), Quit: app.quit, 'a script': host.quit })[way]();
    expect([window.isDestroyed(), seen.hasQuit]).toEqual([true, true]);
    expect((await launch()).host.saves.read()).toEqual({ auto: 'last words' });
  });

  it('closes all the same when the game hangs, and says so when its page has died', async () => {
    const { launch, errors } = installed();
    const [hung, dead] = [await launch(), await launch()];
    vi.useFakeTimers();
    onTestFinished(() => void vi.useRealTimers());
    hung.window.webContents.toPage.removeAllListeners();
    hung.window.close();
    expect(hung.seen.hasQuit).toBe(false);
    vi.advanceTimersByTime(3000);
    expect(hung.seen.hasQuit).toBe(true);

    for (const level of ['info', 'error'])
      dead.window.webContents.emit('console-message', { level, message: `an ${level}` });
    dead.window.webContents.emit('render-process-gone', {}, { reason: 'oom' });
    expect(dead.seen).toMatchObject({ hasQuit: true, errorBoxes: ['A <game> has stopped: Its page ended (oom).'] });
    expect(errors()).toMatch(/^\S+ an error\n\S+ Its page ended \(oom\)\.\n$/);
  });

  it.each([null, { ...GAME_FRAME, parent: GAME_FRAME }, { ...GAME_FRAME, origin: 'https://a.example' }])(
    'does nothing for the frame %j, and does not leave it waiting',
    async (frame) => {
      const bridge = { '/b.cjs': "exports.services = ['a']; exports.request = () => 1;" };
      const { seen, window, host } = await installed({ bridge: '/b.cjs' }, bridge).launch();
      const { send, sendSync, invoke } = ipcInto(window, frame);
      const answers = [
        sendSync(CHANNELS.writeSave, 'a', 'b'),
        sendSync(CHANNELS.readSaves),
        await invoke(CHANNELS.request, 'a'),
      ];
      expect(answers).toEqual(Array(3).fill({ error: 'The message was refused.' }));
      send(CHANNELS.openLink, 'https://a.example');
      send(CHANNELS.quit);
      expect([seen.links, seen.hasQuit, host.saves.read()]).toEqual([[], false, {}]);
    },
  );
});

describe('saves', () => {
  it('are one file a slot, under names that differ and are allowed on every system', async () => {
    const { launch, savesDir } = installed();
    const names = [
      'slot',
      'Slot',
      'slot/1',
      'slot-1',
      '../up',
      'CON',
      'a:b*?',
      'end. ',
      '',
      'é',
      'e\u0301',
      '\ud800',
      '\ud801',
      '__proto__',
      'x'.repeat(999),
    ];
    const saved = Object.fromEntries(names.map((name, i) => [name, `${i} \ud800\0\r\n`]));
    const { saves } = (await launch()).host;
    const writes = [['slot', 'older'], ['gone', 'soon'], ...Object.entries(saved), ['gone', null], ['never', null]];
    expect(writes.map(([name, text]) => saves.write(name, text)).filter(Boolean)).toEqual([]);
    expect(Object.entries((await launch()).host.saves.read()).sort()).toEqual(Object.entries(saved).sort());
    const files = readdirSync(savesDir);
    expect(files).toEqual(names.map(() => expect.stringMatching(/^[a-z\d-]{18,57}\.sav$/)));
    // Players' files and their cloud copies go by these names, so they can never change.
    expect(readFileSync(join(savesDir, 'slot-1-6c6c045ea8ecae16.sav'), 'utf8')).toBe(
      String.raw`{"name":"slot/1","text":"2 \ud800\u0000\r\n"}`,
    );
  });

  it('keep the old text and tell the script when a write is refused', async () => {
    const { launch, savesDir } = installed();
    const { saves } = (await launch()).host;
    saves.write('a', 'old');
    mkdirSync(`${savesDir}.tmp`);
    expect([saves.write('a', 'new'), saves.write('a', 5), saves.write({}, '')]).toEqual([
      expect.stringMatching(/It is a folder|Permission is denied/),
      ...Array(2).fill('The message was refused.'),
    ]);
    expect(saves.read()).toEqual({ a: 'old' });
  });

  it('set a damaged file aside, pass over those of others, and fail to be read rather than seem empty', async () => {
    const { launch, savesDir, errors } = installed();
    const { saves } = (await launch()).host;
    for (const name of ['a', 'b']) saves.write(name, name);
    writeFileSync(join(savesDir, readdirSync(savesDir).sort()[0]), '{"name":"a","te');
    writeFileSync(join(savesDir, 'steam_autocloud.vdf'), '');
    expect(saves.read()).toEqual({ b: 'b' });
    expect(readFileSync(/moved to (.*)\./.exec(errors())[1], 'utf8')).toBe('{"name":"a","te');

    rmSync(savesDir, { recursive: true });
    writeFileSync(savesDir, '');
    expect(saves.read).toThrow('A file is in the way');
  });
});

describe('the bridge', () => {
  const steamApp = (calls, isRunning) =>
    installed(
      { bridge: '/steam.cjs' },
      { '/steam.cjs': sampleNamed('desktop.js.0'), ...fakeSteamworks(calls, isRunning) },
    );

  it("of the manual reaches Steam's achievements and stats, and turns the overlay on", async () => {
    const calls = join(scratchDir(), 'calls');
    const launching = steamApp(calls, true).launch();
    // Electron is not ready yet, so Chromium still takes the overlay's switches.
    expect(readFileSync(calls, 'utf8')).toBe('load\ninit 480\noverlay\n');
    const { request, services } = (await launching).host;
    const asked = {
      'achievement.unlock': { id: 'won' },
      'achievement.get': { id: 'won' },
      'stat.get': { id: 'wins' },
      'stat.set': { id: 'wins', value: 3 },
      'player.name': null,
    };
    expect(services).toEqual(Object.keys(asked));
    expect(await Promise.all(services.map((name) => request(name, asked[name])))).toEqual([null, true, 2, null, 'Ada']);
    expect(readFileSync(calls, 'utf8')).toContain('activate won\nstore wins,3\n');
    await expect(request('achievement.unlock', { id: 'typo' })).rejects.toThrow(/^Steam refused "typo"/);
    await expect(request('constructor', null)).rejects.toThrow('There is no such service.');
  });

  it.each([
    ["export const services = ['id']; export const request = async () => ({ id: 2n ** 60n, skip() {} });"],
    ["export default { services: ['id'], big: 2n ** 60n, request() { return { id: this.big }; } };"],
  ])('may be an ES module, and its answers are plain JSON: %s', async (code) => {
    const { launch, home } = installed({ bridge: '/b.mjs' }, { '/b.mjs': code });
    expect(await (await launch()).host.request('id', null)).toEqual({ id: '1152921504606846976' });
    expect(existsSync(join(home, 'errors.txt'))).toBe(false);
  });

  it.each([
    ['Steam is shut', () => steamApp(join(scratchDir(), 'calls'), false), 'Steam is probably not running'],
    ['it exports nothing', () => installed({ bridge: '/b.cjs' }, { '/b.cjs': '' }), 'must export "services"'],
    [
      'it never ends',
      () => installed({ bridge: '/b.mjs' }, { '/b.mjs': 'await new Promise(() => {});' }),
      'did not load',
    ],
  ])('does not stop the game when %s', async (_, install, reason) => {
    const { launch, errors } = install();
    const { host, seen, process } = await launch();
    process.emit('uncaughtException', new Error('from a timer'));
    expect([host.services, host.saves.read(), seen.hasQuit, seen.errorBoxes]).toEqual([[], {}, false, []]);
    expect(errors()).toMatch(new RegExp(`${reason}.*from a timer`, 's'));
  });
});
