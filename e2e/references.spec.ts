import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, GREEN, object, paintedPng, RED } from './support/picture';
import { pixelsOf } from './support/pixels';

test.use({ viewport: { width: 1280, height: 720 } });

const YELLOW = [255, 255, 0];
/** Red but for a green second row's first tile. A third column is yellow. */
const sheet = (columns) =>
  paintedPng(columns * 64, 128, (x, y) => (x >= 128 ? YELLOW : x < 64 && y >= 64 ? GREEN : RED));
const level = (id, position, file = `/${id}.tilemap.json`) => object(id, position, { id: 'map', file });
const tileMap = (tileSet, layers) => ({ tileSets: [{ tileSet }], layers });
const FILES = {
  ...sceneFiles([level('big', [0, 0]), level('small', [-200, 0]), level('twin', [0, 200], '/small.tilemap.json')]),
  '/sheet.png': sheet(2),
  '/one.png': paintedPng(64, 64, () => BLUE),
  '/big.tileset.json': { image: '/sheet.png', tileSize: [64, 64] },
  '/small.tileset.json': { image: '/one.png', tileSize: [64, 64] },
  '/big.tilemap.json': tileMap('/big.tileset.json', [{ id: 'back' }, { id: 'front' }]),
  '/small.tilemap.json': tileMap('/small.tileset.json', [{}]),
};

async function start(page, openEditor) {
  const project = await openEditor({ files: FILES });
  const editor = new EditorPage(page);
  return {
    project,
    editor,
    async pick(columns, column, row) {
      const board = page.getByLabel('Tiles of big.tileset.json', { exact: true });
      const { width, height } = await board.boundingBox();
      await board.click({ position: { x: ((column + 0.5) * width) / columns, y: ((row + 0.5) * height) / 2 } });
    },
    async colorAt(x, y) {
      const point = await editor.at(x, y);
      return (await pixelsOf(page)).at(Math.round(point.x), Math.round(point.y));
    },
    async layers(file) {
      await editor.save();
      return JSON.parse(project.read(file)).layers;
    },
  };
}

test('a painted map looks the same when its sheet gains a column, and the new tiles can be painted', async ({
  page,
  openEditor,
}) => {
  const { project, editor, pick, colorAt, layers } = await start(page, openEditor);
  await editor.select('big');
  await pick(2, 0, 1);
  await editor.clickAt(40, 40);
  await editor.save();
  project.write({ '/sheet.png': sheet(3) });
  await expect.poll(async () => (await pixelsOf(page)).find(YELLOW).count).toBeGreaterThan(100);
  await pick(3, 2, 0);
  await editor.clickAt(104, 40);
  await editor.viewport.hover({ position: { x: 5, y: 200 } });
  await expect.poll(async () => [await colorAt(40, 40), await colorAt(104, 40)]).toEqual([GREEN, YELLOW]);
  expect((await layers('/big.tilemap.json')).flatMap(({ rows = [] }) => rows)).toEqual(['0,0: 3 5']);
});

test('the brush keeps its layer through a rename, and drops a tile that another map lacks', async ({
  page,
  openEditor,
}) => {
  const { editor, pick, layers } = await start(page, openEditor);
  await editor.select('big');
  await page.getByLabel('Layer to paint on').click();
  await page.getByText('Layer: back').last().click();
  await page.locator('[data-field="layers[0].id"] input').fill('ground');
  await page.keyboard.press('Enter');
  await pick(2, 1, 1);
  await editor.clickAt(40, 40);
  expect(await layers('/big.tilemap.json')).toEqual([{ id: 'ground', rows: ['0,0: 4'] }, { id: 'front' }]);

  await editor.select('small');
  await editor.viewport.focus();
  await page.keyboard.press('b');
  await editor.clickAt(-160, 40);
  expect(await layers('/small.tilemap.json')).toEqual([{ rows: ['0,0: 1'] }]);
});

test('a shared file says so, and a component can take a copy of it or of a file that it names', async ({
  page,
  openEditor,
}) => {
  const { project, editor } = await start(page, openEditor);
  await editor.select('twin');
  await expect(page.getByRole('button', { name: 'Shared with 1 other' })).toBeVisible();
  await page.getByRole('button', { name: 'Make Unique' }).click();
  await expect(page.getByRole('button', { name: /^Shared with/ })).toHaveCount(0);
  await page.getByRole('button', { name: 'Sharing of small.tileset.json' }).click();
  await page.getByRole('menuitem', { name: 'Make Unique' }).click();
  expect((await editor.saved(project)).twin.components[0].file).toBe('/small2.tilemap.json');
  expect(JSON.parse(project.read('/small2.tilemap.json')).tileSets).toEqual([{ tileSet: '/small2.tileset.json' }]);

  await page.locator('[role=option][data-path="/one.png"]').click();
  await page.getByRole('button', { name: 'Used in 2 files' }).click();
  await expect(page.getByRole('dialog').getByRole('option')).toHaveCount(2);
});

test('a map is drawn again when its missing picture comes back', async ({ page, openEditor }) => {
  const { '/one.png': picture, ...files } = FILES;
  const project = await openEditor({
    files: { ...files, '/small.tilemap.json': tileMap('/small.tileset.json', [{ rows: ['0,0: 1'] }]) },
  });
  const editor = new EditorPage(page);
  await editor.select('small');
  project.write({ '/one.png': picture });
  await expect.poll(async () => (await pixelsOf(editor.viewport)).find(BLUE).count).toBeGreaterThan(100);
});

test('a name that a script may still mean is listed in the console', async ({ page, openEditor }) => {
  await openEditor({ files: { ...FILES, '/a.lua': 'local layer = "back"' } });
  await new EditorPage(page).select('big');
  await page.locator('[data-field="layers[0].id"] input').fill('ground');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Show in Console' }).click();
  await expect(page.getByRole('log')).toContainText('/a.lua, line 1, may still mean "back"');
});

test('tiles are marked as missing only once their picture has loaded', async ({ page, openEditor }) => {
  const MISSING_MARK = [224, 64, 200];
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => {
    arrive = resolve;
  });
  await page.route(/\/api\/file\?.*sheet\.png/, (route) => arrival.then(() => route.continue()));
  await openEditor({
    files: {
      ...FILES,
      '/big.tilemap.json': tileMap('/big.tileset.json', [{ rows: ['0,0: 3 4 9'] }]),
      '/small.tilemap.json': tileMap('/small.tileset.json', [{ rows: ['0,0: 1'] }]),
    },
  });
  const count = async (color) => (await pixelsOf(new EditorPage(page).viewport)).find(color).count;
  await expect.poll(() => count(BLUE)).toBeGreaterThan(100);
  expect({ green: await count(GREEN), marked: await count(MISSING_MARK) }).toEqual({ green: 0, marked: 0 });
  arrive();
  await expect.poll(() => count(GREEN)).toBeGreaterThan(100);
  expect(await count(MISSING_MARK)).toBeGreaterThan(20);
});
