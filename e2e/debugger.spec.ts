import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { EditorPage } from './support/editor';
import { expect, sceneFiles, test } from './support/fixtures';
import { pixelsOf } from './support/pixels';

/** Space costs the hero a hit of 10, less its armour of 3. The bug on line 4 adds the armour. X is an error. */
const LANGUAGES = {
  Lua: {
    file: '/hero.lua',
    source: `go.property("hp", 100)
local armour = 3
local function damage(hit)
  local amount = hit + armour
  return amount
end
function update(self, dt)
  self.steps = (self.steps or 0) + 1
  if input.is_pressed("hurt") then
    local lost = damage(10)
    self.hp = self.hp - lost
    self.last = { lost = lost }
  end
  if input.is_pressed("trip") then damage(self.shield.size) end
end`,
  },
  TypeScript: {
    file: '/hero.ts',
    source: `import { defineScript, input } from 'diorama';
const armour = 3;
function damage(hit: number) {
  const amount = hit + armour;
  return amount;
}
export default defineScript({ properties: { hp: 100 }, update(self) {
  self.steps = (self.steps ?? 0) + 1;
  if (input.isPressed('hurt')) {
    const lost = damage(10);
    self.hp = self.hp - lost;
    self.last = { lost };
  }
  if (input.isPressed('trip')) damage(self.shield.size);
} });`,
  },
};

const filesFor = ({ file, source }) => ({
  ...sceneFiles([
    { id: 'eye', components: [{ id: 'camera', type: 'camera' }] },
    {
      id: 'hero',
      components: [
        { id: 'code', file },
        { id: 'look', type: 'sprite', size: [100, 100], tint: [1, 0, 0, 1] },
      ],
    },
  ]),
  '/diorama.json': { name: 'Hurt', inputBindings: '/game.bindings.json' },
  '/game.bindings.json': {
    bindings: [
      { trigger: 'Space', action: 'hurt' },
      { trigger: 'KeyX', action: 'trip' },
    ],
  },
  [file]: source,
});

function partsOf(page: Page) {
  const panel = page.getByRole('region', { name: 'Debugger' });
  const lineNumber = (line: number) => page.locator('.line-numbers').getByText(String(line), { exact: true });
  return {
    panel,
    editor: new EditorPage(page),
    game: page.getByTitle('Game', { exact: true }),
    banner: panel.getByRole('note', { name: 'Stop' }),
    value: (path: string) => page.locator(`[data-variable="${path}"] .variable-value`),
    press: (name: string) => panel.getByRole('button', { name, exact: true }).click(),
    expectCalls: (...calls: string[]) =>
      expect(panel.getByRole('list', { name: 'Call stack' }).getByRole('listitem')).toHaveText(
        calls.map((each) => new RegExp(each)),
      ),
    async expectMarkedLine(line: number) {
      const top = async (locator) => (await locator.boundingBox())?.y;
      await expect
        .poll(async () => (await top(page.locator('.stop-line').first())) === (await top(lineNumber(line))))
        .toBe(true);
    },
    async clickGutter(line: number, button: 'left' | 'right' = 'left') {
      // The code editor replaces its line numbers whenever it lays itself out.
      await expect(async () => {
        const box = (await lineNumber(line).boundingBox())!;
        await page.mouse.click(box.x - 8, box.y + box.height / 2, { button });
      }).toPass();
    },
  };
}

for (const [language, { file, source }] of Object.entries(LANGUAGES)) {
  test(`${language}: see a wrong value, ask why, read a local, step back over a call, fix it, and the replay goes right`, async ({
    page,
    openEditor,
  }) => {
    await openEditor({ files: filesFor({ file, source }) });
    const { editor, game, banner, value, press, expectCalls, expectMarkedLine } = partsOf(page);
    await page.getByRole('button', { name: 'Play', exact: true }).click();
    await page.locator('[data-live="/hero"]').click();
    await game.click();
    for (const hp of ['87', '74']) {
      await page.keyboard.press('Space');
      await expect(editor.field('Hp')).toHaveValue(hp);
    }
    await expect(value('code.last')).toContainText('13');

    await editor.properties.locator('[data-field=hp]').getByRole('button', { name: 'Why is this so?' }).click();
    await page.getByRole('menuitem', { name: 'Why Is This So?' }).click();
    await expect(banner).toContainText('/hero#code hp went from 87 to 74 by this line.');
    await expectMarkedLine(11);
    await expect(value('Locals.lost')).toHaveText('13');
    await press('Change Before');
    await expect(banner).toContainText('went from 100 to 87');
    await expect(editor.field('Hp')).toHaveValue('87');
    await expect(value('Locals.self.hp')).toHaveText('100');

    await press('Step Back Over');
    await expectMarkedLine(10);
    await expect(value('Locals.lost')).toHaveCount(0);
    await page.keyboard.press('ControlOrMeta+F10');
    await page.keyboard.press('ControlOrMeta+Shift+F11');
    await expectCalls('damage.*:5', 'update.*:10');
    await expect(value('Locals.amount')).toHaveText('13');
    await expect(value('Module.armour')).toHaveText('3');
    const faulty = page.locator('.view-line', { hasText: 'hit + armour' });
    const box = (await faulty.locator('> span').boundingBox())!;
    await page.mouse.move(box.x + box.width - 25, box.y + 10, { steps: 3 });
    await expect(page.locator('.monaco-hover', { hasText: 'armour = 3' })).toBeVisible();

    await page.mouse.click(box.x + box.width + 60, box.y + 10);
    await page.keyboard.press('Shift+Home');
    await page.keyboard.type(source.split('\n')[3].trim().replace('+', '-'));
    await editor.save();
    await expect(editor.field('Hp')).toHaveValue('93');
    await expect(value('Locals.amount')).toHaveText('7');
    await expectMarkedLine(5);
    await page.getByRole('textbox', { name: 'Add a watch' }).fill('self.hp');
    await page.keyboard.press('Enter');
    await expect(value('Watch.self.hp')).toHaveText('100');
    await page.getByRole('slider', { name: 'Timeline' }).press('End');
    await expect(editor.field('Hp')).toHaveValue('86');
    await expect(value('Watch.self.hp')).toHaveText('86');
  });

  test(`${language}: breakpoints, log points, watches, a plot, the console and an error`, async ({
    page,
    openEditor,
  }) => {
    await openEditor({ files: filesFor({ file, source }) });
    const { editor, panel, game, banner, value, press, expectCalls, expectMarkedLine, clickGutter } = partsOf(page);
    const [status, row] = [
      page.locator('.play-status'),
      (line) => panel.locator(`[data-breakpoint="${file}:${line}"]`),
    ];
    const setText = async (line: number, item: string, text: string) => {
      await clickGutter(line, 'right');
      await page.getByRole('menuitem', { name: item }).click();
      await page.getByRole('dialog').getByRole('textbox').fill(text);
      await page.keyboard.press('Enter');
    };
    await editor.row('hero#code').dblclick();
    await setText(11, 'Add Condition…', 'self.hp < 100');

    // The first hit fails the condition, and the second stops the live game.
    await page.keyboard.press('F5');
    await page.locator('[data-live="/hero"]').click();
    await game.click();
    await page.keyboard.press('Space');
    await expect(editor.field('Hp')).toHaveValue('87');
    await expect(status).toContainText('Playing');
    await page.keyboard.press('Space');
    await expect(banner).toContainText('At a breakpoint, in /hero#code.');
    await expectMarkedLine(11);
    await panel.getByRole('textbox', { name: 'Add a watch' }).fill('self.hp - lost');
    await page.keyboard.press('Enter');
    await expect(value('Watch.self.hp - lost')).toHaveText('74');

    // Set after the fact, both know the hits that have been.
    await clickGutter(5);
    await expect(row(5)).toContainText('2 hits');
    await setText(12, 'Add Log Message…', 'now {self.hp}');
    await expect(row(12)).toContainText('2 hits');
    await expect(page.getByRole('slider', { name: 'Timeline' }).locator('path[data-mark=hit]')).toHaveAttribute(
      'd',
      /^(M[^M]+){2}$/,
    );
    for (let i = 0; i < 2; i++) await press('Continue Backward');
    await expect(value('Locals.amount')).toHaveText('13');
    await expect(editor.field('Hp')).toHaveValue('87');
    await panel.getByRole('button', { name: /^update/ }).click();
    await expect(value('Locals.self.hp')).toHaveText('100');
    await editor.properties.locator('[data-field=hp]').getByRole('button', { name: 'Why is this so?' }).click();
    await page.getByRole('menuitem', { name: 'Plot on the Timeline' }).click();
    await expect(page.locator('[data-testid=plot]:visible')).toContainText(/87\s*74 to 100/);
    expect((await new AxeBuilder({ page }).include('.debugger').include('.properties').analyze()).violations).toEqual(
      [],
    );
    await page.locator('[data-tab=console]').click();
    await expect(page.getByRole('log')).toContainText(/\[step \d+\] now 87.*\[step \d+\] now 74/);

    // Lines typed above a breakpoint move it, and the game still stops at the code that it has.
    await page.locator('.view-line').first().click();
    await page.keyboard.press('ControlOrMeta+Home');
    await page.keyboard.press('Enter');
    await page.keyboard.press('ControlOrMeta+F6');
    await expectMarkedLine(6);
    await expect(row(6)).toContainText('2 hits');
    await editor.command('Remove All Breakpoints');
    await page.keyboard.press('F6');
    await expect(game).toBeFocused();
    await page.locator('[data-tab=console]').click();
    await page.getByRole('textbox', { name: 'Evaluate' }).fill('self.hp * 1000 + armour');
    await page.keyboard.press('Enter');
    await expect(page.getByRole('log')).toContainText('74003');

    await game.click();
    await page.keyboard.press('KeyX');
    await expect(banner).toContainText(/shield|size/);
    await expectCalls('update.*:15');
    await expect(value('Locals.self.hp')).toHaveText('74');
    const track = (await page.getByRole('slider', { name: 'Timeline' }).boundingBox())!;
    await editor.drag({ x: track.x + 60, y: track.y + 9 }, { x: track.x - 5, y: track.y + 9 }, () =>
      expect(game).toBeVisible(),
    );
    await expect(editor.field('Hp')).toHaveValue('100');
    await page.keyboard.press('F8');
    await expect(panel).toHaveCount(0);
  });
}

test('diorama why lists the changes in a replay, run gives stacks, and an export has no debugger', async ({
  cli,
  makeProject,
}) => {
  const { file, source } = LANGUAGES.TypeScript;
  const events = [
    { frame: 5, down: 'Space' },
    { frame: 9, down: 'KeyX' },
  ];
  const { dir } = await makeProject({
    files: { ...filesFor({ file, source }), '/bug.replay.json': { format: 1, events } },
  });
  const why = (...more: string[]) =>
    cli.run('why', dir, '--replay', '/bug.replay.json', '--object', '/hero', '--field', 'hp', ...more);
  const changes = [{ frame: 5, file, line: 11, before: 100, after: 87 }];
  expect(JSON.parse((await why('--frames', '8', '--component', 'code', '--json')).stdout)).toEqual({
    changes,
    problems: [],
  });
  const { stdout, stderr, status } = await why('--frames', '10');
  expect({ status, stdout }).toEqual({
    status: 1,
    stdout: 'step 5: 100 -> 87 by /hero.ts:11\n/hero hp changed 1 time.\n',
  });
  expect(stderr).toContain('    at update (/hero.ts:14)');
  const ran = await cli.run('run', dir, '--frames', '10', '--replay', '/bug.replay.json', '--json');
  expect(JSON.parse(ran.stdout).problems[0].stack).toEqual([{ file, line: 14, name: 'update' }]);

  await cli.run('export', dir, '--out', join(dir, 'game.html'));
  const marks = /dioramaDebugger|__debug|debugger\.js/;
  expect(readFileSync(join(import.meta.dirname, '../out/player/play.js'), 'utf8')).toMatch(marks);
  expect(readFileSync(join(dir, 'game.html'), 'utf8')).not.toMatch(marks);
});

test("the live outline starts from the scene's selection, folds, and names prefabs; debug shapes rewind", async ({
  page,
  openEditor,
}) => {
  const files = filesFor(LANGUAGES.Lua);
  const maker = { id: 'maker', type: 'factory', prototype: '/spark.prefab.json' };
  await openEditor({
    files: {
      ...files,
      ...sceneFiles([
        { id: 'eye', components: [{ id: 'camera', type: 'camera' }] },
        { id: 'hero', components: [{ id: 'code', file: '/hero.lua' }, maker] },
      ]),
      '/diorama.json': files['/diorama.json'],
      '/spark.prefab.json': {
        format: 1,
        objects: [{ id: 'spark', components: [{ id: 'art', type: 'sprite', size: [9, 9] }] }],
      },
      '/hero.lua': `function update(self)
  if input.is_pressed("hurt") then self.spark = factory.create("#maker") end
  if not self.spark then return end
  debug.draw_circle(vmath.vector3(), 200, vmath.vector4(1, 0, 1, 1))
  debug.draw_rect(vmath.vector3(300, 0, 0), vmath.vector3(100, 200, 0))
  debug.draw_text(vmath.vector3(0, 100, 0), "two\\nlines")
end`,
    },
  });
  const { editor, game } = partsOf(page);
  const live = (address: string) => page.locator(`[data-live="${address}"]`);
  const circle = async () => (await pixelsOf(game)).find([255, 0, 255], 30).count;
  await editor.select('hero#code');
  await page.keyboard.press('F5');
  await expect(live('/hero#code')).toHaveAttribute('aria-selected', 'true');
  await game.click();
  await page.keyboard.press('Space');
  await expect(live('/instance0')).toContainText('spark');
  await expect.poll(circle).toBeGreaterThan(100);

  await live('/hero').locator('.outline-twisty').click();
  await expect(live('/hero#maker')).toHaveCount(0);
  await live('/instance0').click();
  for (const key of ['ArrowRight', 'ArrowRight']) await page.keyboard.press(key);
  await expect(live('/instance0#art')).toHaveAttribute('aria-selected', 'true');
  await page.getByRole('slider', { name: 'Timeline' }).press('Home');
  await expect.poll(circle).toBe(0);
  await page.getByRole('slider', { name: 'Timeline' }).press('End');
  await expect.poll(circle).toBeGreaterThan(100);
});
