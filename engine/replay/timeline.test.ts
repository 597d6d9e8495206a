import fc from 'fast-check';
import { describe, expect, it } from 'vitest';
import { ENGINE_VERSION } from '../base/version';
import { buildBundle } from '../bundle/build';
import { importFeatures } from '../catalog/simulations';
import { EXAMPLE_NAMES, exampleFiles } from '../testing/examples';
import { scripted } from '../testing/lua';
import { createProject } from '../testing/projects';
import { loadFeatures } from '../world/feature';
import { Game } from '../world/game';
import { hashGame } from '../world/hash';
import { reloadGame } from '../world/reload';
import { eventsByFrame } from '../world/run';
import { CHECKPOINT_BUDGET } from './checkpoints';
import { readObject, writeField } from './live-values';
import { Recording } from './recording';
import { Timeline } from './timeline';

async function bundleOf(objects, files) {
  const { index, readAsset } = createProject(objects, files);
  const { bundle, problems } = await buildBundle(index, { readAsset });
  expect(problems).toEqual([]);
  return bundle!;
}

/** A timeline, with counts of what it has cost. Set `bundle` to edit the game. */
async function open(objects, files, budget?: number) {
  const play = { bundle: await bundleOf(objects, files), steps: 0, launches: 0, log: [] };
  const features = await importFeatures(play.bundle.features);
  await loadFeatures(features);
  const launch = async () => {
    timeline.game?.dispose();
    const game = new Game(play.bundle, features, 1);
    const step = game.step.bind(game);
    game.step = (events) => {
      play.steps++;
      step(events);
    };
    play.launches++;
    timeline.listenTo(game);
    // No player is here to report on a scene's assets.
    game.reportsLoad = () => false;
    game.log.subscribe((line) => timeline.isRepeating || play.log.push(line));
    await game.prepare();
    game.start();
    return game;
  };
  const timeline = new Timeline({ launch, budget }, new Recording({ seed: 1 }));
  await timeline.work();
  return Object.assign(play, {
    timeline,
    record(count, events = new Map()) {
      for (let i = 0; i < count; i++) timeline.record(events.get(timeline.frame + 1) ?? []);
    },
    async seek(frame) {
      timeline.seek(frame);
      await timeline.work();
      expect(timeline.game.state.frame).toBe(frame);
      return hashGame(timeline.game);
    },
    x: () => timeline.game.worlds[0].transforms.position(timeline.game.worlds[0].find('/hero'))[0],
  });
}

const REPLAYS = { lantern: '/replays/whole.replay.json', spacewar: '/replays/curve.replay.json' };
const KEYS = [
  { frame: 20, down: 'Space' },
  { frame: 200, down: 'KeyS' },
];

it.each(EXAMPLE_NAMES)(
  '%s: seeking to n and playing on to m gives the hash of playing straight to m',
  async (name) => {
    const files = exampleFiles(name);
    const events = eventsByFrame(REPLAYS[name] ? JSON.parse(String(files[REPLAYS[name]])) : { events: KEYS });
    const length = name === 'lantern' ? 1760 : 600;
    const step = fc.noBias(fc.integer({ min: 1, max: length }));
    // The first pair crosses the change of level in Lantern, and the second goes back to before any was loaded.
    const pairs = [
      [590, Math.min(length, 1000)],
      [1, 130],
      ...fc.sample(fc.tuple(step, step), { seed: 8, numRuns: 6 }),
    ];
    const straight = await open([], files);
    const expected = new Map();
    for (let frame = 1; frame <= length; frame++) {
      straight.timeline.game.step(events.get(frame));
      if (pairs.flat().includes(frame)) expected.set(frame, hashGame(straight.timeline.game));
    }
    expect(new Set(expected.values()).size).toBe(expected.size);

    const play = await open([], files);
    play.record(length, events);
    for (const [n, m] of pairs.map((pair) => pair.toSorted((a, b) => a - b))) {
      [play.steps, play.timeline.restores] = [0, 0];
      expect(await play.seek(n), `at ${n}`).toBe(expected.get(n));
      expect(play.steps).toBeLessThan(120);
      expect(play.timeline.restores).toBeLessThanOrEqual(1);
      for (const world of play.timeline.game.worlds)
        for (const each of world.descendantsOf().slice(0, 4)) readObject(world, each);
      while (play.timeline.frame < m) play.timeline.playOn();
      expect(hashGame(play.timeline.game), `from ${n} to ${m}`).toBe(expected.get(m));
    }
    expect([play.launches, play.timeline.marks.list.filter(({ kind }) => kind === 'error')]).toEqual([1, []]);
  },
  60_000,
);

/** By default it records half a minute, and holds that to its share of the budget. */
it('ten minutes of SpaceWar fit in the budget, with a checkpoint every 120 steps', async () => {
  const length = Number(process.env.DIORAMA_REWIND_MINUTES ?? 0.5) * 3600;
  const keys = fc.sample(fc.constantFrom('ArrowLeft', 'ArrowRight', 'ArrowUp', 'Space', 'Space'), {
    seed: 1,
    numRuns: length / 12,
  });
  // Enter starts the next match, whenever one has ended.
  const presses = keys.map((key, i) => (i % 100 === 99 ? 'Enter' : key));
  const events = presses.flatMap((key, i) => [
    { frame: i * 12 + 1, down: key },
    { frame: i * 12 + 9, up: key },
  ]);
  const play = await open([], exampleFiles('spacewar'));
  const usedBytes = () => {
    globalThis.gc?.();
    return process.memoryUsage().heapUsed + process.memoryUsage().arrayBuffers;
  };
  const [before, first] = [usedBytes(), play.timeline.checkpoints.bytes];
  play.record(length, eventsByFrame({ events }));
  const [grown, { bytes, interval }] = [usedBytes() - before, play.timeline.checkpoints];
  expect(first + ((bytes - first) * 36_000) / length).toBeLessThan(CHECKPOINT_BUDGET);
  expect(interval).toBe(120);
  play.steps = 0;
  await play.seek(length - 121);
  expect([play.steps, play.timeline.restores]).toEqual([119, 1]);
  if (globalThis.gc) console.log({ first, bytes, grown });
}, 600_000);

const HERO = [scripted('hero', '/hero.lua')];
const walker = (speed, extra = '') => ({
  '/hero.lua': `go.property("speed", ${speed})
    function update(self)
      self.steps = (self.steps or 0) + 1
      go.set_position(go.get_position() + vmath.vector3(self.speed, 0, 0))
      if self.steps == 150 then print("halfway") end
      ${extra}
    end`,
});
const ADDRESS = { world: 1, id: '/hero' };

describe('a play', () => {
  it('marks input and lines, and prints each line once however often it is passed', async () => {
    const play = await open(HERO, walker(1));
    play.record(300, eventsByFrame({ events: KEYS }));
    for (const frame of [140, 160, 0, 200]) await play.seek(frame);
    expect([play.x(), play.log]).toEqual([200, ['halfway']]);
    expect(play.timeline.marks.list.map(({ frame, text }) => `${frame} ${text}`)).toEqual([
      '20 Space',
      '150 halfway',
      '200 KeyS',
    ]);
  });

  it('resumes from any step, and forgets what came after it', async () => {
    const play = await open(HERO, walker(1));
    play.record(300, eventsByFrame({ events: KEYS }));
    await play.seek(100);
    play.record(160, new Map([[110, [{ down: 'KeyA' }]]]));
    const hash = hashGame(play.timeline.game);
    await play.seek(5);
    expect(await play.seek(260)).toBe(hash);
    expect(play.timeline.recording.toReplay()).toEqual({
      seed: 1,
      frames: 260,
      engineVersion: ENGINE_VERSION,
      events: [KEYS[0], { frame: 110, down: 'KeyA' }],
    });
  });

  it('is simulated again after an edit, with progress, and keeps the old path', async () => {
    const play = await open(HERO, walker(1));
    const { timeline } = play;
    play.record(300);
    await play.seek(130);
    play.bundle = await bundleOf(HERO, walker(2));
    timeline.resimulate();
    while (timeline.frame !== 150) await timeline.work(() => true);
    expect([timeline.isBusy, timeline.progress]).toEqual([true, 0.5]);
    await timeline.work();
    expect([timeline.frame, play.x()]).toEqual([130, 260]);
    const ends = [timeline.oldPaths!, timeline.paths].map((paths) => paths.linesOf(ADDRESS, 299, 300));
    expect(ends).toEqual([
      [
        [
          [299, 0],
          [300, 0],
        ],
      ],
      [
        [
          [598, 0],
          [600, 0],
        ],
      ],
    ]);
  });

  it('stops at an error that an edit brings in, but not at one that it had', async () => {
    const play = await open(HERO, walker(1));
    play.record(300);
    play.bundle = await bundleOf(HERO, walker(1, 'if self.steps == 170 then error("broken") end'));
    play.timeline.resimulate();
    await play.timeline.work();
    expect(play.timeline.frame).toBe(170);
    await play.seek(20);
    play.timeline.resimulate();
    await play.timeline.work();
    expect([play.timeline.frame, play.timeline.marks.has(170, 'error')]).toEqual([20, true]);
  });

  it('never goes back to the code from before a reload', async () => {
    const play = await open(HERO, walker(1));
    play.record(200);
    play.bundle = await bundleOf(HERO, walker(3));
    reloadGame(play.timeline.game, play.bundle);
    play.timeline.noteReload();
    play.record(100);
    await play.seek(130);
    expect(play.x()).toBe(390);
  });

  it('repeats a tweak at its step, and one in the past changes all after it', async () => {
    const play = await open(HERO, walker(1));
    const setSpeed = (speed) =>
      play.timeline.tweak('speed', ({ worlds: [world] }) => {
        const hero = world.find('/hero');
        writeField(world, hero, world.components.byId(hero, 'script'), 'speed', speed);
      });
    play.record(240);
    setSpeed(10);
    play.record(10);
    await play.seek(100);
    setSpeed(2);
    await play.timeline.work();
    expect(play.timeline.frame).toBe(100);
    await play.seek(250);
    expect(play.x()).toBe(100 + 140 * 2 + 10 * 10);
  });

  it('spaces its checkpoints out to stay within the budget', async () => {
    const roomy = await open(HERO, walker(1));
    roomy.record(2400);
    const budget = roomy.timeline.checkpoints.bytes / 2;
    const play = await open(HERO, walker(1), budget);
    play.record(2400);
    expect(play.timeline.checkpoints.bytes).toBeLessThanOrEqual(budget);
    expect(play.timeline.checkpoints.interval).toBeGreaterThan(120);
    expect(await play.seek(1000)).toBe(await roomy.seek(1000));
  });
});

describe('TypeScript', () => {
  const counting = (counter) =>
    open([scripted('hero', '/hero.ts')], {
      '/hero.ts': `import { defineScript, go } from 'diorama';
        let steps = 0;
        export default defineScript({
          init(self) { self.steps = 0; },
          update(self) { go.setPosition({ x: ++${counter}, y: 0, z: 0 }); },
        });`,
    });

  it('with state in a module variable is found out by hash, and replayed from the start', async () => {
    const play = await counting('steps');
    const heard = [];
    play.timeline.divergences.subscribe((frame) => heard.push(frame));
    play.record(300);
    for (const frame of [130, 250, 50]) {
      await play.seek(frame);
      expect(play.x()).toBe(frame);
    }
    expect(heard).toEqual([121]);
  });

  it('resumes rightly from a step where no hash could tell', async () => {
    const play = await counting('steps');
    play.record(300);
    await play.seek(240);
    play.timeline.prepareToRecord();
    await play.timeline.work();
    play.record(1);
    expect(play.x()).toBe(241);
  });

  it('with state in self is restored from checkpoints', async () => {
    const play = await counting('self.steps');
    play.record(300);
    await play.seek(130);
    expect([play.x(), play.launches, play.timeline.hasDiverged]).toEqual([130, 1, false]);
  });
});
