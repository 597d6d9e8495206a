import { existsSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { PICTURE_FOLDER, writeProductionProject } from './support/production-project';
import { noisyPng } from './support/synthetic-assets';

test('a folder of 300 pictures is renamed and saved without sending them, and outside changes come in together', async ({
  page,
  cli,
  makeProject,
}) => {
  const { dir } = makeProject({});
  const pictures = writeProductionProject(dir, 0.1).levels.flatMap((level) => level.pictures);
  const moved = pictures.map((path) => path.replace(PICTURE_FOLDER, '/pictures'));
  const inodesOf = (paths: string[]) => paths.map((path) => statSync(join(dir, path)).ino);
  const inodes = inodesOf(pictures);
  await page.goto((await cli.serve('open', dir, '--no-window')).url);
  await page.locator(`[data-path="${PICTURE_FOLDER}/"]`).click();

  // Playwright does not see the size of a body that is a blob, so the page counts.
  await page.evaluate(() => {
    const [send, sent] = [window.fetch, []];
    Object.assign(window, { sent });
    window.fetch = (address, init) => {
      sent.push({ route: `${init.method} ${String(address).split('?')[0]}`, bytes: new Blob([init.body ?? '']).size });
      return send(address, init);
    };
  });
  const takeSent = (): Promise<{ route: string; bytes: number }[]> => page.evaluate('sent.splice(0)');
  const count = (sent: { route: string }[], wanted: string) => sent.filter(({ route }) => route === wanted).length;

  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByRole('textbox').fill('pictures');
  const backup = page.waitForResponse('**/api/backup');
  await page.keyboard.press('Enter');
  await backup;
  await new EditorPage(page).save();
  const saving = await takeSent();
  expect({ saves: count(saving, 'PUT /api/files'), reads: count(saving, 'GET /api/file') }).toEqual({
    saves: 1,
    reads: 0,
  });
  expect(saving.length).toBeLessThan(15);
  expect(saving.reduce((sum, { bytes }) => sum + bytes, 0)).toBeLessThan(500_000);
  expect({ inodes: inodesOf(moved), hasOld: existsSync(join(dir, PICTURE_FOLDER)) }).toEqual({ inodes, hasOld: false });
  await expect(page.getByRole('button', { name: '0 errors, 0 warnings' })).toBeVisible();

  for (const path of moved.slice(0, 100)) rmSync(join(dir, path));
  await expect(page.getByRole('button', { name: '100 errors, 0 warnings' })).toBeVisible();
  expect((await takeSent()).length).toBeLessThan(15);
});

test('a folder of 1,000 pictures reads only those in view, and the keys reach all of them', async ({
  page,
  openEditor,
}) => {
  const png = noisyPng('tile');
  const pictures = Array.from({ length: 1000 }, (_, i) => [`/art/${i}.png`, png]);
  await openEditor({ files: { ...sceneFiles([]), ...Object.fromEntries(pictures) } });
  const read = new Set();
  page.on('request', (request) => request.url().includes('.png') && read.add(request.url()));
  const tile = (number: number) => page.locator(`[data-path="/art/${number}.png"]`);
  await page.locator('[data-path="/art/"]').dblclick();
  await tile(0).click();
  await page.keyboard.press('End');
  await expect(tile(999)).toBeFocused();
  await expect(tile(999).locator('img')).toBeInViewport();
  await page.keyboard.press('ArrowLeft');
  const { x } = await tile(998).boundingBox();
  await page.keyboard.press('ArrowUp');
  expect((await page.locator('.asset[aria-selected=true]').boundingBox()).x).toBe(x);
  expect(read.size).toBeLessThan(200);
});
