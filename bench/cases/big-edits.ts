import type { Page } from '@playwright/test';
import { EditorPage } from '../../e2e/support/editor';
import { type Files, sceneFiles } from '../../main/testing/files';
import { statusShows, stopwatchOf } from '../editor-moves';
import { many } from '../games';
import { check, median } from '../measure';
import type { Build } from '../release';
import { type Case, type Figure, scalingFigures } from '../report';
import { Workplace } from '../workplace';

const ROUNDS = 3;
const PREFAB = '/crate.prefab.json';

/** Milliseconds by the name of the work. */
type Trial = (place: Workplace, build: Build, count: number, round: number) => Promise<Record<string, number>>;

const sprite = { id: 'sprite', type: 'sprite', size: [4, 4] };
const inGrid = (i: number): object => ({ id: `o${i}`, position: [(i % 200) * 10, Math.floor(i / 200) * 10, 0] });

async function opened(place: Workplace, build: Build, files: Files): Promise<EditorPage> {
  const page = await place.page();
  page.setDefaultTimeout(1_800_000);
  await place.open(place.project(files), page, build);
  return new EditorPage(page);
}

const objectsShown = (page: Page, count: number): Promise<unknown> =>
  statusShows(page, `${count.toLocaleString('en')} objects`);

/** All of the objects are siblings, and all are selected. */
export const editSiblings: Trial = async (place, build, count, round) => {
  const editor = await opened(place, build, sceneFiles(many(count, (i) => ({ ...inGrid(i), components: [sprite] }))));
  const { page } = editor;
  const measure = await stopwatchOf(page);
  const press = (key: string, isDone: () => Promise<unknown>): Promise<number> =>
    measure(() => page.keyboard.press(key).then(isDone));
  await editor.viewport.focus();
  await press('ControlOrMeta+A', () => statusShows(page, `${count.toLocaleString('en')} selected`));
  const ms: Record<string, number> = {};
  ms.nudge = await press('ArrowRight', () => statusShows(page, '1 file unsaved'));
  await press('ControlOrMeta+Z', () => statusShows(page, 'Saved'));
  ms.delete = await press('Delete', () => objectsShown(page, 0));
  await press('ControlOrMeta+Z', () => objectsShown(page, count));
  // The release needs minutes for this.
  if (build === 'today' || round === 0)
    ms.duplicate = await press('ControlOrMeta+D', () => objectsShown(page, 2 * count));
  return ms;
};

/** First from an instance, with all of them in view, and then in the prefab's own tab. */
export const editPrefab: Trial = async (place, build, count) => {
  const parts = ['lid', 'box'].map((id) => ({ id, components: [sprite] }));
  const editor = await opened(place, build, {
    ...sceneFiles(many(count, (i) => ({ ...inGrid(i), prefab: PREFAB }))),
    [PREFAB]: { format: 1, objects: parts },
  });
  const { page } = editor;
  const measure = await stopwatchOf(page);
  await editor.row('o0').locator('.outline-twisty').click();
  await editor.select('o0/lid');
  await editor.type('Position x', '3');
  await page.keyboard.press('Enter');
  await page.getByRole('button', { name: 'Apply position to the prefab' }).focus();
  const applied = await measure(() => page.keyboard.press('Enter').then(() => statusShows(page, '2 files unsaved')));
  await editor.save();

  await editor.row('o0').locator('.outline-name').dblclick();
  await editor.select('lid');
  check((await editor.field('Position x').first().inputValue()) === '3', 'the override reached the prefab');
  await editor.type('Position x', '');
  const typed = await measure(() => page.keyboard.insertText('7').then(() => statusShows(page, '1 file unsaved')));
  return { 'apply an override': applied, 'edit the prefab': typed };
};

async function inTurns(trial: Trial, count: number): Promise<Figure[]> {
  const sides = { tenth: ['today', count / 10], full: ['today', count], release: ['release', count] } as const;
  const samples: Record<string, Record<string, number>[]> = { tenth: [], full: [], release: [] };
  for (let round = 0; round < ROUNDS; round++)
    for (const [side, [build, size]] of Object.entries(sides))
      samples[side].push(await Workplace.run((place) => trial(place, build, size, round)));
  return Object.keys(samples.full[0]).flatMap((name) => {
    const of = (side: string): number => median(samples[side].flatMap((sample) => sample[name] ?? []));
    return scalingFigures(name, { tenth: of('tenth'), full: of('full'), release: of('release') });
  });
}

export const manyObjects: Case = {
  name: 'many-objects',
  about: "the page's processor time for an edit to 20,000 selected objects",
  run: () => inTurns(editSiblings, 20_000),
};

export const manyInstances: Case = {
  name: 'many-instances',
  about: "the page's processor time for an edit to a prefab with 5,000 instances",
  run: () => inTurns(editPrefab, 5000),
};
