import { readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { strFromU8, unzipSync } from 'fflate';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const backupsIn = (scratch: string): string[] =>
  readdirSync(scratch, { recursive: true })
    .map(String)
    .filter((path) => /backups.*\.json$/.test(path));

test('unsaved work is offered after the server is killed, and later edits can be downloaded', async ({
  page,
  context,
  cli,
  makeProject,
  scratch,
}) => {
  const project = makeProject({ files: sceneFiles([{ id: 'a' }]) });
  const first = await cli.serve('open', project.dir, '--no-window');
  await page.goto(first.url);
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.type('Position x', '12');
  await expect
    .poll(() =>
      backupsIn(scratch)
        .map((path) => readFileSync(join(scratch, path), 'utf8'))
        .join(),
    )
    .toContain('[12, 0, 0]');
  first.child.kill('SIGKILL');

  await editor.type('Position y', '34');
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByText('/main.scene.json was not saved')).toBeVisible();
  await expect(page.getByTestId('save-state')).toHaveText('1 file unsaved');
  const download = page.waitForEvent('download');
  await page.getByRole('button', { name: 'Download unsaved files' }).click();
  expect(strFromU8(unzipSync(readFileSync(await (await download).path()))['main.scene.json'])).toContain('[12, 34, 0]');

  const next = new EditorPage(await context.newPage());
  await next.page.goto((await cli.serve('open', project.dir, '--no-window')).url);
  await next.page.getByRole('button', { name: 'Recover' }).click();
  await expect(next.page.getByTestId('save-state')).toHaveText('1 file unsaved');
  expect((await next.saved(project)).a.position).toEqual([12, 0, 0]);
  await expect.poll(() => backupsIn(scratch)).toEqual([]);
});

test("a second window is not offered the first's live work, and cannot overwrite its save unseen", async ({
  page,
  context,
  openEditor,
  scratch,
}) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'a' }]) });
  const [one, two] = [new EditorPage(page), new EditorPage(await context.newPage())];
  await one.select('a');
  await one.type('Position x', '1');
  await expect.poll(() => backupsIn(scratch)).toHaveLength(1);
  await two.page.goto(project.url);
  await two.select('a');
  await two.type('Position x', '2');
  await one.save();
  await two.page.getByRole('button', { name: 'Take the outside version' }).click();
  await expect(two.field('Position x')).toHaveValue('1');
  await two.page.getByRole('button', { name: 'Undo' }).click();
  await expect(two.field('Position x')).toHaveValue('2');
  expect(project.read('/main.scene.json')).toContain('[1, 0, 0]');
});

test('a save that the disk refuses says so, keeps the old file and stays unsaved, and works once it can', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'a' }]) });
  const editor = new EditorPage(page);
  const before = project.read('/main.scene.json');
  await editor.select('a');
  await editor.type('Position x', '5');
  await page.getByRole('button', { name: 'Project Settings' }).click();
  await editor.type('Name', 'Still saved');
  const failures = [{ path: '/main.scene.json', message: 'The disk is full.', status: 500 }];
  await page.route('**/api/files', (route) => route.fulfill({ body: `${JSON.stringify({ failures })}\n` }), {
    times: 1,
  });
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByText('/main.scene.json was not saved. The disk is full.')).toBeVisible();
  await expect(page.locator('[data-tab="/main.scene.json"]')).toHaveAttribute('data-dirty', 'true');
  await expect.poll(() => project.read('/diorama.json')).toContain('Still saved');
  expect(project.read('/main.scene.json')).toBe(before);
  expect((await editor.saved(project)).a.position).toEqual([5, 0, 0]);
});

test('a server killed in the middle of saving, 50 times, leaves the file wholly old or wholly new', async ({
  cli,
  makeProject,
}) => {
  test.setTimeout(180_000);
  const versions = ['a', 'b'].map((letter) => letter.repeat(3_000_000));
  const project = makeProject({ files: { ...sceneFiles([]), '/big.txt': versions[0] } });
  const seen = new Set<number>();
  for (let round = 0; round < 50; round++) {
    const { url, child } = await cli.serve('open', project.dir, '--no-window');
    const { origin, hash } = new URL(url);
    const headers: Record<string, string> = { 'x-diorama-token': hash.slice('#token='.length) };
    headers['x-diorama-project'] = (await (await fetch(`${origin}/api/session`, { headers })).json()).project.id;
    const { files } = await (await fetch(`${origin}/api/files`, { headers })).json();
    let { stamp } = files.find(({ path }) => path === '/big.txt');
    // The delays step through the length of a few saves, so that the kill lands in each part of one.
    setTimeout(() => child.kill('SIGKILL'), 5 + ((round * 37) % 300));
    for (let i = 1; i < 1000 && stamp; i++) {
      const request = { method: 'PUT', body: versions[i % 2], headers: { ...headers, 'x-diorama-stamp': stamp } };
      stamp = await fetch(`${origin}/api/file?path=/big.txt`, request)
        .then(
          async (response) => (await response.json()).stamp,
          () => undefined,
        )
        .catch(() => undefined);
    }
    await cli.stopAll();
    seen.add(versions.indexOf(project.read('/big.txt')));
  }
  expect([...seen].sort()).toEqual([0, 1]);
});
