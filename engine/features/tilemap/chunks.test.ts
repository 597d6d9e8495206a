import fc from 'fast-check';
import { expect, test } from 'vitest';
import { boundsAround, overlaps } from '../../base/math/bounds';
import { startGame } from '../../testing/projects';
import { hashGame } from '../../world/hash';
import { restoreSnapshot, takeSnapshot } from '../../world/snapshot';
import { meetsAny } from '../physics/chunks/chunk-grid';
import { getVelocity, raycast, setVelocity } from '../physics/operations';
import { overlap, queries, shapeCast } from '../physics/queries';
import { PHYSICS, solverOf } from '../physics/state';
import { renewCell } from './bodies';
import { asBox, collisionOutlines } from './collision';
import { writeCell } from './map';
import { formatRow } from './rows';

const [WIDTH, HEIGHT] = [160, 70];
const TILES = {
  format: 1,
  tileSize: [16, 16],
  tiles: [
    { tile: 1, solid: true },
    { tile: 2, shapes: [[0, 0, 16, 0, 16, 8]] },
    { tile: 3, shapes: [[0, 12, 16, 12, 16, 16, 0, 16]] },
    { tile: 4, shapes: [[4, 0, 12, 0, 12, 16, 4, 16]] },
    { tile: 5, solid: true, oneWay: true },
  ],
};
const rowsBy = (tileAt) =>
  Array.from({ length: HEIGHT }, (_, y) =>
    formatRow(
      y,
      0,
      Uint32Array.from({ length: WIDTH }, (_, x) => (x === 0 || x === WIDTH - 1 ? 1 : tileAt(x, y))),
    ),
  );
/** Long floors and tall walls, which cross many chunks, among scattered tiles of every kind. */
const CAVE = rowsBy((x, y) => {
  if (y % 12 < 2 || x % 37 === 0) return 1;
  return [1, 2, 3, 3, 4][(Math.imul(x * 31 + y * 977, 0x9e3779b1) >>> 8) % 60] ?? 0;
});
const FLOOR = rowsBy((_, y) => (y < 2 ? 1 : 0));

const body = (id, [x, y], more = {}) => ({
  id,
  position: [x, y, 0],
  components: [{ id: 'body', type: 'collisionObject', shapes: [{ size: [12, 12] }], friction: 0, ...more }],
});

async function start(rows, objects, { map = {}, solid = {}, level = {}, files = {} } = {}) {
  const layers = [{ id: 'ground', rows }, { id: 'more' }];
  const components = [
    { id: 'map', type: 'tileMap', tileSets: [{ tileSet: '/t.tileset.json' }], layers, ...map },
    { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'tiles' }], ...solid },
  ];
  const started = await startGame([{ id: 'level', components, ...level }, ...objects], {
    '/t.tileset.json': TILES,
    ...files,
  });
  const { world } = started;
  const parts = () => world.components.of(world.find('/level'));
  const setTile = (x, y, tile, layer = 0) => {
    writeCell(parts()[0], parts()[0].data.layers[layer], x, y, tile);
    renewCell(world, parts()[0], [x, y]);
  };
  return { ...started, parts, setTile, at: (id) => world.transforms.worldPosition(world.find(id)) };
}

const keyOf = (points) => (asBox(points) ? Object.values(asBox(points)) : points).join();
const alongEdges = (points) =>
  points.flatMap(([x, y], i) => {
    const [toX, toY] = points.at(i - 1);
    return Array.from({ length: 64 }, (_, n) => [x + ((toX - x) * n) / 64, y + ((toY - y) * n) / 64]);
  });

test.each([
  ['orthogonal', {}],
  ['isometric', { cellSize: [32, 16] }],
  ['hexagonal', {}],
])('on an %s grid, the built chunks have the shapes of a whole rebuild, whatever is changed', async (grid, more) => {
  const near = (max) => fc.integer({ min: -2, max });
  const edit = fc.tuple(near(60), near(40), fc.constantFrom(0, 0, 1, 1, 2, 3, 4), fc.nat(1));
  const round = fc.record({
    edits: fc.oneof(fc.array(edit, { maxLength: 12 }), fc.array(edit, { minLength: 90, maxLength: 90 })),
    place: fc.tuple(near(700), near(300)),
    steps: fc.constantFrom(1, 1, 70),
  });
  const ghost = body('ghost', [0, 0], { bodyType: 'trigger' });
  await fc.assert(
    fc.asyncProperty(fc.array(round, { minLength: 6, maxLength: 6 }), async (rounds) => {
      const { game, world, step, parts, setTile } = await start(CAVE, [ghost], { map: { grid, ...more } });
      for (const { edits, place, steps } of rounds) {
        for (const each of edits) setTile(...each);
        world.transforms.setPosition(world.find('/ghost'), ...place);
        step(steps);
        const [map, { state }] = parts();
        const { pieces } = state.chunks;
        const whole = new Map(collisionOutlines(game.bundle, map).map((points) => [keyOf(points), points]));
        const isWanted = (points) =>
          meetsAny(state.chunks, boundsAround(points)) &&
          alongEdges(points).some((point) => meetsAny(state.chunks, boundsAround([point])));
        expect({
          stale: [...pieces.keys()].filter((key) => !whole.has(key)),
          missing: [...whole].filter(([key, points]) => !pieces.has(key) && isWanted(points)),
        }).toEqual({ stale: [], missing: [] });
        expect(solverOf(world).space.colliders.len()).toBe(state.colliders.length + 1);
        expect(state.colliders).toHaveLength(state.chunks.pieces.size);
      }
    }),
    { seed: 5, numRuns: Number(process.env.CHUNK_SEEDS ?? 2), endOnFailure: true },
  );
});

test('a ball rolls the length of a floor with no bump, and the chunks behind it are let go', async () => {
  const ball = body('ball', [40, 38], { shapes: [{ type: 'circle', radius: 6 }] });
  const { world, step, at, parts } = await start(FLOOR, [ball]);
  step(10);
  setVelocity(world, world.find('/ball'), [400, 0]);
  for (let i = 0; i < 340; i++) {
    step();
    expect(getVelocity(world, world.find('/ball'))[0]).toBeCloseTo(400, 1);
    expect(at('/ball')[1]).toBeCloseTo(38, 0);
  }
  const pieces = [...parts()[1].state.chunks.pieces.values()];
  const leftWall = { left: 0, bottom: 100, right: 8, top: 101 };
  expect(pieces.filter(({ bounds }) => overlaps(bounds, leftWall))).toEqual([]);
});

test('a character walks the length of a floor with no stop, and a trigger hears of tiles', async () => {
  const walker = body('walker', [40, 39], { bodyType: 'kinematic' });
  walker.components.push({ id: 'mover', type: 'characterMover' });
  const zone = body('zone', [2000, 20], { bodyType: 'trigger' });
  zone.components.push({ id: 'ear', file: '/ear.lua' });
  const ear = 'function on_message(_, id, m) if id == hash("trigger_response") then print(m.other_id) end end';
  const { world, step, at, log } = await start(FLOOR, [walker, zone], { files: { '/ear.lua': ear } });
  step(10);
  for (let i = 1; i <= 120; i++) {
    setVelocity(world, world.find('/walker'), [1200, 0]);
    step();
    expect(at('/walker')[0]).toBeCloseTo(40 + 20 * i, 1);
  }
  expect(log).toEqual(['hash: [/level]']);
});

test('a bullet, a teleported body and a ray meet tiles that nothing was near', async () => {
  const bullet = body('bullet', [100, 600], { bullet: true, gravityScale: 0 });
  const { world, step, at, setTile } = await start(FLOOR, [bullet, body('box', [100, 38])]);
  step(2);
  expect(raycast(world, [1500, 900], [1e9, 900]).position[0]).toBeCloseTo((WIDTH - 1) * 16, 0);
  setTile(120, 56, 1);
  expect(raycast(world, [1500, 900], [4000, 900]).position[0]).toBeCloseTo(120 * 16, 1);
  setVelocity(world, world.find('/bullet'), [30_000, 0]);
  world.transforms.setPosition(world.find('/box'), 1300, 38);
  step(30);
  expect(at('/bullet')[0]).toBeGreaterThan(2400);
  expect(at('/bullet')[0]).toBeLessThan((WIDTH - 1) * 16);
  expect(at('/box')[1]).toBeCloseTo(38, 0);
});

test('a sleeping body falls when its tile goes, and is pushed out of one that comes', async () => {
  const { world, step, at, setTile } = await start(FLOOR, [body('a', [168, 38]), body('b', [1608 + 10, 38])]);
  step(200);
  const { bodies } = world.resource(PHYSICS);
  expect(
    solverOf(world)
      .space.getRigidBody(bodies.get(world.find('/b')).handle)
      .isSleeping(),
  ).toBe(true);
  setTile(10, 1, 0);
  setTile(100, 2, 1);
  step(60);
  expect(at('/a')[1]).toBeCloseTo(22, 0);
  expect(at('/b')[0]).toBeGreaterThan(1621);
});

test('a map that is turned, scaled and moving holds a body up', async () => {
  const level = { position: [3000, 0, 0], rotation: [0, 0, 180], scale: [2, -1, 1] };
  const { world, step, at } = await start(FLOOR, [body('box', [-1000, 60])], {
    level,
    solid: { bodyType: 'kinematic' },
  });
  for (let i = 1; i <= 60; i++) {
    world.transforms.setPosition(world.find('/level'), 3000, i);
    step();
  }
  expect(at('/box')[1]).toBeCloseTo(98, -1);
});

test('a game that digs plays the same after any rewind', async () => {
  const digger = `function update()
    local x, y = tilemap.world_to_cell("/level#map", go.get_position("/o" .. math.random(0, 5)))
    tilemap.set_tile("/level#map", "ground", x + math.random(-1, 1), y - 1, math.random() < 0.8 and 0 or 1)
    physics.raycast(vmath.vector3(), vmath.vector3(math.random(900), math.random(300), 0), {})
  end`;
  const boxes = Array.from({ length: 6 }, (_, i) => body(`o${i}`, [200 + i * 350, 900], { linearVelocity: [200, 0] }));
  const objects = [...boxes, { id: 'code', components: [{ id: 'dig', file: '/dig.lua' }] }];
  const { game, step, problems } = await start(CAVE, objects, { files: { '/dig.lua': digger } });
  const marks = Array.from({ length: 8 }, () => {
    for (let i = 0; i < 25; i++) {
      step();
      hashGame(game);
    }
    return { snapshot: takeSnapshot(game), hash: hashGame(game) };
  });
  for (const from of [5, 0, 3]) {
    restoreSnapshot(game, marks[from].snapshot);
    expect(hashGame(game)).toBe(marks[from].hash);
    step(50);
    expect(hashGame(game)).toBe(marks[from + 2].hash);
  }
  expect(problems).toEqual([]);
});

test.each([
  ['whole', 12],
  ['by chunks', HEIGHT],
])('in a map that is built %s, each row of one-way tiles is a floor', async (_, height) => {
  const rows = rowsBy((_, y) => (y < 2 ? 1 : y === 5 || y === 6 ? 5 : 0)).slice(0, height);
  const walker = body('walker', [400, 39], { bodyType: 'kinematic' });
  walker.components.push({ id: 'mover', type: 'characterMover' });
  const { world, step, at, parts, setTile } = await start(rows, [walker, body('box', [1500, 38])]);
  const both = ['/walker', '/box'];
  const expectFloor = (top) => {
    step(90);
    expect(both.map((id) => Math.round((at(id)[1] - 6) / 16))).toEqual([top, top]);
  };
  expectFloor(2);
  expect(parts()[1].state.chunks !== undefined).toBe(height === HEIGHT);
  for (const id of both) setVelocity(world, world.find(id), [0, 500]);
  expectFloor(7);
  for (const id of both) queries.dropThrough(world, world.find(id));
  expectFloor(6);
  for (let x = 1; x < WIDTH - 1; x++) setTile(x, 5, 0);
  expectFloor(2);
});

test('queries and fast bodies meet tiles that nothing was near', async () => {
  const { world } = await start(FLOOR, []);
  expect(overlap(world, { type: 'circle', radius: 400 }, [1200, 420])).toHaveLength(1);
  const [hit] = shapeCast(world, { size: [20, 20] }, [1200, 900], [1e6, 900]);
  expect(hit.position).toEqual([(WIDTH - 1) * 16, 900]);

  const shot = body('shot', [100, 500], { gravityScale: 0, linearVelocity: [30_000, 0] });
  shot.components.push({ id: 'ear', file: '/ear.lua' });
  const ear = 'function on_message(_, id, m) if id == hash("trigger_response") then print(m.enter) end end';
  const { step, log } = await start(FLOOR, [shot], { solid: { bodyType: 'trigger' }, files: { '/ear.lua': ear } });
  step(8);
  expect(log).toEqual(['true', 'false']);
});
