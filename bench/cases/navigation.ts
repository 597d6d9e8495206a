import { createRandom, nextFloat } from '@diorama/engine/base/math/random';
import { gameOf, many, type Started } from '../games';
import { check, timed } from '../measure';
import { type Case, type Figure, ratio, times } from '../report';
import { heapOfBoxes } from './physics';

const SIDE = 256;
const CELL = 16;
const AGENTS = 200;
const WARM_UPS = 60;
const STEPS = 180;

/** 1 is a wall. Cell x, y is at `y * SIDE + x`. */
type Walls = number[];

/** Noise that is smoothed into winding caverns. */
function cave(random: () => number): Walls {
  let walls = many(SIDE * SIDE, () => Number(random() < 0.45));
  for (let round = 0; round < 4; round++) {
    const before = walls;
    const around = (at: number): number[] =>
      many(9, (i) => before[at + (i % 3) - 1 + (Math.floor(i / 3) - 1) * SIDE] ?? 1);
    walls = before.map((_, at) => Number(around(at).filter(Boolean).length > 4));
  }
  return walls;
}

/** Corridors one cell wide, with one way between any two places. */
function maze(random: () => number): Walls {
  const walls = many(SIDE * SIDE, () => 1);
  const trail = [SIDE + 1];
  walls[trail[0]] = 0;
  while (trail.length > 0) {
    const at = trail[trail.length - 1];
    const ways = [1, -1, SIDE, -SIDE].filter((way) => {
      const to = at + 2 * way;
      return walls[to] === 1 && to % SIDE < SIDE - 1 && to < SIDE * (SIDE - 1);
    });
    const way = ways[Math.floor(random() * ways.length)];
    if (way === undefined) trail.pop();
    else walls[at + way] = walls[trail[trail.push(at + 2 * way) - 1]] = 0;
  }
  return walls;
}

/** Every agent has a goal of its own, anywhere on the map. In the cave, some of those are cut off. */
function crowdIn(walls: Walls, random: () => number): Promise<Started> {
  const floor = walls.flatMap((wall, at) => (wall ? [] : at));
  const anywhere = (): number[] => {
    const at = floor[Math.floor(random() * floor.length)];
    return [((at % SIDE) + 0.5) * CELL, (Math.floor(at / SIDE) + 0.5) * CELL, 0];
  };
  const agent = { id: 'agent', type: 'navigationAgent', radius: 6, speed: 60, stopDistance: 4, replanInterval: 1 };
  const half = (SIDE * CELL) / 2;
  const rows = many(SIDE, (y) => `0,${y}: ${many(SIDE, (x) => walls[y * SIDE + x] || '.').join(' ')}`);
  return gameOf(
    [
      { id: 'map', components: [{ id: 'map', file: '/a.tilemap.json' }] },
      {
        id: 'area',
        position: [half, half, 0],
        components: [{ id: 'area', type: 'navigation', size: [2 * half, 2 * half] }],
      },
      ...many(AGENTS, (i) => ({ id: `goal${i}`, position: anywhere() })),
      ...many(AGENTS, (i) => ({
        id: `agent${i}`,
        position: anywhere(),
        components: [{ ...agent, target: `goal${i}` }],
      })),
    ],
    {
      '/a.tileset.json': { format: 1, tileSize: [CELL, CELL], tiles: [{ tile: 1, solid: true }] },
      '/a.tilemap.json': { format: 1, tileSets: [{ tileSet: '/a.tileset.json' }], layers: [{ rows }] },
    },
  );
}

const mean = (values: number[]): number => values.reduce((sum, value) => sum + value) / values.length;

async function figuresOf(name: string, layOut: (random: () => number) => Walls): Promise<Figure[]> {
  const state = createRandom(1);
  const random = (): number => nextFloat(state);
  const [crowd, heap] = [await crowdIn(layOut(random), random), await heapOfBoxes()];
  const all = many(WARM_UPS + STEPS, () => [crowd, heap].map(({ game }) => timed(() => game.step())));
  const [agents, boxes] = [0, 1].map((side) => all.slice(WARM_UPS).map((pair) => pair[side]));
  const states = crowd.world.components.all<object, { status: string }>({ name: 'navigationAgent' });
  check(states.filter(({ state }) => state.status === 'moving').length > 0.8 * AGENTS, 'most agents are on their way');
  return [
    ...times({
      [`${name}, the first step, which builds the graph`]: all[0][0],
      [`${name}, mean step`]: mean(agents),
      [`${name}, worst step`]: Math.max(...agents),
      '2,000 boxes, mean step': mean(boxes),
      '2,000 boxes, worst step': Math.max(...boxes),
    }),
    ratio(`${name} / boxes, mean`, mean(agents) / mean(boxes), { atMost: 1 }),
    ratio(`${name} / boxes, worst`, Math.max(...agents) / Math.max(...boxes)),
  ];
}

export const navigation: Case = {
  name: 'navigation',
  about: '200 agents that re-plan each second on a 256 by 256 map, against the physics case',
  run: async () => [...(await figuresOf('cave', cave)), ...(await figuresOf('maze', maze))],
};
