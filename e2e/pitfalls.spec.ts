import { rmSync } from 'node:fs';
import { join } from 'node:path';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf, solidPng } from './support/pixels';

const GREEN = [0, 255, 0];
const square = (id, position, size) => ({
  id,
  position,
  components: [{ id: 's', type: 'sprite', size: [size, size], tint: [0, 1, 0, 1] }],
});
const CAMERA = { id: 'eye', position: [0, 300, 0], components: [{ id: 'camera', type: 'camera' }] };
const greenIn = (target) => async () => (await pixelsOf(target)).find(GREEN, 30).count;

for (const deviceScaleFactor of [1.25, 2]) {
  test.describe(`at a display scale of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test('a sprite of four pixels is hit in each corner, also after the window is resized', async ({
      page,
      openEditor,
    }) => {
      const corners = [
        [-290, 160],
        [290, 160],
        [290, -160],
        [-290, -160],
      ];
      await openEditor({ files: sceneFiles(corners.map(([x, y], i) => square(`dot${i}`, [x, y, 0], 4))) });
      const editor = new EditorPage(page);
      for (const width of [1280, 1333]) {
        await page.setViewportSize({ width, height: 720 });
        for (const [i, [x, y]] of corners.entries()) {
          await editor.clickAt(x, y);
          await editor.expectSelected(`dot${i}`);
        }
      }
    });
  });
}

test('a value typed without Enter reaches Play, and playing changes no file', async ({ page, openEditor }) => {
  const files = {
    ...sceneFiles([{ id: 'a', components: [{ id: 's', file: '/a.lua' }] }]),
    '/a.lua': 'go.property("speed", 1)\nfunction init(self) print("speed", self.speed) end',
  };
  const project = await openEditor({ files });
  const editor = new EditorPage(page);
  const before = project.read('/main.scene.json');
  await page.locator('[data-tab=console]').click();
  await editor.select('a#s');
  await editor.type('Speed', '2,5');
  await page.keyboard.press('F5');
  await expect(page.getByRole('log')).toContainText(/speed\s+2\.5/);
  // A key that removes the focused frame may never be acknowledged to Playwright.
  await page.getByRole('button', { name: 'Stop', exact: true }).click();
  await page.getByRole('button', { name: /^Undo/ }).click();
  await editor.save();
  expect(project.read('/main.scene.json')).toBe(before);
});

test('a picture that is emptied, half written, deleted and restored recovers by itself', async ({
  page,
  openEditor,
}) => {
  const whole = solidPng(50, 50, GREEN);
  const project = await openEditor({
    files: {
      ...sceneFiles([{ id: 'a', components: [{ id: 's', type: 'sprite', image: '/a.png' }] }]),
      '/a.png': whole,
    },
  });
  const green = greenIn(new EditorPage(page).viewport);
  const damages = [
    () => project.write({ '/a.png': Buffer.alloc(0) }),
    () => project.write({ '/a.png': whole.subarray(0, 40) }),
    () => rmSync(join(project.dir, 'a.png')),
  ];
  for (const damage of damages) {
    await expect.poll(green).toBeGreaterThan(2000);
    await expect(page.getByRole('button', { name: '0 errors' })).toBeVisible();
    damage();
    await expect(page.getByRole('button', { name: '1 error' })).toBeVisible();
    await expect.poll(green).toBe(0);
    project.write({ '/a.png': whole });
  }
  await expect.poll(green).toBeGreaterThan(2000);
});

test('20 tabs and 50 plays leave no view blank', async ({ page, openEditor }) => {
  test.setTimeout(240_000);
  const objects = [CAMERA, square('a', [0, 0, 0], 300)];
  const scenes = Array.from({ length: 20 }, (_, i) => [`/s${i}.scene.json`, { objects }]);
  await openEditor({ files: { ...sceneFiles(objects), ...Object.fromEntries(scenes) } });
  const editor = new EditorPage(page);
  for (const [path] of scenes) {
    await page.getByRole('option', { name: path.slice(1), exact: true }).dblclick();
    await expect(editor.viewport).toHaveAttribute('data-frames', /\d/);
  }
  // A game draws in software for as long as it plays, so the window is small and no wait is longer than it must be.
  await page.setViewportSize({ width: 900, height: 480 });
  const playing = () => document.querySelector('.play-status [role=status]')?.textContent === 'Playing';
  for (let i = 0; i < 50; i++) {
    await page.keyboard.press('F5');
    await page.waitForFunction(playing, undefined, { polling: 20 });
    if (i === 49) await expect.poll(greenIn(page.getByTitle('Game', { exact: true }))).toBeGreaterThan(2000);
    await page.getByRole('button', { name: 'Stop' }).click();
    await page.waitForFunction(`!(${playing})()`, undefined, { polling: 20 });
  }
  await expect.poll(greenIn(editor.viewport)).toBeGreaterThan(2000);
});

test('Space let go of elsewhere does not leave the viewport panning, and outside changes to the settings reload', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([square('a', [0, 0, 0], 100)]) });
  const editor = new EditorPage(page);
  await editor.clickAt(-200, 0);
  await page.keyboard.down('Space');
  await page.getByLabel('Search assets').click();
  await editor.drag(await editor.at(-20, -20), await editor.at(10, -20));
  await expect(editor.field('Position x')).toHaveValue('30');
  project.write({ '/diorama.json': { name: 'Renamed outside' } });
  await expect(page.getByRole('heading', { name: 'Renamed outside' })).toBeVisible();
});

test('a crash in one panel stays in that panel, and loses nothing', async ({ page, openEditor }) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'a' }]) });
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.type('Position x', '3');
  // Only the history panel scrolls an element into view as it draws.
  await editor.command('History');
  await page.evaluate(() => {
    HTMLButtonElement.prototype.scrollIntoView = () => {
      throw new Error('A fault in the panel');
    };
  });
  await editor.type('Position y', '4');
  await page.keyboard.press('Enter');
  await expect(page.getByText('This panel stopped')).toHaveCount(1);
  expect((await editor.saved(project)).a.position).toEqual([3, 4, 0]);
});
