import { once } from 'node:events';
import { existsSync, readdirSync, readFileSync, renameSync } from 'node:fs';
import { join } from 'node:path';
import type { Page } from '@playwright/test';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, paintedPng, RED } from './support/picture';

const MAIN = '/main.scene.json';
const button = (page: Page, name: string) => page.getByRole('button', { name, exact: true });
const tile = (page: Page, path: string) => page.locator(`[role=option][data-path="${path}"]`);
const version = (page: Page, name: string | RegExp) =>
  page.getByRole('listbox', { name: 'Versions' }).getByRole('option', { name });

async function assetMenu(page: Page, path: string, item: string): Promise<void> {
  await tile(page, path).click({ button: 'right' });
  await page.getByRole('menuitem', { name: item }).click();
}

test('the side that was not chosen is compared, and restored as an undo step', async ({ page, openEditor }) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'a' }]) });
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.type('Position x', '12');
  project.write(sceneFiles([{ id: 'a' }, { id: 'outsider' }]));
  await button(page, 'Keep mine').click();
  await editor.type('Position y', '34');
  await editor.save();

  await assetMenu(page, MAIN, 'Local History');
  await expect(button(page, 'Restore')).toBeDisabled();
  await version(page, 'Saved').click();
  await page.keyboard.press('ArrowDown');
  await expect(version(page, 'Outside version, not chosen')).toHaveAttribute('aria-selected', 'true');
  await expect(page.getByRole('region', { name: 'Chosen version' })).toContainText('outsider');
  await button(page, 'Restore').click();
  await expect(editor.row('outsider')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(editor.row('outsider')).toHaveCount(0);
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
});

test('a deleted picture comes back by an older toast, by History, and by Local History after a reload', async ({
  page,
  openEditor,
}) => {
  const [red, blue] = [RED, BLUE].map((color) => paintedPng(8, 8, () => color));
  const project = await openEditor({ files: { ...sceneFiles([{ id: 'a' }]), '/red.png': red, '/blue.png': blue } });
  const editor = new EditorPage(page);
  await assetMenu(page, '/red.png', 'Delete');
  await assetMenu(page, '/blue.png', 'Delete');
  await expect(tile(page, '/blue.png')).toHaveCount(0);
  await page.getByRole('status').filter({ hasText: 'red.png' }).getByRole('button', { name: 'Undo' }).click();
  await expect(tile(page, '/red.png')).toBeVisible();
  await editor.save();

  await editor.select('a');
  await editor.type('Position x', '5');
  await editor.command('History');
  await button(page, 'Asset edits').click();
  await button(page, 'Delete red.png').click();
  await editor.save();
  expect(readdirSync(project.dir).filter((name) => name.endsWith('.png'))).toEqual(['blue.png']);

  await page.reload();
  await editor.command('Local History');
  await button(page, 'Only deleted files').click();
  await expect(version(page, /./).first()).toHaveText(/red.png deleted.*Before it was deleted/);
  await expect(version(page, 'main.scene.json')).toHaveCount(0);
  await expect(page.getByRole('figure').first()).toContainText('8 × 8');
  await button(page, 'Restore').click();
  await expect(page.getByTestId('save-state')).toHaveText('1 file unsaved');
  await editor.save();
  expect(readFileSync(join(project.dir, 'red.png'))).toEqual(red);
});

test("work that Don't save gave up can be restored on the command line", async ({ page, openEditor, cli }) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'a' }]) });
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.type('Position x', '12');
  await editor.command('Close Project');
  await button(page, "Don't save").click();
  await expect(editor.viewport).toHaveCount(0);
  const { versions } = (await cli.run('history', project.dir, '--json')).json;
  expect(versions).toMatchObject([{ path: MAIN, reason: 'discarded' }]);
  expect((await cli.run('history', project.dir, '--restore', versions[0].id)).status).toBe(0);
  expect(project.read(MAIN)).toContain('[12, 0, 0]');
});

test('a renamed project folder is said to be gone, and the editor can be pointed at it', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'a' }]) });
  const editor = new EditorPage(page);
  await editor.select('a');
  await editor.type('Position x', '12');
  const renamed = `${project.dir}-renamed`;
  renameSync(project.dir, renamed);
  await button(page, 'Not now').click();
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByText(`${MAIN} was not saved`)).toBeVisible();
  await button(page, 'Locate the folder…').click();
  await button(page, 'Use the renamed folder').click();
  await expect(button(page, 'Locate the folder…')).toHaveCount(0);
  await editor.save();
  expect(readFileSync(join(renamed, MAIN), 'utf8')).toContain('[12, 0, 0]');
  expect(existsSync(project.dir)).toBe(false);
});

test('after a restart on the same port, a new tab and the old one both offer the unsaved work', async ({
  page,
  context,
  cli,
  makeProject,
}) => {
  const project = makeProject({ files: sceneFiles([{ id: 'a' }]) });
  const first = await cli.serve('open', project.dir, '--no-window');
  await page.goto(first.url);
  const editor = new EditorPage(page);
  await editor.select('a');
  const backedUp = page.waitForResponse('**/api/backup');
  await editor.type('Position x', '1');
  await backedUp;
  first.child.kill('SIGKILL');
  await once(first.child, 'exit');
  await editor.type('Position y', '2');
  const { url } = await cli.serve('open', project.dir, '--no-window', '--port', new URL(first.url).port);
  await expect(page.getByText('The server has restarted')).toBeVisible();

  const other = await context.newPage();
  await other.goto(url);
  await button(other, 'Ask me next time').click();
  await other.close();

  await page.goto(url);
  await button(page, 'Recover').click();
  await expect(page.getByTestId('save-state')).toHaveText('1 file unsaved');
  expect((await editor.saved(project)).a.position).toEqual([1, 2, 0]);
});

test('of two servers that save one file at once, one is refused', async ({ cli, makeProject }) => {
  const project = makeProject({ files: { ...sceneFiles([]), '/a.lua': '' } });
  const connect = async () => {
    const { origin, hash } = new URL((await cli.serve('open', project.dir, '--no-window')).url);
    const headers: Record<string, string> = { 'x-diorama-token': hash.slice('#token='.length) };
    headers['x-diorama-project'] = (await (await fetch(`${origin}/api/session`, { headers })).json()).project.id;
    return (init: RequestInit = {}) =>
      fetch(`${origin}/api/file?path=/a.lua`, { ...init, headers: { ...headers, ...init.headers } });
  };
  const servers = await Promise.all([connect(), connect()]);
  for (let round = 0; round < 30; round++) {
    const headers = { 'x-diorama-stamp': (await servers[0]()).headers.get('x-diorama-stamp') };
    const answers = await Promise.all(
      servers.map((send, i) => send({ method: 'PUT', headers, body: `${round} ${i}` })),
    );
    expect(answers.map(({ status }) => status).sort()).toEqual([200, 409]);
    expect(project.read('/a.lua')).toBe(`${round} ${answers.findIndex(({ ok }) => ok)}`);
  }
});

test('applying a mixed field to the prefab asks which value, and the other stays an override', async ({
  page,
  openEditor,
}) => {
  const instance = (id, rotation) => ({ id, prefab: '/enemy.prefab.json', overrides: { head: { rotation } } });
  const project = await openEditor({
    files: {
      ...sceneFiles([instance('a', 10), instance('b', 20)]),
      '/enemy.prefab.json': { objects: [{ id: 'head' }] },
    },
  });
  const editor = new EditorPage(page);
  for (const id of ['a', 'b']) {
    await editor.select(id);
    await page.keyboard.press('ArrowRight');
  }
  await editor.select('a/head');
  await editor.select('b/head', ['ControlOrMeta']);
  await editor.properties.getByRole('textbox', { name: 'Rotation' }).first().hover();
  await button(page, 'Apply rotation to the prefab').click();
  await page.getByRole('dialog').getByRole('button', { name: '10' }).click();
  await expect(page.getByTestId('save-state')).toHaveText('2 files unsaved');
  const { a, b } = await editor.saved(project);
  expect([a.overrides, b.overrides]).toEqual([undefined, { head: { rotation: 20 } }]);
  expect(project.read('/enemy.prefab.json')).toContain('"rotation": 10');
});

test('an export lists its warnings, and a Folder named like a zip is a folder', async ({
  page,
  openEditor,
  scratch,
}) => {
  await openEditor({ files: sceneFiles([{ id: 'a', components: [{ id: 's', type: 'sprite', sparkle: 1 }] }]) });
  await new EditorPage(page).command('Export');
  const dialog = page.getByRole('dialog');
  await dialog.getByRole('radio', { name: 'Folder' }).click();
  await dialog.getByRole('textbox', { name: 'Name' }).fill('v1.zip');
  await dialog.getByRole('button', { name: 'Export', exact: true }).click();
  await expect(dialog.getByRole('list', { name: '1 warning' })).toContainText('sparkle');
  expect(readdirSync(join(scratch, 'v1.zip'))).toEqual(['game.js', 'index.html', 'third-party-licences.txt']);
});
