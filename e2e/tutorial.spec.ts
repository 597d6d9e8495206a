import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { pathToFileURL } from 'node:url';
import { ROOT } from './support/cli';
import { EditorPage } from './support/editor';
import { expect, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';

const [PADDLE, GAME] = Array.from(
  readFileSync(join(ROOT, 'docs/tutorial.md'), 'utf8').matchAll(/```ts\n(.*?)```/gs),
  ([, code]) => code,
);
const PADDLE_TINT = [0x4f, 0xd6, 0xb8];

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

// With DIORAMA_SCREENSHOTS=1 this also takes the tutorial's pictures.
test('the tutorial builds a game from an empty project through the editor alone, and exports it', async ({
  page,
  openStartScreen,
  scratch,
}) => {
  test.setTimeout(180_000);
  await openStartScreen();
  const editor = new EditorPage(page);
  const { keyboard } = page;
  const button = (name) => page.getByRole('button', { name, exact: true });
  const picture = async (name) =>
    process.env.DIORAMA_SCREENSHOTS && page.screenshot({ path: join(ROOT, `docs/images/tutorial-${name}.png`) });
  const newObject = async (id, y) => {
    await page.getByRole('tree').focus();
    await keyboard.press('n');
    await expect(page.getByLabel('New id')).toBeFocused();
    await keyboard.type(`${id}\n`);
    await editor.type('Position y', y);
  };
  const add = async (id, type, values = {}) => {
    await editor.select(id);
    await button('Add Component').click();
    await keyboard.type(`${type}\n`);
    await expect(editor.properties.getByRole('region')).toHaveCount(1);
    for (const [name, text] of Object.entries(values)) await editor.type(name, text);
  };
  const choose = async (field, option) => {
    await editor.properties.getByRole('button', { name: field, exact: true }).click();
    await page.locator('.popup').getByText(option, { exact: true }).click();
  };
  const addScript = async (id, code) => {
    await add(id, 'typescript');
    await editor.row(`${id}#module`).dblclick();
    await page.locator('.view-lines').click();
    await page.evaluate((text) => navigator.clipboard.writeText(text), code);
    await keyboard.press('ControlOrMeta+A');
    await keyboard.press('ControlOrMeta+V');
  };

  await button('New project').click();
  await keyboard.type('Catch');
  await button('Create').click();
  await editor.select('hero');
  await keyboard.press('Delete');
  await expect(editor.row('hero')).toHaveCount(0);

  await newObject('paddle', '-420');
  await add('paddle', 'sprite', { 'Size w': '260', 'Size h': '36', Tint: '#4fd6b8' });
  await add('paddle', 'collision', { 'Size w': '260', 'Size h': '36' });
  await choose('Body type', 'Trigger');
  await addScript('paddle', PADDLE);
  await expect(editor.field('Speed')).toHaveValue('1100');
  await picture('script');

  await page.locator('[data-tab="/main.scene.json"]').click();
  await button('New').click();
  const chooser = page.waitForEvent('filechooser');
  await page.getByRole('menuitem', { name: 'Add Files' }).click();
  await (await chooser).setFiles(join(ROOT, 'examples/hillside/art/ball.png'));
  await editor.drag(page.getByRole('option', { name: 'ball.png' }), await editor.at(-300, 200));
  await add('ball', 'collision');
  await choose('Type', 'Circle');
  await editor.type('Radius', '48');
  await editor.select('ball');
  await keyboard.press('p');
  await button('Make prefab').click();
  await expect(editor.properties.getByRole('region', { name: 'Prefab' })).toBeVisible();
  await picture('prefab');
  await keyboard.press('Delete');

  await newObject('game', '420');
  await add('game', 'label', { 'Font size': '96' });
  await add('game', 'factory');
  await choose('Prototype', 'ball.prefab.json');
  await addScript('game', GAME);

  await keyboard.press('F5');
  await page.locator('[data-tab=console]').click();
  await page.locator('[data-live="/paddle"]').click();
  await page.locator('[data-live="/paddle#module"]').click();
  await editor.type('Speed', '1500');
  await expect(page.getByRole('log')).toContainText('Caught 2', { timeout: 45_000 });
  await picture('play');
  await button('Stop').click();
  await button('Keep 1').click();
  await editor.save();
  await expect(page.getByRole('button', { name: '0 errors, 0 warnings' })).toBeVisible();
  await button('Export').click();
  await page.getByRole('dialog').getByRole('button', { name: 'Export' }).click();
  await button('Done').click();

  await page.goto(pathToFileURL(join(scratch, 'projects/catch-web.html')).href);
  const paddleX = async () => (await pixelsOf(page)).find(PADDLE_TINT).x;
  await expect.poll(paddleX).toBeCloseTo(640, -1);
  const replay = { events: [{ frame: 1, down: 'ArrowRight' }] };
  const report = await page.evaluate((options) => window.diorama.run(options), { frames: 6, replay });
  expect(report.objects.find(({ id }) => id === '/paddle').position[0]).toBeCloseTo((1500 * 6) / 60, 6);
});
