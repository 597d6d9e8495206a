import { NAVIGATION } from '../features/navigation/agent';
import { box, object, part } from './physics';
import { startGame } from './projects';

export const area = (w, h, rest = {}, at = [0, 0]) =>
  object(`area${at}`.replace(/\W/g, '_'), at, { id: 'area', type: 'navigation', size: [w, h], ...rest });
export const wall = (id, at, w, h, rest = {}) => object(id, at, part('static', box(w, h), rest));
export const MAP = object('map', [0, 0], { id: 'map', file: '/a.tilemap.json' });

/** Cells of 16, from the top row down: # is solid, - is one-way, ~ costs 10 and = costs a quarter. */
export const tileFiles = (picture: string[], map = {}) => ({
  '/a.tileset.json': {
    format: 1,
    tiles: [
      { tile: 1, solid: true },
      { tile: 2, solid: true, oneWay: true },
      { tile: 3, cost: 10 },
      { tile: 4, cost: 0.25 },
    ],
  },
  '/a.tilemap.json': {
    format: 1,
    tileSets: [{ tileSet: '/a.tileset.json' }],
    layers: [
      {
        rows: picture.map(
          (row, i) =>
            `0,${picture.length - 1 - i}: ${[...row].map((cell) => '#-~='.indexOf(cell) + 1 || '.').join(' ')}`,
        ),
      },
    ],
    ...map,
  },
});

export const areaOver = ([{ length }, ...rest]: string[]) =>
  area(16 * length, 16 * (rest.length + 1), {}, [8 * length, 8 * (rest.length + 1)]);

export async function navigate(objects, files = {}) {
  const run = await startGame(objects, { '/diorama.json': { format: 1, gravity: [0, 0] }, ...files });
  const service = run.game.services.get(NAVIGATION);
  const { world } = run;
  return {
    ...run,
    service,
    path: (from, to, radius = 0, isNearest = false) => service.findPath(world, from, to, radius, isNearest),
    at: (id) => world.transforms.worldPosition(world.find(`/${id}`)).slice(0, 2),
    component: (id, name) => world.components.byId(world.find(`/${id}`), name),
  };
}

export const apart = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
export const lengthOf = (path) => path.slice(1).reduce((sum, point, i) => sum + apart(point, path[i]), 0);
