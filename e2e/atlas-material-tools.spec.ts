import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, EYE, GREEN, object, paintedPng, RED, sprite } from './support/picture';
import { pixelsOf, solidPng } from './support/pixels';

const asset = (page, name) => page.locator(`.asset[aria-label="${name}"]`);
const fills = (target, color) =>
  expect.poll(async () => (await pixelsOf(target)).find(color).count).toBeGreaterThan(200);

test('a sheet is sliced, animated and dropped into a scene', async ({ page, openEditor }) => {
  const project = await openEditor({
    files: {
      ...sceneFiles([EYE]),
      '/hero.atlas.json': { format: 1 },
      '/run.png': paintedPng(96, 32, (x) => [RED, GREEN, BLUE][x >> 5]),
      '/coin.png': solidPng(8, 8, [255, 255, 0]),
    },
  });
  const editor = new EditorPage(page);
  const view = page.locator('.atlas');
  await asset(page, 'hero.atlas.json').dblclick();
  await view.getByRole('button', { name: 'Slice a sheet' }).click();
  await page.getByRole('dialog').getByRole('option', { name: 'run.png' }).click();
  await view.getByRole('button', { name: 'run_3' }).click();
  await view.getByRole('button', { name: 'run_1' }).click({ modifiers: ['Shift'] });
  await view.getByRole('button', { name: 'New animation' }).click();
  await page.getByRole('button', { name: 'Create' }).click();
  for (const frame of ['run_2', 'run_1'])
    await page.waitForFunction((name) => document.querySelector(`.atlas-animation [data-frame=${name}]`), frame);

  await editor.drag(asset(page, 'coin.png'), view.locator('.atlas-board'));
  await expect(view.getByRole('button', { name: 'coin' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Z');
  await editor.save();
  expect(JSON.parse(project.read('/hero.atlas.json'))).toEqual({
    format: 1,
    sheets: [{ image: '/run.png', columns: 3, pictureSize: expect.any(Array) }],
    animations: [{ name: 'run', frames: ['run_3', 'run_2', 'run_1'] }],
  });

  await asset(page, 'main.scene.json').dblclick();
  await editor.drag(asset(page, 'hero.atlas.json'), await editor.at(0, 0));
  await fills(editor.viewport, BLUE);
  await editor.properties.getByRole('button', { name: 'Animation', exact: true }).click();
  await page.getByRole('option', { name: 'run_2' }).click();
  await fills(editor.viewport, GREEN);
});

test('a shader mistake shows at its line while the last good one draws, in the editor and in play', async ({
  page,
  openEditor,
}) => {
  const source = (color) => `uniform float amount;\nout vec4 fragColor;\nvoid main() {\n  fragColor = ${color};\n}\n`;
  const project = await openEditor({
    files: {
      ...sceneFiles([EYE, object('a', [0, 0], sprite({ size: [200, 200], material: '/a.material.json' }))]),
      '/a.material.json': { format: 1, fragment: '/a.frag', constants: [{ name: 'amount', value: 0 }] },
      '/a.frag': source('vec4(1.0 - amount, amount, 0, 1)'),
    },
  });
  const editor = new EditorPage(page);
  await fills(editor.viewport, RED);
  await editor.select('a');
  await editor.type('amount', '1');
  await page.keyboard.press('Enter');
  await fills(editor.viewport, GREEN);
  expect((await editor.saved(project)).a.components[0].constants).toEqual({ amount: 1 });

  await page.keyboard.press('ControlOrMeta+P');
  await page.getByPlaceholder('Go to file').fill('a.frag');
  await page.getByRole('dialog').getByRole('option', { name: 'a.frag' }).click();
  const preview = page.getByRole('img', { name: 'Material preview' });
  await fills(preview, RED);
  await page.locator('.view-line', { hasText: 'amount, amount' }).click();
  await page.keyboard.press('End');
  await page.keyboard.type(' oops;');
  await expect(editor.properties.getByRole('button', { name: /\/a\.frag:4 .*oops/ })).toBeVisible();
  await expect(page.locator('.squiggly-error')).toBeVisible();
  await fills(preview, RED);
  await asset(page, 'main.scene.json').dblclick();
  await fills(editor.viewport, GREEN);
  await editor.save();

  project.write({ '/a.frag': source('vec4(0, 0, 1, 1)') });
  await fills(editor.viewport, BLUE);
  await page.keyboard.press('F5');
  const game = page.locator('iframe');
  await fills(game, BLUE);
  project.write({ '/a.frag': source('broken') });
  await page.getByRole('tab', { name: 'Console' }).click();
  await expect(page.getByRole('log').getByText('/a.frag:4')).toBeVisible();
  await fills(game, BLUE);
  project.write({ '/a.frag': source('vec4(1, 0, 0, 1)') });
  await fills(game, RED);
});
