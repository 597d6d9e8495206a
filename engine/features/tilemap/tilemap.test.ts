import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { polygonContains } from '../../base/math/polygon';
import { printed, scripted } from '../../testing/lua';
import { createProject, startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { getVelocity, setVelocity } from '../physics/operations';
import { cellOf, orientationOf, parseCell, reoriented } from './cell';
import { collisionOutlines } from './collision';
import { cellUnder, centreOf, contactOf, neighbourOf, orient, outlineOf } from './grid';
import { cellAt, readRows, rowsFault, withCells } from './rows';
import { cellsAlong, cellsIn, floodFrom, patterned, reorientedStamp } from './strokes';
import { autotiled, joinsOf } from './terrain';
import { frameAt, picturesOf, readTileSet } from './tile-set';

const SEED = { seed: 7, numRuns: 60 };
const grid = (kind, more = {}) => ({
  kind,
  width: 32,
  height: 16,
  staggerAxis: 'y',
  staggerIndex: 'odd',
  side: 0,
  ...more,
});
const GRIDS = [
  grid('orthogonal'),
  grid('isometric'),
  grid('staggered'),
  grid('staggered', { staggerAxis: 'x', staggerIndex: 'even' }),
  grid('hexagonal', { side: 8 }),
  grid('hexagonal', { side: 12, staggerAxis: 'x' }),
];
const place = fc.record({ x: fc.integer({ min: -6, max: 6 }), y: fc.integer({ min: -6, max: 6 }) });

const TILES = {
  format: 1,
  tileSize: [32, 32],
  tiles: [
    { tile: 1, solid: true },
    { tile: 2, shapes: [[0, 0, 32, 0, 32, 16]] },
    { tile: 3, shapes: [[0, 24, 32, 24, 32, 32, 0, 32]], group: 'ledge', properties: { bounce: 2 } },
  ],
};
const level = (rows, more = {}) => ({
  '/t.tileset.json': TILES,
  '/m.tilemap.json': {
    format: 1,
    tileSets: [{ tileSet: '/t.tileset.json' }],
    layers: [{ id: 'ground', rows }],
    ...more,
  },
});
const MAP = { id: 'map', file: '/m.tilemap.json' };
const SOLID = { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'tiles' }], friction: 0 };
const outlinesOf = async (rows, group = '') => {
  const { game, world } = await startGame([{ id: 'level', components: [MAP] }], level(rows));
  return collisionOutlines(game.bundle, world.components.of(world.find('/level'))[0], group);
};

describe('rows', () => {
  test('are written from the top down, with runs, gaps and orientations', () => {
    const cells = [0, 1, 2, 3].map((x) => ({ x, y: 0, cell: 5 }));
    const more = [
      { x: -2, y: 1, cell: cellOf(7, { flipH: true, flipV: false, turns: 3 }) },
      { x: 0, y: 1, cell: 2 },
    ];
    expect(withCells([], [...cells, ...more])).toEqual(['-2,1: 7hr3 . 2', '0,0: 5*4']);
  });

  test('an edit changes only its own rows, and an emptied row goes', () => {
    const before = ['0,2:  1  1', '0,1: 2 2', '0,0: 3'];
    expect(
      withCells(before, [
        { x: 1, y: 1, cell: 9 },
        { x: 0, y: 0, cell: 0 },
      ]),
    ).toEqual(['0,2:  1  1', '0,1: 2 9']);
  });

  test('whatever is set reads back', () => {
    fc.assert(
      fc.property(fc.array(fc.tuple(place, fc.constantFrom(0, 1, 1, 40, parseCell('3vr2')))), (edits) => {
        const texts = edits.reduce((rows, [at, cell]) => withCells(rows, [{ ...at, cell }]), []);
        for (const [{ x, y }] of edits)
          expect(cellAt(readRows(texts), x, y)).toBe(edits.findLast(([at]) => at.x === x && at.y === y)[1]);
      }),
      SEED,
    );
  });

  test.each([
    [['0,0: 1 x'], 'row 1 has "x"'],
    [['0,0: 1', '4,0: 2'], 'two rows at y = 0'],
    [['0,0: 1*99999999999'], 'more than 32768 cells from the origin'],
    [[7], 'row 1 must be like'],
  ])('%j is refused', (rows, message) => {
    expect(rowsFault(rows)).toContain(message);
    expect(createProject([], level(rows)).index.problems()[0]).toMatchObject({
      file: '/m.tilemap.json',
      field: 'layers[0].rows',
    });
  });
});

describe('grids', () => {
  test.each(GRIDS)('each point of a $kind grid lies in the outline of its cell', (each) => {
    const coordinate = fc.integer({ min: -900, max: 900 });
    fc.assert(
      fc.property(coordinate, coordinate, (x, y) => {
        const point = [x / 7 + 0.013, y / 7 + 0.007];
        expect(polygonContains(outlineOf(each, ...cellUnder(each, point)), point)).toBe(true);
      }),
      SEED,
    );
  });

  test.each(GRIDS)('neighbours on a $kind grid share two corners by a side, and one by a corner', (each) => {
    for (const [x, y] of cellsIn({ minX: -1, minY: -1, maxX: 0, maxY: 0 })) {
      for (let direction = 0; direction < 8; direction++) {
        if (!contactOf(each, direction)) continue;
        const theirs = outlineOf(each, ...neighbourOf(each, x, y, direction)).map(String);
        const shared = outlineOf(each, x, y).filter((point) => theirs.includes(String(point)));
        expect(shared).toHaveLength(contactOf(each, direction) === 'side' ? 2 : 1);
      }
    }
  });

  test('cells lie where the docs say', () => {
    expect(centreOf(GRIDS[1], 1, 0)).toEqual([32, -8]);
    expect(centreOf(GRIDS[4], 0, 1)).toEqual([32, 20]);
  });

  test('a flip or a turn of a cell is that of its picture as it lies', () => {
    const at = (cell) => orient(GRIDS[0], [10, 10], orientationOf(cell), [1, 3]);
    for (const cell of ['1', '1h', '1r1', '1vr3', '1hvr2'].map(parseCell)) {
      const [x, y] = at(cell);
      expect(at(reoriented(cell, 'flipH', 4))).toEqual([10 - x, y]);
      expect(at(reoriented(cell, 'flipV', 4))).toEqual([x, 10 - y]);
      expect(at(reoriented(cell, 'turns', 4))).toEqual([y, 10 - x]);
    }
  });
});

describe('painting', () => {
  test('a line has no gaps, a fill stops at walls, and a stamp repeats and turns as a whole', () => {
    expect(cellsAlong(GRIDS[0], [0, 0], [3, 1])).toEqual([
      [0, 0],
      [1, 0],
      [2, 1],
      [3, 1],
    ]);
    const rows = readRows(['0,2: 1 1 1 .', '0,1: 1 . 1', '0,0: 1 1 .']);
    expect(floodFrom(GRIDS[0], rows, [1, 1], { minX: 0, minY: 0, maxX: 3, maxY: 2 }, (cell) => cell === 0)).toEqual([
      [1, 1],
    ]);
    const stamp = {
      width: 2,
      height: 1,
      cells: [
        { x: 0, y: 0, cell: 1 },
        { x: 1, y: 0, cell: 2 },
      ],
    };
    expect(withCells([], patterned(stamp, [0, 0], cellsAlong(GRIDS[0], [-1, 0], [2, 0])))).toEqual(['-1,0: 2 1 2 1']);
    expect(withCells([], reorientedStamp(GRIDS[0], stamp, 'turns').cells)).toEqual(['0,1: 1r1', '0,0: 2r1']);
  });

  const terrain = (masks) => [
    {
      path: '',
      first: 1,
      set: readTileSet({ tiles: masks.map((mask, i) => ({ tile: i + 1, terrain: 'soil', joins: joinsOf(mask) })) }),
    },
  ];

  test('a terrain takes the tile whose joins match its neighbours', () => {
    // Alone, joined to the east, to both sides, and to the west.
    const sets = terrain([0, 4, 68, 64]);
    const paint = (texts, cells) => withCells(texts, autotiled(GRIDS[0], sets, readRows(texts), cells));
    const bar = paint(
      [],
      [0, 1, 2, 3].map((x) => ({ x, y: 0, cell: 1 })),
    );
    expect(bar).toEqual(['0,0: 2 3 3 4']);
    expect(paint(bar, [{ x: 1, y: 0, cell: 0 }])).toEqual(['0,0: 1 . 2 4']);
  });

  test.each(GRIDS)('on a $kind grid, the order of strokes never shows', (each) => {
    const sets = terrain([...Array(256).keys(), 255, 255]);
    const paint = (texts, cells) => withCells(texts, autotiled(each, sets, readRows(texts), cells));
    fc.assert(
      fc.property(fc.array(place, { minLength: 25, maxLength: 60 }), (places) => {
        const cells = places.map((at) => ({ ...at, cell: 1 }));
        const oneByOne = (list) => list.reduce((texts, cell) => paint(texts, [cell]), []);
        const atOnce = paint([], cells);
        expect(oneByOne(cells)).toEqual(atOnce);
        expect(oneByOne(cells.toReversed())).toEqual(atOnce);
      }),
      { ...SEED, numRuns: 3 },
    );
  });
});

test('a sheet is cut by its margin and spacing, and an animation by its durations', () => {
  const set = readTileSet({
    image: '/a.png',
    tileSize: [8, 4],
    margin: 1,
    spacing: 2,
    tiles: [{ frames: [2, 3], durations: [500], fps: 4 }],
  });
  expect(picturesOf(set, () => [20, 12]).map(({ rect }) => rect.slice(0, 2))).toEqual([
    [1, 1],
    [11, 1],
    [1, 7],
    [11, 7],
  ]);
  expect([0, 0.49, 0.5, 0.74, 0.75].map((time) => frameAt(set.tiles[0], time))).toEqual([2, 2, 3, 3, 2]);
});

describe('collision', () => {
  test('a floor of 200 by 3 tiles is one box, and so is a ledge of its own group', async () => {
    const rows = ['0,5: 3*4', '0,2: 1*200', '0,1: 1*200', '0,0: 1*200'];
    expect(await outlinesOf(rows)).toHaveLength(2);
    expect(await outlinesOf(rows, 'ledge')).toEqual([
      [
        [0, 184],
        [128, 184],
        [128, 192],
        [0, 192],
      ],
    ]);
  });

  test('a slope is mirrored and turned with its tile', async () => {
    expect(await outlinesOf(['0,0: 2h 2r1'])).toEqual([
      [
        [32, 0],
        [0, 0],
        [0, 16],
      ],
      [
        [32, 32],
        [32, 0],
        [48, 0],
      ],
    ]);
  });

  // The floor's top is level, but its depth varies, so that it is many boxes.
  const ROUGH = [...Array(12).keys()].map((y) => `-1,${y + 2}: 1${y % 2 ? ' .*200 1 1' : ' .*200 1'}`).reverse();
  const FLOOR = [...ROUGH, '-1,1: 1*203', `-1,0: ${'1 1 . '.repeat(67)}`];
  const box = (more) => ({
    id: 'body',
    type: 'collisionObject',
    shapes: [{ type: 'box', size: [24, 24] }],
    friction: 0,
    ...more,
  });

  test.each([
    ['a box with locked rotation', [box({ lockedRotation: true })]],
    ['a character', [box({ bodyType: 'kinematic' }), { id: 'mover', type: 'characterMover' }]],
  ])('%s crosses 200 tiles both ways and slides down a wall, without a stop or a hop', async (_, components) => {
    const { world, step } = await startGame(
      [
        { id: 'level', components: [MAP, SOLID] },
        { id: 'box', position: [40, 77], components },
      ],
      level(FLOOR),
    );
    const entity = world.find('/box');
    const position = () => world.transforms.worldPosition(entity);
    step(20);
    const [, rest] = position();
    for (const speed of [600, -600]) {
      for (let i = 0; i < 620; i++) {
        const [x] = position();
        setVelocity(world, entity, [speed, getVelocity(world, entity)[1]]);
        step();
        expect(position()[0] - x).toBeCloseTo(speed / 60, 1);
        expect(Math.abs(position()[1] - rest)).toBeLessThan(0.3);
      }
    }
    world.transforms.setPosition(entity, 6400 - 13, 420, 0);
    step();
    for (let [, y] = position(); y > rest + 1; [, y] = position()) {
      setVelocity(world, entity, [120, getVelocity(world, entity)[1]]);
      step();
      expect(position()[1]).toBeLessThan(y);
    }
  });

  test('a tile that a script removes stops colliding, and a snapshot brings it back', async () => {
    const script =
      'local n = 0 function update() n = n + 1 if n == 40 then tilemap.set_tile("#map", "ground", 2, 1, 0) end end';
    const objects = [
      scripted('level', '/dig.lua', [MAP, SOLID]),
      { id: 'box', position: [48, 50], components: [box({})] },
    ];
    const { game, world, step, problems } = await startGame(objects, { ...level(['0,0: 1 1 1']), '/dig.lua': script });
    step(30);
    expect(world.transforms.worldPosition(world.find('/box'))[1]).toBeCloseTo(44, 0);
    const snapshot = takeSnapshot(game);
    step(60);
    const hash = hashGame(game);
    expect(world.transforms.worldPosition(world.find('/box'))[1]).toBeLessThan(-50);
    restoreSnapshot(game, snapshot);
    step(60);
    expect([hashGame(game), problems]).toEqual([hash, []]);
  });
});

describe('scripts', () => {
  const run = (body) => printed(body, { components: [MAP], files: level(['-1,1: 3 2hr1', '0,0: 1']) });

  test('read and write cells, counting from 1', async () => {
    expect(
      await run(`print(tilemap.get_bounds("#map"))
        print(tilemap.get_tile("#map", "ground", 1, 1), tilemap.get_tile("#map", "ground", 9, 9), tilemap.get_tiles("#map", "ground")[2][0])
        local info = tilemap.get_tile_info("#map", "ground", 1, 2) print(info.index, info.h_flip, info.v_flip, info.rotate_90)
        print(tilemap.get_tile_properties("#map", "ground", 0, 2).bounce)
        tilemap.set_tile("#map", "ground", 5, 1, 2, tilemap.V_FLIP) tilemap.set_tile("#map", "ground", 6, 1, 2, true, false)
        print(tilemap.get_tile_info("#map", "ground", 5, 1).v_flip, tilemap.get_tile_info("#map", "ground", 6, 1).h_flip, tilemap.get_bounds("#map"))
        print(tilemap.world_to_cell("#map", vmath.vector3(70, -1, 0))) print(tilemap.cell_to_world("#map", 3, 0).x)`),
    ).toEqual(['0 1 2 2', '1 0 3', '2 true false true', '2', 'true true 0 1 7 2', '3 0', '80']);
  });

  test('a wrong layer is named', async () => {
    await expect(run('tilemap.set_visible("#map", "grond", false)')).rejects.toThrow(
      'no layer "grond". Did you mean "ground"?',
    );
  });
});
