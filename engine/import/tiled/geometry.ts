import type { JsonObject } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { cornerOf, GRID_KINDS, type Grid } from '../../features/tilemap/grid';
import { MAX_COORDINATE } from '../../features/tilemap/rows';
import type { Entry } from '../entry';
import { MAX_PIXELS } from './tile-sets';

const DRAW_ORDERS: Record<string, string | undefined> = {
  'right-up': 'rightUp',
  'left-down': 'leftDown',
  'left-up': 'leftUp',
};

/** Turns Tiled's places, whose y is down, into ours. The bottom left of the map becomes the origin. */
export interface MapGeometry {
  grid: Grid;
  /** In cells. Tiled's row y is our `rows - 1 - y`. */
  rows: number;
  /** In pixels. */
  size: Vec2;
  /** Where the tile map's own origin goes. */
  origin: Vec2;
  /** The fields of a tile map with this grid. */
  fields: JsonObject;
  /** A step in the space of objects, as one in the world. On an isometric map that space is slanted. */
  vector(step: Vec2): Vec2;
  point(place: Vec2): Vec2;
}

export function geometryOf(map: Entry): MapGeometry {
  const kind = GRID_KINDS.find((each) => each === map.text('orientation', 'orthogonal'));
  if (!kind)
    return map.job.fail(
      map.file,
      `Its orientation is ${map.text('orientation')}, which is not supported. These are: ${GRID_KINDS.join(', ')}.`,
    );
  const [columns, rows] = [
    map.count('width', undefined, MAX_COORDINATE),
    map.count('height', undefined, MAX_COORDINATE),
  ];
  const isStaggered = kind === 'staggered' || kind === 'hexagonal';
  const [width, height] = ['tilewidth', 'tileheight']
    .map((name) => map.number(name, undefined, { min: isStaggered ? 2 : 1, max: MAX_PIXELS, integer: true }))
    .map((side) => (isStaggered ? side & ~1 : side));
  const staggerAxis = isStaggered && map.text('staggeraxis', 'y') === 'x' ? 'x' : 'y';
  const isEven = map.text('staggerindex', 'odd') === 'even';
  // Tiled lays hexagons out on whole pixels.
  const length = staggerAxis === 'x' ? width : height;
  const slope = Math.ceil(
    (length - (kind === 'hexagonal' ? Math.min(length, map.count('hexsidelength', 0)) : 0)) / 2 - 0.5,
  );
  const side =
    kind === 'hexagonal' ? Math.max(0, 2 * (Math.min(length, map.count('hexsidelength', 0)) + slope) - length) : 0;
  // Rows count the other way here, and shifted columns go up where Tiled's go down.
  const swapsIndex = staggerAxis === 'x' || rows % 2 === 0;
  const staggerIndex = isStaggered && isEven !== swapsIndex ? 'even' : 'odd';
  const grid: Grid = { kind, width, height, staggerAxis, staggerIndex, side };

  const pitch = (length + side) / 2;
  let size: Vec2 = [columns * width, rows * height];
  /** The top left of the box around Tiled's first cell, with y down. */
  let first: Vec2 = [0, 0];
  if (kind === 'isometric') {
    size = [((columns + rows) * width) / 2, ((columns + rows) * height) / 2];
    first = [((rows - 1) * width) / 2, 0];
  } else if (isStaggered && staggerAxis === 'x') {
    size = [columns * pitch + slope, rows * height + (columns > 1 ? height / 2 : 0)];
    first = [0, isEven ? height / 2 : 0];
  } else if (isStaggered) {
    size = [columns * width + (rows > 1 ? width / 2 : 0), rows * pitch + slope];
    first = [isEven ? width / 2 : 0, 0];
  }
  const corner = cornerOf(grid, 0, rows - 1);
  const vector = ([x, y]: Vec2): Vec2 =>
    kind === 'isometric' ? [((x - y) * width) / (2 * height), -(x + y) / 2] : [x, -y];
  return {
    grid,
    rows,
    size,
    origin: [first[0] - corner[0], size[1] - first[1] - height - corner[1]],
    fields: {
      grid: kind,
      cellSize: [width, height],
      staggerAxis,
      staggerIndex,
      hexSide: kind === 'hexagonal' ? side : undefined,
      drawOrder:
        kind === 'orthogonal' && Object.hasOwn(DRAW_ORDERS, map.text('renderorder', ''))
          ? DRAW_ORDERS[map.text('renderorder')]
          : undefined,
    },
    vector,
    point: (place) => [vector(place)[0] + (kind === 'isometric' ? (rows * width) / 2 : 0), vector(place)[1] + size[1]],
  };
}
