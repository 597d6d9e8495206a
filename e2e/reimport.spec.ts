import { readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { writeFiles } from '../main/testing/files';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const map = (
  x: number,
  more = '',
) => `<map orientation="orthogonal" width="4" height="4" tilewidth="16" tileheight="16">
<imagelayer id="1" name="sky"><image source="sky.png"/></imagelayer>
<objectgroup id="2" name="things"><object id="1" name="door" x="${x}" y="8"/>${more}</objectgroup></map>`;
const blankPng = (width: number, height: number) => PNG.sync.write(new PNG({ width, height }));
const AT = '/imported/cave/';

test('a changed source updates with one click, over unsaved edits, and its conflicts are chosen', async ({
  page,
  openEditor,
  scratch,
}) => {
  writeFiles(scratch, { 'art/cave.tmx': map(8), 'art/sky.png': blankPng(8, 8) });
  const project = await openEditor({ files: sceneFiles([]) });
  const editor = new EditorPage(page);
  const button = (name: string | RegExp) => page.getByRole('button', { name });
  const choose = async (path: string) => {
    await page.getByRole('textbox', { name: 'Folder' }).fill(join(scratch, path));
    await page.keyboard.press('Enter');
  };
  await editor.command('Import');
  await choose('art/cave.tmx');
  await button('Done').click();
  await editor.save();
  writeFiles(project.dir, { [`${AT}sky.png`]: blankPng(4, 4) });
  await editor.select('door');
  await editor.type('Position x', '30');
  await page.keyboard.press('Enter');
  await editor.select('door');

  writeFiles(scratch, {
    'art/cave.tmx': map(50, '<object id="2" name="key" x="1" y="1"/>'),
    'art/sky.png': blankPng(16, 16),
  });
  const update = button(/cave.tmx has changed/);
  await update.click();
  await expect(page.getByRole('dialog')).toContainText('You and the source disagree in 2 places');
  await button('Later').click();
  await expect(editor.row('key')).toBeVisible();
  await expect(update).toHaveCount(0);

  // One step takes back the files and the record, and leaves the unsaved edit.
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor.row('key')).toHaveCount(0);
  await expect(page.getByTestId('save-state')).toHaveText('1 file unsaved');
  await update.click();
  await button('Choose sides').click();
  const conflict = (text: string) =>
    page.getByRole('list', { name: 'Problems' }).getByRole('listitem').filter({ hasText: text });
  await conflict('door position').getByRole('button', { name: 'Keep mine' }).click();
  await conflict('sky.png').getByRole('button', { name: "Take the source's" }).click();
  await expect(page.getByText('No problems')).toBeVisible();
  await editor.save();
  expect(JSON.parse(project.read(`${AT}cave.scene.json`)).objects).toContainEqual({
    id: 'door',
    parent: 'things',
    position: [30, 56, 0],
  });
  expect(readFileSync(join(project.dir, AT, 'sky.png'))).toEqual(blankPng(16, 16));

  renameSync(join(scratch, 'art'), join(scratch, 'moved'));
  writeFiles(scratch, { 'moved/cave.tmx': map(50) });
  await page.locator('[data-tab="assets"]').click();
  await page.locator(`[data-path="${AT}cave.lastimport.json"]`).click();
  await expect(editor.properties).toContainText('The source is not there');
  await button('Locate…').click();
  await choose('moved/cave.tmx');
  await button('Done').click();
  await expect(editor.row('key')).toHaveCount(0);
  await expect(editor.properties).toContainText('The source has not changed');
});
