import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const TABLE = '/game.strings.csv';
const SCRIPT = `function update(self)
  local text = label.get_text("#label")
  if text ~= self.text then print("shows " .. text) end
  self.text = text
end`;

const sign = (values = {}) => ({
  ...sceneFiles([
    {
      id: 'sign',
      components: [
        { id: 'label', type: 'label', fontSize: 200, ...values },
        { id: 'script', file: '/sign.lua' },
      ],
    },
  ]),
  '/sign.lua': SCRIPT,
});

test('a table is edited, a label names its key, and the previewed language plays', async ({ page, openEditor }) => {
  const project = await openEditor({ files: { ...sign(), [TABLE]: 'key,en\n' } });
  const editor = new EditorPage(page);
  const { keyboard } = page;
  const cell = (name) => page.locator(`[data-cell="${name}"]`);
  const add = async (button, name) => {
    await page.getByRole('button', { name: button }).click();
    await page.getByRole('dialog').getByRole('textbox').fill(name);
    await keyboard.press('Enter');
  };
  await page.getByRole('option', { name: 'game.strings.csv' }).dblclick();
  await add('New language', 'de');
  await add('New key', 'heal');
  await expect(cell('heal, de')).toHaveText('Missing');
  await expect(page.getByRole('grid')).toBeFocused();
  await keyboard.type('+5 health');
  await keyboard.press('Tab');
  await keyboard.type('Heilung für alle');
  await editor.save();
  expect(project.read(TABLE)).toBe("\ufeffkey,en,de\nheal,'+5 health,Heilung für alle\n");

  await page.locator('[data-tab]', { hasText: 'main' }).click();
  await editor.select('sign');
  const before = await editor.saved(project);
  await page.getByRole('button', { name: 'Text key', exact: true }).click();
  await keyboard.type('welcome');
  await page.getByRole('option', { name: 'Add "welcome"' }).click();
  await expect(page.getByTestId('save-state')).toHaveText('2 files unsaved');
  expect((await editor.saved(project)).sign.components[0].textKey).toBe('welcome');
  expect(project.read(TABLE)).toContain(`\nwelcome,${before.sign.components[0].text ?? 'Label'},\n`);
  await keyboard.press('ControlOrMeta+Z');
  expect(await editor.saved(project)).toEqual(before);
  expect(project.read(TABLE)).not.toContain('welcome');
  await page.getByRole('button', { name: 'Text key', exact: true }).click();
  await page.getByRole('option', { name: /heal/ }).click();
  await editor.save();
  const picture = async () => (await page.getByLabel('Viewport', { exact: true }).screenshot()).toString('base64');
  const english = await picture();
  await page.getByRole('button', { name: 'Preview language' }).click();
  await page.getByRole('menuitem', { name: /Deutsch/ }).click();
  await expect(page.getByRole('menu')).toHaveCount(0);
  await expect.poll(async () => (await picture()) === english).toBe(false);

  await page.locator('[data-tab]', { hasText: 'game' }).click();
  await cell('heal, key').dblclick();
  await keyboard.type('ing');
  await keyboard.press('Enter');
  expect((await editor.saved(project)).sign.components[0].textKey).toBe('healing');
  await keyboard.press('ControlOrMeta+Z');
  expect((await editor.saved(project)).sign.components[0].textKey).toBe('heal');

  await keyboard.press('F5');
  await page.getByRole('tab', { name: 'Console' }).click();
  await expect(page.getByText('shows Heilung für alle')).toBeVisible();
  project.write({ [TABLE]: 'key;en;de\r\nheal;Heal;Von außen\r\n' });
  await expect(page.getByText('shows Von außen')).toBeVisible();
});

test.describe('in an Austrian browser', () => {
  test.use({ locale: 'de-AT' });

  test('an export starts in German, and its replay says so', async ({ cli, page, makeProject }) => {
    const { dir } = makeProject({ files: { ...sign({ textKey: 'hi' }), [TABLE]: 'key,en,de\nhi,Hi,Hallo\n' } });
    expect(await cli.run('export', dir, '--out', join(dir, 'web'))).toMatchObject({ status: 0 });
    const line = page.waitForEvent('console', (message) => message.text().startsWith('shows'));
    await page.goto(pathToFileURL(join(dir, 'web/index.html')).href);
    expect((await line).text()).toBe('shows Hallo');
    const logs = await page.evaluate(async () => {
      const { run, replay } = Reflect.get(window, 'diorama');
      return [(await run({ frames: 1 })).log, (await run({ frames: 1, replay: replay() })).log];
    });
    expect(logs).toEqual([['shows Hi'], ['shows Hallo']]);
  });
});
