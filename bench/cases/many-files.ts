import { existsSync, readFileSync, rmSync } from 'node:fs';
import { join } from 'node:path';
import { setTimeout as delay } from 'node:timers/promises';
import type { Page } from '@playwright/test';
import { EditorPage } from '../../e2e/support/editor';
import { PICTURE_FOLDER, type ProductionProject } from '../../e2e/support/production-project';
import { writeFiles } from '../../main/testing/files';
import { nextFrames, statusShows, waited } from '../editor-moves';
import { check, median } from '../measure';
import type { Build } from '../release';
import { type Case, type Figure, scalingFigures } from '../report';
import { Workplace } from '../workplace';

const ROUNDS = 3;
const QUIET_MILLISECONDS = 3000;
/** The release would take minutes and gigabytes, so it is stopped when it has taken this many times as long as today's. */
const PATIENCE = 10;

type Project = ProductionProject & { dir: string };

/** Gets ready, and returns the work to time. That ends once the editor shows the result. */
type Trial = (editor: EditorPage, project: Project) => Promise<() => Promise<unknown>>;

const problemsShown = ({ page }: EditorPage, label: string): Promise<unknown> =>
  page.waitForSelector(`.status-bar [aria-label="${label}"]`);

export const renameAndSave: Trial = async (editor, { dir, levels }) => {
  const { page } = editor;
  await page.locator(`[data-path="${PICTURE_FOLDER}/"]`).click();
  return async () => {
    await page.keyboard.press('F2');
    await page.getByRole('dialog').getByRole('textbox').fill('pictures');
    await page.keyboard.press('Enter');
    await page.waitForSelector('[data-path="/pictures/"]');
    await page.waitForSelector('[role=dialog]', { state: 'detached' });
    await page.keyboard.press('ControlOrMeta+S');
    await statusShows(page, 'Saved');
    await problemsShown(editor, '0 errors, 0 warnings');
    const last = levels[levels.length - 1].pictures[0].replace(PICTURE_FOLDER, '/pictures');
    check(existsSync(join(dir, last)) && !existsSync(join(dir, PICTURE_FOLDER)), 'the folder was renamed on disk');
  };
};

/** Each prefab gains an unknown field, so the count of warnings tells when all have been taken in. */
export const changePrefabs: Trial = async (editor, { dir, levels }) => {
  const paths = levels.flatMap(({ prefabs }) => prefabs);
  const changed = paths.map((path) => [
    path,
    readFileSync(join(dir, path), 'utf8').replace('"actor"', '"actor", "revision": 2'),
  ]);
  return () => {
    writeFiles(dir, Object.fromEntries(changed));
    return problemsShown(editor, `0 errors, ${paths.length} warnings`);
  };
};

export const deletePictures: Trial = async (editor, { dir, levels }) => {
  const paths = levels.flatMap(({ pictures }) => pictures).filter((_, i) => i % 6 === 0);
  return () => {
    for (const path of paths) rmSync(join(dir, path));
    return problemsShown(editor, `${paths.length} errors, 0 warnings`);
  };
};

/** The result tells whether the page has had no request under way for a while, but for its stream of events. */
function watchRequests(page: Page): () => boolean {
  let [pending, lastEnded] = [0, performance.now()];
  page.on('request', (request) => request.url().endsWith('/api/events') || pending++);
  const end = (): void => {
    [pending, lastEnded] = [pending - 1, performance.now()];
  };
  page.on('requestfinished', end).on('requestfailed', end);
  return () => pending <= 0 && performance.now() - lastEnded > QUIET_MILLISECONDS;
}

/** In milliseconds, and `limit` if it has not ended by then. */
export function timeTrial(trial: Trial, build: Build, scale: number, limit = 600_000): Promise<number> {
  return Workplace.run(async (place) => {
    const [project, page] = [place.production(scale), await place.page()];
    const isQuiet = watchRequests(page);
    await place.open(project.dir, page, build);
    // An editor that has just opened lists the project once more, and gets ready to play.
    while (!isQuiet()) await delay(100);
    const work = await trial(new EditorPage(page), project);
    await nextFrames(page);
    return Promise.race([waited(work), delay(limit, limit, { ref: false })]);
  });
}

async function inTurns(name: string, trial: Trial): Promise<Figure[]> {
  const [tenths, fulls, releases]: number[][] = [[], [], []];
  let wasStopped = false;
  for (let round = 0; round < ROUNDS; round++) {
    tenths.push(await timeTrial(trial, 'today', 0.1));
    fulls.push(await timeTrial(trial, 'today', 1));
    releases.push(await timeTrial(trial, 'release', 1, PATIENCE * fulls[round]));
    wasStopped ||= releases[round] === PATIENCE * fulls[round];
  }
  return scalingFigures(name, { tenth: median(tenths), full: median(fulls), release: median(releases) }, wasStopped);
}

export const renaming: Case = {
  name: 'rename',
  about: "the time to rename the production project's folder of 3,000 pictures, and save",
  run: () => inTurns('rename and save', renameAndSave),
};

export const checkout: Case = {
  name: 'checkout',
  about: 'the time until the editor shows 500 files that have changed on disk in the production project',
  run: async () => [
    ...(await inTurns('prefabs changed', changePrefabs)),
    ...(await inTurns('pictures deleted', deletePictures)),
  ],
};
