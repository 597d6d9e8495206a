import type { Vec2 } from '../../base/math/quaternion';
import { lerp } from '../../base/math/scalar';
import { AGE, BEGINS, POINT_LENGTH, type TrailState, X, Y } from './points';

/** A point of a ribbon's middle line. `life` runs from 0 at the object to 1 at the tail. */
export interface Knot {
  at: Vec2;
  life: number;
}

/** The place between two knots that has this much life. */
function knotAt(older: Knot, newer: Knot, life: number): Knot {
  const share = (older.life - life) / (older.life - newer.life || 1);
  return { at: [lerp(older.at[0], newer.at[0], share), lerp(older.at[1], newer.at[1], share)], life };
}

/** The unbroken lines of a trail, each from its tail, as they were `earlier` seconds before its last step. */
export function linesOf({ points }: TrailState, lifetime: number, earlier: number): Knot[][] {
  const lines: Knot[][] = [];
  for (let i = 0; i < points.length; i += POINT_LENGTH) {
    if (i === 0 || points[i + BEGINS] === 1) lines.push([]);
    lines[lines.length - 1].push({ at: [points[i + X], points[i + Y]], life: (points[i + AGE] - earlier) / lifetime });
  }
  return lines
    .map((line) =>
      line.flatMap((knot, i) => {
        if (knot.life > 1) return line[i + 1]?.life < 1 ? knotAt(knot, line[i + 1], 1) : [];
        if (knot.life < 0) return line[i - 1]?.life > 0 ? knotAt(line[i - 1], knot, 0) : [];
        return knot;
      }),
    )
    .filter((line) => line.length > 1);
}

/** Of length 1, across the line at one of its knots. It is 0 where the line turns straight back. */
export function normalAt(line: readonly Knot[], i: number): Vec2 {
  const [from, to] = [line[Math.max(0, i - 1)].at, line[Math.min(line.length - 1, i + 1)].at];
  const length = Math.hypot(to[0] - from[0], to[1] - from[1]) || 1;
  return [(from[1] - to[1]) / length, (to[0] - from[0]) / length];
}
