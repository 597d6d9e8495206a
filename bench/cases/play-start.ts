import { play, stop } from '../editor-moves';
import { median } from '../measure';
import type { Build } from '../release';
import { type Case, ratio, times } from '../report';
import { Workplace } from '../workplace';

/** As long as someone looks at the scene before pressing Play. Both builds are given it. */
const PAUSE_MILLISECONDS = 4000;
const MOMENTS = ['at launch, with no pause', 'after a pause'] as const;

export const playStart: Case = {
  name: 'play-start',
  about: 'SpaceWar, from a click on Play until the editor shows a step taken, the first time after launch',
  run: () =>
    Workplace.run(async (place) => {
      const measure = async (build: Build, pause: number): Promise<number> => {
        const page = await place.page();
        await place.open(place.project({}, 'spacewar', build), page, build);
        await page.waitForTimeout(pause);
        const time = await play(page);
        await stop(page);
        await place.clear();
        return time;
      };
      const samples = MOMENTS.map((): Record<Build, number[]> => ({ today: [], release: [] }));
      for (let round = 0; round < 3; round++)
        for (const [i, sides] of samples.entries())
          for (const build of ['today', 'release'] as const)
            sides[build].push(await measure(build, i * PAUSE_MILLISECONDS));
      return MOMENTS.flatMap((moment, i) => {
        const [today, release] = [median(samples[i].today), median(samples[i].release)];
        return [
          ...times({ [moment]: today, [`${moment}, the release`]: release }),
          ratio(`${moment}, today / release`, today / release, { atMost: 0.5 }),
        ];
      });
    }),
};
