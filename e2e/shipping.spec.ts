import { cpSync, existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { sampleNamed } from '../engine/testing/manual';
import { toneWav } from '../engine/testing/sounds';
import { writeFiles } from '../main/testing/files';
import { ROOT } from './support/cli';
import { EditorPage } from './support/editor';
import { test as base, expect, type Files } from './support/fixtures';
import { pixelsOf, solidPng } from './support/pixels';
import { RED, squaresProject } from './support/scenes';
import { serveFolder } from './support/site';

const test = base.extend<{ site: Awaited<ReturnType<typeof serveFolder>> }>({
  site: async ({ scratch }, use) => {
    const site = await serveFolder(scratch);
    await use(site);
    await site.stop();
  },
});

/** Counts its launches, and says so along with `words`. */
const counting = (words: string) => `
function init()
  local launches = (sys.load("progress").launches or 0) + 1
  print("${words}", launches, sys.save("progress", { launches = launches }))
end`;

const gameWith = (script: string, settings = {}, more: unknown[] = []): Files => ({
  ...squaresProject([{ id: 'main', components: [{ id: 'script', file: '/main.lua' }] }, ...more], settings),
  '/main.lua': script,
});

/** What the page has printed since the last call. */
function listen(page: Page) {
  const lines: string[] = [];
  page.on('console', (message) => message.type() === 'log' && lines.push(message.text().replaceAll('\t', ' ')));
  return async (count = 1) => {
    await expect.poll(() => lines.length).toBeGreaterThanOrEqual(count);
    return lines.splice(0);
  };
}

test.describe('an export', () => {
  test.use({ viewport: { width: 640, height: 360 } });

  test('reads the save of an export of 0.1, and keeps it through an update under another path and name', async ({
    cli,
    makeProject,
    page,
    scratch,
    site,
  }) => {
    const project = makeProject({ files: gameWith(counting('first'), { gameId: 'com.a.test' }) });
    const heard = listen(page);
    await cli.run('export', project.dir, '--out', join(scratch, 'html/8'));
    // All that an export of this game by 0.1 had stored after two launches.
    const released = { 'diorama:/html/7/index.html:Test': String.raw`{"progress":"{\"launches\":2}"}` };
    await page.goto(`${site.url}/html/8/third-party-licences.txt`);
    await page.evaluate((items) => void Object.assign(localStorage, items), released);
    await page.goto(`${site.url}/html/8/index.html`);
    expect(await heard()).toEqual(['first 3 true']);

    project.write(gameWith(counting('second'), { gameId: 'com.a.test', name: 'Renamed' }));
    await cli.run('export', project.dir, '--out', join(scratch, 'html/9'));
    await page.goto(`${site.url}/html/9/`);
    expect(await heard()).toEqual(['second 4 true']);

    await page.evaluate(() => {
      for (let size = 1 << 22, i = 0; size >= 1; i++) {
        try {
          localStorage.setItem(`${i}`, 'x'.repeat(size));
        } catch {
          size >>= 1;
        }
      }
    });
    project.write({
      '/main.lua': 'function init() print(sys.save("a_new_slot", { 1, 2, 3 }), sys.get_save_error()) end',
    });
    await cli.run('export', project.dir, '--out', join(scratch, 'html/9'));
    await page.reload();
    expect(await heard()).toEqual(["false The browser's storage for this site is full."]);
  });

  test.describe('in Tokyo, in German', () => {
    test.use({ timezoneId: 'Asia/Tokyo', locale: 'de-CH' });

    test('has its own seed, the real date and the language at each launch, and its replay repeats them', async ({
      cli,
      makeProject,
      page,
      scratch,
    }) => {
      const script =
        'function init() print(math.random(1e9), os.time(), os.date("%z"), sys.get_sys_info().language) end';
      const project = makeProject({ files: gameWith(script) });
      await cli.run('export', project.dir, '--out', join(scratch, 'game.html'));
      const heard = listen(page);
      await page.goto(pathToFileURL(join(scratch, 'game.html')).href);
      const [first] = await heard();
      await page.reload();
      const [second] = await heard();
      const [random, time, ...rest] = second.split(' ');
      expect([random === first.split(' ')[0], Math.abs(Number(time) - Date.now() / 1000) < 600, ...rest]).toEqual([
        false,
        true,
        '+0900',
        'de',
      ]);

      await expect(page.getByRole('status')).toBeHidden();
      const [download] = await Promise.all([page.waitForEvent('download'), page.keyboard.press('Shift+F8')]);
      await download.saveAs(join(project.dir, 'bug.replay.json'));
      const { json } = await cli.run('run', project.dir, '--frames', '1', '--replay', 'bug.replay.json', '--json');
      expect([json.problems, json.log[0].replaceAll('\t', ' ')]).toEqual([[], second]);
    });
  });

  test("shows its splash and then the game inside a page of the user's own, which answers its requests", async ({
    cli,
    makeProject,
    page,
    scratch,
    site,
  }) => {
    const files = {
      ...gameWith(
        `function init() msg.post(".", "acquire_input_focus") end
        function on_input(self, id, action) if id == hash("touch") and action.pressed then 
          print(action.x, action.y) sys.unlock_achievement("won") sys.open_url("${site.url}/web/third-party-licences.txt") end end`,
        { pageTemplate: '/page.html', splash: '/splash.png', splashSeconds: 0, icon: '/splash.png' },
      ),
      '/splash.png': solidPng(64, 36, [255, 0, 255]),
      '/page.html': `<!doctype html><script>${sampleNamed('saves.js.0')}</script>
        <body style="margin: 40px 100px"><div style="width: 320px; height: 180px">{{game}}</div>`,
    };
    await cli.run('export', makeProject({ files }).dir, '--out', join(scratch, 'web'));
    const heard = listen(page);
    const held = [];
    await page.route('**/game.js', (route) => held.push(route));
    await page.goto(`${site.url}/web/`, { waitUntil: 'commit' });
    await expect(page.locator('img')).toHaveJSProperty('naturalWidth', 64);
    expect(await page.locator('img').boundingBox()).toEqual({ x: 100, y: 40, width: 320, height: 180 });
    await expect(page.getByRole('progressbar')).toBeVisible();
    await expect.poll(() => held.length).toBe(1);
    await held[0].continue();
    await expect(page.locator('img')).toHaveCount(0);
    await expect.poll(async () => (await pixelsOf(page)).find(RED)).toEqual({ count: 50 ** 2, x: 180, y: 85 });
    const [link] = await Promise.all([page.context().waitForEvent('page'), page.mouse.click(180, 85)]);
    expect(await heard(2)).toEqual(['160 270', 'Tell the site: achievement.unlock won']);
    await expect(link.locator('body')).toContainText('Lua.org');
  });

  test('as a web app starts with its server stopped, and takes an update only once that is whole', async ({
    cli,
    makeProject,
    page,
    scratch,
    site,
  }) => {
    const project = makeProject({ files: gameWith(counting('old'), { gameId: 'com.a.test' }) });
    const [app, next] = [join(scratch, 'app'), join(scratch, 'next')];
    await cli.run('export', project.dir, '--target', 'pwa', '--out', app);
    project.write({ '/main.lua': counting('new') });
    await cli.run('export', project.dir, '--target', 'pwa', '--out', next);
    const heard = listen(page);
    await page.goto(`${site.url}/app/`);
    await page.evaluate(() => navigator.serviceWorker.ready.then(() => {}));
    expect(await heard()).toEqual(['old 1 true']);
    const cdp = await page.context().newCDPSession(page);
    expect((await cdp.send('Page.getAppManifest')).errors).toEqual([]);
    const { installabilityErrors } = await cdp.send('Page.getInstallabilityErrors');
    expect(installabilityErrors.filter(({ errorId }) => errorId !== 'in-incognito')).toEqual([]);

    const stateOfUpdate = () =>
      page.evaluate(async () => {
        const registration = await navigator.serviceWorker.ready;
        await registration.update();
        const worker = registration.installing ?? registration.waiting;
        while (worker?.state === 'installing')
          await new Promise((done) => worker.addEventListener('statechange', done));
        return worker?.state ?? 'redundant';
      });
    for (const name of ['index.html', 'game-worker.js']) cpSync(join(next, name), join(app, name));
    expect(await stateOfUpdate()).toBe('redundant');
    await page.reload();
    expect(await heard()).toEqual(['old 2 true']);

    cpSync(next, app, { recursive: true });
    await expect.poll(stateOfUpdate).toBe('installed');
    await site.stop();
    await page.reload();
    expect(await heard()).toEqual(['new 3 true']);
    await expect.poll(async () => (await pixelsOf(page)).find(RED)?.count).toBe(100 ** 2);
    expect(await page.evaluate(() => caches.keys())).toHaveLength(1);
  });
});

test.describe("a phone app's page, behind Capacitor's own bridge", () => {
  test.use({ viewport: { width: 640, height: 360 }, hasTouch: true, isMobile: true });

  test('is steered by two thumbs, saves natively as it is put away, and hears the back button', async ({
    cli,
    makeProject,
    page,
    scratch,
    site,
  }) => {
    const node = (id, position, side, widget) => ({
      id,
      position,
      components: [
        { id: 'box', type: 'guiBox', size: [side, side] },
        { id: 'widget', onlyOnTouch: true, ...widget },
      ],
    });
    const script = `function init()
        print(sys.get_sys_info().system_name, sys.load("slot").isKept, sys.has_service("achievement.unlock"))
        window.set_listener(function(self, event) if event == window.WINDOW_EVENT_ICONFIED then sys.save("slot", { isKept = true }) end end)
      end
      function update()
        if input.is_pressed("key_x") then print("fire", input.get_value("gamepad_lstick_right")) end
        if input.is_pressed("key_esc") then sys.exit() end
      end`;
    const nodes = [
      node('stick', [90, 90], 120, { type: 'guiStick' }),
      node('fire', [560, 80], 80, { type: 'guiTouchButton', action: 'key_x', text: 'A' }),
    ];
    const files = {
      ...gameWith(script, { pauseWhenHidden: true }, [
        { id: 'ui', components: [{ id: 'hud', file: '/hud.gui.json' }] },
      ]),
      '/hud.gui.json': { format: 2, objects: nodes },
    };
    await cli.run('export', makeProject({ files }).dir, '--target', 'android', '--out', join(scratch, 'app'));

    // The native side: it answers the bridge's messages, and keeps preferences outside the page.
    const [preferences, listeners, calls] = [new Map(), new Map(), []];
    const answer = (call, data) =>
      page.evaluate((result) => Capacitor.fromNative(result), { ...call, success: true, data });
    await page.exposeFunction('toNative', (text) => {
      const call = JSON.parse(text);
      const { methodName, options } = call;
      calls.push(methodName);
      if (methodName === 'addListener') return void listeners.set(options.eventName, { ...call, save: true });
      if (methodName === 'set') preferences.set(options.key, options.value);
      void answer(call, methodName === 'get' ? { value: preferences.get(options.key) ?? null } : {}).catch(() => {});
    });
    const bridge = readFileSync(
      join(ROOT, 'node_modules/@capacitor/android/capacitor/src/main/assets/native-bridge.js'),
      'utf8',
    );
    await page.addInitScript(`window.androidBridge = { postMessage: (text) => toNative(text) };
      window.CapacitorCookiesAndroidInterface = window.CapacitorHttpAndroidInterface = { isEnabled: () => false };
      window.Capacitor = { Plugins: {} }; ${bridge}
      for (const [id, names] of Object.entries({ App: ['exitApp'], Preferences: ['get', 'set'], SystemBars: ['show', 'hide'] })) {
        Capacitor.Plugins[id] = { addListener: (name, listener) => Capacitor.addListener(id, name, listener) };
        for (const name of names) Capacitor.Plugins[id][name] = (options) => Capacitor.nativePromise(id, name, options);
      }`);
    const heard = listen(page);
    await page.goto(`${site.url}/app/www/`);
    expect(await heard()).toEqual(['Android nil false']);
    await expect(page.getByRole('status')).toBeHidden();
    await expect.poll(async () => (await pixelsOf(page)).at(90, 270)[0]).toBeGreaterThan(100);

    const cdp = await page.context().newCDPSession(page);
    const touch = (type, ...points) =>
      cdp.send('Input.dispatchTouchEvent', { type, touchPoints: points.map(([x, y], id) => ({ x, y, id })) });
    await touch('touchStart', [90, 270]);
    await touch('touchMove', [200, 270]);
    await touch('touchStart', [200, 270], [560, 280]);
    expect(await heard()).toEqual(['fire 1']);
    await touch('touchEnd');

    await answer(listeners.get('pause'), {});
    await expect.poll(() => preferences.size).toBe(1);
    await page.evaluate(() => localStorage.clear());
    await page.reload();
    expect(await heard()).toEqual(['Android true false']);
    await answer(listeners.get('backButton'), {});
    await expect.poll(() => calls).toContain('exitApp');
  });
});

test('the editor gives a game an id, saves a preset that the command line then uses, pins the seed, and lets a game lock the mouse', async ({
  cli,
  openEditor,
  page,
  scratch,
}) => {
  const project = await openEditor({
    files: gameWith('function init() print("rolled " .. math.random(1e9)) window.set_mouse_lock(true) end'),
  });
  const editor = new EditorPage(page);
  await editor.command('Export');
  const dialog = page.getByRole('dialog', { name: 'Export the game' });
  await dialog.getByRole('button', { name: 'Make an id' }).click();
  await expect(dialog).toContainText(/games\.diorama\.test\w{6}, version 1\.0\.0/);
  await dialog.getByRole('radio', { name: 'Android' }).click();
  await expect(dialog).toContainText('has not been built in Android Studio');
  await dialog.getByRole('button', { name: 'Save as a preset…' }).click();
  await page.keyboard.press('Enter');
  await dialog.getByRole('radio', { name: 'Web app' }).click();
  await dialog.getByRole('button', { name: 'android', exact: true }).click();
  await dialog.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(dialog.getByRole('list', { name: 'Notes' })).toContainText('npm run android');
  await dialog.getByRole('button', { name: 'Done' }).click();
  expect(existsSync(join(scratch, 'test-android/android/gradlew'))).toBe(true);
  await editor.save();
  expect((await cli.run('export', project.dir, '--preset', 'android')).stdout).toContain('Nothing had changed.');

  const roll = async () => {
    await editor.command('Play from the Main');
    await page.getByRole('tab', { name: 'Console' }).click();
    const line = await page.getByText(/^rolled \d+/).innerText();
    await page.getByRole('button', { name: 'Stop', exact: true }).click();
    return line;
  };
  const rolls = [await roll()];
  const rollAfter = async (command) => {
    await editor.command(command);
    if (command.startsWith('Pin')) await page.getByRole('button', { name: 'Pin', exact: true }).click();
    await page.getByRole('button', { name: /^Clear/ }).click();
    rolls.push(await roll());
  };
  await rollAfter('Pin the Seed');
  await rollAfter('Unpin the Seed');
  expect(rolls.map((line) => line === rolls[0])).toEqual([true, true, false]);

  await editor.command('Play from the Main');
  const game = page.frameLocator('iframe[title=Game]').locator('canvas').first();
  await game.click();
  await expect.poll(() => game.evaluate((canvas) => document.pointerLockElement === canvas)).toBe(true);
});

test('an embedded game on a small graphics card with no pointer lock draws, keeps the wheel, and is woken by a gamepad', async ({
  cli,
  makeProject,
  page,
  scratch,
  site,
}) => {
  const wide = {
    id: 'wide',
    position: [480, 270],
    components: [{ id: 'sprite', type: 'sprite', atlas: '/a.atlas.json', size: [100, 20] }],
  };
  const files = {
    ...gameWith(
      'function init() window.set_mouse_lock(true) end function update() if input.is_pressed("mouse_wheel_down") then print("wheel") end end',
      {},
      [wide, { id: 'band', components: [{ id: 'sound', type: 'sound', sound: '/a.wav' }] }],
    ),
    '/a.atlas.json': { format: 1, pageSize: 4096, sheets: [{ image: '/wide.png' }] },
    '/wide.png': solidPng(2000, 8, [0, 0, 255]),
    '/a.wav': toneWav(0.1),
  };
  const project = makeProject({ files });
  expect((await cli.run('export', project.dir, '--out', join(scratch, 'web'), '--json')).json.problems).toEqual([]);
  writeFiles(scratch, {
    'index.html':
      '<body style="margin: 0; height: 3000px"><iframe src="web/" width="640" height="360" style="border: 0"></iframe>',
  });
  await page.addInitScript(() => {
    Element.prototype.requestPointerLock = undefined;
    const gl = WebGL2RenderingContext.prototype;
    const { getParameter, texStorage2D } = gl;
    gl.getParameter = function (name) {
      return name === gl.MAX_TEXTURE_SIZE ? 512 : getParameter.call(this, name);
    };
    gl.texStorage2D = function (...values) {
      if (Math.max(values[3], values[4]) <= 512) texStorage2D.apply(this, values);
    };
    Object.defineProperty(AudioContext.prototype, 'state', { value: 'suspended' });
    AudioContext.prototype.resume = async () => Object.assign(window, { isWoken: true });
  });
  const heard = listen(page);
  await page.goto(site.url);
  await expect.poll(async () => (await pixelsOf(page)).at(480, 90)).toEqual([0, 0, 255]);
  await page.mouse.move(300, 200);
  await page.mouse.wheel(0, 300);
  expect([...(await heard()), await page.evaluate(() => scrollY)]).toEqual(['wheel', 0]);
  const [, frame] = page.frames();
  expect(await frame.evaluate('window.isWoken')).toBeUndefined();
  await frame.evaluate(
    'void (navigator.getGamepads = () => [{ mapping: "standard", buttons: [{ value: 1 }], axes: [] }])',
  );
  await frame.waitForFunction('window.isWoken');
});
