import type { Affine, Bounds } from '../../../base/math/affine';
import type { Lens } from '../../../render/commands';
import { type Grid, rangeUnder } from '../grid';
import type { CellRange } from '../rows';
import { rangesOverlap } from '../rows';

/** Cells. A window is made of whole chunks, so that scrolling builds it again only now and then. */
export const CHUNK = 16;

/** What a lens sees of the flat space that `matrix` places. Undefined when that has no end, as toward a horizon. */
export function visibleBounds({ view, projection }: Lens, matrix: Affine): Bounds | undefined {
  const times = (m: readonly number[], v: number[]): number[] =>
    [0, 1, 2, 3].map((row) => m[row] * v[0] + m[row + 4] * v[1] + m[row + 8] * v[2] + m[row + 12] * v[3]);
  const [u, v, origin] = [0, 3, 9].map((at) =>
    times(projection, times(view, [matrix[at], matrix[at + 1], matrix[at + 2], at === 9 ? 1 : 0])),
  );
  const [xs, ys]: number[][] = [[], []];
  for (const corner of [0, 1, 2, 3]) {
    // Solves x u + y v + origin for the point that lands on this corner of clip space.
    const [[a, b, e], [c, d, f]] = [corner & 1, corner >> 1].map((side, axis) =>
      [u, v, origin].map((column) => column[axis] - (side * 2 - 1) * column[3]),
    );
    const [x, y] = [(b * f - d * e) / (a * d - b * c), (c * e - a * f) / (a * d - b * c)];
    if (!Number.isFinite(x + y) || x * u[3] + y * v[3] + origin[3] <= 0) return undefined;
    xs.push(x);
    ys.push(y);
  }
  return { left: Math.min(...xs), bottom: Math.min(...ys), right: Math.max(...xs), top: Math.max(...ys) };
}

const combined = (a: CellRange, b: CellRange, low: typeof Math.min, high: typeof Math.max): CellRange => ({
  minX: low(a.minX, b.minX),
  minY: low(a.minY, b.minY),
  maxX: high(a.maxX, b.maxX),
  maxY: high(a.maxY, b.maxY),
});

/** The chunks of `extent` that any lens can see a tile of, as ranges that do not overlap. */
export function windowsOf(
  lenses: readonly Lens[],
  matrix: Affine,
  grid: Grid,
  extent: CellRange,
  reach: number,
): CellRange[] {
  let windows: CellRange[] = [];
  for (const lens of new Set(lenses)) {
    const seen = visibleBounds(lens, matrix);
    if (!seen) return [extent];
    const { left, bottom, right, top } = seen;
    const cells = rangeUnder(grid, {
      left: left - reach,
      bottom: bottom - reach,
      right: right + reach,
      top: top + reach,
    });
    const down = (value: number): number => Math.floor(value / CHUNK) * CHUNK;
    const chunks = {
      minX: down(cells.minX),
      minY: down(cells.minY),
      maxX: down(cells.maxX) + CHUNK - 1,
      maxY: down(cells.maxY) + CHUNK - 1,
    };
    if (!rangesOverlap(chunks, extent)) continue;
    let joined = combined(chunks, extent, Math.max, Math.min);
    for (
      let other = windows.find((each) => rangesOverlap(each, joined));
      other;
      other = windows.find((each) => rangesOverlap(each, joined))
    ) {
      windows = windows.filter((each) => each !== other);
      joined = combined(joined, other, Math.min, Math.max);
    }
    windows.push(joined);
  }
  return windows;
}
