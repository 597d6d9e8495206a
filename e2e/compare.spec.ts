import { execFileSync } from 'node:child_process';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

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
  await expect(list).toContainText('No object differs.');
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
  for (const id of ['a', 'c2']) await list.getByRole('button', { name: `Revert ${id}` }).click();
  await editor.save();
  expect(JSON.parse(project.read('/main.scene.json')).objects).toEqual(before);
});
