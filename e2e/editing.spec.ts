import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf, solidPng } from './support/pixels';

const box = (id, x, y, rest = {}) => ({
  id,
  position: [x, y, 0],
  ...rest,
  components: [{ id: 's', type: 'sprite', size: [40, 40] }],
});

test('a prefab is made, overridden, applied, edited with its instances following, and unpacked', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([box('coin', 100, 0)]) });
  const editor = new EditorPage(page);
  await editor.select('coin');
  await editor.command('Make Prefab');
  await page.getByRole('button', { name: 'Make prefab' }).click();
  await page.keyboard.press('ControlOrMeta+D');
  await editor.type('Position x', '-100');
  await editor.select('coin2');
  await editor.type('Tint', '#00ff00');
  await editor.type('Scale x', '2');
  await editor.properties.getByRole('button', { name: 'Apply tint to the prefab' }).click();
  // In squares of 40 by 40, rounded up since the gizmo covers some.
  const green = async () => Math.ceil((await pixelsOf(editor.viewport)).find([0, 255, 0], 40).count / 1600);
  await expect.poll(green).toBe(3);
  expect((await editor.saved(project)).coin2).toEqual({
    prefab: '/coin.prefab.json',
    position: [-100, 0, 0],
    scale: [2, 1, 1],
  });

  await editor.properties.getByRole('button', { name: 'Open Prefab' }).click();
  await editor.expectSelected('coin');
  await editor.type('Id', 'disc');
  await editor.type('Size h', '80');
  await page.locator('[data-tab="/main.scene.json"]').click();
  await expect.poll(green).toBe(6);
  await editor.select('coin2');
  await expect(editor.properties.getByRole('button', { name: 'Apply scale to the prefab' })).toBeVisible();
  await editor.properties.getByRole('button', { name: 'Unpack' }).click();
  expect((await editor.saved(project)).coin2).toMatchObject({
    scale: [2, 1, 1],
    components: [{ size: [40, 80] }],
  });
});

test('assets are dropped in, renamed, moved and deleted with their references, and all of it undoes after a save', async ({
  page,
  openEditor,
}) => {
  const user = [{ id: 'a', components: [{ id: 's', type: 'sprite', image: '/ship.png' }] }];
  const project = await openEditor({
    files: { ...sceneFiles(user), '/closed.scene.json': { objects: user }, '/art/keep.png': solidPng(1, 1, [0, 0, 0]) },
  });
  const editor = new EditorPage(page);
  const tile = (name) => page.getByRole('option', { name, exact: true });
  const png = solidPng(50, 50, [0, 255, 0]);
  await expect(editor.row('a')).toBeVisible();
  const dataTransfer = await page.evaluateHandle(
    (bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], 'ship.png'));
      return transfer;
    },
    [...png],
  );
  await editor.viewport.dispatchEvent('drop', { dataTransfer });
  await tile('ship.png').click();
  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByRole('textbox').fill('héro');
  await page.keyboard.press('Enter');
  await editor.drag(tile('héro.png'), tile('art'));
  await tile('main.scene.json').click();
  await page.keyboard.press('F2');
  await page.getByRole('dialog').getByRole('textbox').fill('start');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-tab="/start.scene.json"]')).toBeVisible();
  await editor.save();
  expect(readFileSync(join(project.dir, 'art/héro.png'))).toEqual(png);
  expect([project.read('/closed.scene.json'), project.read('/diorama.json')]).toEqual([
    expect.stringContaining('/art/héro.png'),
    expect.stringContaining('/start.scene.json'),
  ]);
  await expect.poll(async () => (await pixelsOf(editor.viewport)).find([0, 255, 0], 40).count).toBeGreaterThan(2000);

  await tile('art').click();
  await page.keyboard.press('Delete');
  await expect(page.getByRole('dialog')).toContainText('/closed.scene.json: a › s › image');
  await page.getByRole('dialog').getByRole('button', { name: 'Delete' }).click();
  await expect(tile('art')).toHaveCount(0);
  await editor.save();
  expect(existsSync(join(project.dir, 'art'))).toBe(false);
  for (let i = 0; i < 4; i++) await page.keyboard.press('ControlOrMeta+Z');
  expect((await editor.saved(project)).a.components[0].image).toBe('/ship.png');
  expect([readFileSync(join(project.dir, 'ship.png')), existsSync(join(project.dir, 'art/keep.png'))]).toEqual([
    png,
    true,
  ]);
});

test('cut and paste keep references, and objects and values paste into another scene', async ({ page, openEditor }) => {
  const eye = { id: 'eye', components: [{ id: 'f', type: 'followTarget', target: 'hand' }] };
  const project = await openEditor({
    files: {
      ...sceneFiles([eye, { id: 'body' }, box('hand', 5, 5, { parent: 'body' })]),
      '/other.scene.json': { objects: [{ id: 'hand', components: [{ id: 'look', type: 'sprite', flipX: true }] }] },
    },
  });
  const editor = new EditorPage(page);
  const before = await editor.saved(project);
  await editor.select('body');
  await page.keyboard.press('ControlOrMeta+X');
  await expect(page.getByRole('button', { name: '1 error' })).toBeVisible();
  await page.keyboard.press('ControlOrMeta+V');
  await editor.expectSelected('body');
  expect(await editor.saved(project)).toEqual(before);

  await page.getByRole('option', { name: 'other.scene.json' }).dblclick();
  await editor.select('hand');
  await page.keyboard.press('ControlOrMeta+V');
  for (const [id, item] of [
    ['hand2', 'Copy Values'],
    ['hand', 'Paste Values'],
  ]) {
    await editor.select(id);
    await editor.properties.getByRole('button', { name: 'More for Sprite' }).click();
    await page.getByRole('menuitem', { name: item }).click();
  }
  await expect(editor.field('Size w')).toHaveValue('40');
  await editor.save();
  expect(JSON.parse(project.read('/other.scene.json')).objects).toEqual([
    { id: 'hand', components: [{ id: 'look', type: 'sprite', size: [40, 40] }] },
    { id: 'body' },
    box('hand2', 5, 5, { parent: 'body' }),
  ]);
});

test('Alt-drag, guides, local axes, +=, align, distribute and group, then back through the history', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({
    files: sceneFiles([box('a', -200, 0), box('b', 0, 100), box('c', 200, -100, { rotation: 90 })]),
  });
  const editor = new EditorPage(page);
  const before = await editor.saved(project);
  const places = async () =>
    Object.entries(await editor.saved(project)).map(([id, { position = [0, 0] }]) => `${id} ${position.slice(0, 2)}`);
  await page.keyboard.down('Alt');
  await editor.drag(await editor.at(-210, -10), await editor.at(-53, 93));
  await page.keyboard.up('Alt');
  await editor.clickAt(190, -110);
  await page.keyboard.press('x');
  await editor.drag(await editor.at(200, -50), await editor.at(230, -20));
  expect(await places()).toEqual(['a -200,0', 'a2 -40,100', 'b 0,100', 'c 200,-70']);

  await page.keyboard.press('ControlOrMeta+A');
  await editor.type('Position x', '+=8');
  await editor.command('Align Top');
  await editor.command('Distribute Across');
  expect(await places()).toEqual(['a -192,100', 'a2 -58.667,100', 'b 74.667,100', 'c 208,100']);
  await editor.command('Group');
  expect((await places()).slice(0, 2)).toEqual(['group 8,100', 'a -200,0']);

  await editor.command('History');
  await page.getByRole('button', { name: 'As it was opened' }).click();
  expect(await editor.saved(project)).toEqual(before);
});

test('a key that follows a chosen command at once does not overtake it', async ({ page, openEditor }) => {
  const project = await openEditor({ files: sceneFiles([box('a', 0, 0)]) });
  const editor = new EditorPage(page);
  await editor.select('a');
  // With the page's timers stopped, the key always comes before the palette has finished closing.
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(60_000);
  await editor.command('Duplicate');
  await page.keyboard.press('ControlOrMeta+S');
  await page.clock.resume();
  await expect.poll(() => project.read('/main.scene.json')).toContain('"a2"');
});

test('a rebound shortcut, the theme, the layout and the open tabs come back after a restart', async ({
  page,
  openEditor,
  cli,
  scratch,
}) => {
  const project = await openEditor({
    files: { ...sceneFiles([{ id: 'one' }]), '/other.scene.json': { objects: [{ id: 'two' }] } },
  });
  const editor = new EditorPage(page);
  await page.getByRole('option', { name: 'other.scene.json' }).dblclick();
  await editor.command('Light Theme');
  await editor.command('Keyboard Shortcuts');
  await page.getByRole('button', { name: 'Shortcut of Rotate Tool', exact: true }).click();
  await page.keyboard.press('g');
  await expect(page.getByText('Show Grid had that shortcut')).toBeVisible();
  await page.getByRole('button', { name: 'Done' }).click();
  await editor.command('History');
  await expect.poll(() => readFileSync(join(scratch, 'config/preferences.json'), 'utf8')).toContain('"history"');

  await cli.stopAll();
  await page.goto((await cli.serve('open', project.dir, '--no-window')).url);
  await editor.select('two');
  await page.keyboard.press('g');
  await expect(page.getByRole('button', { name: 'Rotate Tool' })).toHaveAttribute('aria-pressed', 'true');
  await expect(page.locator('[data-tab="/main.scene.json"], [data-tab=history]')).toHaveCount(2);
  await expect(page.locator('html')).toHaveAttribute('data-theme', 'light');
});
