import { Debugger } from '@diorama/engine/debug/debugger';
import { listChanges } from '@diorama/engine/debug/list-changes';
import { UNBROKEN } from '@diorama/engine/debug/pace';
import type { Subject } from '@diorama/engine/player/inspection/debug-protocol';
import { exampleFiles } from '@diorama/engine/testing/examples';
import { recordedGame } from '@diorama/engine/testing/timelines';
import { eventsByFrame, type Replay, runBundle } from '@diorama/engine/world/run';
import { play, stop, waited } from '../editor-moves';
import { many, scatter } from '../games';
import { check, interleave } from '../measure';
import type { Build } from '../release';
import { type Case, ratio, times } from '../report';
import { Workplace } from '../workplace';

const LENGTH = 36_000;
const KEYS = ['ArrowLeft', 'ArrowRight', 'ArrowUp', 'Space', 'Space'];
/** How long before the end of the recording the change lies. */
const SECONDS_BACK = [5, 30, 55];
/** The legend's key that lights up while Space is held. */
const SUBJECT: Subject = { id: '/fire/key', component: 'script', path: ['held'] };

/** Five presses a second, with Enter now and then to start the next match. Space is last let go of at `lastShot`. */
function replayOf(lastShot: number): Replay {
  const events = many(LENGTH / 12, (i) => {
    const drawn = i % 100 === 99 ? 'Enter' : KEYS[Math.floor(scatter(i, 1) * KEYS.length)];
    const [down, up] = [i * 12 + 4, i * 12 + 12];
    const key = up === lastShot ? 'Space' : up > lastShot && drawn === 'Space' ? 'ArrowUp' : drawn;
    return [
      { frame: down, down: key },
      { frame: up, up: key },
    ];
  });
  return { seed: 1, events: events.flat() };
}

export const why: Case = {
  name: 'why',
  about: 'ten minutes of SpaceWar: what last changed a value of a script, against playing it all with no window',
  async run() {
    const lastShot = LENGTH - Math.max(...SECONDS_BACK) * 60;
    const replay = replayOf(lastShot);
    const { timeline, bundle, features } = await recordedGame(
      [],
      exampleFiles('spacewar'),
      LENGTH,
      eventsByFrame(replay),
    );
    // Each question is the first of a new debugger, which has a game of its own to make.
    const ask = (seconds: number) => async (): Promise<number> => {
      const debug = new Debugger(timeline);
      const before = { frame: lastShot + seconds * 60, order: Infinity };
      const time = await waited(async () => {
        const stop = await debug.why(SUBJECT, before, UNBROKEN);
        check(stop?.frame === lastShot && stop.place !== undefined, `the change is found (${JSON.stringify(stop)})`);
      });
      debug.shadow.dispose();
      return time;
    };
    const minute = { frames: LENGTH / 10, replay };
    const { through, ...rest } = await interleave(
      {
        through: () => waited(() => runBundle(bundle, features, { frames: LENGTH, replay })),
        'diorama why, the first minute': () =>
          waited(() => listChanges(bundle, features, { ...minute, subject: SUBJECT })),
        ...Object.fromEntries(SECONDS_BACK.map((seconds) => [`why, ${seconds} s back`, ask(seconds)])),
      },
      { warmUps: 0, rounds: 3 },
    );
    return [
      ...times({ 'played through': through, ...rest }),
      ...Object.entries<number>(rest).map(([name, time]) =>
        ratio(`${name} / played through`, time / through, name.startsWith('why') ? { atMost: 0.1 } : {}),
      ),
    ];
  },
};

const COUNTED_STEPS = 300;
const BUSY_SCRIPTS: Record<string, string> = {
  '/busy.lua': `local function turn(p, by) return vmath.vector3(p.x - p.y * by, p.y + p.x * by, 0) end
function update(self, dt) for _ = 1, 5 do go.set_position(turn(go.get_position(), dt)) end end`,
  '/busy.ts': `import { defineScript, go } from 'diorama';
const turn = ({ x, y }, by) => ({ x: x - y * by, y: y + x * by, z: 0 });
export default defineScript({ update(self, dt) { go.setPosition(turn(go.getPosition(), dt)); } });`,
};

export const playWithoutBreakpoints: Case = {
  name: 'no-breakpoint',
  about: "processor time of the game's frame for each step of Play, with 400 scripts and no breakpoint",
  run: () =>
    Workplace.run(async (place) => {
      const measure = (file: string, build: Build) => async (): Promise<number> => {
        const objects = many(400, (i) => ({ id: `o${i}`, position: [i, 1], components: [{ id: 'code', file }] }));
        const files = { '/diorama.json': { format: 1, name: 'Busy' }, '/main.scene.json': { format: 1, objects } };
        const page = await place.page();
        await place.open(place.project({ ...files, [file]: BUSY_SCRIPTS[file] }), page, build);
        await play(page);
        const frame = await (await page.getByTitle('Game', { exact: true }).elementHandle())?.contentFrame();
        const session = await page.context().newCDPSession(frame as NonNullable<typeof frame>);
        await session.send('Performance.enable', { timeDomain: 'threadTicks' });
        const sampleAfter = async (steps: number): Promise<[steps: number, seconds: number]> => {
          const reached = await page.waitForFunction((least) => {
            const shown = Number(document.querySelector('[data-testid=play-step]')?.textContent?.replace(/\D/g, ''));
            return shown >= least && shown;
          }, steps);
          const { metrics } = await session.send('Performance.getMetrics');
          return [Number(await reached.jsonValue()), metrics.find(({ name }) => name === 'TaskDuration')?.value ?? 0];
        };
        const [first, last] = [await sampleAfter(120), await sampleAfter(120 + COUNTED_STEPS)];
        await stop(page);
        await place.clear();
        return (1000 * (last[1] - first[1])) / (last[0] - first[0]);
      };
      const figures = [];
      for (const file of Object.keys(BUSY_SCRIPTS)) {
        const sides = { today: measure(file, 'today'), release: measure(file, 'release') };
        const { today, release } = await interleave(sides, { warmUps: 0, rounds: 3 });
        figures.push(
          ...times({ [file]: today, [`${file}, the release`]: release }),
          ratio(`${file}, today / release`, today / release, { atMost: 1.1 }),
        );
      }
      return figures;
    }),
};
