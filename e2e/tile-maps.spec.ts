import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EditorPage } from './support/editor';
import { expect, sceneFiles } from './support/fixtures';
import { BLACK, BLUE, EYE, GREEN, object, paintedPng, RED, sprite, test, WHITE } from './support/picture';
import { pixelsOf } from './support/pixels';

const MAGENTA = [255, 0, 255];
const tileSet = (more = {}) => ({ format: 1, image: '/sheet.png', tileSize: [20, 20], ...more });
const tileMap = (layers, more = {}) => ({ format: 1, tileSets: [{ tileSet: '/a.tileset.json' }], layers, ...more });
const map = (id, position) => object(id, position, { id: 'map', file: `/${id}.tilemap.json` });

test('tile maps draw flips, turns, layers around a sprite, animation and every grid', async ({ expectPicture }) => {
  // After a margin of 2 and with a spacing of 4: white with a red top left quarter, then green, then blue.
  const sheet = paintedPng(72, 24, (x, y) => (x < 24 ? (x < 12 && y < 12 ? RED : WHITE) : x < 48 ? GREEN : BLUE));
  const files = {
    '/sheet.png': sheet,
    '/a.tileset.json': tileSet({ margin: 2, spacing: 4, tiles: [{ tile: 2, frames: [2, 3], durations: [50, 1e8] }] }),
    '/turns.tilemap.json': tileMap([{ rows: ['0,0: 1 1h 1v 1r1 1hr1 2'] }]),
    '/layers.tilemap.json': tileMap([
      { id: 'front', z: 2, rows: ['0,0: 3'] },
      { id: 'back', rows: ['0,0: 3 3 3'], tint: [0, 0, 0] },
      { id: 'hidden', z: 3, visible: false, rows: ['0,0: 1 1 1'] },
    ]),
    '/iso.tilemap.json': tileMap([{ rows: ['1,0: 3'] }], { grid: 'isometric', cellSize: [80, 40] }),
    '/hex.tilemap.json': tileMap([{ rows: ['0,1: 3'] }], { grid: 'hexagonal', cellSize: [80, 40] }),
    '/gone.tilemap.json': tileMap([{ rows: ['0,0: 9'] }]),
  };
  const objects = [
    EYE,
    ...[
      ['turns', [-320, 160]],
      ['layers', [-320, 100]],
      ['iso', [0, 0]],
      ['hex', [-200, 0]],
      ['gone', [200, 0]],
    ].map(([id, at]) => map(id, at)),
    object('between', [-300, 110, 1], sprite({ size: [40, 20], tint: [0, 1, 0] })),
  ];
  const redQuarters = [
    [5, 5],
    [35, 5],
    [45, 15],
    [75, 5],
    [95, 15],
  ];
  await expectPicture(objects, files, [
    ...redQuarters.map(([x, y]) => [x, y, RED]),
    ...redQuarters.map(([x, y]) => [x, 20 - y, WHITE]),
    [110, 10, BLUE],
    [10, 70, BLUE],
    [30, 70, GREEN],
    [50, 70, BLACK],
    [320 + 50, 180 + 30, BLUE],
    [120 + 50, 180 - 40, BLUE],
    [524, 164, [224, 64, 200]],
  ]);
});

for (const textureFilter of ['linear', 'nearest']) {
  test(`no seam shows in an export as it pans at any zoom, with the ${textureFilter} filter`, async ({
    cli,
    makeProject,
    page,
  }) => {
    // Each of the sixteen cameras is a tenth of a pixel further, and they all move on with every step.
    const cameras = [0.75, 1, 1.37, 3].flatMap((zoom, row) =>
      [0, 1, 2, 3].map((column) => {
        const viewport = { x: column / 4, y: row / 4, w: 0.25, h: 0.25 };
        const pan = {
          id: 'pan',
          type: 'animator',
          clips: [
            {
              duration: 10,
              playback: 'pingpong',
              tracks: [{ keys: [{ value: [column * 0.1, 0] }, { time: 10, value: [60, 37] }] }],
            },
          ],
        };
        return object(
          `eye${row}${column}`,
          [0, 0],
          { id: 'camera', type: 'camera', orthoSize: 45 / zoom, viewport },
          pan,
        );
      }),
    );
    const { dir } = makeProject({
      files: {
        ...sceneFiles([...cameras, map('field', [0, 0])], { background: [1, 0, 1], textureFilter }),
        ...SEAMLESS,
      },
    });
    expect(await cli.run('export', dir, '--out', join(dir, 'web'))).toMatchObject({ status: 0 });
    await page.goto(pathToFileURL(join(dir, 'web/index.html')).href);
    await expect.poll(async () => (await pixelsOf(page)).at(9, 9)).toEqual(GREEN);
    for (let i = 0; i < 4; i++) expect((await pixelsOf(page)).find(GREEN, 1).count).toBe(640 * 360);
  });
}

/** 2,000 by 2,000 green tiles, from an unpadded sheet in which all their neighbours are magenta. */
const SEAMLESS = {
  '/sheet.png': paintedPng(60, 60, (x, y) => (x >= 20 && x < 40 && y >= 20 && y < 40 ? GREEN : MAGENTA)),
  '/a.tileset.json': tileSet(),
  '/field.tilemap.json': tileMap([{ rows: Array.from({ length: 2000 }, (_, i) => `-1000,${999 - i}: 5*2000`) }]),
};

test.describe('in the editor', () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test('a map of four million tiles shows whole, and without seams at each zoom', async ({ page, openEditor }) => {
    await openEditor({ files: { ...sceneFiles([map('field', [0, 0])], { background: [1, 0, 1] }), ...SEAMLESS } });
    const editor = new EditorPage(page);
    await page.getByRole('button', { name: /Grid$/ }).first().click();
    const middle = await editor.at(0, 0);
    const clip = { x: middle.x - 100, y: middle.y - 100, width: 200, height: 200 };
    const greens = async () => (await pixelsOf({ screenshot: () => page.screenshot({ clip }) })).find(GREEN, 1).count;
    await expect.poll(greens).toBe(200 * 200);
    await editor.viewport.focus();
    await page.keyboard.press('1');
    await page.mouse.move(middle.x + 33, middle.y + 17);
    for (const notches of [192, -402, -523]) {
      await page.mouse.wheel(0, notches);
      await editor.at(0, 0);
      expect(await greens()).toBe(200 * 200);
    }
  });

  test('a map is made from a picture, painted with each tool and a terrain, and made solid', async ({
    page,
    openEditor,
  }) => {
    const sheet = paintedPng(
      64,
      32,
      (x, y) => [RED, GREEN, BLUE, WHITE][(Math.floor(x / 16) + Math.floor(y / 16)) % 4],
    );
    const project = await openEditor({ files: { ...sceneFiles([{ id: 'level' }]), '/sheet.png': sheet } });
    const editor = new EditorPage(page);
    const { keyboard, mouse } = page;
    const onBoard = async (name, column, row) => {
      const board = page.getByLabel(name, { exact: true });
      const { x, y, width } = await board.boundingBox();
      return { x: x + ((column + 0.5) * width) / 4, y: y + ((row + 0.5) * width) / 4 };
    };
    await editor.select('level');
    await keyboard.press('a');
    await keyboard.type('Tile map');
    await keyboard.press('Enter');
    await page.getByRole('button', { name: 'Choose tiles' }).click();
    await page.getByRole('dialog').getByRole('option').click();

    // The lower row is a terrain: the left end, the middle and the right end of a bar.
    await page.getByRole('button', { name: 'Terrain', exact: true }).click();
    await editor.drag(await onBoard('Tiles', 0, 1), await onBoard('Tiles', 2, 1), async () => {
      for (const column of [0, 0.33, 0.67, 1, 1.33, 1.67])
        await mouse.move(...Object.values(await onBoard('Tiles', column, 1)));
    });
    await page.getByRole('button', { name: 'Slope up' }).click();
    // Properties follows the tabs.
    for (const [tab, field] of [
      ['/main.scene.json', 'Cell size w'],
      ['/sheet.tileset.json', 'Tile size w'],
      ['/main.scene.json', 'Cell size w'],
    ]) {
      await page.locator(`[data-tab="${tab}"]`).click();
      await expect(editor.field(field)).toBeVisible();
    }

    const cell = (x, y) => editor.at(x * 16 + 8, y * 16 + 8);
    const stroke = async (key, from, to = from, beforeRelease) => {
      if (key) await keyboard.press(key);
      await editor.drag(await cell(...from), await cell(...to), beforeRelease);
    };
    const rows = async () => {
      await editor.save();
      return JSON.parse(project.read('/level.tilemap.json')).layers?.[0].rows;
    };
    const palette = 'Tiles of sheet.tileset.json';
    await editor.drag(await onBoard(palette, 0, 0), await onBoard(palette, 1, 0));
    await stroke('u', [0, 3], [3, 4]);
    await stroke('d', [1, 3]);
    await stroke('i', [0, 4]);
    await keyboard.press('Shift+H');
    await stroke('k', [1, 3]);
    await stroke('j', [-3, 5], [-1, 7]);
    await stroke('b', [5, 5], [9, 5], () => keyboard.press('Escape'));
    const painted = ['-1,7: 1h', '-2,6: 1h', '-3,5: 1h', '0,4: 1 2 1 2', '0,3: 1 1h 1 2'];
    expect(await rows()).toEqual(painted);

    await page.getByRole('button', { name: 'ground', exact: true }).click();
    await stroke('', [0, -2], [1, -2]);
    await stroke('', [4, -2], [2, -2]);
    expect((await rows()).at(-1)).toBe('0,-2: 5 6*3 7');
    await keyboard.press('ControlOrMeta+Z');
    expect((await rows()).at(-1)).toBe('0,-2: 5 7');
    await keyboard.press('ControlOrMeta+Z');
    expect(await rows()).toEqual(painted);

    await page.getByRole('button', { name: 'Make its solid tiles collide' }).click();
    expect((await editor.saved(project)).level.components[1]).toMatchObject({
      bodyType: 'static',
      shapes: [{ type: 'tiles' }],
    });
    expect(JSON.parse(project.read('/sheet.tileset.json')).tiles[0]).toMatchObject({
      tile: 5,
      shapes: [[0, 0, 16, 0, 16, 16]],
    });
  });
});
