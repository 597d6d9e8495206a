import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { EditorPage } from '../../e2e/support/editor';
import { fieldOf, play, waited } from '../editor-moves';
import { check, median } from '../measure';
import { runWithPeak } from '../memory';
import { type Case, ratio } from '../report';
import { heapOf, Workplace } from '../workplace';

const COUNTS = [10_000, 100_000];
const ROUNDS = 3;

/** By labels that end in their unit. */
async function costsAt(place: Workplace, count: number): Promise<Record<string, number>> {
  const costs: Record<string, number> = {};
  const dir = place.project(fieldOf(count));
  const out = `${dir}-export`;
  for (const args of [
    ['check', dir],
    ['export', dir, '--out', out],
  ]) {
    costs[`${args[0]} ms`] = await waited(async () => {
      const { result, peak } = await runWithPeak(place.cli, ...args);
      check(result.status === 0, `${args[0]} succeeds (${result.stderr})`);
      costs[`${args[0]} peak MB`] = peak;
    });
  }
  check(existsSync(join(out, 'index.html')), 'the export has a page');

  const page = await place.page();
  const editor = new EditorPage(page);
  costs['open ms'] = await waited(() => place.open(dir, page));
  costs['open heap MB'] = await heapOf(page);
  await editor.select('first');
  await editor.type('Position x', '-777');
  await page.keyboard.press('Enter');
  costs['save ms'] = await waited(async () => {
    await page.keyboard.press('ControlOrMeta+S');
    await page.waitForFunction(() => document.querySelector('[data-testid=save-state]')?.textContent === 'Saved');
  });
  check(readFileSync(join(dir, 'main.scene.json'), 'utf8').includes('-777'), 'the edit is on disk');
  costs['Play ms'] = await waited(() => play(page));
  await place.clear();
  return costs;
}

export const scale: Case = {
  name: 'scale',
  about: 'the editor and the command line, at 10,000 and 100,000 objects',
  run: () =>
    Workplace.run(async (place) => {
      const samples: Record<string, number>[][] = [[], []];
      for (let round = 0; round < ROUNDS; round++)
        for (const [i, count] of COUNTS.entries()) samples[i].push(await costsAt(place, count));
      return Object.keys(samples[0][0]).flatMap((key) => {
        const [small, large] = samples.map((rounds) => median(rounds.map((costs) => costs[key])));
        const [label, unit] = [key.slice(0, -3), key.slice(-2)];
        return [
          { label: `${label}, 10,000`, value: small, unit },
          { label: `${label}, 100,000`, value: large, unit },
          ratio(`${label}, 100,000 / 10,000`, large / small, { atMost: 12 }),
        ];
      });
    }),
};
