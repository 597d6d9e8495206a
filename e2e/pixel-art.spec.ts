import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLACK, BLUE, GREEN, object, paintedPng, RED, sprite, WHITE } from './support/picture';
import { type Pixels, pixelsOf, type Rgb } from './support/pixels';

const DESIGN = [160, 90];
const SETTINGS = { designSize: DESIGN, pixelArt: true, background: [0, 0, 1], fullScreenButton: false };
const EYE = object('eye', [80.3, 44.8], { id: 'camera', type: 'camera', orthoSize: 45 });
const checker = (x: number, y: number): Rgb => ((x + y) % 2 ? RED : GREEN);
const FILES = {
  '/odd.png': paintedPng(7, 5, checker),
  '/hud.gui.json': {
    format: 1,
    objects: [
      object('box', [150.4, 80], { id: 'box', type: 'guiBox', size: [8, 8], color: [1, 1, 0] }),
      object('text', [40.5, 80], { id: 'text', type: 'guiText', text: 'Lives 3', fontSize: 8 }),
    ],
  },
  '/mark.lua': `function init() msg.post(".", "acquire_input_focus") end
    function on_input(_, _, action) if action.pressed then print(string.format("at %d %d", action.x // 1, action.y // 1)) end end`,
};
const OBJECTS = [
  EYE,
  object('odd', [20.4, 20.6], sprite({ image: '/odd.png' })),
  { ...object('turned', [100, 30], sprite({ image: '/odd.png' })), rotation: 30, scale: [3, 3, 1] },
  object('words', [80.5, 60], { id: 'label', type: 'label', text: 'Crisp, big', fontSize: 13 }),
  object('hud', [0, 0], { id: 'gui', file: '/hud.gui.json' }, { id: 'script', file: '/mark.lua' }),
];

/** The picture at one pixel to each of the art's, with how many pixels of the window do not belong to that. */
function artIn(pixels: Pixels, scale: number) {
  const [left, top] = [pixels.width, pixels.height].map((side, axis) => Math.floor((side - DESIGN[axis] * scale) / 2));
  const at = (x: number, y: number) => pixels.at(left + x * scale, top + y * scale);
  const colors = new Set<string>();
  let strays = 0;
  for (let y = 0; y < pixels.height; y++) {
    for (let x = 0; x < pixels.width; x++) {
      const [u, v] = [Math.floor((x - left) / scale), Math.floor((y - top) / scale)];
      const expected = u < 0 || v < 0 || u >= DESIGN[0] || v >= DESIGN[1] ? BLACK : at(u, v);
      colors.add(String(pixels.at(x, y)));
      if (String(pixels.at(x, y)) !== String(expected)) strays++;
    }
  }
  return { at, strays, colors: [...colors].sort(), left, top };
}

for (const [deviceScaleFactor, scale] of [
  [1, 3],
  [1.25, 4],
  [1.5, 5],
  [2, 7],
]) {
  test.describe(`at a display scale of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor, viewport: { width: 604, height: 332 } });

    test(`each pixel of the art is ${scale} by ${scale} of the display's, and the pointer finds it`, async ({
      cli,
      makeProject,
      page,
    }) => {
      const { dir } = makeProject({ files: { ...sceneFiles(OBJECTS, SETTINGS), ...FILES } });
      expect(await cli.run('export', dir, '--out', join(dir, 'web'))).toMatchObject({ status: 0 });
      await page.goto(pathToFileURL(join(dir, 'web/index.html')).href);
      await expect.poll(async () => (await pixelsOf(page)).find(RED).count).toBeGreaterThan(0);
      const { at, strays, colors, left, top } = artIn(await pixelsOf(page), scale);
      expect({ strays, colors }).toEqual({
        strays: 0,
        colors: [BLACK, BLUE, GREEN, RED, [255, 255, 0], WHITE].map(String).sort(),
      });
      for (let y = -1; y <= 5; y++)
        for (let x = -1; x <= 7; x++)
          expect(at(17 + x, 66 + y), `at ${x}, ${y}`).toEqual(
            x < 0 || y < 0 || x === 7 || y === 5 ? BLUE : checker(x, y),
          );

      const heard = page.waitForEvent('console', (message) => message.text().startsWith('at '));
      await page.mouse.click((left + 150.5 * scale) / deviceScaleFactor, (top + 9.5 * scale) / deviceScaleFactor);
      expect((await heard).text()).toBe('at 150 80');
    });
  });
}

test.describe('with smooth scrolling', () => {
  test.use({ viewport: { width: 640, height: 360 } });

  test("a sprite lies on the display's pixels, and its own stay square", async ({ cli, makeProject, page }) => {
    const objects = [object('even', [20.25, 20], sprite({ image: '/even.png' }))];
    const files = {
      ...sceneFiles(objects, { ...SETTINGS, smoothScrolling: true }),
      '/even.png': paintedPng(2, 2, checker),
    };
    const { dir } = makeProject({ files });
    expect(await cli.run('export', dir, '--out', join(dir, 'web'))).toMatchObject({ status: 0 });
    await page.goto(pathToFileURL(join(dir, 'web/index.html')).href);
    await expect.poll(async () => (await pixelsOf(page)).find(RED, 0)).toEqual({ count: 32, x: 81, y: 280 });
  });
});

test('in the editor, new things suit the design size, drags land on pixels, and play picks between the bars', async ({
  openEditor,
  page,
}) => {
  const files = { ...sceneFiles([object('hero', [20.4, 20], sprite({ tint: [1, 0, 0] }))], SETTINGS) };
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  const from = await editor.at(24, 24);
  expect(Number((await editor.viewport.getAttribute('data-view'))!.split(' ')[2])).toBeGreaterThanOrEqual(4);
  await editor.drag(from, await editor.at(33.8, 27.2));
  for (const name of ['Label', 'Camera']) {
    await editor.select('hero');
    await editor.command('Add Component');
    await page.keyboard.type(name);
    await page.keyboard.press('Enter');
  }
  const { hero } = await editor.saved(project);
  expect(hero).toMatchObject({ position: [30, 23, 0], components: [{}, { fontSize: 8 }, { orthoSize: 45 }] });

  await page.getByRole('button', { name: 'Play', exact: true }).click();
  const game = page.getByTitle('Game');
  await expect.poll(async () => (await pixelsOf(game)).find(RED).count).toBeGreaterThan(0);
  const pixels = await pixelsOf(game);
  const side = Math.floor(Math.min(pixels.width / 160, pixels.height / 90)) * 16;
  const box = (await game.boundingBox())!;
  await page.getByRole('button', { name: /^Pick/ }).click();
  await page.mouse.click(box.x + box.width / 2 + side * 0.45, box.y + box.height / 2 + side * 0.45);
  await expect(page.getByRole('treeitem', { name: /hero/, selected: true })).toBeVisible();
});
