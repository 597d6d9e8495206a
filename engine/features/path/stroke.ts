// The quads of a line of some width.
import type { Vec2 } from '../../base/math/quaternion';
import { dot, plus } from '../../base/math/vec2';
import { unitOr } from './curve';
import type { LineData } from './schema';

/** Four corners, each x, y, u and v. Here u is pixels along the line, and v is 0 at its left side and 1 at its right. */
export type Quad = number[];

export type Pen = Pick<LineData, 'width' | 'joints' | 'caps'>;

/** Radians. A bend of less is part of a curve, not a corner. It is also the step of a round joint or cap. */
const GENTLE_TURN = Math.PI / 10;
/** Radians. A sharp joint that turns more would be a long spike, and is bevelled. */
const SHARPEST_TURN = (Math.PI * 5) / 6;

const leftOf = (way: Vec2): Vec2 => [-way[1], way[0]];
const opposite = (way: Vec2): Vec2 => [-way[0], -way[1]];

/** A long line has thousands, so this spreads no list. */
export const quadOf = (a: number[], b: number[], c: number[], d: number[]): Quad => a.concat(b, c, d);

function rotated([x, y]: Vec2, radians: number): Vec2 {
  const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
  return [x * cos - y * sin, x * sin + y * cos];
}

/** A closed line's `points` end with the first again. No two neighbours are equal. */
export function strokeOf(points: readonly Vec2[], isClosed: boolean, { width, joints, caps }: Pen): Quad[] {
  const ways = points.slice(1).map((to, i) => unitOr(plus(to, points[i], -1), [1, 0]));
  const lengths = ways.map((way, i) => dot(way, plus(points[i + 1], points[i], -1)));
  const quads: Quad[] = [];
  if (ways.length === 0 || width === 0) return quads;
  /** `reach` is in half widths. */
  const corner = (at: Vec2, reach: Vec2, u: number, v: number): number[] => [
    at[0] + (reach[0] * width) / 2,
    at[1] + (reach[1] * width) / 2,
    u,
    v,
  ];
  const band = (from: number[][], to: number[][]): void => {
    quads.push(quadOf(from[0], to[0], to[1], from[1]));
  };
  const across = (at: Vec2, left: Vec2, u: number): number[][] => [
    corner(at, opposite(left), u, 1),
    corner(at, left, u, 0),
  ];
  const fan = (hub: number[], start: Vec2, turn: number, steps: number, rim: (reach: Vec2) => number[]): void => {
    const spoke = (step: number): number[] => rim(rotated(start, (turn * step) / steps));
    for (let i = 0; i < steps; i++) quads.push(quadOf(hub, spoke(i), spoke(i + 1), hub));
  };
  /** `side` is -1 at the start and 1 at the end. */
  const cap = (at: Vec2, way: Vec2, u: number, side: number): void => {
    const [left, beyond] = [leftOf(way), (side * width) / 2];
    if (caps === 'square') band(across(at, left, u), across(plus(at, way, beyond), left, u + beyond));
    if (caps === 'round')
      fan(corner(at, [0, 0], u, 0.5), left, -side * Math.PI, Math.PI / GENTLE_TURN, (reach) =>
        corner(at, reach, u + (dot(reach, way) * width) / 2, 0.5 - dot(reach, left) / 2),
      );
  };
  /** At a point: how far the line turns left, and where its left sides meet. `inner` is where the inner ones do, if within both pieces. */
  const jointAt = (i: number): { turn: number; miter?: Vec2; inner?: Vec2 } => {
    if (!isClosed && (i === 0 || i === ways.length)) return { turn: 0 };
    const [before, after] = [(i + ways.length - 1) % ways.length, i % ways.length];
    const [a, b] = [ways[before], ways[after]];
    const turn = Math.atan2(dot(leftOf(a), b), dot(a, b));
    const miter = plus([0, 0], leftOf(plus(a, b)), 1 / (1 + dot(a, b)));
    if (Math.abs(turn) <= (joints === 'sharp' ? SHARPEST_TURN : GENTLE_TURN)) return { turn, miter };
    const fits = width * Math.tan(Math.abs(turn) / 2) <= Math.min(lengths[before], lengths[after]);
    return { turn, inner: fits ? (turn > 0 ? miter : opposite(miter)) : undefined };
  };
  const bends = points.map((_, i) => jointAt(i));
  /** The right and left corners at a point, of the piece that runs this way. */
  const endOf = (i: number, way: Vec2, u: number): number[][] => {
    const { turn, miter, inner } = bends[i];
    const corners = across(points[i], miter ?? leftOf(way), u);
    if (inner)
      corners[Number(turn > 0)] = corner(points[i], inner, u + (dot(inner, way) * width) / 2, Number(turn < 0));
    return corners;
  };

  let u = 0;
  if (!isClosed) cap(points[0], ways[0], u, -1);
  for (const [i, way] of ways.entries()) {
    const [at, end] = [points[i + 1], u + lengths[i]];
    band(endOf(i, way, u), endOf(i + 1, way, end));
    u = end;
    const { turn, miter, inner } = bends[i + 1];
    if (miter || turn === 0) continue;
    const steps = joints === 'round' ? Math.ceil(Math.abs(turn) / GENTLE_TURN) : 1;
    const hub = inner ? corner(at, inner, end, Number(turn < 0)) : corner(at, [0, 0], end, 0.5);
    const outward = turn > 0 ? opposite(leftOf(way)) : leftOf(way);
    fan(hub, outward, turn, steps, (reach) => corner(at, reach, end, Number(turn > 0)));
  }
  if (!isClosed) cap(points[ways.length], ways[ways.length - 1], u, 1);
  return quads;
}

/** The runs of a clockwise outline, which ends with its first point again, that are no steeper than `maxSlope` degrees. */
export function groundRuns(ring: readonly Vec2[], maxSlope: number): Vec2[][] {
  const runs: Vec2[][] = [];
  for (let i = 0; i + 1 < ring.length; i++) {
    const [dx, dy] = plus(ring[i + 1], ring[i], -1);
    if (Math.abs(Math.atan2(dy, dx)) > (maxSlope * Math.PI) / 180 + 1e-9) continue;
    if (i > 0 && runs.at(-1)?.at(-1) === ring[i]) runs.at(-1)?.push(ring[i + 1]);
    else runs.push([ring[i], ring[i + 1]]);
  }
  // The run that reaches the end goes on into the one at the start.
  if (runs.length > 1 && runs[0][0] === runs.at(-1)?.at(-1)) runs[0] = [...(runs.pop() ?? []), ...runs[0].slice(1)];
  return runs;
}
