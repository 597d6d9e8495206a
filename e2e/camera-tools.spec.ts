import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';
import { GREEN } from './support/scenes';

const camera = (id, position, values, ...more) => ({
  id,
  position,
  components: [{ id: 'camera', type: 'camera', orthoSize: 180, ...values }, ...more],
});
const square = {
  id: 'square',
  position: [900, 0],
  components: [{ id: 'sprite', type: 'sprite', size: [90, 90], tint: [0, 1, 0] }],
};
const choose = async (page, menu, entry) => {
  await page.getByRole('button', { name: menu }).click();
  await page.getByRole('menu').getByText(entry).click();
};

test('a camera is resized by its corner, aligned to the view, and previewed at any aspect', async ({
  openEditor,
  page,
}) => {
  const project = await openEditor({ files: sceneFiles([camera('eye', [0, 0]), square]) });
  const editor = new EditorPage(page);
  await editor.select('eye');
  const inset = page.getByRole('region', { name: 'Camera view' }).locator('canvas');
  expect((await pixelsOf(inset)).find(GREEN).count).toBe(0);
  await editor.drag(await editor.at(320, -180), await editor.at(480, -270));
  expect(Math.abs((await editor.saved(project)).eye.components[0].orthoSize - 270)).toBeLessThan(3);
  await page.getByRole('button', { name: 'Align to view' }).click();
  await expect.poll(async () => (await pixelsOf(inset)).find(GREEN).count).toBeGreaterThan(50);
  await choose(page, 'Preview aspect', '4:3');
  await expect.poll(() => inset.evaluate(({ width, height }) => width / height)).toBeCloseTo(4 / 3, 1);

  // A new effect is selected in place of its object.
  await editor.properties.getByRole('button', { name: 'Add Component', exact: true }).click();
  await page.getByRole('option', { name: /^Bloom/ }).click();
  await expect(editor.properties.getByRole('button', { name: 'Align to view' })).toHaveCount(0);
  await expect(inset).toBeVisible();
});

test('properties say when a fit takes the place of ortho size', async ({ openEditor, page }) => {
  await openEditor({ files: sceneFiles([camera('eye', [0, 0], {}, { id: 'canvas', type: 'canvas' })]) });
  await new EditorPage(page).select('eye');
  await expect(page.getByRole('note')).toContainText('Ortho size is unused');
  await page.getByRole('checkbox', { name: 'Canvas enabled' }).click();
  await expect(page.getByRole('note')).toHaveCount(0);
});

test('the director blends, cuts and shakes a playing game', async ({ openEditor, page }) => {
  await openEditor({
    files: sceneFiles([camera('start', [0, 0], { priority: 1 }), camera('closeUp', [900, 0]), square]),
  });
  const button = (name) => page.getByRole('button', { name, exact: true });
  await button('Play').click();
  await button('Director').click();
  const [current, game] = [page.getByTestId('director-current'), page.getByTitle('Game')];
  await expect(current).toHaveText('Showing start');
  await page.getByRole('textbox', { name: 'Blend time' }).fill('600');
  await button('Blend to closeUp').click();
  await expect(current).toHaveText('Blending to closeUp');
  await expect.poll(() => page.getByLabel('Blend progress').evaluate(({ value }) => value)).toBeGreaterThan(0);
  expect((await pixelsOf(game)).find(GREEN).count).toBe(0);
  await button('Cut to closeUp').click();
  await expect.poll(async () => (await pixelsOf(game)).find(GREEN).count).toBeGreaterThan(1000);
  await page.getByRole('textbox', { name: 'Duration' }).fill('600');
  await button('Try a shake').click();
  await expect(page.getByLabel('Active shake')).toBeVisible();
  await choose(page, 'Game aspect', 'Phone portrait');
  await expect.poll(() => game.evaluate((frame) => frame.clientWidth / frame.clientHeight)).toBeCloseTo(9 / 19.5, 1);
  await button('Stop').click();
  await expect(current).toBeHidden();
});
