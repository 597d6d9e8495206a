import { existsSync, mkdirSync } from 'node:fs';
import { join } from 'node:path';
import type { Route } from '@playwright/test';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

test('the start screen makes, reopens and browses to projects, and leaving one asks about unsaved work', async ({
  page,
  openStartScreen,
  scratch,
}) => {
  await openStartScreen();
  const editor = new EditorPage(page);
  const button = (name) => page.getByRole('button', { name, exact: true });
  const closeProject = async () => {
    await page.getByRole('menuitem', { name: 'File' }).click();
    await page.getByRole('menuitem', { name: 'Close Project' }).click();
  };
  await button('New project').click();
  await page.keyboard.type('Pong');
  await page.keyboard.press('Enter');
  await editor.select('camera');
  expect(existsSync(join(scratch, 'projects/Pong/diorama.json'))).toBe(true);
  await editor.type('Position x', '5');

  await closeProject();
  await button('Cancel').click();
  await expect(editor.field('Position x')).toHaveValue('5');
  await closeProject();
  await page.getByRole('dialog').getByRole('button', { name: 'Save', exact: true }).click();
  await page.getByRole('button', { name: /^Hillside/ }).click();
  await expect(editor.row('ball')).toBeVisible();
  await closeProject();
  await page.getByRole('region', { name: 'Your projects' }).getByRole('button', { name: /^Pong/ }).click();
  await editor.select('camera');
  await expect(editor.field('Position x')).toHaveValue('5');

  await page.keyboard.press('ControlOrMeta+O');
  await page
    .getByRole('dialog')
    .getByRole('button', { name: /hillside/i })
    .click();
  await editor.select('ball');
  await editor.type('Position x', '1');
  const asked = page.waitForEvent('dialog');
  await page.close({ runBeforeUnload: true });
  expect((await asked).type()).toBe('beforeunload');
  await (await asked).accept();
});

test('scenes open in tabs, each with its own undo; a damaged one names its line and is never written over', async ({
  page,
  openEditor,
}) => {
  const damaged = '{\n  "objects": [\n<<<<<<< HEAD\n';
  const project = await openEditor({
    files: {
      ...sceneFiles([{ id: 'one' }]),
      '/other.scene.json': { objects: [{ id: 'two' }] },
      '/bad.scene.json': damaged,
    },
  });
  const editor = new EditorPage(page);
  const tab = (name) => page.locator(`[data-tab="/${name}.scene.json"]`);
  await editor.select('one');
  await editor.type('Position x', '1');
  await page.getByRole('option', { name: 'other.scene.json' }).dblclick();
  await editor.select('two');
  await editor.type('Position x', '2');
  await tab('main').click();
  await editor.expectSelected('one');
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(tab('main')).toHaveAttribute('data-dirty', 'false');
  await expect(tab('other')).toHaveAttribute('data-dirty', 'true');

  await page.getByRole('option', { name: 'bad.scene.json' }).dblclick();
  await expect(page.getByText('/bad.scene.json, line 3: A merge conflict')).toBeVisible();
  await editor.save();
  expect(project.read('/bad.scene.json')).toBe(damaged);
  project.write({ '/bad.scene.json': { objects: [{ id: 'mended' }] } });
  await expect(editor.row('mended')).toBeVisible();
});

test('a change made outside reloads a clean scene, and asks about a dirty one, keeping both versions', async ({
  page,
  openEditor,
}) => {
  const project = await openEditor({ files: sceneFiles([{ id: 'first' }]) });
  const editor = new EditorPage(page);
  await expect(editor.row('first')).toBeVisible();
  project.write(sceneFiles([{ id: 'second' }]));
  await editor.select('second');
  await editor.type('Position x', '9');
  project.write(sceneFiles([{ id: 'third' }]));
  await page.getByRole('button', { name: 'Keep mine' }).click();
  expect(await editor.saved(project)).toEqual({ second: { position: [9, 0, 0] } });
  await page.getByRole('button', { name: 'Redo' }).click();
  await expect(editor.row('third')).toBeVisible();
});

test('objects pasted into another project bring the files that it lacks, as one undo step', async ({
  page,
  openEditor,
}) => {
  await openEditor({ example: 'hillside' });
  const editor = new EditorPage(page);
  await editor.select('crate1');
  await page.keyboard.press('ControlOrMeta+C');
  await editor.command('New Project');
  await page.getByRole('dialog').getByRole('textbox').first().fill('Pong');
  await page.keyboard.press('Enter');
  await expect(editor.row('crate1')).toHaveCount(0);
  await editor.select('camera');
  await page.keyboard.press('ControlOrMeta+V');
  await editor.expectSelected('crate1');
  await expect(page.getByText('2 files came along')).toBeVisible();
  await expect(page.getByTestId('save-state')).toHaveText('3 files unsaved');
  await expect(page.getByRole('button', { name: '0 errors' })).toBeVisible();

  // The menu bar keeps the focus after Escape, and must not swallow the shortcut.
  await page.getByRole('menuitem', { name: 'Arrange' }).click();
  await expect(page.getByRole('menu')).toBeVisible();
  await page.keyboard.press('Escape');
  await expect(page.getByRole('menuitem', { name: 'Arrange' })).toBeFocused();
  await page.keyboard.press('ControlOrMeta+Z');
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
});

test('a dialog outlasts double clicks, a choice from its menu, and each way to close that menu', async ({
  page,
  openStartScreen,
  scratch,
}) => {
  mkdirSync(join(scratch, 'projects/outer/inner'), { recursive: true });
  await openStartScreen();
  const button = (name) => page.getByRole('button', { name, exact: true });
  /** The second click waits for what the first one shows, as a person's is slow enough to. */
  const doubleClick = async (name, shown) => {
    await button(name).click();
    await expect(shown).toBeVisible();
    await page.mouse.down({ clickCount: 2 });
    await page.mouse.up({ clickCount: 2 });
  };
  await doubleClick('New project', button('Create'));
  await expect(page.getByRole('textbox', { name: 'Name' })).toBeFocused();
  await button('Browse…').click();
  await doubleClick('outer', button('inner'));
  await button('Choose this folder').click();
  await expect(page.getByRole('textbox', { name: 'Location' })).toHaveValue(/outer$/);
  await expect(button('Browse…')).toBeFocused();

  for (const close of [
    () => page.keyboard.press('Escape'),
    () => page.mouse.click(20, 400),
    () => button('Or copy an example').click(),
  ]) {
    await button('Or copy an example').click();
    await expect(page.getByRole('menu')).toBeVisible();
    await close();
    await expect(page.getByRole('menu')).toBeHidden();
  }
  await button('Or copy an example').click();
  await page.getByRole('menuitem', { name: 'Hillside' }).click();
  await expect(button('Or copy an example')).toHaveText('Hillside');
  await button('Create').click();
  await expect(new EditorPage(page).row('ball')).toBeVisible();
});

for (const isTypedFirst of [true, false])
  test(`a folder listing that comes late leaves a path whole that is typed ${isTypedFirst ? 'before' : 'after'} it`, async ({
    page,
    openStartScreen,
  }) => {
    await openStartScreen();
    const asked = new Promise<Route>((resolve) => page.route('**/api/browse?*', resolve, { times: 1 }));
    await page.getByRole('button', { name: 'Open a project' }).click();
    const folder = page.getByRole('textbox', { name: 'Folder' });
    await folder.press('ControlOrMeta+A');
    if (isTypedFirst) await page.keyboard.type('/games');
    await (await asked).continue();
    await expect(page.getByRole('button', { name: 'Go to the parent folder' })).toBeEnabled();
    if (!isTypedFirst) await page.keyboard.type('/games');
    await expect(folder).toHaveValue('/games');
  });
