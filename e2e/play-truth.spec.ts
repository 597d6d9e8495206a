import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { BLUE, EYE, GREEN, object, paintedPng, RED, sprite } from './support/picture';
import { pixelsOf } from './support/pixels';

const WALK = 'function update(self) go.set_position(go.get_position() + vmath.vector3(0, self.speed / 1000, 0)) end';
const script = (speed, more = '') => `go.property("speed", ${speed})\n${WALK}\n${more}`;
const FILES = {
  ...sceneFiles([
    EYE,
    object('hero', [0, 0], sprite({ size: [80, 80], image: '/red.png' }), { id: 'mind', file: '/hero.lua' }),
    object('smoke', [-900, 0], { id: 'fx', file: '/smoke.particles.json' }),
  ]),
  '/hero.lua': script(1),
  '/smoke.particles.json': {},
  '/red.png': paintedPng(4, 4, () => RED),
  '/blue.png': paintedPng(4, 4, () => BLUE),
};

async function play(page, openEditor, files = {}) {
  const project = await openEditor({ files: { ...FILES, ...files } });
  const editor = new EditorPage(page);
  await page.getByRole('button', { name: 'Play', exact: true }).click();
  await page.locator('[data-live="/hero"]').click();
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(5);
  const game = page.getByTitle('Game', { exact: true });
  return {
    project,
    editor,
    game,
    dialog: page.getByRole('dialog'),
    press: (name) => page.getByRole('button', { name, exact: true }).click(),
    seen: async (color) => (await pixelsOf(game)).find(color, 20),
    async tune(speed) {
      await editor.type('Speed', String(speed));
      await expect(editor.field('Speed')).toHaveValue(String(speed));
    },
    async rewind(key) {
      await page.getByRole('slider', { name: 'Timeline' }).press(key);
      await expect(page.getByText(/Edit a value or a script|As played/)).toBeVisible();
    },
    async log() {
      await page.locator('[data-tab=console]').click();
      return page.getByRole('log');
    },
  };
}
const tweakMarks = (page) => page.locator('path[data-mark=tweak]');

test('an unsaved script stays out of the game while an effect reloads', async ({ page, openEditor }) => {
  const { project, log } = await play(page, openEditor);
  await page.locator('[role=option][data-path="/hero.lua"]').dblclick();
  await page.locator('.monaco-editor').click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.insertText('print("half typed") if ');
  project.write({ '/smoke.particles.json': { emitters: [{}, {}] } });
  await expect(await log()).toContainText('Reloaded /smoke.particles.json');
  await expect(page.getByRole('log')).not.toContainText('half typed');
});

test('a script that was saved behind an error reloads once that is mended, with its new default', async ({
  page,
  openEditor,
}) => {
  const { project, editor, log } = await play(page, openEditor);
  project.write({ '/smoke.particles.json': { emitters: 7 } });
  await expect(await log()).toContainText('Not reloaded');
  project.write({ '/hero.lua': script(4, 'function on_reload() print("new code") end') });
  project.write({ '/smoke.particles.json': {} });
  await expect(page.getByRole('log')).toContainText('new code');
  await expect(editor.field('Speed')).toHaveValue('4');
});

test('a tweak is offered under its new name, before a restart, and holds back a reload of the page', async ({
  page,
  openEditor,
}) => {
  const { project, editor, dialog, press, tune } = await play(page, openEditor);
  await tune(7);
  await expect(tweakMarks(page)).toBeAttached();
  const asked = page.waitForEvent('dialog');
  await page.evaluate(() => void setTimeout(() => location.reload()));
  await (await asked).dismiss();

  await page.locator('[aria-pressed]', { hasText: /^Scene$/ }).click();
  await editor.select('hero');
  await page.keyboard.press('F2');
  await page.keyboard.type('knight\n');
  await page.keyboard.press('F5');
  await expect(dialog).toContainText('knight › mind › Speed');
  await press('Keep 1');
  await page.locator('[data-live="/knight"]').click();
  await expect(editor.field('Speed')).toHaveValue('7');
  expect((await editor.saved(project)).knight.components[1].speed).toBe(7);
});

test('tuning a value again after a rewind replaces the later tweak, in the game and at Stop', async ({
  page,
  openEditor,
}) => {
  const { project, editor, dialog, press, tune, rewind } = await play(page, openEditor);
  await tune(7);
  await expect(tweakMarks(page)).toBeAttached();
  await rewind('Home');
  await expect(editor.field('Speed')).toHaveValue('1');
  await tune(9);
  await expect(tweakMarks(page)).toHaveCount(0);
  await rewind('End');
  await expect(editor.field('Speed')).toHaveValue('9');
  await press('Stop');
  expect((await editor.saved(project)).hero.components[1].speed).toBe(9);
  await expect(dialog).toHaveCount(0);
});

test('Stop offers unsaved expectations, and a test that would fail is mended first', async ({
  page,
  openEditor,
  cli,
}) => {
  const { project, dialog, press, tune } = await play(page, openEditor);
  await tune(500);
  await expect.poll(async () => Number(await new EditorPage(page).field('Position y').inputValue())).toBeGreaterThan(5);
  await press('Expect');
  await page
    .getByRole('option', { name: /^Position/ })
    .first()
    .click();
  await expect(page.getByRole('list', { name: 'Expectations' })).toBeVisible();
  await press('Stop');
  await press('Keep 1');
  await press('Save as Test…');
  await expect(dialog).toContainText(/At step \d+, \/hero position is/);
  await press('Expect what happens now');
  await dialog.getByRole('textbox').fill('walk');
  await page.keyboard.press('Enter');
  await expect(page.locator('[data-replay="/replays/walk.replay.json"]')).toHaveAttribute('data-state', 'passed');
  await expect(page.getByTestId('save-state')).toHaveText('Saved');
  expect(await cli.run('test', project.dir, '--json')).toMatchObject({ json: { passed: 1, failed: 0 } });
});

test('a picture that the game did not have can be picked for it, and survives a rewind', async ({
  page,
  openEditor,
}) => {
  const { editor, seen, rewind } = await play(page, openEditor);
  await editor.properties.getByLabel('Image', { exact: true }).click();
  await page.getByRole('dialog').getByRole('option', { name: /blue/ }).click();
  await expect.poll(async () => (await seen(BLUE)).count).toBeGreaterThan(500);
  await rewind('Home');
  await expect.poll(async () => (await seen(RED)).count).toBeGreaterThan(500);
  await rewind('End');
  await expect.poll(async () => (await seen(BLUE)).count).toBeGreaterThan(500);
});

test('picking follows the viewport that a render script sets', async ({ page, openEditor }) => {
  const { editor, game, press, seen } = await play(page, openEditor, {
    ...sceneFiles(
      [EYE, object('hero', [0, 0]), object('gem', [100, 60], sprite({ size: [60, 60], tint: [0, 1, 0] }))],
      { renderScript: '/draw.render.lua' },
    ),
    '/draw.render.lua': `function update(self)
  render.clear({ [graphics.BUFFER_TYPE_COLOR0_BIT] = vmath.vector4(0, 0, 0, 1) })
  render.set_viewport(0, 0, render.get_window_width() / 2, render.get_window_height() / 2)
  render.set_view(vmath.matrix4())
  render.set_projection(vmath.matrix4_orthographic(-200, 200, -100, 100, -1, 1))
  render.draw(render.predicate({ "tile" }))
end`,
  });
  await press('Pick in the Game');
  await expect.poll(async () => (await seen(GREEN)).count).toBeGreaterThan(100);
  const [gem, box] = [await seen(GREEN), await game.boundingBox()];
  await page.mouse.click(box.x + gem.x, box.y + gem.y);
  await expect(editor.field('Position x')).toHaveValue('100');
});

test('a game that was started with F5 gets the keys without a click', async ({ page, openEditor }) => {
  await openEditor({ files: FILES });
  const editor = new EditorPage(page);
  await editor.clickAt(300, 100);
  await page.keyboard.press('F5');
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(5);
  await page.keyboard.press('ArrowRight', { delay: 100 });
  await expect(page.locator('path[data-mark=input]')).toBeAttached();
});
