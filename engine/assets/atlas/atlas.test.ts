import fc from 'fast-check';
import { expect, test } from 'vitest';
import { createProject } from '../../testing/projects';
import { readAtlas, shapeOf } from './atlas';
import { stepAt } from './clip';
import { EXTRUSION, layOutAtlas } from './drawing/layout';

const sheets = [{ image: '/s.png', columns: 3, rows: 2, margin: 2, spacing: 3 }];
const clipWith = (more) =>
  readAtlas({ sheets, animations: [{ name: 'a', frames: ['s_1', 's_2', 's_3'], ...more }] }).clips.get('a');

test('a grid leaves out its margin and spacing', () => {
  const { frames } = readAtlas({ sheets });
  expect([frames[5].name, shapeOf(frames[5], [100, 47]).rect]).toEqual(['s_6', [68, 25, 30, 20]]);
});

test('a rotated, trimmed region has its upright size', () => {
  const regions = [{ image: '/s.png', rect: [1, 2, 10, 30], rotated: true, sourceSize: [40, 16], offset: [5, 4] }];
  expect(shapeOf(readAtlas({ regions }).frames[0], [64, 64])).toMatchObject({ trim: [5, 4, 30, 10], size: [40, 16] });
});

test.each([
  ['onceForward', [0, 1, 2]],
  ['loopBackward', [2, 1, 0]],
  ['oncePingpong', [0, 1, 2, 1, 0]],
  ['loopPingpong', [0, 1, 2, 1]],
])('%s shows %j', (playback, order) => expect(clipWith({ playback }).steps.map(({ frame }) => frame)).toEqual(order));

test('frames without a duration follow the rate', () => {
  const clip = clipWith({ durations: [50, 200], fps: 2 });
  expect(clip.duration).toBe(0.75);
  expect([0.049, 0.05, 0.249, 0.25, 0.75].map((time) => stepAt(clip, time).frame)).toEqual([0, 1, 1, 2, 2]);
});

test('twin and missing frames are named', () => {
  const atlas = { format: 1, images: ['/run.png', '/b/run.png'], animations: [{ name: 'a', frames: ['rum'] }] };
  const { index } = createProject([], { '/run.png': '', '/b/run.png': '', '/a.atlas.json': atlas });
  expect(index.problemsOfFile('/a.atlas.json').map(({ field, message }) => [field, message])).toEqual([
    ['images[1]', expect.stringContaining('already a frame "run"')],
    ['animations[0].frames[0]', expect.stringContaining('Did you mean "run"?')],
  ]);
});

test('packed boxes lie on the grid, inside their page and apart', () => {
  const side = fc.integer({ min: 1, max: 100 });
  fc.assert(
    fc.property(fc.array(fc.tuple(side, side), { minLength: 1, maxLength: 40, size: 'max' }), (sizes) => {
      const atlas = readAtlas({ images: sizes.map((_, i) => `/${i}.png`), pageSize: 256 });
      const { pages } = layOutAtlas(atlas, (path) => sizes[Number.parseInt(path.slice(1), 10)]);
      expect(pages.flatMap(({ boxes }) => boxes)).toHaveLength(sizes.length);
      for (const { width, height, boxes } of pages) {
        expect(Math.max(width, height)).toBeLessThanOrEqual(256);
        for (const a of boxes) {
          expect([a.x % EXTRUSION, a.y % EXTRUSION, a.x + a.w <= width, a.y + a.h <= height]).toEqual([
            0,
            0,
            true,
            true,
          ]);
          expect(
            boxes.filter((b) => a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h),
          ).toHaveLength(1);
        }
      }
    }),
    { seed: 1, numRuns: 40 },
  );
});
