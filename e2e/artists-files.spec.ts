import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { cel, layer, spriteFile, tags } from '../engine/testing/aseprite';
import { EditorPage } from './support/editor';
import { expect, sceneFiles } from './support/fixtures';
import { BLUE, EYE, GREEN, object, paintedPng, RED, sprite, test } from './support/picture';
import { pixelsOf } from './support/pixels';

test('an SVG draws as a picture and in an atlas, and a frame keeps its nine-slice borders', async ({
  expectPicture,
}) => {
  const drawing =
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 20"><path d="M0 0h20v20H0z" fill="red"/><path d="M20 0h20v20H20z" fill="blue"/></svg>';
  const regions = [{ name: 'panel', image: '/panel.png', slice9: [4, 4, 4, 4] }];
  await expectPicture(
    [
      EYE,
      object('plain', [0, 100], sprite({ image: '/a.svg' })),
      object('packed', [0, 50], sprite({ atlas: '/a.atlas.json', animation: 'a' })),
      object('panel', [0, -50], sprite({ atlas: '/a.atlas.json', animation: 'panel', size: [120, 60] })),
    ],
    {
      '/a.svg': drawing,
      '/panel.png': paintedPng(12, 12, (x) => (x < 4 ? RED : GREEN)),
      '/a.atlas.json': { format: 2, images: ['/a.svg'], regions },
    },
    [
      [302, 80, RED],
      [338, 80, BLUE],
      [302, 130, RED],
      [338, 130, BLUE],
      [261, 230, RED],
      [275, 230, GREEN],
    ],
    { textureFilter: 'nearest' },
  );
});

test.describe('in the editor', () => {
  test.use({ viewport: { width: 1280, height: 720 } });

  test('an Aseprite file that comes into the project is an atlas, which follows each save and a rename, and can be undone', async ({
    openEditor,
    page,
  }) => {
    const painted = (color) =>
      spriteFile(
        [32, 32],
        [[layer('a'), cel(0, Array(32).fill(Array(32).fill([...color, 255]))), tags(['idle', 0, 0])]],
      );
    const project = await openEditor({
      files: sceneFiles([
        object('hero', [0, 0], sprite({ atlas: '/imported/hero/hero.atlas.json', animation: 'idle' })),
      ]),
    });
    const editor = new EditorPage(page);
    const expectShown = (color) =>
      expect.poll(async () => (await pixelsOf(editor.viewport)).find(color, 0).count).toBeGreaterThan(200);
    await expect(editor.row('hero')).toBeVisible();

    project.write({ '/hero.aseprite': painted(RED) });
    await expect(page.getByText('hero.aseprite is now an atlas')).toBeVisible();
    await expectShown(RED);
    project.write({ '/hero.aseprite': painted(BLUE) });
    await expectShown(BLUE);

    const file = page.getByRole('option', { name: /hero.*aseprite/ });
    await file.click();
    await page.keyboard.press('ControlOrMeta+Z');
    await expectShown(RED);
    await expect(page.getByRole('button', { name: /hero.aseprite has changed/ })).toBeVisible();

    // The file no longer has the bytes that its record knows, so only the move tells that it is the same.
    await page.keyboard.press('F2');
    await page.keyboard.type('knight');
    await page.keyboard.press('Enter');
    await expect(page.getByText('Updated from knight.aseprite')).toBeVisible();
    await expectShown(BLUE);
    await editor.drag(page.getByRole('option', { name: /knight.*aseprite/ }), await editor.at(80, 0));
    await editor.save();
    project.write({ '/knight.aseprite': painted(GREEN) });
    await expectShown(GREEN);
    await editor.save();
    const [atlas, dragged] = JSON.parse(project.read('/main.scene.json')).objects.map(
      ({ components }) => components[0].atlas,
    );
    expect(dragged).toBe(atlas);
    expect(JSON.parse(readFileSync(join(project.dir, atlas), 'utf8')).animations).toMatchObject([{ name: 'idle' }]);
  });
});
