import { EditorPage } from '../../e2e/support/editor';
import { fieldOf, stopwatchOf, waited } from '../editor-moves';
import { check, interleave, median } from '../measure';
import type { Build } from '../release';
import { type Case, type Figure, ratio, times } from '../report';
import { Workplace } from '../workplace';

const ACTIONS = ['select', 'edit a field', 'drag', "a drag's move", 'undo'] as const;
type Actions = Record<(typeof ACTIONS)[number], () => Promise<number>>;

/** Each is done with real input, and checked in the properties afterwards. They run in the order of `ACTIONS`. */
export async function actionsIn(
  place: Workplace,
  count: number,
  build: Build = 'today',
): Promise<{ editor: EditorPage; actions: Actions }> {
  const page = await place.page();
  await place.open(place.project(fieldOf(count)), page, build);
  const editor = new EditorPage(page);
  const measure = await stopwatchOf(page);
  const shownX = (): Promise<string> => editor.field('Position x').first().inputValue();
  await editor.select('first');
  await editor.command('Frame selection');
  let x = -200;
  const actions: Actions = {
    async select() {
      await editor.select('second');
      const row = await editor.pointIn(editor.row('first'));
      const spent = await measure(() => page.mouse.click(row.x, row.y));
      await editor.expectSelected('first');
      return spent;
    },
    async 'edit a field'() {
      await editor.field('Position x').first().click();
      await page.keyboard.press('ControlOrMeta+A');
      return measure(async () => {
        await page.keyboard.insertText(String(++x));
        await page.keyboard.press('Enter');
      });
    },
    async drag() {
      const from = await editor.at(x - 40, -40);
      const spent = await measure(() => editor.drag(from, { x: from.x + 30, y: from.y }));
      check(Number(await shownX()) > x, 'the drag moved the object');
      return spent;
    },
    async "a drag's move"() {
      const before = await shownX();
      const from = await editor.at(Number(before) - 40, -40);
      await page.mouse.move(from.x, from.y);
      await page.mouse.down();
      await page.mouse.move(from.x + 20, from.y, { steps: 2 });
      const spent = await measure(() => page.mouse.move(from.x + 30, from.y));
      check(Number(await shownX()) > Number(before), 'the object followed the pointer');
      await page.keyboard.press('Escape');
      await page.mouse.up();
      return spent;
    },
    async undo() {
      const spent = await measure(() => page.keyboard.press('ControlOrMeta+Z'));
      check(Number(await shownX()) === x, 'undo took the object back to what was typed');
      return spent;
    },
  };
  return { editor, actions };
}

export const editing: Case = {
  name: 'editing',
  about: "the page's processor time for an action, up to the updated UI",
  run: () =>
    Workplace.run(async (place) => {
      const [small, large] = [await actionsIn(place, 1000), await actionsIn(place, 100_000)];
      const release = await actionsIn(place, 1000, 'release');
      const turns = ACTIONS.flatMap((name) => [
        [`${name}, 1,000 objects`, small.actions[name]],
        [`${name}, 100,000 objects`, large.actions[name]],
        [`${name}, the release`, release.actions[name]],
      ]);
      const measure = await stopwatchOf(small.editor.page);
      turns.push(['no action, which is the cost of measuring', () => measure(async () => {})]);
      const ms = await interleave(Object.fromEntries(turns), { warmUps: 2, rounds: 7 });
      const frames = async (): Promise<number> => Number(await small.editor.viewport.getAttribute('data-frames'));
      const before = await frames();
      await small.editor.page.waitForTimeout(3000);
      return [
        ...times(ms),
        ...ACTIONS.map((name) =>
          ratio(`${name}, 100,000 / 1,000`, ms[`${name}, 100,000 objects`] / ms[`${name}, 1,000 objects`], {
            atMost: 2,
          }),
        ),
        ...ACTIONS.filter((name) => name !== 'drag').map((name) =>
          ratio(`${name}, today / release`, ms[`${name}, 1,000 objects`] / ms[`${name}, the release`], {
            atMost: 1 / 3,
          }),
        ),
        { label: 'drawn in three idle seconds', value: (await frames()) - before, unit: 'frames', atMost: 0 },
      ];
    }),
};

export const launch: Case = {
  name: 'launch',
  about: 'SpaceWar, in a browser that is already running',
  run: () =>
    Workplace.run(async (place): Promise<Figure[]> => {
      const [launches, releaseLaunches]: number[][] = [[], []];
      for (let round = 0; round < 5; round++) {
        const [dir, page] = [place.project({}, 'spacewar'), await place.page()];
        launches.push(await waited(() => place.open(dir, page)));
        await place.clear();
        const [releaseDir, releasePage] = [place.project({}, 'spacewar', 'release'), await place.page()];
        releaseLaunches.push(await waited(() => place.open(releaseDir, releasePage, 'release')));
        await place.clear();
      }
      return [
        { label: 'from the command to a drawn scene', value: median(launches), unit: 'ms', atMost: 2000 },
        { label: 'the same, the release', value: median(releaseLaunches), unit: 'ms' },
        ratio('launch, today / release', median(launches) / median(releaseLaunches), { atMost: 0.5 }),
      ];
    }),
};
