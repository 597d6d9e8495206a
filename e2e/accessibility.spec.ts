import AxeBuilder from '@axe-core/playwright';
import type { Page } from '@playwright/test';
import { EditorPage } from './support/editor';
import { expect, test } from './support/fixtures';
import { PLACES } from './support/places';
import { commitAll, workshop } from './support/workshop';

/** In an order in which each leaves what the next ones need. */
const TOGETHER = [
  ['the views of Assets', 'tile regions'],
  ['the timeline', 'path handles', 'the prefab brush'],
  ['the state machine', '/items.table.csv'],
  ['search', '/game.strings.csv'],
  ['the manual'],
  ['the export dialog'],
  ['a prefab in place'],
  ['guides and measuring', 'isolation'],
  ['a comparison', 'local history'],
  ['the debugger'],
];

/** The game's frame is the user's own page, and is left out. */
async function check(page: Page, where: string) {
  // Every rule still runs, but no selector is worked out for the thousands of elements that pass.
  const builder = new AxeBuilder({ page }).setLegacyMode().options({ iframes: false, resultTypes: ['violations'] });
  const { violations } = await builder.analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect
    .soft(
      serious.flatMap(({ id, nodes }) =>
        nodes.slice(0, 4).map(({ html, any }) => `${id}: ${html.slice(0, 120)} ${any[0]?.message ?? ''}`),
      ),
      where,
    )
    .toEqual([]);
}

for (const theme of ['dark', 'light']) {
  test(`no panel has a serious finding in the ${theme} theme`, async ({ page, openEditor }) => {
    test.setTimeout(180_000);
    const files = {
      '/talk.lua': 'function init(self) print("hi") error("oops") end',
      '/stray.particles.json': { emitters: [{ lifetime: [2, 1] }] },
    };
    await openEditor({ example: 'hillside', files });
    const editor = new EditorPage(page);
    await page.getByRole('button', { name: 'Animate Effects' }).click();
    if (theme === 'light') await editor.command('Light Theme');
    await editor.drag(page.getByRole('option', { name: 'talk.lua' }), editor.row('ball'));
    await editor.select('ball');
    await check(page, 'outline, viewport, properties and assets');
    await editor.select('upperLedge');
    await editor.command('History');
    await check(page, 'a prefab instance, and history');
    await editor.row('ball#talk').dblclick();
    await page.locator('.view-line').first().waitFor();
    await page.locator('[data-tab=problems]').click();
    await check(page, 'code and problems');

    await page.keyboard.press('F5');
    await page.locator('[data-live="/camera"]').click();
    await page.keyboard.press('F6');
    await expect(editor.field('Ortho size')).toBeVisible();
    await check(page, 'the game, its outline and properties, and the console');
    await page.getByRole('button', { name: 'Profiler' }).click();
    await page.getByRole('button', { name: 'Director' }).click();
    await page.getByRole('button', { name: 'Step', exact: true }).click();
    await check(page, 'profiler and director');
    await page.keyboard.press('F8');

    await editor.command('Tutorial');
    await page.getByRole('article').waitFor();
    await check(page, 'the manual');

    for (const command of ['Export', 'Keyboard Shortcuts']) {
      await editor.command(command);
      await page.getByRole('dialog').waitFor();
      await check(page, command);
      await page.keyboard.press('Escape');
    }
    await editor.command('Close Project');
    await page.getByRole('button', { name: "Don't save" }).click();
    await page.getByRole('button', { name: 'New project' }).waitFor();
    await check(page, 'the start screen');
    await page.getByRole('button', { name: 'New project' }).click();
    await check(page, 'a new project');
  });

  test(`nor has any tool or panel of the workshop in the ${theme} theme`, async ({ page, openEditor }) => {
    test.setTimeout(180_000);
    commitAll((await openEditor(workshop())).dir);
    const editor = new EditorPage(page);
    await page.getByRole('button', { name: 'Animate Effects' }).click();
    if (theme === 'light') await editor.command('Light Theme');
    // A run of axe takes a second, so each looks at places that can be open together.
    for (const names of TOGETHER) {
      await page.locator('[data-tab="/main.scene.json"]').click({ position: { x: 12, y: 10 } });
      const places = names.map((name) => PLACES.find((place) => place.name === name)!);
      for (const place of places) await place.enter(editor);
      for (const { area, sign = area } of places) await expect(page.locator(sign).first()).toBeVisible();
      await check(page, names.join(', '));
      if (await page.getByRole('dialog').count()) await page.keyboard.press('Escape');
    }
  });
}

test('the workshop is checked in every place', () => {
  expect(TOGETHER.flat().sort()).toEqual(PLACES.map(({ name }) => name).sort());
});
