import { execFileSync } from 'node:child_process';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const scene = (ship, ...more) => ({
  '/main.scene.json': JSON.stringify({ format: 1, objects: [{ id: 'ship', ...ship }, ...more] }),
});

test('git merges scenes through the driver, and a conflict is settled in the editor', async ({
  page,
  cli,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'ship' }]) });
  const editor = new EditorPage(page);
  const identity = ['-c', 'user.name=Test', '-c', 'user.email=test@example.com', '-c', 'commit.gpgsign=false'];
  const git = (...args: string[]) => execFileSync('git', [...identity, ...args], { cwd: project.dir, stdio: 'pipe' });
  const commit = (files) => {
    project.write(files);
    git('add', '.');
    git('commit', '-m', 'Edit');
  };
  git('init', '-b', 'ours');
  await editor.command('Set Up Git Merging');
  await expect(page.getByText('Git now merges')).toBeVisible();
  commit({});

  git('checkout', '-b', 'theirs');
  commit(scene({ rotation: 30 }, { id: 'rock', scale: [2, 2, 1] }));
  git('checkout', 'ours');
  commit(scene({ position: [5, 0, 0] }, { id: 'rock' }));
  git('merge', '--no-edit', 'theirs');
  const objects = () => JSON.parse(project.read('/main.scene.json')).objects;
  expect(objects()).toEqual([
    { id: 'ship', position: [5, 0, 0], rotation: 30 },
    { id: 'rock' },
    { id: 'rock2', scale: [2, 2, 1] },
  ]);

  git('checkout', '-B', 'theirs');
  commit(scene({ rotation: 45 }));
  git('checkout', 'ours');
  commit(scene({ rotation: 90 }));
  expect(() => git('merge', '--no-edit', 'theirs')).toThrow();
  expect((await cli.run('check', project.dir)).status).toBe(1);
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText('ship rotation. Ours: 90. Theirs: 45.');
  await page.getByRole('button', { name: 'Take theirs' }).click();
  await editor.save();
  expect(JSON.parse(project.read('/main.scene.json'))).toEqual({ format: 1, objects: [{ id: 'ship', rotation: 45 }] });
});

test('the driver tells a file by its content, exits 1 on a conflict, and leaves ours alone when a side is damaged', async ({
  cli,
  makeProject,
}) => {
  const map = (row) => JSON.stringify({ format: 1, layers: [{ rows: [row] }] });
  const { dir, read } = makeProject({
    files: {
      '/base': map('0,0: 1 1'),
      '/ours': map('0,0: 2 1'),
      '/theirs': map('0,0: 1 3'),
      '/rival': map('0,0: 4 1'),
      '/cut': '{ "layers": [',
    },
  });
  const merge = (theirs) => cli.run('merge', `${dir}/base`, `${dir}/ours`, `${dir}/${theirs}`);
  expect(await merge('cut')).toMatchObject({ status: 1, stderr: expect.stringContaining('cut:1') });
  expect(read('/ours')).toBe(map('0,0: 2 1'));
  expect((await merge('theirs')).status).toBe(0);
  expect(JSON.parse(read('/ours')).layers[0].rows).toEqual(['0,0: 2 3']);
  expect((await merge('rival')).status).toBe(1);
  expect((await cli.run('merge', 'one')).status).toBe(2);
});
