import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { PNG } from 'pngjs';
import { describe, expect, test } from 'vitest';
import {
  cel,
  FLIP_DIAGONAL,
  FLIP_X,
  layer,
  linkedCel,
  nineSlice,
  oldPalette,
  palette,
  spriteFile,
  tags,
  tileCel,
  tileSet,
} from '../../testing/aseprite';
import { expectSurvivesDamage, importFiles } from '../../testing/imports';
import { createProject } from '../../testing/projects';
import { memorySource } from '../source';
import { targetChooser } from '../update/target';

const [RED, GREEN, BLUE, CLEAR] = [
  [255, 0, 0, 255],
  [0, 255, 0, 255],
  [0, 0, 255, 255],
  [0, 0, 0, 0],
];

/** Each frame's pixels, row after row. */
function framesOf({ made, json }, atlas) {
  return json(atlas).regions.map(({ image, rect: [x, y, width, height] }) => {
    const [sheet, frame] = [PNG.sync.read(Buffer.from(made[image])), new PNG({ width, height })];
    PNG.bitblt(sheet, frame, x, y, width, height);
    return Array.from({ length: width * height }, (_, i) =>
      frame.data[4 * i + 3] ? [...frame.data.subarray(4 * i, 4 * i + 4)] : CLEAR,
    );
  });
}

async function open(file) {
  const result = await importFiles({ '/a.aseprite': file }, '/a.aseprite');
  expect([...result.problems, ...result.unsupported, ...result.check()]).toEqual([]);
  return { atlas: result.json('/imported/a/a.atlas.json'), frames: framesOf(result, '/imported/a/a.atlas.json') };
}

const SAMPLES = join(process.env.DIORAMA_TEST_DATA ?? '', 'aseprite/excalibur');

test.skipIf(!existsSync(SAMPLES))(
  'a public file gives the pixels and the animations of the sheet that Aseprite exported from it',
  async () => {
    const files = Object.fromEntries(
      ['aseprite', 'json', 'png'].map((ending) => [
        `/beetle.${ending}`,
        readFileSync(join(SAMPLES, `beetle.${ending}`)),
      ]),
    );
    const atlas = '/imported/beetle/beetle.atlas.json';
    const [own, exported] = [await importFiles(files, '/beetle.aseprite'), await importFiles(files, '/beetle.json')];
    expect(
      framesOf(own, atlas)
        .flat()
        .filter(([, , , alpha]) => alpha > 0).length,
    ).toBeGreaterThan(1000);
    expect(framesOf(own, atlas)).toEqual(framesOf(exported, atlas));
    const timings = ({ json }) => json(atlas).animations.map(({ frames, ...rest }) => rest);
    expect(timings(own)).toEqual(timings(exported));
  },
);

describe('layers', () => {
  test('are stacked and clipped, without hidden ones, those in a hidden group, or references', async () => {
    const layers = [
      layer('base'),
      layer('top', { opacity: 128 }),
      layer('off', { flags: 0 }),
      layer('guide', { flags: 65 }),
    ];
    const group = [layer('group', { type: 1, flags: 0 }), layer('inner', { depth: 1 })];
    const cels = [
      cel(0, [[RED, RED]]),
      cel(1, [[BLUE, BLUE, BLUE]], { x: 1 }),
      ...[2, 3, 5].map((index) => cel(index, [[GREEN]])),
    ];
    expect((await open(spriteFile([3, 1], [[...layers, ...group, ...cels]]))).frames).toEqual([
      [RED, [127, 0, 128, 255], [0, 0, 255, 128]],
    ]);
  });

  test('a linked cel repeats another, and a z-index moves one for a frame', async () => {
    const frames = [
      [layer('a'), layer('b'), cel(0, [[RED]]), cel(1, [[BLUE]])],
      [linkedCel(0, 0)],
      [linkedCel(0, 0, { z: 1 }), linkedCel(1, 0)],
    ];
    expect((await open(spriteFile([1, 1], frames))).frames).toEqual([[BLUE], [RED], [RED]]);
  });

  test('a group has an opacity of its own only in a file that says so', async () => {
    const chunks = [
      layer('group', { type: 1, opacity: 51 }),
      layer('a', { depth: 1 }),
      layer('b', { depth: 1 }),
      cel(1, [[RED]]),
      cel(2, [[BLUE]]),
    ];
    const pixelWith = async (flags) => (await open(spriteFile([1, 1], [chunks], { flags }))).frames[0][0];
    expect([await pixelWith(1), await pixelWith(3)]).toEqual([BLUE, [0, 0, 255, 51]]);
  });

  // Worked from the W3C's formulas, for (200, 100, 50) under (60, 180, 120).
  test.each([
    ['multiply', 1, [47, 71, 24]],
    ['screen', 2, [213, 209, 146]],
    ['overlay', 3, [171, 141, 47]],
    ['darken', 4, [60, 100, 50]],
    ['lighten', 5, [200, 180, 120]],
    ['colour dodge', 6, [255, 255, 94]],
    ['colour burn', 7, [21, 35, 0]],
    ['hard light', 8, [94, 164, 47]],
    ['soft light', 9, [177, 125, 48]],
    ['difference', 10, [140, 80, 70]],
    ['exclusion', 11, [166, 139, 123]],
    ['hue', 12, [28, 178, 103]],
    ['saturation', 13, [185, 105, 65]],
    ['colour', 14, [47, 167, 107]],
    ['luminosity', 15, [213, 113, 63]],
    ['addition', 16, [255, 255, 170]],
    ['subtract', 17, [140, 0, 0]],
    ['divide', 18, [255, 142, 106]],
  ])('%s mixes with what is below, and over nothing is plain', async (_, blendMode, color) => {
    const above = [60, 180, 120, 255];
    const chunks = [layer('a'), layer('b', { blendMode }), cel(0, [[[200, 100, 50, 255]]]), cel(1, [[above, above]])];
    const [[mixed, plain]] = (await open(spriteFile([2, 1], [chunks]))).frames;
    expect(Math.max(...color.map((part, i) => Math.abs(part - mixed[i]))), String(mixed)).toBeLessThanOrEqual(1);
    expect(plain).toEqual(above);
  });

  test('of tiles are drawn with their flips', async () => {
    const set = tileSet([
      [
        [CLEAR, CLEAR],
        [CLEAR, CLEAR],
      ],
      [
        [RED, GREEN],
        [BLUE, CLEAR],
      ],
    ]);
    const { frames } = await open(
      spriteFile([8, 2], [[set, layer('map', { type: 2 }), tileCel(0, [1, 0, 1 | FLIP_X, 1 | FLIP_DIAGONAL])]]),
    );
    expect(frames[0].slice(0, 8)).toEqual([RED, GREEN, CLEAR, CLEAR, GREEN, RED, RED, BLUE]);
  });
});

test('indexed colour has a clear index, except on the background, and a palette for each frame; grey has alpha', async () => {
  const indexed = (flags) =>
    spriteFile(
      [2, 1],
      [
        [palette(RED, GREEN), layer('a', { flags }), cel(0, [[0, 1]])],
        [palette(BLUE), linkedCel(0, 0)],
      ],
      { depth: 8, transparentIndex: 1 },
    );
  expect((await open(indexed(1))).frames).toEqual([
    [RED, CLEAR],
    [BLUE, CLEAR],
  ]);
  expect((await open(indexed(9))).frames[0]).toEqual([RED, GREEN]);
  expect(
    (await open(spriteFile([1, 1], [[oldPalette([0, 0, 0], [0, 0, 255]), layer('a'), cel(0, [[1]])]], { depth: 8 })))
      .frames,
  ).toEqual([[BLUE]]);
  expect((await open(spriteFile([1, 1], [[layer('a'), cel(0, [[[90, 200]]])]], { depth: 16 }))).frames).toEqual([
    [[90, 90, 90, 200]],
  ]);
});

const TAGGED = spriteFile(
  [8, 8],
  [
    [
      palette(RED),
      layer('a'),
      cel(0, [[RED, BLUE]]),
      tags(['walk', 1, 2, 2], ['hit', 3, 3, 0, 2]),
      nineSlice('panel', [1, 2, 6, 4], [1, 1, 3, 2], [0, 4]),
    ],
    [linkedCel(0, 0)],
    [cel(0, [[GREEN]])],
    [],
  ],
);

test('tags become animations and name their frames, and a slice keeps its pivot and its borders', async () => {
  const { atlas } = await open(TAGGED);
  expect(atlas.animations).toEqual([
    { name: 'walk', playback: 'loopPingpong', frames: ['walk_1', 'walk_2'], durations: [110, 120] },
    { name: 'hit', playback: 'onceForward', frames: ['hit_1', 'hit_1'], durations: [130, 130] },
  ]);
  expect([atlas.format, atlas.regions.at(-1)]).toMatchObject([
    2,
    { name: 'panel', rect: [1, 2, 6, 4], pivot: [0, 0], slice9: [1, 1, 2, 1] },
  ]);
});

test.each([
  ['a huge canvas', spriteFile([9000, 1], [[]]), 'over the limit of 8192'],
  ['many large frames', spriteFile([8192, 8192], Array(50).fill([])), 'too many frames'],
  [
    'a cel that claims more than it has',
    spriteFile([1, 1], [[layer('a'), cel(0, [[RED, []]])]]),
    '"a" in frame 1 has too few pixels',
  ],
  ['another kind of file', Buffer.from('ASEF'.padEnd(200)), 'not a file of Aseprite'],
])('%s is refused, with the reason', async (_, file, reason) => {
  const { problems, files } = await importFiles({ '/a.ase': file }, '/a.ase');
  expect([files.size, ...problems]).toMatchObject([0, { file: '/a.ase', message: expect.stringContaining(reason) }]);
});

test('damage gives a named error or a sound project', () =>
  expectSurvivesDamage({ '/a.aseprite': TAGGED }, '/a.aseprite'));

test('in a project of pixel art, the scene that shows it has a camera for whole pixels', async () => {
  const settings = { '/diorama.json': { format: 2, pixelArt: true, designSize: [320, 180] } };
  const { project } = createProject([], settings);
  const targetOf = targetChooser({
    project,
    dir: undefined,
    source: memorySource(new Map()),
    isSame: async () => false,
  });
  const file = spriteFile([1, 1], [[layer('a'), cel(0, [[[255, 0, 0, 255]]])]]);
  const { made } = await importFiles({ '/a.aseprite': file }, '/a.aseprite', { targetOf });
  expect(Object.keys(made)).toContain('/imported/a/a.scene.json');
  expect(createProject([], { ...settings, ...made }).index.problems()).toEqual([]);
});
