import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf, solidPng } from './support/pixels';

const box = (id, position, size, rest = {}, tint = [1, 1, 1, 1]) => ({
  id,
  position,
  ...rest,
  components: [{ id: 's', type: 'sprite', size: [size, size], tint }],
});
const near = (...values) => values.map((value) => expect.closeTo(value, -0.5));

test('click, Shift-click, marquee and a repeated click select; a locked object is passed over', async ({
  page,
  openEditor,
}) => {
  await openEditor({
    files: sceneFiles([
      box('front', [0, 0, 0.5], 60),
      box('back', [0, 0, 0], 120),
      box('side', [200, 0, 0], 40),
      box('wall', [0, 0, 1], 300, { lockedInEditor: true }),
    ]),
  });
  const editor = new EditorPage(page);
  for (const expected of ['front', 'back', 'front']) {
    await editor.clickAt(-20, -20);
    await editor.expectSelected(expected);
  }
  await page.keyboard.down('Shift');
  await editor.clickAt(200, 10);
  await page.keyboard.up('Shift');
  await editor.expectSelected('front', 'side');
  await editor.clickAt(-120, -120);
  await editor.expectSelected();
  await editor.drag(await editor.at(240, 100), await editor.at(50, 0));
  await editor.expectSelected('back', 'side');
});

for (const deviceScaleFactor of [1, 1.5]) {
  test.describe(`at a display scale of ${deviceScaleFactor}`, () => {
    test.use({ deviceScaleFactor });

    test('the gizmos move, turn and scale an object under a turned, mirrored and enlarged parent', async ({
      page,
      openEditor,
    }) => {
      const parent = { id: 'parent', rotation: 90, scale: [-2, 2, 1] };
      const project = await openEditor({
        files: sceneFiles([
          parent,
          box('child', [0, 0, 0], 20, { parent: 'parent' }, [1, 0, 1, 1]),
          box('dot', [-300, 150, 0], 4),
          box('far', [300, -150, 0], 4),
        ]),
      });
      const editor = new EditorPage(page);
      await editor.clickAt(-300, 150);
      await editor.expectSelected('dot');
      await editor.clickAt(5, 5);
      await page.keyboard.press('1');

      // The parent's own x runs down the screen and its y to the left, each two world units long.
      await editor.drag(await editor.at(50, 0), await editor.at(110, 33));
      expect((await editor.saved(project)).child.position).toEqual([0, -30, 0]);
      const drawn = (await pixelsOf(editor.viewport)).find([255, 0, 255]);
      const [corner, expected] = [(await editor.viewport.boundingBox())!, await editor.at(60, 0)];
      const error = [
        drawn.x / deviceScaleFactor + corner.x - expected.x,
        drawn.y / deviceScaleFactor + corner.y - expected.y,
      ];
      expect(Math.hypot(...error)).toBeLessThan(3);

      await page.keyboard.press('e');
      await editor.drag(await editor.at(116, 0), await editor.at(60, 90));
      expect((await editor.saved(project)).child.rotation).toBe(-90);

      // Its own x now points to the right.
      await page.keyboard.press('r');
      await editor.drag(await editor.at(120, 0), await editor.at(180, 20));
      expect((await editor.saved(project)).child.scale).toEqual([2, 1, 1]);
    });
  });
}

test('a drag snaps and is taken back by Escape, arrows nudge, and a picture dropped in becomes a sprite', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({
    files: { ...sceneFiles([box('a', [3, 3, 0], 80)]), '/coin.png': solidPng(30, 30, [255, 200, 0]) },
  });
  const editor = new EditorPage(page);
  await editor.drag(await editor.at(-20, -20), await editor.at(80, 0), () => page.keyboard.press('Escape'));
  await expect(editor.field('Position x')).toHaveValue('3');
  await page.keyboard.press('s');
  await editor.drag(await editor.at(-20, -20), await editor.at(20, -20));
  await page.keyboard.press('s');
  for (const key of ['ArrowLeft', 'Shift+ArrowUp']) await page.keyboard.press(key);
  await editor.drag(page.getByRole('option', { name: 'coin.png' }), await editor.at(-150, 100));
  const { a, coin } = await editor.saved(project);
  expect(a.position).toEqual([47, 10, 0]);
  expect(coin).toEqual({
    position: [-150, 100, 0],
    components: [{ id: 'sprite', type: 'sprite', image: '/coin.png' }],
  });
  await expect.poll(async () => (await pixelsOf(editor.viewport)).find([255, 200, 0], 20).count).toBeGreaterThan(400);
});

test('the wheel zooms at the cursor, Space pans, F frames, and an idle viewport draws nothing', async ({
  page,
  openEditor,
}) => {
  await openEditor({ files: sceneFiles([box('a', [0, 0, 0], 40), box('b', [400, 100, 0], 40)]) });
  const editor = new EditorPage(page);
  const [b, a] = [await editor.at(400, 100), await editor.at(0, 0)];
  await page.mouse.click(b.x, b.y);
  await page.mouse.wheel(0, -300);
  await expect.poll(async () => (await editor.at(0, 0)).x).toBeLessThan(a.x - 100);
  expect(Object.values(await editor.at(400, 100))).toEqual(near(b.x, b.y));
  await page.keyboard.down('Space');
  await editor.drag(b, { x: b.x - 50, y: b.y + 30 });
  await page.keyboard.up('Space');
  expect(Object.values(await editor.at(400, 100))).toEqual(near(b.x - 50, b.y + 30));
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  await page.keyboard.press('f');
  await expect(editor.viewport).toHaveAttribute('data-view', '400 100 2');

  const drawnWhileIdle = await editor.viewport.evaluate(async ({ dataset }) => {
    const before = Number(dataset.frames);
    for (let i = 0; i < 20; i++) await new Promise(requestAnimationFrame);
    return Number(dataset.frames) - before;
  });
  expect(drawnWhileIdle).toBe(0);
});

test('a damaged picture shows a placeholder and a problem, and both it and a lost context recover', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({
    files: {
      ...sceneFiles([{ id: 'a', components: [{ id: 's', type: 'sprite', image: '/a.png' }] }]),
      '/a.png': 'not a picture',
    },
  });
  const editor = new EditorPage(page);
  const green = async () => (await pixelsOf(editor.viewport)).find([0, 255, 0], 30).count;
  await page.getByRole('button', { name: '1 error' }).click();
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('/a.png cannot be loaded');
  project.write({ '/a.png': solidPng(50, 50, [0, 255, 0]) });
  await expect(page.getByText('No problems')).toBeVisible();
  await expect.poll(green).toBeGreaterThan(2000);

  await editor.viewport
    .locator('canvas')
    .first()
    .evaluate(async (canvas) => {
      const extension = canvas.getContext('webgl2').getExtension('WEBGL_lose_context');
      const next = (name) =>
        new Promise((resolve) => canvas.addEventListener(name, () => requestAnimationFrame(resolve)));
      await Promise.all([next('webglcontextlost'), extension.loseContext()]);
      await Promise.all([next('webglcontextrestored'), extension.restoreContext()]);
    });
  await expect.poll(green).toBeGreaterThan(2000);
});
