import type { Page } from '@playwright/test';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';

const OBJECTS = [{ id: 'hero', components: [{ id: 'look', type: 'sprite' }] }];

const consoleOf = (page: Page) => page.getByRole('log', { name: 'Console' });

test.use({ permissions: ['clipboard-read', 'clipboard-write'] });

/** It is pasted, so that the code editor closes no brackets of its own. */
async function replaceCode(page: Page, code: string) {
  await page.locator('.view-lines').click();
  await page.keyboard.press('ControlOrMeta+A');
  await page.evaluate((text) => navigator.clipboard.writeText(text), code);
  await page.keyboard.press('ControlOrMeta+V');
}

async function addScript(page: Page, editor: EditorPage, search: string, id: string) {
  await editor.select('hero');
  await page.getByRole('button', { name: 'Add Component', exact: true }).click();
  await page.keyboard.type(search);
  await page.keyboard.press('Enter');
  await editor.row(`hero#${id}`).dblclick();
}

const LANGUAGES = [
  {
    name: 'Lua',
    search: 'script',
    id: 'script',
    file: '/hero.lua',
    broken: 'function update(self',
    prefix: 'go.get_world_p',
    offered: 'get_world_position',
    code: 'go.property("speed", 1)\nfunction update(self)\nself.steps = (self.steps or 0) + 1\nif not self.said then report(self) end\nend\nfunction report(self)\nprint("speed " .. self.sped)\nself.said = true\nend',
    line: 7,
    fixedLine: 'print("speed " .. self.speed .. " late " .. tostring(self.steps > 1))',
    loop: 'function update(self)\nwhile true do end\nend',
  },
  {
    name: 'TypeScript',
    search: 'typescript',
    id: 'module',
    file: '/hero.ts',
    broken: 'export default {',
    prefix: "import { go } from 'diorama'; go.getWorldP",
    offered: 'getWorldPosition',
    code: "import { defineScript } from 'diorama';\nexport default defineScript({ properties: { speed: 1 }, update(self) {\nself.steps = (self.steps ?? 0) + 1;\nif (self.said) return;\nconsole.log(self.sped.toFixed());\nself.said = true;\n} });",
    line: 5,
    fixedLine: "console.log('speed', self.speed, 'late', self.steps > 1);",
    loop: "import { defineSystem } from 'diorama';\nexport const spin = defineSystem([], () => { while (true) {} });",
  },
];

for (const { name, search, id, file, broken, prefix, offered, code, line, fixedLine, loop } of LANGUAGES) {
  test(`${name}: write a script, tune its property, hit an error, click through, fix it and see it reload`, async ({
    page,
    openEditor,
  }) => {
    const project = await openEditor({ files: sceneFiles(OBJECTS) });
    const editor = new EditorPage(page);
    await addScript(page, editor, search, id);

    await replaceCode(page, broken);
    await expect(page.locator('.squiggly-error').first()).toBeAttached({ timeout: 30_000 });
    await replaceCode(page, prefix);
    await page.keyboard.press('Control+Space');
    await expect(page.locator('.suggest-widget')).toContainText(offered, { timeout: 30_000 });
    await page.keyboard.press('Escape');
    await replaceCode(page, code);
    await editor.type('Speed', '42');

    await page.keyboard.press('F5');
    await consoleOf(page)
      .getByRole('button', { name: `${file}:${line}` })
      .click();
    await expect(page.locator('.active-line-number')).toHaveText(String(line));
    await page.keyboard.press('Shift+End');
    await page.keyboard.insertText(fixedLine);
    await editor.save();
    await expect(consoleOf(page)).toContainText(`Reloaded ${file}`);
    await page.locator('[data-tab=game]').click();
    // The count of steps went on from before the fix, so this is the same game.
    await expect(consoleOf(page)).toContainText('speed 42 late true');
    expect(JSON.parse(project.read('/main.scene.json')).objects[0].components[1]).toEqual({ id, file, speed: 42 });
  });

  test(`${name}: an endless loop ends in an error at its line, and unsaved edits are intact`, async ({
    page,
    openEditor,
  }) => {
    const project = await openEditor({ files: sceneFiles(OBJECTS) });
    const editor = new EditorPage(page);
    await addScript(page, editor, search, id);
    await replaceCode(page, loop);
    await page.keyboard.press('F5');
    await expect(consoleOf(page).getByRole('button', { name: `${file}:2` })).toBeVisible();
    await expect(consoleOf(page)).toContainText(/endless loop/i);
    await page.getByRole('button', { name: 'Stop' }).click();
    await editor.save();
    expect(project.read(file)).toContain('while');
  });
}

test('completion imports from the engine, and Problems lists type errors', async ({ page, openEditor }) => {
  await openEditor({ files: sceneFiles(OBJECTS) });
  await addScript(page, new EditorPage(page), 'typescript', 'module');
  const lines = page.locator('.view-lines');
  await replaceCode(page, 'collectionfactory.unload("#a");\n');
  await page.getByRole('tab', { name: 'Problems' }).click();
  await expect(page.getByRole('list', { name: 'Problems' })).toContainText("Cannot find name 'collectionfactory'", {
    timeout: 30_000,
  });

  await lines.click();
  await page.keyboard.press('ControlOrMeta+End');
  await page.keyboard.type('collectionfac');
  await expect(page.locator('.suggest-widget .focused')).toContainText('collectionfactory');
  await page.keyboard.press('Enter');
  await expect(lines).toContainText("import { collectionfactory } from 'diorama';");
  await expect(page.getByText('No problems')).toBeVisible();
});

test('Stop ends a game that is stuck where no guard can see it', async ({ page, openEditor }) => {
  const stuck =
    "import { defineSystem, Res, Time } from 'diorama';\nexport const s = defineSystem([Res(Time)], (time) => { if (time.frameCount > 30) /(a+)+$/.test('a'.repeat(60) + '!'); });";
  await openEditor({
    files: { ...sceneFiles([{ id: 'hero', components: [{ id: 'code', file: '/stuck.ts' }] }]), '/stuck.ts': stuck },
  });
  const editor = new EditorPage(page);
  await editor.select('hero');
  await editor.type('Position x', '77');
  await page.keyboard.press('F5');
  await expect.poll(() => editor.playSteps()).toBeGreaterThan(10);
  await page.getByRole('button', { name: 'Stop' }).click();
  await expect(editor.viewport).toBeVisible();
  await expect(editor.field('Position x')).toHaveValue('77');
});

test('a damaged scene is mended as text, which is held back until it loads', async ({ page, openEditor }) => {
  const project = await openEditor({
    files: { ...sceneFiles([]), '/main.scene.json': '{ "objects": [\n{ "id": "a" } { "id": "b" } ] }' },
  });
  const editor = new EditorPage(page);
  await page.getByRole('button', { name: 'Edit as text' }).click();
  await replaceCode(page, '{ "objects": [{ "id": "a" }, { "id": "a" }] }');
  await expect(page.getByText('Two objects have the id "a"')).toBeVisible();
  await page.keyboard.press('ControlOrMeta+S');
  await expect(page.getByText('was not saved, because it does not load')).toBeVisible();
  await expect(page.getByTestId('save-state')).toHaveText('1 file unsaved');
  await replaceCode(page, '{ "objects": [{ "id": "a", "components": [{ "id": "s", "type": "sprite", "blendMode": ');
  await page.keyboard.press('Control+Space');
  await expect(page.locator('.suggest-widget')).toContainText('"multiply"', { timeout: 30_000 });
  await page.keyboard.press('Escape');
  await replaceCode(page, '{ "objects": [{ "id": "a" }, { "id": "b" }] }');
  expect(Object.keys(await editor.saved(project))).toEqual(['a', 'b']);
});

test('a code editor that loads while the palette is open leaves it the keys', async ({ page, openEditor }) => {
  let arrive = () => {};
  const arrival = new Promise<void>((resolve) => (arrive = resolve));
  await page.route('**/CodeView-*.js', (route) => arrival.then(() => route.continue()));
  await openEditor({ files: { ...sceneFiles([]), '/slow.lua': 'return 1' } });
  await page.getByRole('option', { name: 'slow.lua' }).dblclick();
  await page.keyboard.press('ControlOrMeta+K');
  const palette = page.getByRole('combobox', { name: 'Run a command' });
  await expect(palette).toBeFocused();
  arrive();
  await expect(page.locator('.view-lines')).toContainText('return');
  await expect(palette).toBeFocused();
});
