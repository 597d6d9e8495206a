// The points at which a path may bend around obstacles.
import type { Bounds } from '../../base/math/affine';
import { hypot } from '../../base/math/deterministic';
import type { Vec2 } from '../../base/math/quaternion';
import { distanceTo, isClear, isNear, type Shape, TOUCH } from './shape';

/** The cosine of the widest piece of an arc, a little over 45 degrees. */
const WIDEST = 0.7;
/** How far a piece may stand off its arc in the open, and in a tight spot, in world units. */
const LOOSE = 1.5;
const TIGHT = 0.002;

export interface Waypoint {
  x: number;
  y: number;
  /** Only a line that lies between these two normals bends around it. All are 0 for a point that is no corner. */
  fromX: number;
  fromY: number;
  toX: number;
  toY: number;
  /** The distance from it to where its two sides touch the arc. */
  reach: number;
}

export function pointAt(x: number, y: number): Waypoint {
  return { x, y, fromX: 0, fromY: 0, toX: 0, toY: 0, reach: 0 };
}

/** A piece of the arc that a disc's centre takes around a corner, as the triangle of its ends and their tangents. */
export interface Piece {
  start: Vec2;
  apex: Waypoint;
  end: Vec2;
  /** From the arc to the apex. */
  standOff: number;
}

/** Visits the arcs of a shape that is grown by `margin`, within an area. A piece for which `split` is true is halved. */
export function forEachPiece(shape: Shape, margin: number, area: Bounds, split: (piece: Piece) => boolean): void {
  const { corners } = shape;
  const radius = shape.radius + margin;
  const visit = (x: number, y: number, fromX: number, fromY: number, toX: number, toY: number): void => {
    const cosine = fromX * toX + fromY * toY;
    if (cosine > -0.1) {
      const scale = radius / (1 + cosine);
      const [dx, dy] = [(fromX + toX) * scale, (fromY + toY) * scale];
      const reach = hypot(dx - fromX * radius, dy - fromY * radius);
      if (!isNear(area, x + dx, y + dy, reach + TOUCH)) return;
      const piece: Piece = {
        start: [x + fromX * radius, y + fromY * radius],
        apex: { x: x + dx, y: y + dy, fromX, fromY, toX, toY, reach },
        end: [x + toX * radius, y + toY * radius],
        standOff: hypot(dx, dy) - radius,
      };
      if (!split(piece)) return;
    }
    const [sumX, sumY] = cosine > 0 ? [fromX + toX, fromY + toY] : [toY - fromY, fromX - toX];
    const length = hypot(sumX, sumY);
    visit(x, y, fromX, fromY, sumX / length, sumY / length);
    visit(x, y, sumX / length, sumY / length, toX, toY);
  };
  for (let i = 0, last = corners.length - 4; i < corners.length; last = i, i += 4)
    visit(corners[i], corners[i + 1], corners[last + 2], corners[last + 3], corners[i + 2], corners[i + 3]);
}

export function isBuried({ start, apex, end }: Piece, other: Shape, radius: number): boolean {
  const holds = (x: number, y: number): boolean => distanceTo(other, x, y) < radius + TOUCH;
  return isNear(other, apex.x, apex.y, radius + TOUCH) && holds(apex.x, apex.y) && holds(...start) && holds(...end);
}

/**
 * The apexes of polygons that enclose the obstacles once those are grown by the radius. Where another obstacle is in
 * the way of such a polygon, it follows the arc more closely, so that a gap which fits the radius stays open. No apex
 * lies more than `margin` outside the area.
 */
export function cornersIn(obstacles: readonly Shape[], radius: number, area: Bounds, margin: number): Waypoint[] {
  const found: Waypoint[] = [];
  for (const shape of obstacles) {
    forEachPiece(shape, radius, area, (piece) => {
      const { start, apex, end, standOff } = piece;
      if (obstacles.some((other) => other !== shape && isBuried(piece, other, radius))) return false;
      if (apex.fromX * apex.toX + apex.fromY * apex.toY < WIDEST || standOff > LOOSE || apex.reach > margin)
        return true;
      const isOpen = [start, end].every(([x, y]) => isClear(obstacles, x, y, apex.x, apex.y, radius));
      if (isOpen) found.push(apex);
      return !isOpen && standOff > TIGHT;
    });
  }
  return found;
}

/** Whether a shortest path could use the line between two points. Near ones may lie inside each other's polygons. */
export function isTangent(a: Waypoint, b: Waypoint): boolean {
  const dx = b.x - a.x;
  const dy = b.y - a.y;
  const square = dx * dx + dy * dy;
  const slack = square * 1e-7;
  if (
    (dx * a.fromX + dy * a.fromY) * (dx * a.toX + dy * a.toY) <= slack &&
    (dx * b.fromX + dy * b.fromY) * (dx * b.toX + dy * b.toY) <= slack
  )
    return true;
  return square < 1.5 * (a.reach + b.reach) * (a.reach + b.reach);
}
