import { readdirSync, readFileSync, statSync } from 'node:fs';
import { basename, join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { EditorPage } from './support/editor';
import { expect, test } from './support/fixtures';
import { Monkey } from './support/monkey';
import { isReadyForAnyPlace, PLACES, type Place } from './support/places';
import { commitAll, workshop } from './support/workshop';

const ACTIONS = 2000;
/** Each place gets more than the least until it has been reached. The rest go to the outline, the viewport and Properties. */
const ACTIONS_IN_A_PLACE = { least: 25, most: 200 };
const COMMON_KEYS = 'ArrowUp ArrowDown ArrowLeft ArrowRight Escape Delete ControlOrMeta+Z ControlOrMeta+Y'.split(' ');
const SCENE_KEYS = [
  ...COMMON_KEYS,
  ...'q w e r t v f h l x s g b d j u k y z Shift+R Shift+I Shift+ArrowDown Home End'.split(' '),
  ...'Alt+ArrowUp Alt+ArrowDown Alt+ArrowLeft Alt+ArrowRight'.split(' '),
  ...'Z D G C X V'.split(' ').map((key) => `ControlOrMeta+${key}`),
];

const ALL_TABS = '[data-tab^="/"]';
/** Turning to a tab is slow, and of the places only the main scene is ever saved with its edits. */
const UNSAVED_TABS = `${ALL_TABS}:is([data-dirty=true], [data-tab="/main.scene.json"])`;

const contentsOf = (dir: string) =>
  Object.fromEntries(
    readdirSync(dir, { recursive: true })
      .map(String)
      .filter((path) => !path.startsWith('.git') && statSync(join(dir, path)).isFile())
      .map((path) => [path, readFileSync(join(dir, path), 'latin1')]),
  );

/** Undoes every step of the assets and of the tabs that match `changed`, and saves. It leaves the main scene in front. */
async function undoAll(editor: EditorPage, changed: string): Promise<void> {
  const { page } = editor;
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
    const tabs = await page.locator(changed).evaluateAll((all) => all.map((tab) => tab.dataset.tab));
    for (const path of tabs.toSorted((a, b) => Number(a === '/main.scene.json') - Number(b === '/main.scene.json'))) {
      await page.locator(`[data-tab="${path}"]`).click({ timeout: 5000, position: { x: 12, y: 10 } });
      // A tab's view, which says whose steps Undo takes, is made after the click.
      await expect(page.locator('.history-lists [aria-pressed=true]')).toHaveText(basename(path), { timeout: 2000 });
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
}

async function workInScene(editor: EditorPage, monkey: Monkey, count: number): Promise<void> {
  const { page } = editor;
  const { keyboard, mouse } = page;
  const [tree, viewport] = [
    (await page.getByRole('tree').first().boundingBox())!,
    (await editor.viewport.boundingBox())!,
  ];
  const typeInto = async () => {
    await monkey.type();
    await keyboard.press('Escape');
  };
  const chooseFrom = (opener: () => Promise<unknown>) => async () => {
    await opener();
    await monkey.choose();
    await monkey.dismiss();
  };
  const actions = [
    ...Array.from({ length: 12 }, () => () => keyboard.press(monkey.oneOf(SCENE_KEYS))),
    ...Array.from({ length: 3 }, () => () => mouse.click(...monkey.within(tree))),
    () => mouse.click(...monkey.within(viewport)),
    () => monkey.drag(tree, tree),
    () => monkey.drag(viewport, viewport),
    async () => (await monkey.clickAny('.field input')) && typeInto(),
    () =>
      monkey.clickAny(
        '.card :is([role=checkbox], .field-reset, .field-apply, .fold, .button.quiet), .instance-buttons > :not(:first-child)',
      ),
    chooseFrom(() => monkey.clickAny('.field .select, .card [aria-label^="More for"]')),
    chooseFrom(() => keyboard.press(monkey.oneOf(['a', 'a', 'Shift+A', 'm']))),
    async () => {
      await keyboard.press(monkey.oneOf(['n', 'F2', 'p']));
      await typeInto();
      await monkey.dismiss();
    },
  ];
  for (let i = 0; i < count; i++) await monkey.oneOf(actions)();
}

/** The random actions of a place that has just been entered. */
async function actionsIn(editor: EditorPage, monkey: Monkey, place: Place): Promise<(() => Promise<unknown>)[]> {
  const { page } = editor;
  const { area, parts, avoided = 'html' } = place;
  const outer = (await page.locator(area).boundingBox())!;
  // A drag from the very edge would move a divider, and one from outside a dialog would close it.
  const box = { x: outer.x + 6, y: outer.y + 6, width: outer.width - 6, height: outer.height - 12 };
  const grips = (await place.grips?.(editor, outer)) ?? [];
  const inside = (selector: string): string => `${area} :is(${selector}):not(:disabled, ${avoided})`;
  const part = async () => (parts ? await monkey.pointOn(inside(parts)) : monkey.oneOf(grips)) ?? box;
  const answer = async () => {
    await monkey.choose();
    if (await page.locator(`:is([role=dialog], ${area}) input:focus:not(${avoided})`).count()) await monkey.type();
  };
  const workControl = async () => (await monkey.clickAny(inside('button, input'))) && answer();
  const dragPart = async () => monkey.drag(await part(), box);
  if (area.includes('dialog')) return [workControl, () => page.keyboard.press(monkey.oneOf(['ArrowLeft', 'Tab']))];
  return [
    workControl,
    workControl,
    dragPart,
    dragPart,
    async () => monkey.drag(box, await part()),
    async () => page.mouse.click(...monkey.within(await part())),
    async () => page.mouse.dblclick(...monkey.within(await part())).then(answer),
    () => page.keyboard.press(monkey.oneOf(COMMON_KEYS)),
    () => page.keyboard.press(monkey.oneOf(place.keys?.split(' ') ?? COMMON_KEYS)).then(answer),
  ];
}

/** What has been done in a place: how many actions, the labels that the Undo button has had, and the texts shown there. */
interface Tally {
  actions: number;
  steps: string;
  texts: Set<string>;
}

/** A place that edits must have made an edit of its own, and any other must have shown several things. */
const wasReached = ({ edit }: Place, { steps, texts }: Tally): boolean => (edit ? edit.test(steps) : texts.size > 2);

const isEnough = (place: Place, tally: Tally): boolean =>
  tally.actions >= ACTIONS_IN_A_PLACE[wasReached(place, tally) ? 'least' : 'most'];

/** Acts in a place until that is enough, or an action closes it for good. Each action starts with the place open. */
async function workIn(editor: EditorPage, monkey: Monkey, place: Place, tally: Tally): Promise<void> {
  const { page } = editor;
  const { area, sign = area, needs } = place;
  const enter = async () => {
    await place.enter(editor);
    await page.locator(sign).first().waitFor();
    return actionsIn(editor, monkey, place);
  };
  let actions = await enter();
  while (!isEnough(place, tally)) {
    await monkey.oneOf(actions)();
    await monkey.dismiss(area);
    const { isOpen, step, text } = await page.evaluate(
      (queries) => ({
        isOpen: document.querySelector(queries.sign)?.checkVisibility(),
        text: document.querySelector(queries.area)?.textContent,
        step: document.querySelector('header [aria-label^=Undo]')?.ariaLabel,
      }),
      { sign, area },
    );
    tally.actions++;
    if (text) tally.texts.add(text);
    if (!tally.steps.includes(`${step}\n`)) tally.steps += `${step}\n`;
    if (isOpen) continue;
    if (!needs || !(await editor.row(needs).isVisible())) return;
    actions = await enter();
  }
}

test(`${ACTIONS} random actions reach every tool, raise no error, and undoing them all restores every byte`, async ({
  page,
  cli,
  openEditor,
}) => {
  test.setTimeout(900_000);
  const editor = new EditorPage(page);
  const monkey = new Monkey(page, Number(process.env.MONKEY_SEED ?? 1));
  const crashes: string[] = [];
  page.on('console', (message) => message.type() === 'error' && crashes.push(message.text()));

  let project: { dir: string; before: Record<string, string> } | undefined;
  async function openWorkshop() {
    await page.goto('about:blank');
    await cli.stopAll();
    const { dir } = await openEditor(workshop());
    commitAll(dir);
    const animate = page.getByRole('button', { name: 'Animate Effects' });
    if ((await animate.getAttribute('aria-pressed')) === 'true') await animate.click();
    // The page is still laid out, hit and drawn into, but the browser need not paint frames that nothing looks at.
    await page.evaluate(() => document.body.style.setProperty('opacity', '0'));
    return { dir, before: contentsOf(dir) };
  }

  /** Works, and then undoes it all. Opening takes seconds, so the project is opened anew only when it has to be. */
  async function inWorkshop(work: (isChanged: () => boolean) => Promise<void>, changed = UNSAVED_TABS): Promise<void> {
    if (!project || !(await isReadyForAnyPlace(editor))) project = await openWorkshop();
    const { dir, before } = project;
    await work(() => !isDeepStrictEqual(contentsOf(dir), before));
    await monkey.dismiss();
    await page.keyboard.press('F8');
    await undoAll(editor, changed);
    expect(contentsOf(dir)).toEqual(before);
    expect(crashes).toEqual([]);
  }

  let left = ACTIONS;
  await page.setViewportSize({ width: 1200, height: 640 });
  for (const place of PLACES)
    await test.step(place.name, async () => {
      const tally = { actions: 0, steps: '', texts: new Set<string>() };
      while (!isEnough(place, tally)) await inWorkshop(() => workIn(editor, monkey, place, tally));
      expect.soft(wasReached(place, tally), `${place.name} was reached, with these steps:\n${tally.steps}`).toBe(true);
      left -= tally.actions;
    });

  await page.setViewportSize({ width: 900, height: 600 });
  project = undefined;
  await inWorkshop(async (isChanged) => {
    await workInScene(editor, monkey, left);
    await editor.save();
    expect(isChanged()).toBe(true);
  }, ALL_TABS);
});
