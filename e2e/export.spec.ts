import { existsSync, readdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { unzipSync } from 'fflate';
import { openExport } from '../main/testing/exports';
import { writeFiles } from '../main/testing/files';
import { test as base, expect, type Files, sceneFiles } from './support/fixtures';
import { pixelsOf, solidPng } from './support/pixels';
import { BACKGROUND, GREEN, RED, squaresProject } from './support/scenes';

const test = base.extend<{ exportPage(files: Files): Promise<{ url: string; dir: string }> }>({
  exportPage: async ({ cli, makeProject, scratch }, use) => {
    await use(async (files) => {
      const { dir } = makeProject({ files });
      const out = join(scratch, 'game.html');
      expect((await cli.run('export', dir, '--out', out, '--json')).json.problems).toEqual([]);
      return { url: pathToFileURL(out).href, dir };
    });
  },
});

test.use({ viewport: { width: 640, height: 360 } });

async function expectSquares(page: Page, scale = 1) {
  await expect(page.getByRole('status')).toBeHidden();
  await expect
    .poll(async () => {
      const pixels = await pixelsOf(page);
      return [pixels.find(RED), pixels.find(GREEN), pixels.at(2, 2)];
    })
    .toEqual([
      { count: (100 * scale) ** 2, x: 160 * scale, y: 90 * scale },
      { count: (40 * scale) ** 2, x: 480 * scale, y: 270 * scale },
      BACKGROUND,
    ]);
}

for (const name of ['web', 'game.zip', 'game.html']) {
  test(`an export to ${name} runs from file:// and is the same every time`, async ({
    cli,
    makeProject,
    page,
    scratch,
  }) => {
    const { dir } = makeProject({ files: squaresProject() });
    const [out, again] = [join(scratch, 'my games #1', name), join(scratch, 'again', name)];
    const { json, status } = await cli.run('export', dir, '--out', out, '--json');
    await cli.run('export', dir, '--out', again);
    const bytesOf = (path: string) =>
      name === 'web'
        ? Buffer.concat(readdirSync(path).map((file) => readFileSync(join(path, file))))
        : readFileSync(path);
    expect(status).toBe(0);
    expect(json).toEqual({
      bytes: bytesOf(out).length,
      capacity: { '/main.scene.json': { objects: 2, sprite: 2 } },
      problems: [],
    });
    expect(bytesOf(again).equals(bytesOf(out))).toBe(true);

    if (name === 'game.zip') writeFiles(`${out}-unzipped`, unzipSync(readFileSync(out)));
    const entry = { web: join(out, 'index.html'), 'game.zip': join(`${out}-unzipped`, 'index.html') }[name] ?? out;
    const requests: string[] = [];
    page.on('request', (request) => requests.push(request.url()));
    await page.goto(pathToFileURL(entry).href);
    await expectSquares(page);
    expect(requests.filter((url) => !/^(file|blob|data):/.test(url))).toEqual([]);
  });
}

test('an export carries only the features and assets that the game uses', async ({ exportPage, page }) => {
  const { url } = await exportPage({ ...squaresProject(), '/unused.png': solidPng(9, 9, GREEN) });
  await page.goto(url);
  const names = await page.evaluate('dioramaFeatures.map(({ schema }) => schema.name)');
  expect(names).toContain('sprite');
  expect(names).not.toContain('label');
  expect(names).not.toContain('physics');
  expect(Object.keys((await openExport(fileURLToPath(url))).bundle.manifest)).toEqual(['/art/red é.png']);
  expect(readFileSync(new URL(url), 'utf8')).not.toMatch(/ZodError|CloseBraceExpected|moveComponent/);
});

test('names and labels stay text', async ({ exportPage, page }) => {
  const text = `</title></script><!--<script>throw new Error("ran")</script> "$&' \u2028`;
  const label = {
    id: '__proto__',
    position: [320, 20, 0],
    components: [{ id: 'constructor', type: 'label', text, fontSize: 12 }],
  };
  await page.goto((await exportPage(squaresProject([label], { name: text }))).url);
  await expectSquares(page);
  expect(await page.title()).toBe(text);
  expect((await pixelsOf(page)).find([255, 255, 255], 90).count).toBeGreaterThan(50);
});

test('export replaces its own files and nothing else', async ({ cli, makeProject, scratch }) => {
  const project = makeProject({ files: squaresProject() });
  writeFiles(scratch, { 'site/index.html': 'mine', 'page.html': 'mine', 'old.zip': 'mine', plain: 'mine' });
  for (const out of ['site', 'page.html', 'old.zip', 'plain', project.dir]) {
    const { status, json } = await cli.run('export', project.dir, '--out', out, '--json');
    expect([status, json.problems[0].message]).toEqual([1, expect.stringContaining('is not a Diorama export')]);
  }
  for (const path of ['site/index.html', 'page.html', 'old.zip', 'plain'])
    expect(readFileSync(join(scratch, path), 'utf8')).toBe('mine');

  const inside = join(project.dir, 'build');
  const before = await cli.run('check', project.dir);
  expect((await cli.run('export', project.dir, '--out', inside)).status).toBe(0);
  expect((await cli.run('check', project.dir)).stdout).toBe(before.stdout);
  const script = project.read('/build/game.js');
  project.write({ '/build/notes.txt': 'mine' });
  expect((await cli.run('export', project.dir, '--out', inside)).status).toBe(0);
  expect([project.read('/build/notes.txt'), project.read('/build/game.js') === script]).toEqual(['mine', true]);
  for (const out of ['twice.zip', 'twice.zip', 'twice.html', 'twice.html'])
    expect((await cli.run('export', project.dir, '--out', out)).status).toBe(0);
});

test('a project with errors exports nothing', async ({ cli, makeProject, scratch }) => {
  const { '/art/red é.png': _picture, ...files } = squaresProject();
  const { status, json } = await cli.run('export', makeProject({ files }).dir, '--out', 'web', '--json');
  expect(status).toBe(1);
  expect(json.problems).toMatchObject([{ file: '/main.scene.json', field: 'image', line: expect.any(Number) }]);
  expect(existsSync(join(scratch, 'web'))).toBe(false);
});

test('the game follows the size of its window, and survives a lost context', async ({ exportPage, page }) => {
  await page.goto((await exportPage(squaresProject([], { textureFilter: 'nearest' }))).url);
  await page.setViewportSize({ width: 1280, height: 720 });
  await expectSquares(page, 2);
  const loser = await page.evaluateHandle(() =>
    document.querySelector('canvas')!.getContext('webgl2')!.getExtension('WEBGL_lose_context'),
  );
  await loser.evaluate((extension) => extension!.loseContext());
  await expect(page.getByRole('status')).toContainText('graphics card');
  await loser.evaluate((extension) => extension!.restoreContext());
  await expectSquares(page, 2);
});

test.describe('on a dense display', () => {
  test.use({ deviceScaleFactor: 1.5 });

  test('the game draws every device pixel', async ({ exportPage, page }) => {
    await page.goto((await exportPage(squaresProject())).url);
    await expectSquares(page, 1.5);
  });
});

test('a bar shows while the game loads, and a button and Alt+Enter go full screen', async ({
  cli,
  makeProject,
  page,
  scratch,
}) => {
  await cli.run('export', makeProject({ files: squaresProject() }).dir, '--out', 'web');
  let release;
  const released = new Promise((resolve) => {
    release = resolve;
  });
  await page.route('http://localhost/games/squares/*', async (route) => {
    const name = route.request().url().split('/').at(-1)!;
    if (name === 'game.js') await released;
    await route.fulfill({ path: join(scratch, 'web', name) });
  });
  await page.goto('http://localhost/games/squares/index.html', { waitUntil: 'commit' });
  await expect(page.getByRole('progressbar')).toBeVisible();
  release();
  await expectSquares(page);
  const isFull = () => page.evaluate(() => document.fullscreenElement !== null);
  await expect(async () => {
    await page.mouse.move(612, 332, { steps: 2 });
    await page.getByRole('button', { name: 'Full screen' }).click({ timeout: 1500 });
  }).toPass();
  await expect.poll(isFull).toBe(true);
  await page.keyboard.press('Alt+Enter');
  await expect.poll(isFull).toBe(false);
});

test('without WebGL2 the page says so', async ({ exportPage, page }) => {
  await page.addInitScript('HTMLCanvasElement.prototype.getContext = () => null');
  await page.goto((await exportPage(squaresProject())).url);
  await expect(page.getByRole('status')).toContainText('needs WebGL2');
});

test('an embedded game does not scroll its page', async ({ exportPage, page, scratch }) => {
  await exportPage(squaresProject());
  const host = join(scratch, 'host.html');
  writeFileSync(host, '<body style="height: 5000px"><iframe src="game.html"></iframe>');
  await page.goto(pathToFileURL(host).href);
  await page.frameLocator('iframe').locator('canvas').click();
  const game = page.frames()[1];
  await game.evaluate('window.kept = []; addEventListener("keydown", (event) => kept.push(event.defaultPrevented))');
  for (const key of ['ArrowDown', 'Space', 'PageDown', 'KeyA']) await page.keyboard.press(key);
  expect(await game.evaluate('kept')).toEqual([true, true, true, false]);
  expect(await page.evaluate('scrollY')).toBe(0);
});

test.describe('on a phone', () => {
  test.use({ viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true });

  test('an embedded game hears a tap and two fingers, and a swipe does not scroll its page', async ({
    exportPage,
    page,
    scratch,
  }) => {
    await exportPage({
      ...sceneFiles([{ id: 'ear', components: [{ id: 'script', file: '/ear.lua' }] }]),
      '/ear.lua': `function init() msg.post(".", "acquire_input_focus") print("ready") end
        function on_input(self, id, action)
          if id == hash("touch") and action.pressed then print("tap", action.screen_x, action.screen_y) end
          if id == hash("touch_multi") then
            local fingers = {}
            for i, finger in ipairs(action.touch) do fingers[i] = finger.screen_y .. (finger.released and " up" or "") end
            print(table.concat(fingers, ", "))
          end
        end`,
    });
    const host = join(scratch, 'host.html');
    writeFileSync(
      host,
      `<meta name="viewport" content="width=device-width"><body style="height: 5000px; margin: 0">
      <iframe src="game.html" width="360" height="400" style="border: 0"></iframe>`,
    );
    const lines: string[] = [];
    page.on('console', (message) => lines.push(message.text().replace(/\s+/g, ' ')));
    await page.goto(pathToFileURL(host).href);
    await expect.poll(() => lines).toContain('ready');
    await page.touchscreen.tap(100, 300);
    await expect.poll(() => lines).toContain('tap 100 100');

    const session = await page.context().newCDPSession(page);
    const touch = (type: 'touchStart' | 'touchMove' | 'touchEnd', ...heights: number[]) =>
      session.send('Input.dispatchTouchEvent', {
        type,
        touchPoints: heights.map((y, id) => ({ id, x: 100 + 100 * id, y })),
      });
    await touch('touchStart', 350, 300);
    await expect.poll(() => lines).toContain('50, 100');
    await touch('touchMove', 150, 100);
    await expect.poll(() => lines).toContain('250, 300');
    await touch('touchEnd');
    await expect.poll(() => lines.at(-1)).toMatch(/300 up|250 up/);
    expect(await page.evaluate('[scrollY, visualViewport.scale]')).toEqual([0, 1]);
  });
});

test('window.diorama.run reports what diorama run does', async ({ cli, exportPage, page }) => {
  const replay = {
    format: 1,
    seed: 5,
    events: [
      { frame: 3, down: 'ArrowUp' },
      { frame: 4, pointer: [10, 20] },
    ],
  };
  const { url, dir } = await exportPage({ ...squaresProject(), '/up.replay.json': replay });
  const { json } = await cli.run('run', dir, '--frames', '10', '--replay', join(dir, 'up.replay.json'), '--json');
  await page.goto(url);
  const run = (options: object) => page.evaluate(`diorama.run(${JSON.stringify(options)})`);
  expect(await run({ frames: 10, replay })).toEqual(json);
  expect(await run({ frames: 10, seed: 5 })).not.toEqual(json);
  await expect(run({ frames: 1, replay: { events: [{ down: 'Space' }] } })).rejects.toThrow(
    'events[0] needs a "frame"',
  );
  await expect(run({ frame: 1 })).rejects.toThrow('no option "frame"');
  await expectSquares(page);
});
