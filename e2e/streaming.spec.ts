import { readFileSync, renameSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Locator, Page } from '@playwright/test';
import { filesIn, openExport } from '../main/testing/exports';
import { EditorPage } from './support/editor';
import { test as base, expect, sceneFiles } from './support/fixtures';
import { pixelsOf, solidPng } from './support/pixels';
import { MAIN_SCRIPT, type ProductionLevel, writeProductionProject } from './support/production-project';
import { GREEN } from './support/scenes';
import { bandColorOf, noisyPng } from './support/synthetic-assets';

const test = base.extend({
  /** A tenth of the production project: 15 levels, in 30 MB. */
  tenth: async ({ makeProject }, use) => {
    const project = makeProject({});
    await use({ ...project, ...writeProductionProject(project.dir, 0.1) });
  },
});

const shows = async (target: Page | Locator, seed: string) =>
  (await pixelsOf(target)).find(bandColorOf(seed), 1).count > 200;
const expectLevel = (target: Page | Locator, { pictures }: ProductionLevel) =>
  expect.poll(() => shows(target, pictures[19])).toBe(true);

/** Counts the pictures that a page has decoded and not let go of. */
function countBitmaps() {
  const live = new Set();
  const [create, { close }] = [createImageBitmap, ImageBitmap.prototype];
  window.createImageBitmap = async (...args) => {
    const bitmap = await create(...args);
    if (bitmap.width === 256) live.add(bitmap);
    return bitmap;
  };
  ImageBitmap.prototype.close = function () {
    live.delete(this);
    close.call(this);
  };
  window.liveBitmaps = live;
}

test('Play fetches one level, a reload only what changed, and the export has unsaved work and previews', async ({
  tenth,
  cli,
  page,
  scratch,
}) => {
  const { dir, levels } = tenth;
  const editor = new EditorPage(page);
  await page.goto((await cli.serve('open', dir, '--no-window')).url);
  await expect(editor.row('game')).toBeVisible();
  const reads = [];
  page.on('request', (request) => {
    const { pathname, searchParams } = new URL(request.url());
    const [path, start, end] = ['path', 'start', 'end'].map((name) => searchParams.get(name));
    if (pathname === '/api/asset') reads.push({ path, bytes: end - start });
  });
  /** Since the last call. The music reads on by itself. */
  const newlyRead = () =>
    reads
      .splice(0)
      .filter(({ path }) => path !== levels[0].track)
      .map(({ path }) => path)
      .sort();
  const assetsOf = ({ pictures, sounds }) => [...pictures, ...sounds].sort();
  const game = page.getByTitle('Game', { exact: true }).and(page.locator('iframe'));

  await page.keyboard.press('F5');
  await page.getByRole('tab', { name: 'Console' }).click();
  await expectLevel(game, levels[0]);
  const ofTrack = reads.filter(({ path }) => path === levels[0].track).reduce((sum, { bytes }) => sum + bytes, 0);
  expect(ofTrack).toBeLessThan(statSync(join(dir, levels[0].track)).size / 4);
  expect(newlyRead()).toEqual(assetsOf(levels[0]));

  tenth.write({ [MAIN_SCRIPT]: tenth.read(MAIN_SCRIPT).replace('is loaded', 'has come') });
  await expect(page.getByText(`Reloaded ${MAIN_SCRIPT}`)).toBeVisible();
  const picture = levels[0].pictures[10];
  tenth.write({ [picture]: noisyPng('repainted'), [levels[5].pictures[0]]: noisyPng('elsewhere') });
  await expect.poll(() => shows(game, 'repainted')).toBe(true);
  expect(newlyRead()).toEqual([picture]);

  await game.click();
  await page.keyboard.press('n');
  await expect(page.getByText('Level 2 has come')).toBeVisible();
  await expectLevel(game, levels[1]);
  expect(newlyRead()).toEqual(assetsOf(levels[1]));
  // The first level's pictures have been let go of, and come back with it. The load is then repeated as recorded.
  await editor.command('Pause');
  await page.getByRole('slider').press('Home');
  await expectLevel(game, levels[0]);
  await page.getByRole('slider').press('End');
  await expectLevel(game, levels[1]);
  await expect(page.getByText('Rewinding gave a different game')).toHaveCount(0);
  await editor.command('Stop');
  newlyRead();

  // The disk still has the pictures under their old names.
  await page.getByRole('tab', { name: 'Assets' }).click();
  await page.getByRole('option', { name: 'art' }).click();
  await page.keyboard.press('F2');
  await page.keyboard.type('pictures');
  await page.keyboard.press('Enter');
  await expect(page.getByRole('option', { name: 'pictures' })).toHaveAttribute('aria-selected', 'true');
  await editor.command('Export');
  await page.getByRole('radio', { name: /Folder/ }).click();
  await page.getByRole('button', { name: 'Export', exact: true }).click();
  await page.getByRole('button', { name: 'Preview' }).click();
  await expectLevel(page.getByTitle('Exported game'), levels[0]);
  expect(newlyRead()).toEqual([]);
  const { bundle, read } = await openExport(join(scratch, 'production-web'));
  const entry = bundle.manifest[picture.replace('/art', '/pictures')];
  expect(readFileSync(join(dir, picture)).equals(await read(entry, 0, entry.bytes))).toBe(true);
});

test('a large export runs by double click, loads a level at a time, and lets the last one go', async ({
  tenth,
  cli,
  page,
  scratch,
}) => {
  const web = join(scratch, 'my game #1');
  await cli.run('export', tenth.dir, '--out', web);
  const loaded = [];
  page.on('request', (request) => request.url().startsWith('file:') && loaded.push(fileURLToPath(request.url())));
  const bytesLoaded = () => loaded.splice(0).reduce((sum, file) => sum + statSync(file).size, 0);
  await page.addInitScript(countBitmaps);
  await page.goto(pathToFileURL(join(web, 'index.html')).href);
  await expectLevel(page, tenth.levels[0]);
  expect([...filesIn(web).values()].reduce((sum, { bytes }) => sum + bytes, 0)).toBeGreaterThan(30e6);
  expect(loaded.length).toBeLessThan(10);
  expect(bytesLoaded()).toBeLessThan(4e6);

  await page.keyboard.press('n');
  await expectLevel(page, tenth.levels[1]);
  expect(bytesLoaded()).toBeLessThan(3e6);
  await expect.poll(() => page.evaluate('liveBitmaps.size')).toBe(20);
});

test('load waits behind a bar, says which pack is missing, and goes on once it comes', async ({
  tenth,
  cli,
  page,
  scratch,
}) => {
  tenth.write({
    [MAIN_SCRIPT]: `${tenth.read(MAIN_SCRIPT).replace('async_load', 'load')}\nfunction update() steps = (steps or 0) + 1 print(steps) end`,
  });
  await cli.run('export', tenth.dir, '--out', 'web');
  let [isOffline, step] = [false, 0];
  page.on('console', (message) => {
    step = Number(message.text()) || step;
  });
  await page.route('http://localhost/**', (route) =>
    isOffline ? route.abort() : route.fulfill({ path: join(scratch, 'web', new URL(route.request().url()).pathname) }),
  );
  await page.goto('http://localhost/index.html');
  await expectLevel(page, tenth.levels[0]);
  isOffline = true;
  await page.keyboard.press('n');
  await expect(page.getByRole('progressbar')).toBeVisible();
  const stepAtBar = step;
  await expect(page.getByRole('status')).toHaveAttribute(
    'data-trouble',
    /packs.\w+\.js is missing.*Check your connection/,
  );
  expect(step).toBe(stepAtBar);
  isOffline = false;
  await expect(page.getByRole('status')).toBeHidden();
  await expectLevel(page, tenth.levels[1]);
});

test('a game that goes on during a load says which pack is missing', async ({ tenth, cli, page, scratch }) => {
  await cli.run('export', tenth.dir, '--out', 'web');
  await page.goto(pathToFileURL(join(scratch, 'web/index.html')).href);
  await expectLevel(page, tenth.levels[0]);
  renameSync(join(scratch, 'web/packs'), join(scratch, 'packs'));
  await page.keyboard.press('n');
  await expect(page.locator('[data-trouble*="is missing"]')).toBeVisible();
  renameSync(join(scratch, 'packs'), join(scratch, 'web/packs'));
  await expectLevel(page, tenth.levels[1]);
  await expect(page.locator('#notice')).toBeHidden();
});

test('pictures over the texture budget are drawn at their size, from fewer pixels, in an atlas too', async ({
  makeProject,
  cli,
  page,
  scratch,
}) => {
  const sprites = [{ image: '/wall.png' }, { atlas: '/walls.atlas.json', animation: 'wall' }].map((values, i) => ({
    id: `wall${i}`,
    position: [160 + 320 * i, 180, 0],
    scale: [0.1, 0.1, 1],
    components: [{ id: 'sprite', type: 'sprite', ...values }],
  }));
  const atlas = { format: 1, images: ['/wall.png'] };
  const settings = { textureBudget: 16, designSize: [640, 360] };
  const { dir } = makeProject({
    files: { ...sceneFiles(sprites, settings), '/walls.atlas.json': atlas, '/wall.png': solidPng(2000, 2000, GREEN) },
  });
  const warning = { severity: 'warning', message: expect.stringContaining('over the texture budget of 16 MB') };
  expect((await cli.run('check', dir, '--json')).json.problems).toMatchObject([warning]);
  expect((await cli.run('export', dir, '--out', 'game.html', '--json')).json.problems).toMatchObject([warning]);
  await page.setViewportSize({ width: 640, height: 360 });
  await page.addInitScript(() => {
    const { texStorage2D } = WebGL2RenderingContext.prototype;
    window.widest = 0;
    WebGL2RenderingContext.prototype.texStorage2D = function (...args) {
      window.widest = Math.max(window.widest, args[3]);
      texStorage2D.apply(this, args);
    };
  });
  await page.goto(pathToFileURL(join(scratch, 'game.html')).href);
  await expect.poll(async () => (await pixelsOf(page)).find(GREEN).count).toBe(2 * 200 * 200);
  expect(await page.evaluate('widest')).toBeLessThanOrEqual(1024);
});
