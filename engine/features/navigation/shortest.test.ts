// Paths against a plain search of a fine grid, which shares no geometry with navigation.
import { expect, test } from 'vitest';
import { createRandom, nextFloat } from '../../base/math/random';
import { apart, area, areaOver, lengthOf, MAP, navigate, tileFiles } from '../../testing/navigation';
import { object, part } from '../../testing/physics';

const SEEDS = Array.from({ length: Number(process.env.NAVIGATION_SEEDS ?? 5) }, (_, i) => i);
const [WIDTH, HEIGHT, STEP] = [384, 288, 2];

function toSegment([x, y], [ax, ay], [bx, by]) {
  const t = Math.max(0, Math.min(1, ((x - ax) * (bx - ax) + (y - ay) * (by - ay)) / ((bx - ax) ** 2 + (by - ay) ** 2)));
  return Math.hypot(x - ax - t * (bx - ax), y - ay - t * (by - ay));
}

function toPolygon(point, corners) {
  const edges = corners.map((corner, i) => [corner, corners[(i + 1) % corners.length]]);
  const [x, y] = point;
  const crossings = edges.filter(
    ([a, b]) => a[1] > y !== b[1] > y && x < a[0] + ((y - a[1]) / (b[1] - a[1])) * (b[0] - a[0]),
  );
  return crossings.length % 2 ? 0 : Math.min(...edges.map(([a, b]) => toSegment(point, a, b)));
}

const toBox = (x, y, w, h) => Math.hypot(Math.max(0, Math.abs(x) - w / 2), Math.max(0, Math.abs(y) - h / 2));

function colliderMap(random) {
  const parts = Array.from({ length: 26 }, (_, i) => {
    const [at, rotation, size] = [[random() * WIDTH, random() * HEIGHT], random() * 360, 8 + random() * 25];
    const [cos, sin] = [Math.cos((rotation * Math.PI) / 180), Math.sin((rotation * Math.PI) / 180)];
    const points = [
      [-size, -size],
      [size, -size],
      [0, -size / 3],
      [-size / 2, size],
    ];
    const [shape, distance] = [
      [{ type: 'box', size: [4 * size, 1] }, (x, y) => toBox(x, y, 4 * size, 1)],
      [{ type: 'box', size: [2 * size, size] }, (x, y) => toBox(x, y, 2 * size, size)],
      [{ type: 'circle', radius: size }, (x, y) => Math.hypot(x, y) - size],
      [{ type: 'capsule', radius: 5, height: 10 + 2 * size }, (x, y) => toBox(x, y, 0, 2 * size) - 5],
      [{ type: 'polygon', points }, (x, y) => (Math.hypot(x, y) > 2 * size + 20 ? 20 : toPolygon([x, y], points))],
    ][i % 5];
    return {
      object: { ...object(`o${i}`, at, part('static', shape)), rotation },
      distance: (x, y) => distance((x - at[0]) * cos + (y - at[1]) * sin, (y - at[1]) * cos - (x - at[0]) * sin),
    };
  });
  return {
    objects: [area(WIDTH, HEIGHT, {}, [WIDTH / 2, HEIGHT / 2]), ...parts.map((each) => each.object)],
    room: (x, y) => parts.reduce((least, { distance }) => Math.min(least, distance(x, y)), Infinity),
    costAt: () => 1,
  };
}

const tileMap = (cells) => (random) => {
  const picture = Array.from({ length: HEIGHT / 16 }, () =>
    Array.from({ length: WIDTH / 16 }, () => cells[Math.floor(random() * cells.length)]).join(''),
  );
  const cellAt = (x, y) => picture[picture.length - 1 - Math.floor(y / 16)]?.[Math.floor(x / 16)];
  function room(x, y) {
    let least = 16;
    for (const cx of [x - 16, x, x + 16])
      for (const cy of [y - 16, y, y + 16])
        if (cellAt(cx, cy) === '#')
          least = Math.min(least, toBox(x - Math.floor(cx / 16) * 16 - 8, y - Math.floor(cy / 16) * 16 - 8, 16, 16));
    return least;
  }
  const costAt = (x, y) => ({ '~': 10, '=': 0.25 })[cellAt(x, y)] ?? 1;
  return { objects: [MAP, areaOver(picture)], files: tileFiles(picture), room, costAt };
};

const MOVES = [-2, -1, 0, 1, 2].flatMap((x) => [-2, -1, 0, 1, 2].flatMap((y) => (x % 2 || y % 2 ? [[x, y]] : [])));
const COLUMNS = WIDTH / STEP;
const pointOf = (at) => [((at % COLUMNS) + 0.5) * STEP, (Math.floor(at / COLUMNS) + 0.5) * STEP];

/** The cost from one point of the grid to every other, through points that have room. A move pays for the dearest cell that it touches. */
function gridCosts(rooms, weights, radius, start) {
  const costs = rooms.map(() => Infinity);
  costs[start] = 0;
  // Buckets are narrower than the cheapest move, so each is final when its turn comes.
  const buckets = [[start]];
  for (let i = 0; i < buckets.length; i++) {
    for (const at of buckets[i] ?? []) {
      for (const [dx, dy] of MOVES) {
        const to = at + dx + dy * COLUMNS;
        if (!(rooms[to] >= radius)) continue;
        const cost =
          costs[at] +
          Math.hypot(dx, dy) *
            STEP *
            Math.max(weights[at], weights[to], weights[at + Math.sign(dx)], weights[at + Math.sign(dy) * COLUMNS]);
        if (cost >= costs[to]) continue;
        costs[to] = cost;
        buckets[Math.floor(cost * 4)] ??= [];
        buckets[Math.floor(cost * 4)].push(to);
      }
    }
  }
  return costs;
}

test.each([
  ['colliders', colliderMap, 1.01],
  ['tiles', tileMap('#...'), 1.01],
  ['tiles with costs', tileMap('#~~=......'), 1.35],
])(
  'among random %s, a path keeps its radius clear, exists when the grid has one, and is as short',
  async (_, make, slack) => {
    let [found, excess] = [0, 0];
    for (const seed of SEEDS) {
      const state = createRandom(seed);
      const random = () => nextFloat(state);
      const { objects, files, room, costAt } = make(random);
      const { path } = await navigate(objects, files);
      const roomAt = ([x, y]) => Math.min(room(x, y), x, y, WIDTH - x, HEIGHT - y);
      const points = Array.from({ length: (COLUMNS * HEIGHT) / STEP }, (_, at) => pointOf(at));
      const rooms = points.map(roomAt);
      const radius = 3.5 + random() * (make === colliderMap ? 8 : 2.5);
      // A move between two points of the grid may pass a corner this much nearer than either.
      const safe = Math.hypot(radius, 1.12 * STEP);
      const free = rooms.flatMap((each, at) => (each >= safe ? at : []));
      const [start, ...goals] = Array.from({ length: 25 }, () => free[Math.floor(random() * free.length)]);
      const costs = gridCosts(
        rooms,
        points.map((point) => costAt(...point)),
        safe,
        start,
      );
      for (const goal of goals) {
        const way = path(points[start], points[goal], radius);
        const place = `seed ${seed}, radius ${radius}, from ${points[start]} to ${points[goal]}`;
        if (!way) {
          expect(costs[goal], place).toBe(Infinity);
          continue;
        }
        found++;
        expect([way[0], way.at(-1)]).toEqual([points[start], points[goal]]);
        const samples = way.slice(1).flatMap((b, i) => {
          const [a, count] = [way[i], Math.ceil(2 * apart(way[i], b))];
          return Array.from({ length: count }, (_, k) => ({
            point: a.map((value, axis) => value + ((b[axis] - value) * (k + 0.5)) / count),
            length: lengthOf([a, b]) / count,
          }));
        });
        expect(Math.min(...samples.map(({ point }) => roomAt(point))), place).toBeGreaterThan(radius - 1e-4);
        const cost = samples.reduce((sum, { point, length }) => sum + length * costAt(...point), 0);
        if (costs[goal] < Infinity) excess += cost - costs[goal];
        expect(cost, place).toBeLessThanOrEqual(costs[goal] * slack + 1);
      }
    }
    expect(excess).toBeLessThan(0);
    expect(found).toBeGreaterThan(10 * SEEDS.length);
  },
  600_000,
);
