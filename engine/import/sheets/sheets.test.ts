import { expect, test } from 'vitest';
import { readAtlas } from '../../assets/atlas/atlas';
import { blankPng, expectSurvivesDamage, importFiles } from '../../testing/imports';

const frame = (x, more = {}) => ({ frame: { x, y: 0, w: 8, h: 4 }, ...more });
const ASEPRITE = {
  frames: {
    'bat 0.aseprite': frame(0, { duration: 50 }),
    'bat 1.aseprite': frame(8, { duration: 70 }),
    'bat 2.aseprite': frame(16, { duration: 90 }),
  },
  meta: {
    image: 'C:\\art\\out\\bat.png',
    frameTags: [
      { name: 'back', from: 1, to: 2, direction: 'reverse' },
      { name: 'flap', from: 0, to: 2, direction: 'pingpong_reverse' },
      { name: 'twice', from: 0, to: 2, direction: 'pingpong', repeat: '2' },
    ],
    slices: [{ name: 'eye', keys: [{ frame: 1, bounds: { x: 2, y: 1, w: 4, h: 2 }, pivot: { x: 1, y: 2 } }] }],
  },
};
const trimmed = {
  rotated: true,
  spriteSourceSize: { x: 3, y: 1 },
  sourceSize: { w: 20, h: 10 },
  pivot: { x: 0.25, y: 1 },
};
const FILES = {
  '/s/bat.json': ASEPRITE,
  '/s/bat.png': blankPng(24, 8),
  '/s/pack-0.json': {
    frames: [frame(2, { filename: 'run/1.png', ...trimmed })],
    animations: { run: ['run/1.png', 'run/2.png', 'gone.png'] },
    meta: { image: 'bat.png', related_multi_packs: ['pack-1.json'] },
  },
  '/s/pack-1.json': { frames: { 'run/2.png': frame(0) }, meta: { related_multi_packs: ['pack-0.json'] } },
  '/s/pack-1.png': blankPng(8, 4),
};

test("Aseprite's tags keep their direction, repeats and durations, and its picture is found beside it", async () => {
  const result = await importFiles(FILES, '/s/bat.json');
  const atlas = readAtlas(result.json('/imported/bat/bat.atlas.json'));
  const played = (name) => [atlas.clips.get(name).mode, ...atlas.clips.get(name).steps.map((step) => step.frame)];
  expect([result.problems, result.check()]).toEqual([[], []]);
  expect(['back', 'flap', 'twice'].map(played)).toEqual([
    ['loop', 2, 1],
    ['loop', 2, 1, 0, 1],
    ['once', 0, 1, 2, 1, 0],
  ]);
  expect(atlas.clips.get('back').steps[0].end).toBe(0.09);
  expect(atlas.frames[3].region).toMatchObject({ name: 'eye', rect: [10, 1, 4, 2], pivot: [0.25, 0] });
});

test('a multipack becomes one atlas, with rotation, trim and pivot', async () => {
  const result = await importFiles(FILES, '/s/pack-0.json');
  const { regions, animations } = result.json('/imported/pack-0/pack-0.atlas.json');
  expect(regions).toEqual([
    {
      name: 'run/1',
      image: '/imported/pack-0/bat.png',
      rect: [2, 0, 4, 8],
      rotated: true,
      sourceSize: [20, 10],
      offset: [3, 1],
      pivot: [0.25, 0],
    },
    { name: 'run/2', image: '/imported/pack-0/pack-1.png', rect: [0, 0, 8, 4] },
  ]);
  expect([animations, result.check()]).toEqual([[{ name: 'run', frames: ['run/1', 'run/2'] }], []]);
  expect(result.unsupported[0].message).toContain('Some frames of the animation "run"');
});

test.each(['/s/bat.json', '/s/pack-0.json'])('damage to %s gives a named error or a sound project', (path) =>
  expectSurvivesDamage(FILES, path),
);
