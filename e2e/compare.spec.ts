import { execFileSync } from 'node:child_process';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, paintedPng } from './support/picture';

const box = (id, x, y) => ({ id, position: [x, y, 0], components: [{ id: 'look', type: 'sprite', size: [80, 60] }] });

test('a scene is compared with its last commit and with its local history, and each difference reverts', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({
    files: sceneFiles([box('a', -300, 100), box('b', 10, -150), box('c', 300, 100)]),
  });
  const editor = new EditorPage(page);
  const git = (...args) =>
    execFileSync('git', ['-c', 'user.name=A', '-c', 'user.email=a@example.com', ...args], { cwd: project.dir });
  git('init', '-q');
  await editor.command('Compare with Last Commit');
  await expect(page.getByText('/main.scene.json is not in the last commit')).toBeVisible();
  git('add', '.');
  git('commit', '-qm', 'First');
  const before = JSON.parse(project.read('/main.scene.json')).objects;

  await editor.command('Compare with Last Commit');
  const list = page.getByRole('region', { name: 'Differences' });
  await expect(list).toContainText('Nothing differs.');
  await editor.drag(await editor.at(-300, 100), await editor.at(-150, 20));
  await editor.clickAt(10, -150);
  await page.keyboard.press('Delete');
  await page.keyboard.down('Alt');
  await editor.drag(await editor.at(300, 100), await editor.at(220, -60));
  await page.keyboard.up('Alt');
  await expect(list.getByRole('listitem')).toHaveText(['a position', 'b', 'c2']);
  await expect(editor.row('a').getByRole('img', { name: 'Changed: position' })).toBeVisible();
  await list.getByRole('button', { name: 'Revert b' }).click();
  await editor.save();
  await list.getByRole('button', { name: 'Stop comparing' }).click();

  await editor.command('Local History');
  await page
    .getByRole('option', { name: /main\.scene/ })
    .last()
    .click();
  await page.getByRole('button', { name: 'Show in Scene' }).click();
  for (const id of ['a', 'c2']) await list.getByRole('button', { name: `Revert ${id}`, exact: true }).click();
  await editor.save();
  expect(JSON.parse(project.read('/main.scene.json')).objects).toEqual(before);
});

test('painted tiles and a new order are differences, and Revert All undoes them as one step', async ({
  page,
  openEditor,
}) => {
  const MAP = '/ground.tilemap.json';
  const project = await openEditor({
    files: {
      ...sceneFiles([
        box('a', -300, 200),
        box('b', 300, -200),
        { id: 'ground', components: [{ id: 'map', file: MAP }] },
      ]),
      [MAP]: { format: 1, tileSets: [{ tileSet: '/a.tileset.json' }], layers: [{ rows: ['0,0: 1*3'] }] },
      '/a.tileset.json': { format: 1, image: '/sheet.png', tileSize: [40, 40] },
      '/sheet.png': paintedPng(40, 40, () => BLUE),
    },
  });
  const editor = new EditorPage(page);
  const onDisk = () => [MAP, '/main.scene.json'].map((path) => JSON.parse(project.read(path)));
  const before = onDisk();
  await editor.select('ground');
  await page.keyboard.press('Alt+ArrowUp');
  await page.keyboard.press('Alt+ArrowUp');
  await page.keyboard.press('B');
  await editor.clickAt(-60, 60);
  await editor.save();
  const edited = onDisk();

  await editor.command('Local History');
  await page
    .getByRole('option', { name: /main\.scene/ })
    .last()
    .click();
  await page.getByRole('button', { name: 'Show in Scene' }).click();
  const list = page.getByRole('region', { name: 'Differences' });
  await expect(list.getByRole('listitem')).toHaveText(['ground.tilemap layers', 'ground order']);
  const revertAll = list.getByRole('button', { name: 'Revert All' });
  await expect(revertAll).toBeInViewport({ ratio: 1 });
  await revertAll.click();
  await expect(list).toContainText('Nothing differs.');
  await editor.save();
  expect(onDisk()).toEqual(before);
  await page.keyboard.press('ControlOrMeta+Z');
  await editor.save();
  expect(onDisk()).toEqual(edited);
});
