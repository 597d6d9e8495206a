import { readFileSync, rmSync, statSync } from 'node:fs';
import { join } from 'node:path';
import { fileURLToPath, pathToFileURL } from 'node:url';
import type { Page } from '@playwright/test';
import { MAIN_SCRIPT } from '../../e2e/support/production-project';
import { hummingMp3, noisyWav } from '../../e2e/support/synthetic-assets';
import { sceneFiles, writeFiles } from '../../main/testing/files';
import { play, stop, waited } from '../editor-moves';
import { many } from '../games';
import { check, median } from '../measure';
import { memoryOf, memoryWithoutFrames, runWithPeak } from '../memory';
import { type Case, type Figure, ratio } from '../report';
import { Workplace } from '../workplace';

/** By labels that end in a space and their unit. */
type Costs = Record<string, number>;

/** Measures a small and a large side in turns, and compares the medians of each cost. */
async function compared(
  [small, large]: [string, string],
  measure: (side: 0 | 1) => Promise<Costs>,
  atMost: number,
): Promise<Figure[]> {
  const samples: Costs[][] = [[], []];
  for (let round = 0; round < 3; round++) for (const side of [0, 1] as const) samples[side].push(await measure(side));
  return Object.keys(samples[0][0]).flatMap((key) => {
    const [ofSmall, ofLarge] = samples.map((rounds) => median(rounds.map((costs) => costs[key])));
    const [label, unit] = [key.slice(0, key.lastIndexOf(' ')), key.slice(key.lastIndexOf(' ') + 1)];
    return [
      { label: `${label}, ${small}`, value: ofSmall, unit },
      { label: `${label}, ${large}`, value: ofLarge, unit },
      ratio(`${label}, ${large} / ${small}`, ofLarge / ofSmall, { atMost }),
    ];
  });
}

/** Counts what the editor's page gets from the server, and the documents that it hands to the game. */
function countTraffic(): void {
  let traffic = { bytes: 0, assets: [] as string[] };
  const [{ postMessage }, { fetch }] = [MessagePort.prototype, window];
  MessagePort.prototype.postMessage = function (this: MessagePort, message, ...rest: []) {
    const { json = '', scenes = {}, assets = {} } = message?.update ?? {};
    for (const part of [json, ...Object.entries(scenes).flat(), ...Object.entries(assets).flat()])
      traffic.bytes += part.length;
    postMessage.call(this, message, ...rest);
  };
  window.fetch = async (...args) => {
    const response = await fetch(...args);
    traffic.bytes += Number(response.headers.get('content-length'));
    if (/^.api.(asset|file)\?/.test(String(args[0]))) traffic.assets.push(String(args[0]));
    return response;
  };
  const takeTraffic = (): object => {
    const taken = traffic;
    traffic = { bytes: 0, assets: [] };
    return taken;
  };
  Object.assign(window, { takeTraffic });
}

const takeTraffic = (page: Page): Promise<{ bytes: number; assets: string[] }> => page.evaluate('takeTraffic()');

/** From the write of a script to the game's first line from the new code. */
async function reload(page: Page, dir: string, source: string, word: string): Promise<number> {
  return waited(async () => {
    writeFiles(dir, { [MAIN_SCRIPT]: `${source}\nfunction on_reload() print("${word}") end\n` });
    await page.waitForFunction((word) => document.body.textContent?.includes(word), word, { polling: 10 });
  });
}

export const productionPlay: Case = {
  name: 'production-play',
  about: 'Play and hot reload, in the production project and a tenth of it, on the same level',
  run: () =>
    Workplace.run(async (place) => {
      const dirs = [0.1, 1].map((scale) => place.production(scale).dir);
      const source = readFileSync(join(dirs[0], MAIN_SCRIPT), 'utf8');
      let fetched = 0;
      const measure = async (side: number): Promise<Costs> => {
        const page = await place.page();
        await page.addInitScript(countTraffic);
        await place.open(dirs[side], page);
        await page.getByRole('tab', { name: 'Console' }).click();
        const first = await play(page);
        await stop(page);
        await takeTraffic(page);
        const again = await play(page);
        const costs = {
          'the first Play ms': first,
          'a later Play ms': again,
          'Play, transferred KB': (await takeTraffic(page)).bytes / 1000,
        };
        const playing = await memoryOf(page);
        // Drawing in software would take most of the processor.
        await page.getByRole('button', { name: 'Pause', exact: true }).click();
        await takeTraffic(page);
        const reloads: number[] = [];
        for (let i = 0; i < 5; i++) reloads.push(await reload(page, dirs[side], source, `version ${i}.`));
        const { bytes, assets } = await takeTraffic(page);
        fetched += assets.length;
        const memory = playing - (await memoryWithoutFrames(page));
        await place.clear();
        writeFiles(dirs[side], { [MAIN_SCRIPT]: source });
        return {
          ...costs,
          'Play, added memory MB': memory,
          'hot reload ms': median(reloads),
          'hot reload, transferred KB': bytes / reloads.length / 1000,
        };
      };
      const figures = await compared(['a tenth', 'production'], measure, 1.5);
      return [...figures, { label: 'assets fetched by hot reloads', value: fetched, unit: 'files', atMost: 0 }];
    }),
};

/** Opens an exported folder as a double click does, in a browser of its own, and waits until the game is shown. */
async function openExport(place: Workplace, out: string, playMilliseconds = 0): Promise<Costs> {
  const page = await place.page();
  let bytes = 0;
  page.on('request', (request) => {
    if (request.url().startsWith('file:')) bytes += statSync(fileURLToPath(request.url())).size;
  });
  const before = await memoryOf(page);
  const time = await waited(async () => {
    await page.goto(pathToFileURL(join(out, 'index.html')).href, { waitUntil: 'commit' });
    await page.waitForFunction(() => document.querySelector('canvas') && document.querySelector('#notice[hidden]'));
  });
  const read = bytes / 1e6;
  await page.keyboard.press('Space');
  await page.waitForTimeout(playMilliseconds);
  const memory = (await memoryOf(page)) - before;
  if (playMilliseconds > 0) check(bytes / 1e6 > read, 'the music went on fetching');
  await place.clear();
  return { 'to the first frame ms': time, 'read by then MB': read, 'added memory MB': memory };
}

async function exported(place: Workplace, dir: string): Promise<string> {
  const { status, stderr } = await place.cli.run('export', dir, '--out', `${dir}-export`);
  check(status === 0, `the export succeeds (${stderr})`);
  return `${dir}-export`;
}

export const productionExport: Case = {
  name: 'production-export',
  about: "an export's first frame, for the production project and a tenth of it, on the same level",
  run: () =>
    Workplace.run(async (place) => {
      const outs = [await exported(place, place.production(0.1).dir), await exported(place, place.production(1).dir)];
      return compared(['a tenth', 'production'], (side) => openExport(place, outs[side]), 1.5);
    }),
};

export const music: Case = {
  name: 'music',
  about: 'an export with 2 and with 20 tracks of three minutes in one scene, after one has played for 20 seconds',
  run: () =>
    Workplace.run(async (place) => {
      const outs: string[] = [];
      for (const count of [2, 20]) {
        // One is a WAV, so that both games are large enough to have packs.
        const paths = many(count, (i) => `/track-${i}.${i === 1 ? 'wav' : 'mp3'}`);
        const components = paths.map((sound, i) => ({ id: `track${i}`, type: 'sound', sound, autoplay: i === 0 }));
        const tracks = paths.map((path, i) => [path, (i === 1 ? noisyWav : hummingMp3)(path, 180)]);
        outs.push(
          await exported(
            place,
            place.project({ ...sceneFiles([{ id: 'music', components }]), ...Object.fromEntries(tracks) }),
          ),
        );
      }
      const measure = async (side: number): Promise<Costs> => ({
        'added memory MB': (await openExport(place, outs[side], 20_000))['added memory MB'],
      });
      return compared(['2 tracks', '20 tracks'], measure, 1.2);
    }),
};

export const hugeExport: Case = {
  name: 'huge-export',
  about: 'exporting the production project at 6.7 times its size, with 20,000 pictures',
  run: () =>
    Workplace.run(async (place) => {
      const { dir, levels } = place.production(6.7);
      const figures: Figure[] = [];
      const measure = async (label: string, out: string): Promise<void> => {
        const time = await waited(async () => {
          const { result, peak } = await runWithPeak(place.cli, 'export', dir, '--out', out, '--json');
          check(
            result.status === 0 && result.json.bytes > 2e9,
            `an export of 2 GB succeeds (${result.stdout.slice(0, 300)})`,
          );
          figures.push({ label: `${label}, peak memory`, value: peak, unit: 'MB', atMost: 500 });
        });
        figures.push({ label, value: time / 1000, unit: 's' });
      };
      await measure('to a folder', `${dir}-web`);
      writeFiles(dir, { [levels[0].sounds[0]]: noisyWav('another', 1) });
      await measure('again, with one sound changed', `${dir}-web`);
      rmSync(`${dir}-web`, { recursive: true });
      await measure('to a zip', `${dir}.zip`);
      return figures;
    }),
};
