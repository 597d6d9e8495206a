import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

/** Slow enough for the suggestions to open between any two keys. */
const KEY_MILLISECONDS = 150;

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

async function openScript(page, openEditor, name, text = '') {
  const project = await openEditor({ files: { ...sceneFiles([{ id: 'hero' }]), [`/${name}`]: text } });
  await new EditorPage(page).select('hero');
  await page.getByRole('option', { name }).dblclick();
  await expect(page.locator('.monaco-editor.focused')).toBeVisible();
  return project;
}

const SCRIPTS = {
  'walk.lua': `local function f(a, p)
  if a then
    b = true
    t = n
  else
    return p
  end
  -- See go.
  return go
end
`,
  'walk.ts': `let time = 0
function f(a, p) {
  if (a) return
  t = n
  p.x = time
  a = true
  return p
}`,
};

for (const [name, text] of Object.entries(SCRIPTS)) {
  test(`${name}, typed at human speed with no indentation, is exactly that text`, async ({ page, openEditor }) => {
    const project = await openScript(page, openEditor, name);
    // Suggestions must be ready, or the test would prove nothing.
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget .monaco-list-row').first()).toBeVisible({ timeout: 30_000 });
    await page.keyboard.press('Escape');
    // The editor has put the closing brace on its line already.
    await page.keyboard.type(text.replace(/^ +/gm, '').replace(/\n}$/, ''), { delay: KEY_MILLISECONDS });
    await new EditorPage(page).save();
    expect(project.read(`/${name}`)).toBe(text);
  });
}

test('Tab takes a suggestion, and so does Enter after an arrow or on an unfinished word', async ({
  page,
  openEditor,
}) => {
  const project = await openScript(page, openEditor, 'walk.lua');
  for (const [typed, offered, ...keys] of [
    ['vm', 'vmath', 'Tab'],
    ['go.get_pos', 'get_position', 'Enter'],
    ['msg.', 'post', 'ArrowDown', 'Enter'],
  ]) {
    await page.keyboard.type(` ${typed}`);
    await expect(page.locator('.suggest-widget.visible .focused')).toContainText(offered);
    for (const key of keys) await page.keyboard.press(key);
  }
  await new EditorPage(page).save();
  expect(project.read('/walk.lua')).toBe(' vmath go.get_position msg.url');
});

test('the keys, the menus and the palette all edit the code, and not the scene', async ({ page, openEditor }) => {
  const project = await openScript(page, openEditor, 'walk.ts', 'const speed = 1;\nspeeed;');
  const editor = new EditorPage(page);
  const lines = page.locator('.view-line');
  const choose = (name) => page.getByRole('menuitem', { name }).click();
  for (const key of ['Control+D', 'Delete', 'Backspace', 'Control+Z', 'Control+A', 'Control+C'])
    await page.keyboard.press(key);
  expect(await page.evaluate(() => navigator.clipboard.readText())).toBe('const speed = 1;\nspeeed;');
  await page.keyboard.press('Control+End');
  await editor.command('Duplicate');
  await expect(lines).toHaveCount(3);
  await choose('Edit');
  await choose('Undo');
  await expect(lines).toHaveCount(2);

  await lines.first().click({ button: 'right', position: { x: 5, y: 5 } });
  await expect(page.getByRole('menu')).toHaveCSS('background-color', 'rgb(34, 37, 45)');
  await choose('Cut');
  await expect(lines).toHaveText(['speeed;']);
  await choose('Edit');
  await choose('Paste');
  await expect(lines).toHaveCount(2);

  const fix = page.locator('.action-widget .title', { hasText: "Change spelling to 'speed'" });
  // Nothing shows when the type checker has caught up with the paste.
  await expect(async () => {
    await lines.last().click({ button: 'right', position: { x: 15, y: 5 } });
    await choose('Quick Fix');
    await expect(fix).toBeVisible({ timeout: 3000 });
  }).toPass({ timeout: 45_000 });
  expect(await fix.evaluate((title) => title.scrollWidth - title.clientWidth)).toBe(0);
  await expect(fix).toBeInViewport({ ratio: 1 });
  await page.keyboard.press('Enter');
  await expect(lines.last()).toHaveText('speed;');
  expect(Object.keys(await editor.saved(project))).toEqual(['hero']);
  expect(project.read('/walk.ts')).toBe('const speed = 1;\nspeed;');
});
