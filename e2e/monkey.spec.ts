import { readdirSync, readFileSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { createRandom, nextFloat } from '../engine/base/math/random';
import { EditorPage } from './support/editor';
import { expect, test } from './support/fixtures';

const ACTIONS = 2000;
const KEYS = [
  ...'q w e r f h l x s g ArrowUp ArrowDown ArrowLeft ArrowRight Shift+ArrowDown Home End Escape Delete'.split(' '),
  ...'Alt+ArrowUp Alt+ArrowDown Alt+ArrowLeft Alt+ArrowRight'.split(' '),
  ...'Z Z Y D G C X V'.split(' ').map((key) => `ControlOrMeta+${key}`),
];
const TEXTS = [
  '0',
  '-1',
  '12',
  '1,5',
  '2*3',
  '+=8',
  '1/0',
  'abc',
  '',
  '1e9',
  '#ff8800',
  '__proto__',
  '</script>',
  'a/b',
];

const contentsOf = (dir: string) =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true })
      .map(String)
      .filter((path) => statSync(join(dir, path)).isFile())
      .map((path) => [path, readFileSync(join(dir, path), 'latin1')]),
  );

test(`${ACTIONS} random actions raise no error, and undoing them all restores every byte`, async ({
  page,
  openEditor,
}) => {
  test.setTimeout(900_000);
  await page.setViewportSize({ width: 900, height: 600 });
  const project = await openEditor({ example: 'hillside' });
  const editor = new EditorPage(page);
  const { keyboard, mouse } = page;
  const before = contentsOf(project.dir);
  const crashes: string[] = [];
  page.on('console', (message) => message.type() === 'error' && crashes.push(message.text()));
  await page.getByRole('button', { name: 'Animate Effects' }).click();

  const state = createRandom(Number(process.env.MONKEY_SEED ?? 1));
  const random = () => nextFloat(state);
  const oneOf = <T>(items: T[]): T => items[Math.floor(random() * items.length)];
  const [tree, viewport] = [(await page.getByRole('tree').boundingBox())!, (await editor.viewport.boundingBox())!];
  const within = (box) => [box.x + random() * (box.width - 14), box.y + random() * box.height] as const;
  const drag = async (from, to) => {
    const modifier = oneOf(['', '', 'Alt', 'Shift']);
    if (modifier) await keyboard.down(modifier);
    await mouse.move(...within(from));
    await mouse.down();
    await mouse.move(...within(to));
    if (random() < 0.1) await keyboard.press('Escape');
    await mouse.up();
    if (modifier) await keyboard.up(modifier);
  };
  /** Clicks one of the visible matches. Says whether there was any. */
  const clickAny = async (selector: string) => {
    const point = await page.evaluate(
      ([query, fraction]) => {
        const points = [...document.querySelectorAll(query)].flatMap((element) => {
          const { x, y, width, height } = element.getBoundingClientRect();
          return element.contains(document.elementFromPoint(x + width / 2, y + height / 2))
            ? [[x + width / 2, y + height / 2]]
            : [];
        });
        return points[Math.floor(fraction * points.length)];
      },
      [selector, random()] as const,
    );
    if (point) await mouse.click(point[0], point[1]);
    return point !== undefined;
  };
  const dismiss = async () => {
    while ((await page.locator('[role=menu], [role=dialog]').count()) > 0) await keyboard.press('Escape');
  };
  const typeInto = async () => {
    await keyboard.insertText(oneOf(TEXTS));
    await keyboard.press(oneOf(['Enter', 'Escape']));
    await keyboard.press('Escape');
  };
  const chooseFrom = (opener: () => Promise<unknown>) => async () => {
    await opener();
    await clickAny('.popup :is([role=option], [role=menuitem])');
    await dismiss();
  };
  const press = () => keyboard.press(oneOf(KEYS));
  const actions = [
    ...Array.from({ length: 12 }, () => press),
    ...Array.from({ length: 3 }, () => () => mouse.click(...within(tree))),
    () => mouse.click(...within(viewport)),
    () => drag(tree, tree),
    () => drag(viewport, viewport),
    async () => (await clickAny('.field input')) && typeInto(),
    () =>
      clickAny(
        '.card :is([role=checkbox], .field-reset, .field-apply, .fold, .button.quiet), .instance-buttons > :not(:first-child)',
      ),
    chooseFrom(() => clickAny('.field .select, .card [aria-label^="More for"]')),
    chooseFrom(() => keyboard.press(oneOf(['a', 'a', 'Shift+A', 'm']))),
    async () => {
      await keyboard.press(oneOf(['n', 'F2', 'p']));
      await typeInto();
      await dismiss();
    },
  ];
  // The page is still laid out, hit and drawn into, but the browser need not paint frames that nothing looks at.
  await page.evaluate(() => document.body.style.setProperty('opacity', '0'));
  for (let i = 0; i < ACTIONS; i++) await oneOf(actions)();
  await page.evaluate(() => document.body.style.removeProperty('opacity'));

  await editor.save();
  expect(contentsOf(project.dir)).not.toEqual(before);
  const undo = page.getByRole('banner').getByRole('button', { name: /^Undo/ });
  // The main scene may have been renamed.
  await page
    .locator('[data-tab$=".scene.json"]')
    .first()
    .click({ position: { x: 12, y: 10 } });
  await editor.command('History');
  const oldest = page
    .getByRole('list', { name: /^History/ })
    .getByRole('button')
    .first();
  // Each file has its own history, and a step that spans two files waits for the other's later steps to be undone.
  await expect(async () => {
    // A drag can move a divider, after which clicks and keys reach Assets too.
    await page.getByRole('button', { name: 'Asset edits' }).click();
    if (await undo.isEnabled()) await oldest.click();
    const hasAssetEdits = await undo.isEnabled();
    const tabs = await page.locator('[data-tab^="/"]').evaluateAll((all) => all.map((tab) => tab.dataset.tab));
    for (const path of tabs.toSorted((a, b) => Number(a === '/main.scene.json') - Number(b === '/main.scene.json'))) {
      await page.locator(`[data-tab="${path}"]`).click({ timeout: 5000, position: { x: 12, y: 10 } });
      if (await undo.isEnabled()) await oldest.click();
    }
    const detour = page.getByRole('button', { name: 'Go to it' }).last();
    if (await detour.isVisible()) {
      await detour.click();
      await oldest.click();
      throw new Error('Another file had steps of its own.');
    }
    expect(hasAssetEdits).toBe(false);
    await expect(undo).toBeDisabled({ timeout: 500 });
  }).toPass({ timeout: 90_000 });
  await editor.save();
  expect(contentsOf(project.dir)).toEqual(before);
  expect(crashes).toEqual([]);
});
