import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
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

describe("under Aseprite's export options", () => {
  const TAGS = [
    { name: 'blink', from: 1, to: 2 },
    { name: 'hop2', from: 3, to: 4, direction: 'reverse' },
  ];
  /** Each animation, with the places of its frames in the sheet. */
  async function animationsOf(keys, meta = { frameTags: TAGS }) {
    const written = keys.map((key, i) => `${JSON.stringify(key)}: ${JSON.stringify(frame(8 * i, { duration: 100 }))}`);
    const files = {
      '/a.json': `{ "frames": { ${written} }, "meta": ${JSON.stringify(meta)} }`,
      '/a.png': blankPng(80, 4),
    };
    const result = await importFiles(files, '/a.json');
    const { regions, animations = [] } = result.json('/imported/a/a.atlas.json');
    const placeOf = (name) => regions.find((region) => region.name === name).rect[0] / 8;
    return [
      ...animations.map(({ name, frames }) => `${name}: ${frames.map(placeOf)}`),
      ...result.unsupported.map(({ message }) => message),
    ];
  }
  const named = (start, numbers) => numbers.map((number) => `${start} ${number}.aseprite`);

  test.each([
    ['none', named('slime', [0, 1, 2, 3, 4]), ['blink: 1,2', 'hop2: 4,3']],
    ['frames counted from 1', named('slime', [1, 2, 3, 4, 5]), ['blink: 1,2', 'hop2: 4,3']],
    ['Ignore Empty', named('slime', [0, 2, 3, 4]), ['blink: 1', 'hop2: 3,2']],
    ['Ignore Empty, at both ends', named('slime', [1, 2, 3]), ['blink: 0,1', 'hop2: 2']],
    ['Split Tags', [...named('slime #blink', [0, 1]), ...named('slime #hop2', [0, 1])], ['blink: 0,1', 'hop2: 3,2']],
    ['one tag, of one frame', ['slime #hop2.aseprite'], ['hop2: 0']],
    ['names with no number', Array(5).fill('slime.aseprite'), ['blink: 1,2', 'hop2: 4,3']],
    [
      'names by tag',
      [' 0', 'blink 0', 'blink 1', 'hop2 0', 'hop2 1'].map((name) => `${name}.ase`),
      ['blink: 1,2', 'hop2: 4,3'],
    ],
    [
      'Split Layers with Ignore Empty',
      [...named('slime (body)', [0, 1, 2, 3, 4]), ...named('slime (eyes)', [1, 2])],
      ['blink (body): 1,2', 'hop2 (body): 4,3', 'blink (eyes): 5,6'],
    ],
    [
      'Split Layers and Tags',
      [...named('slime (body) #blink', [0, 1]), ...named('slime (eyes) #blink', [0, 1])],
      ['blink (body): 0,1', 'blink (eyes): 2,3'],
    ],
    ['Ignore Empty and no numbers', Array(4).fill('slime'), ['blink: 1,2', expect.stringContaining('need {frame}')]],
  ])('%s: tags get their own frames', async (_, keys, expected) => expect(await animationsOf(keys)).toEqual(expected));

  test('several sprites in one sheet each get their own tags, and Split Tags needs no list of them', async () => {
    const frameTags = [0, 0].map((from) => ({ name: 'idle', from, to: 1 }));
    expect(await animationsOf([...named('bat', [0, 1, 2]), ...named('rat', [0, 1])], { frameTags })).toEqual([
      'bat idle: 0,1',
      'rat idle: 3,4',
    ]);
    expect(await animationsOf([...named('a #run', [0, 1]), ...named('a #sit', [0, 1])], {})).toEqual([
      'run: 0,1',
      'sit: 2,3',
    ]);
  });
});

async function regionsOf(frames, picture = blankPng(16, 16)) {
  const result = await importFiles({ '/a.json': { frames }, '/a.png': picture }, '/a.json');
  expect([...result.problems, ...result.unsupported, ...result.check()]).toEqual([]);
  return { ...result, regions: result.json('/imported/a/a.atlas.json').regions };
}

test('inner padding is left out, and both ways of writing nine-slice borders are read', async () => {
  const { regions } = await regionsOf({
    padded: frame(0, { spriteSourceSize: { x: 0, y: 0, w: 6, h: 2 }, sourceSize: { w: 6, h: 2 } }),
    sides: frame(0, { borders: { left: 1, top: 2, right: 3, bottom: 0 } }),
    middle: frame(0, { scale9Borders: { x: 1, y: 2, w: 4, h: 2 } }),
  });
  expect(regions.map(({ rect, slice9 }) => slice9 ?? rect)).toEqual([
    [1, 1, 6, 2],
    [1, 2, 3, 0],
    [1, 2, 3, 0],
  ]);
});

const POLYGON = {
  frame: { x: 0, y: 0, w: 4, h: 4 },
  verticesUV: [
    [0, 0],
    [4, 0],
    [0, 4],
  ],
  triangles: [[0, 1, 2]],
};

test('a frame that was packed as a polygon loses what its neighbours have inside its rectangle', async () => {
  const sheet = new PNG({ width: 4, height: 4 });
  sheet.data.fill(255);
  const { regions, made } = await regionsOf({ a: POLYGON }, PNG.sync.write(sheet));
  const { data } = PNG.sync.read(Buffer.from(made[regions[0].image]));
  expect(
    data
      .filter((_, i) => i % 4 === 3)
      .map((alpha) => alpha / 255)
      .join(''),
  ).toBe('1111111011001000');
});

test('damage to polygons gives a named error or a sound project', () =>
  expectSurvivesDamage({ '/a.json': { frames: { a: POLYGON } }, '/a.png': blankPng(4, 4) }, '/a.json'));
