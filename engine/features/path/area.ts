// The inside of a curve, as convex parts to collide with and to draw.
import type { Vec2 } from '../../base/math/quaternion';
import { MultiMap } from '../../base/multi-map';
import { between, type Curve } from './curve';

/** From left to right. */
type Edge = [Vec2, Vec2];

/** The rise over the run of an edge that counts as steep: about 80°. */
const STEEP = 6;

/** Each corner once. */
export function outlineOf({ points }: Curve): Vec2[] {
  const [first, last] = [points[0], points[points.length - 1]];
  return first[0] === last[0] && first[1] === last[1] ? points.slice(0, -1) : points;
}

function pointOn([from, to]: Edge, x: number): Vec2 {
  return x === to[0] ? to : [x, between(from, to, (x - from[0]) / (to[0] - from[0]))[1]];
}

/** Cuts an outline into trapezoids with upright sides, in one sweep from left to right. Each is counter-clockwise. */
function columnsOf(outline: readonly Vec2[]): Vec2[][] {
  const starting = new MultiMap<number, Edge>();
  for (const [i, point] of outline.entries()) {
    const edge = [point, outline[(i + 1) % outline.length]].sort((a, b) => a[0] - b[0]) as Edge;
    starting.add(edge[0][0], edge);
  }
  const cuts = [...new Set(outline.map(([x]) => x))].sort((a, b) => a - b);
  const columns: Vec2[][] = [];
  let crossed: Edge[] = [];
  /** By its floor, each column that the sweep is inside. */
  let open = new Map<Edge, { roof: Edge; left: number }>();
  for (const [i, x] of cuts.entries()) {
    const middle = (x + (cuts[i + 1] ?? x)) / 2;
    crossed = [...crossed, ...starting.get(x)]
      .filter(([, to]) => to[0] > x)
      .sort((a, b) => pointOn(a, middle)[1] - pointOn(b, middle)[1]);
    const next: typeof open = new Map();
    for (let at = 0; at + 1 < crossed.length; at += 2) {
      const [floor, roof] = [crossed[at], crossed[at + 1]];
      const known = open.get(floor);
      next.set(floor, known?.roof === roof ? known : { roof, left: x });
    }
    for (const [floor, column] of open) {
      if (next.get(floor) === column) continue;
      const corners = [
        pointOn(floor, column.left),
        pointOn(floor, x),
        pointOn(column.roof, x),
        pointOn(column.roof, column.left),
      ];
      columns.push(corners.filter((corner, at) => corner.some((part, axis) => part !== corners[(at + 1) % 4][axis])));
    }
    open = next;
  }
  return columns.filter(({ length }) => length > 2);
}

const transposed = (points: readonly Vec2[]): Vec2[] => points.map(([x, y]): Vec2 => [y, x]).reverse();

function hasSteepEdge(column: readonly Vec2[]): boolean {
  return column.some(([x, y], i) => {
    const [toX, toY] = column[(i + 1) % column.length];
    return toX !== x && Math.abs(toY - y) > STEEP * Math.abs(toX - x);
  });
}

/**
 * The solver drops each corner that turns by less than about 1.5°, so larger pieces of a gentle hill would sag, and the
 * slivers of a triangulation would vanish. A column has one piece of the surface, and meets it at a clear angle. One with
 * a steep edge does not, and is cut again into rows.
 */
export function convexPartsOf(outline: readonly Vec2[]): Vec2[][] {
  return columnsOf(outline).flatMap((column) =>
    hasSteepEdge(column) ? columnsOf(transposed(column)).map(transposed) : [column],
  );
}

/**
 * Convex pieces of three or four corners that meet corner to corner. A triangulation of a hill is a fan of long slivers,
 * and cracks show between those where the screen cuts them off. Columns have none, and fill the same parts as collision.
 */
export function facesOf(outline: readonly Vec2[]): Vec2[][] {
  const columns = columnsOf(outline);
  const heights = new MultiMap<number, number>();
  for (const column of columns) for (const [x, y] of column) heights.add(x, y);
  /** Upward, with each corner of a neighbour that lies on it. */
  const sideOf = (column: Vec2[], x: number): Vec2[] => {
    const ends = column.filter((corner) => corner[0] === x).map(([, y]) => y);
    const [low, high] = [Math.min(...ends), Math.max(...ends)];
    const within = [...heights.get(x)].filter((y) => y >= low && y <= high);
    return within.sort((a, b) => a - b).map((y): Vec2 => [x, y]);
  };
  return columns.flatMap((column) => {
    // Two heights at a side are its own corners.
    if (column.length === 4 && column.every((corner) => heights.get(corner[0]).size === 2)) return [column];
    const across = column.map(([x]) => x);
    const [left, right] = [sideOf(column, Math.min(...across)), sideOf(column, Math.max(...across))];
    if (left.length + right.length === column.length) return [column];
    return [
      ...left.slice(1).map((point, i) => [left[i], right[0], point]),
      ...right.slice(1).map((point, i) => [right[i], point, left[left.length - 1]]),
    ];
  });
}
