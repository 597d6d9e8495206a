import type { Affine, Bounds } from '../../../base/math/affine';
import { clamp } from '../../../base/math/scalar';
import type { GuiNode } from '../nodes';
import { boxOf } from '../placement';

export type Vertex = readonly [x: number, y: number, u: number, v: number];
/** Convex. */
export type Polygon = Vertex[];

/** A shape that its node's children are cut to. */
export interface Clipper {
  /** The pieces do not overlap. */
  pieces: Polygon[];
  isInverted: boolean;
}

const EPSILON = 1e-7;

export const rectangle = ({ left, bottom, right, top }: Bounds, u0 = 0, v0 = 0, u1 = 1, v1 = 1): Polygon => [
  [left, bottom, u0, v1],
  [right, bottom, u1, v1],
  [right, top, u1, v0],
  [left, top, u0, v0],
];

export const transformed = (m: Affine, polygon: Polygon): Polygon =>
  polygon.map(([x, y, u, v]) => [m[0] * x + m[3] * y + m[9], m[1] * x + m[4] * y + m[10], u, v]);

/** Twice its area, which is negative when it runs clockwise. */
export const signedArea = (polygon: Polygon): number =>
  polygon.reduce((sum, [x, y], i) => {
    const next = polygon[(i + 1) % polygon.length];
    return sum + x * next[1] - next[0] * y;
  }, 0);

/** The part of it on the left of the line from `a` to `b`, or with a `side` of -1 on the right. */
function cut(polygon: Polygon, a: Vertex, b: Vertex, side: number): Polygon {
  const depths = polygon.map(([x, y]) => side * ((b[0] - a[0]) * (y - a[1]) - (b[1] - a[1]) * (x - a[0])));
  if (depths.every((depth) => depth <= EPSILON)) return [];
  if (depths.every((depth) => depth >= -EPSILON)) return polygon;
  return polygon.flatMap((vertex, i) => {
    const next = (i + 1) % polygon.length;
    const kept = depths[i] >= 0 ? [vertex] : [];
    if (depths[i] * depths[next] >= 0) return kept;
    const along = depths[i] / (depths[i] - depths[next]);
    return [...kept, vertex.map((part, k) => part + (polygon[next][k] - part) * along) as unknown as Vertex];
  });
}

/** What of `polygon` lies inside a piece, and the convex parts that lie outside it. */
function split(polygon: Polygon, piece: Polygon, wantsOutside: boolean): { inside: Polygon; outside: Polygon[] } {
  const side = Math.sign(signedArea(piece));
  const outside: Polygon[] = [];
  let inside = side === 0 ? [] : polygon;
  for (let i = 0; i < piece.length && inside.length > 0; i++) {
    const [a, b] = [piece[i], piece[(i + 1) % piece.length]];
    if (Math.abs(a[0] - b[0]) + Math.abs(a[1] - b[1]) < EPSILON) continue;
    if (wantsOutside) outside.push(cut(inside, a, b, -side));
    inside = cut(inside, a, b, side);
  }
  return { inside, outside: inside.length === 0 ? [polygon] : outside };
}

/** Geometry is cut, so clipping needs no stencil: it nests without limit, and works with any material or target. */
export function clipped(polygon: Polygon, clippers: readonly Clipper[]): Polygon[] {
  let parts = [polygon];
  const solid = (all: Polygon[]): Polygon[] => all.filter(({ length }) => length > 2);
  for (const { pieces, isInverted } of clippers) {
    if (!isInverted) parts = solid(parts.flatMap((part) => pieces.map((piece) => split(part, piece, false).inside)));
    else for (const piece of pieces) parts = solid(parts.flatMap((part) => split(part, piece, true).outside));
  }
  return parts;
}

/** In the node's own space, with u and v running over its box. */
export function piePieces(node: GuiNode): Polygon[] {
  const { left, bottom } = boxOf(node);
  const [width, height] = node.size;
  const sweep = Math.min(Math.abs(node.fillAngle), 360);
  const hole = clamp((2 * node.innerRadius) / Math.abs(width) || 0, 0, 1);
  const isSquare = node.outerBounds === 'rectangle';
  const count = Math.max(3, node.perimeterVertices);
  const stops = [
    ...Array.from({ length: count }, (_, i) => (360 * i) / count),
    ...(isSquare ? [45, 135, 225, 315] : []),
  ];
  const angles = [...new Set([...stops.filter((angle) => angle < sweep), sweep])].sort((a, b) => a - b);
  const at = (degrees: number, isOuter: boolean): Vertex => {
    const radians = (Math.sign(node.fillAngle) * degrees * Math.PI) / 180;
    const [cos, sin] = [Math.cos(radians), Math.sin(radians)];
    const reach = (isOuter ? (isSquare ? 1 / Math.max(Math.abs(cos), Math.abs(sin)) : 1) : hole) / 2;
    const [u, up] = [0.5 + cos * reach, 0.5 + sin * reach];
    return [left + u * width, bottom + up * height, u, 1 - up];
  };
  if (sweep === 360 && hole === 0) return [angles.slice(0, -1).map((angle) => at(angle, true))];
  return angles.slice(1).map((to, i) => [at(angles[i], false), at(angles[i], true), at(to, true), at(to, false)]);
}
