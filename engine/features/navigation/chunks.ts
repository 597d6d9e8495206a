import type { Bounds } from '../../base/math/affine';
import { widenedBy } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import { cornersIn, pointAt } from './corners';
import { Graph, PORTS_ON_BORDER, portPlaces, type Tree, zonePoints } from './graph';
import { type Ground, type GroundChange, isTouched, type Patch } from './ground';
import { costAlong, isClear, isFree, TOUCH } from './shape';

/** In chunks. It keeps borders off the round numbers at which walls tend to be. */
const ORIGIN = -0.0273;
/** The most obstacles, and the most nodes, in a chunk. The time to build one grows with their square. */
const MAX_IN_CHUNK = 3000;

/** One way of a fan, in a linked list, which a search goes through with fewer reads of memory than arrays need. */
export interface Link {
  fan: Fan;
  port: Port;
  cost: number;
  /** The port's place among the nodes of the chunk. */
  node: number;
  /** The port is on the left or bottom side, so the way goes on behind it. */
  leadsBehind: boolean;
  next: Link | undefined;
}

/** The ways across one chunk from a port or a point. */
export interface Fan {
  chunk: Chunk;
  tree: Tree;
  /** The first of the ports that can be reached. */
  first: Link | undefined;
}

/** A point on the border of two chunks. The fields from `stamp` on belong to the search of that number. */
export interface Port {
  x: number;
  y: number;
  border: Border;
  index: number;
  /** Into the chunk that the border belongs to, and into the one before that. */
  ahead: Fan | undefined;
  behind: Fan | undefined;
  stamp: number;
  cost: number;
  isDone: boolean;
  previous: Port | undefined;
  through: Link | undefined;
}

/** The left side (axis 0) or the bottom side (axis 1) of the chunk at `column` and `row`. */
export interface Border {
  patch: Patch;
  axis: number;
  column: number;
  row: number;
  ports: Port[];
}

/** How a search crosses a chunk. The ports are the first nodes of the graph. */
export interface Crossing {
  graph: Graph;
  ports: Port[];
  /** Where the ports of its left, bottom, right and top sides start. */
  starts: number[];
}

export interface Chunk {
  column: number;
  row: number;
  bounds: Bounds;
  patch: Patch;
  /** `crossing` and `rim` are computed on first use. */
  crossing: Crossing | undefined;
  rim: [Vec2, Vec2][] | undefined;
  /** What it counts as against the limit of a search, and the last search that came here. */
  weight: number;
  stamp: number;
}

/** The ground as an agent of one radius finds it, in square chunks that are built on demand and dropped when they change. */
export class Chunks {
  readonly ground: Ground;
  readonly radius: number;
  readonly side: number;
  searches = 0;
  private readonly chunks = new Map<number, Map<number, Chunk>>();
  private readonly borders = new Map<string, Border>();

  constructor(ground: Ground, radius: number) {
    this.ground = ground;
    this.radius = radius;
    this.side = ground.chunkSide;
  }

  get size(): number {
    let count = 0;
    for (const rows of this.chunks.values()) count += rows.size;
    return count;
  }

  /** A border reads no more than either of its chunks, so both go when it does. */
  forget(change: GroundChange): void {
    for (const [key, { patch }] of this.borders) if (isTouched(patch, change)) this.borders.delete(key);
    for (const rows of this.chunks.values()) {
      for (const chunk of rows.values()) {
        if (!isTouched(chunk.patch, change)) continue;
        rows.delete(chunk.row);
        for (const port of chunk.crossing?.ports ?? []) {
          if (port.ahead?.chunk === chunk) port.ahead = undefined;
          if (port.behind?.chunk === chunk) port.behind = undefined;
        }
      }
    }
  }

  /** The column of an x, or the row of a y. */
  indexAt(coordinate: number): number {
    return Math.floor(coordinate / this.side - ORIGIN) | 0;
  }

  chunkAt(x: number, y: number): Chunk {
    return this.chunk(this.indexAt(x), this.indexAt(y));
  }

  chunk(column: number, row: number): Chunk {
    const known = this.chunks.get(column)?.get(row);
    if (known) return known;
    const bounds = this.boundsOf(column, row, 1, 1);
    const patch = this.ground.patchAt(widenedBy(bounds, this.radius + this.side / 8));
    this.requireRoom(patch.obstacles.length + patch.zones.length, bounds);
    const chunk = { column, row, bounds, patch, crossing: undefined, rim: undefined, weight: 0, stamp: 0 };
    this.chunks.set(column, (this.chunks.get(column) ?? new Map()).set(row, chunk));
    return chunk;
  }

  crossingOf(chunk: Chunk): Crossing {
    chunk.crossing ??= this.buildCrossing(chunk);
    return chunk.crossing;
  }

  isWithinBounds(x: number, y: number): boolean {
    const { left, bottom, right, top } = this.ground.bounds as Bounds;
    return x >= left && x <= right && y >= bottom && y <= top;
  }

  isFree(x: number, y: number, radius = this.radius): boolean {
    return this.isWithinBounds(x, y) && isFree(this.chunkAt(x, y).patch.obstacles, x, y, radius);
  }

  /** Of a straight line that starts within bounds. Infinite if it is blocked. `radius` is at most its own. */
  costOfLine(ax: number, ay: number, bx: number, by: number, radius = this.radius): number {
    let total = 0;
    this.forEachAlong(ax, ay, bx, by, ({ patch }, enter, leave) => {
      const x = ax + (bx - ax) * enter;
      const y = ay + (by - ay) * enter;
      const toX = ax + (bx - ax) * leave;
      const toY = ay + (by - ay) * leave;
      total += isClear(patch.obstacles, x, y, toX, toY, radius) ? costAlong(patch.zones, x, y, toX, toY) : Infinity;
      return total < Infinity;
    });
    return total;
  }

  /** Gives each chunk on a line, with the fractions at which the line enters and leaves it, until `visit` says false. */
  forEachAlong(
    ax: number,
    ay: number,
    bx: number,
    by: number,
    visit: (chunk: Chunk, enter: number, leave: number) => boolean,
  ): void {
    const lastColumn = this.indexAt(bx);
    const lastRow = this.indexAt(by);
    for (let column = this.indexAt(ax), row = this.indexAt(ay), enter = 0; ; ) {
      const chunk = this.chunk(column, row);
      const { left, bottom, right, top } = chunk.bounds;
      const toSide = column === lastColumn ? Infinity : ((bx > ax ? right : left) - ax) / (bx - ax);
      const toEnd = row === lastRow ? Infinity : ((by > ay ? top : bottom) - ay) / (by - ay);
      const leave = Math.min(toSide, toEnd, 1);
      if (!visit(chunk, enter, leave) || (column === lastColumn && row === lastRow)) return;
      if (toSide < toEnd) column += bx > ax ? 1 : -1;
      else row += by > ay ? 1 : -1;
      enter = leave;
    }
  }

  private boundsOf(column: number, row: number, columns: number, rows: number): Bounds {
    const at = (index: number): number => (index + ORIGIN) * this.side;
    return { left: at(column), bottom: at(row), right: at(column + columns), top: at(row + rows) };
  }

  private requireRoom(count: number, { left, bottom }: Bounds): void {
    if (count <= MAX_IN_CHUNK) return;
    const place = `${Math.round(left + this.side / 2)}, ${Math.round(bottom + this.side / 2)}`;
    throw this.ground.problem(
      `Navigation has too many obstacles near ${place} for a radius of ${this.radius}. Use fewer or simpler shapes there, a smaller radius or a smaller navigation area.`,
    );
  }

  private buildCrossing({ column, row, bounds, patch }: Chunk): Crossing {
    const { radius, side } = this;
    const sides = [
      this.border(0, column, row),
      this.border(1, column, row),
      this.border(0, column + 1, row),
      this.border(1, column, row + 1),
    ];
    const ports: Port[] = [];
    const starts = sides.map((border) => ports.push(...border.ports) - border.ports.length);
    const nodes = [
      ...ports.map(({ x, y }) => pointAt(x, y)),
      ...cornersIn(patch.obstacles, radius, bounds, side / 16),
      ...zonePoints(patch, radius, bounds, side / PORTS_ON_BORDER),
    ];
    this.requireRoom(nodes.length, bounds);
    return { graph: new Graph(nodes, patch, radius), ports, starts };
  }

  private border(axis: number, column: number, row: number): Border {
    const key = `${axis},${column},${row}`;
    const known = this.borders.get(key);
    if (known) return known;
    const line = this.boundsOf(column, row, axis, 1 - axis);
    const { left, bottom } = line;
    const patch = this.ground.patchAt(widenedBy(line, this.radius + TOUCH));
    const border: Border = { patch, axis, column, row, ports: [] };
    for (const along of portPlaces(patch, [left, bottom], [axis, 1 - axis], this.side, this.radius)) {
      border.ports.push({
        x: left + along * axis,
        y: bottom + along * (1 - axis),
        border,
        index: border.ports.length,
        ahead: undefined,
        behind: undefined,
        stamp: 0,
        cost: Infinity,
        isDone: false,
        previous: undefined,
        through: undefined,
      });
    }
    this.borders.set(key, border);
    return border;
  }
}
