import AxeBuilder from '@axe-core/playwright';
import { PNG } from 'pngjs';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { GREEN, paintedPng } from './support/picture';

test('Assets has thumbnails of prefabs, a folder tree, a list, filters and the unused files', async ({
  page,
  openEditor,
}) => {
  const picture = paintedPng(20, 20, () => GREEN);
  const tree = {
    format: 1,
    objects: [{ id: 'top', components: [{ id: 'look', type: 'sprite', image: '/art/plants/leaf.png' }] }],
  };
  await openEditor({
    files: {
      ...sceneFiles([{ id: 'tree', prefab: '/tree.prefab.json' }]),
      '/tree.prefab.json': tree,
      '/art/plants/leaf.png': picture,
      '/art/old.png': picture,
      ...Object.fromEntries(Array.from({ length: 150 }, (_, i) => [`/notes/n${i}.md`, ''])),
    },
  });
  const editor = new EditorPage(page);
  const assets = page.getByRole('listbox', { name: 'Assets' }).getByRole('option');
  const thumbnail = page.locator('[data-path="/tree.prefab.json"] .scene-thumbnail');
  await expect(thumbnail).toBeVisible();
  const { data, width, height } = PNG.sync.read(await thumbnail.screenshot());
  const middle = 4 * (width * (height >> 1) + (width >> 1));
  expect([...data.subarray(middle, middle + 3)]).toEqual(GREEN);

  const filter = async (name) => {
    await page.getByRole('button', { name: 'Kind of file' }).click();
    await page.getByRole('menu').getByText(name).click();
  };
  for (const name of ['Folder tree', 'Show as a list']) await page.getByRole('button', { name }).click();
  await filter('Pictures');
  await expect(assets).toHaveText(['oldpng/art/', 'leafpng/art/plants/']);
  const folders = page.getByRole('tree', { name: 'Folders' });
  await folders.getByText('art').click();
  await page.keyboard.press('ArrowDown');
  await expect(assets).toHaveText([/leaf/]);
  await folders.getByText('Project').click();
  await filter('Unused files');
  await expect(assets).toHaveText([/old/]);
  await editor.select('tree');
  await page.keyboard.press('Delete');
  await expect(assets).toHaveText([/old/, /tree/]);
  expect((await new AxeBuilder({ page }).include('.assets-body').analyze()).violations).toEqual([]);
  await editor.drag(assets.last(), folders.getByText('art'));
  await expect(assets.last()).toHaveAttribute('data-path', '/art/tree.prefab.json');

  await filter('All files');
  await folders.getByText('notes').click();
  await assets.first().click();
  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByRole('textbox').fill('zebra');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-path="/notes/zebra.md"]')).toBeInViewport();
});
