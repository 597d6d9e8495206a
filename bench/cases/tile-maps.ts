import { formatRow } from '@diorama/engine/features/tilemap/rows';
import { Recording } from '@diorama/engine/replay/recording';
import { Timeline } from '@diorama/engine/replay/timeline';
import { gameOf, many, type Started, scatter } from '../games';
import { check, interleave, timed } from '../measure';
import { type Case, type Figure, ratio, times } from '../report';

const CELL = 16;
const BALLS = 8;
/** Steps in one sample. Each then holds one of Play's checkpoints. */
const STEPS = 120;

/** Smooth noise, the same at a cell whatever the size of the map. Nearly half is rock. */
function isRock(x: number, y: number): boolean {
  const [u, v] = [x / 5, y / 5];
  const at = (dx: number, dy: number): number => {
    const corner = (Math.floor(u) + dx) * 4099 + Math.floor(v) + dy;
    return scatter(Math.floor(scatter(corner, 1) * 65_536) * corner, 2);
  };
  const along = (dy: number): number => at(0, dy) + (at(1, dy) - at(0, dy)) * (u % 1);
  return along(0) + (along(1) - along(0)) * (v % 1) < 0.48;
}

/** Places in the open, within the smaller map. */
const STARTS = many(400, (i) => [20 + Math.floor(scatter(i, 3) * 160), 20 + Math.floor(scatter(i * i, 4) * 160)])
  .filter(([x, y]) => !isRock(x, y))
  .slice(0, BALLS);

/** Turns a cell near a ball from rock to air or back, so that a collider changes in every step. */
const DIG = `
import { defineScript, go, tilemap } from 'diorama';
export default defineScript({
  update(self) {
    self.turn = (self.turn ?? 0) + 1;
    const [x, y] = tilemap.worldToCell('/level#map', go.getPosition('/ball' + (self.turn % ${BALLS})));
    const cell = [x + 2 + (self.turn % 3), y + 2];
    tilemap.setTile('/level#map', 'rock', ...cell, 1 - tilemap.getTile('/level#map', 'rock', ...cell));
  },
});`;

function cave(side: number, code: string): Promise<Started> {
  const rows = many(
    side,
    (y) =>
      formatRow(
        y,
        0,
        new Uint32Array(side).map((_, x) => Number(isRock(x, y))),
      ) ?? [],
  );
  const level = [
    {
      id: 'map',
      type: 'tileMap',
      tileSets: [{ tileSet: '/t.tileset.json' }],
      layers: [{ id: 'rock', rows: rows.flat() }],
    },
    { id: 'body', type: 'collisionObject', bodyType: 'static', shapes: [{ type: 'tiles' }] },
  ];
  const balls = STARTS.map(([x, y], i) => ({
    id: `ball${i}`,
    position: [(x + 0.5) * CELL, (y + 0.5) * CELL, 0],
    components: [{ id: 'body', type: 'collisionObject', restitution: 1, shapes: [{ type: 'circle', radius: 6 }] }],
  }));
  return gameOf(
    [{ id: 'level', components: level }, { id: 'code', components: [{ id: 'ts', file: '/game.ts' }] }, ...balls],
    {
      '/t.tileset.json': { format: 1, tileSize: [CELL, CELL], tiles: [{ tile: 1, solid: true }] },
      '/game.ts': code,
    },
  );
}

const meanOf = (step: () => void) => (): number => timed(() => many(STEPS, step)) / STEPS;

/** A step as play mode takes it: recorded, hashed, and now and then kept as a checkpoint. */
async function playing({ game }: Started): Promise<() => void> {
  const timeline = new Timeline({ launch: async () => game }, new Recording({}));
  await timeline.work();
  return () => timeline.record([]);
}

async function compare(
  what: string,
  code: string,
  stepOf: (started: Started) => Promise<() => void>,
): Promise<Figure[]> {
  const [small, large] = [await cave(200, code), await cave(2000, code)];
  const ms = await interleave(
    { '200 by 200': meanOf(await stepOf(small)), '2,000 by 2,000': meanOf(await stepOf(large)) },
    { warmUps: 5, rounds: 15 },
  );
  for (const { world } of [small, large]) {
    const held = many(BALLS, (i) => world.transforms.worldPosition(world.find(`/ball${i}`))[1]).filter((y) => y > 0);
    check(held.length > BALLS / 2, 'the rock holds the balls up');
  }
  return [
    ...times(ms, `, ${what}`),
    ratio(`large / small, ${what}`, ms['2,000 by 2,000'] / ms['200 by 200'], { atMost: 2 }),
  ];
}

export const tileMaps: Case = {
  name: 'tile-maps',
  about: 'a cave with collision, and eight balls that bounce in it',
  run: async () => [
    ...(await compare(
      'a step with a set_tile',
      DIG,
      async ({ step }) =>
        () =>
          step(),
    )),
    ...(await compare('a step of Play with TypeScript', '', playing)),
    ...(await compare('a step of Play with a set_tile', DIG, playing)),
  ],
};
