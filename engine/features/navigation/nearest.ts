import type { Bounds } from '../../base/math/affine';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { clamp } from '../../base/math/scalar';
import type { Chunk, Chunks } from './chunks';
import { forEachPiece, isBuried } from './corners';
import { away, distanceTo, freeSpans, isNear, TOUCH } from './shape';

/** How far the straight pieces of a rim may stand off an arc, in world units. */
const RIM_ERROR = 0.1;
/** How many chunks away the nearest walkable point is looked for. */
const MAX_RINGS = 32;
/** The search also ends when the chunks that it has looked at have had this many pairs of obstacles. */
const MAX_PAIRS = 4_000_000;

/** The edge of what can be walked in a chunk, as lines. */
function rimOf({ patch: { obstacles }, bounds }: Chunk, radius: number): [Vec2, Vec2][] {
  const lines: [Vec2, Vec2][] = [];
  const add = (from: Vec2, to: Vec2): void => {
    const length = hypot(to[0] - from[0], to[1] - from[1]);
    if (length < TOUCH) return;
    const unit: Vec2 = [(to[0] - from[0]) / length, (to[1] - from[1]) / length];
    let [enter, leave] = [0, length];
    for (const [axis, low, high] of [
      [0, bounds.left, bounds.right],
      [1, bounds.bottom, bounds.top],
    ]) {
      const ends = [low, high].map((side) => (side - from[axis]) / unit[axis]);
      [enter, leave] = [Math.max(enter, Math.min(...ends)), Math.min(leave, Math.max(...ends))];
    }
    if (!(enter < leave)) return;
    const at = (along: number): Vec2 => [from[0] + unit[0] * (enter + along), from[1] + unit[1] * (enter + along)];
    for (const [start, end] of freeSpans(obstacles, at(0), unit, leave - enter, radius))
      lines.push([at(start), at(end)]);
  };
  for (const shape of obstacles) {
    const { corners } = shape;
    const reach = shape.radius + radius;
    for (let i = 0, last = corners.length - 4; i < corners.length; last = i, i += 4) {
      const [dx, dy] = [corners[last + 2] * reach, corners[last + 3] * reach];
      add([corners[last] + dx, corners[last + 1] + dy], [corners[i] + dx, corners[i + 1] + dy]);
    }
    forEachPiece(shape, radius, bounds, (piece) => {
      const { start, apex, end, standOff } = piece;
      if (obstacles.some((other) => other !== shape && isBuried(piece, other, radius))) return false;
      if (standOff > RIM_ERROR) return true;
      add(start, [apex.x, apex.y]);
      add([apex.x, apex.y], end);
      return false;
    });
  }
  return lines;
}

/** The walkable point that is nearest, if one is within a distance. */
export function nearestPoint(chunks: Chunks, [x, y]: Vec2, within = Infinity): Vec2 | undefined {
  if (chunks.isFree(x, y)) return [x, y];
  const { left, bottom, right, top } = chunks.ground.bounds as Bounds;
  const [column, row] = [chunks.indexAt(clamp(x, left, right)), chunks.indexAt(clamp(y, bottom, top))];
  const [minColumn, minRow, maxColumn, maxRow] = [left, bottom, right, top].map((side) => chunks.indexAt(side));
  const outside = hypot(x - clamp(x, left, right), y - clamp(y, bottom, top));
  let [best, least]: [Vec2 | undefined, number] = [undefined, within];
  let pairs = 0;
  const look = (chunk: Chunk): void => {
    if (pairs > MAX_PAIRS || !isNear(chunk.bounds, x, y, least)) return;
    pairs += chunk.patch.obstacles.length * chunk.patch.obstacles.length;
    chunk.rim ??= rimOf(chunk, chunks.radius);
    for (const [[ax, ay], [bx, by]] of chunk.rim) {
      const [dx, dy] = [bx - ax, by - ay];
      const part = clamp(((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy) || 0, 0, 1);
      const [px, py] = [ax + dx * part, ay + dy * part];
      const distance = hypot(px - x, py - y);
      if (distance < least && chunks.isWithinBounds(px, py)) [best, least] = [[px, py], distance];
    }
  };
  for (let ring = 0; ring <= MAX_RINGS && hypot(outside, Math.max(0, ring - 1) * chunks.side) < least; ring++) {
    if (pairs > MAX_PAIRS) break;
    for (let i = Math.max(minColumn, column - ring); i <= Math.min(maxColumn, column + ring); i++) {
      const stride = Math.abs(i - column) === ring ? 1 : 2 * ring;
      for (let j = row - ring; j <= row + ring; j += stride) if (j >= minRow && j <= maxRow) look(chunks.chunk(i, j));
    }
  }
  return best;
}

/** Slides a point out of the obstacles that it is a little way into. It is quicker than `nearestPoint`, and may fail. */
export function pushOutOfObstacles(chunks: Chunks, startX: number, startY: number): Vec2 | undefined {
  let [x, y] = [startX, startY];
  for (let round = 0; round < 4 && chunks.isWithinBounds(x, y); round++) {
    let hasMoved = false;
    for (const shape of chunks.chunkAt(x, y).patch.obstacles) {
      const depth = isNear(shape, x, y, chunks.radius) ? chunks.radius - distanceTo(shape, x, y) : 0;
      if (depth <= TOUCH) continue;
      if (depth > chunks.radius) return undefined;
      x += away[0] * depth;
      y += away[1] * depth;
      hasMoved = true;
    }
    if (!hasMoved) return [x, y];
  }
  return undefined;
}
