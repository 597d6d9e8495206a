import { expect, test } from 'vitest';
import { polygonContains, signedArea, turnAt } from '../../base/math/polygon';
import { randomPath } from '../../testing/paths';
import { convexPartsOf, facesOf, outlineOf } from './area';
import { flatten, nearestDistance, spotAt } from './curve';
import { groundRuns, strokeOf } from './stroke';

const SEEDS = Array.from({ length: 20 }, (_, seed) => seed);
const gap = (a, b) => Math.hypot(a[0] - b[0], a[1] - b[1]);
const corners = (...positions) => positions.map((position) => ({ position, in: [0, 0], out: [0, 0] }));

test('a circle has the length, the points and the directions of one', () => {
  const k = 0.5523;
  const points = [0, 1, 2, 3].map((i) => {
    const [x, y] = [100 * Math.cos((i * Math.PI) / 2), 100 * Math.sin((i * Math.PI) / 2)];
    return { position: [x, y], in: [k * y, -k * x], out: [-k * y, k * x] };
  });
  const curve = flatten({ closed: true, points } as never);
  expect(curve.length).toBeCloseTo(200 * Math.PI, 0);
  for (let turn = -1; turn < 2; turn += 0.037) {
    const [{ point, direction }, angle] = [spotAt(curve, turn * curve.length), turn * 2 * Math.PI];
    expect(gap(point, [100 * Math.cos(angle), 100 * Math.sin(angle)])).toBeLessThan(0.25);
    expect(gap(direction, [-Math.sin(angle), Math.cos(angle)])).toBeLessThan(0.005);
  }
});

test('no step along a curve is longer than it says, and the nearest distance finds its points again', () => {
  for (const seed of SEEDS) {
    const curve = flatten(randomPath(seed));
    const spots = Array.from({ length: 60 }, (_, i) => spotAt(curve, (i * curve.length) / 59));
    const misses = spots.map(({ point }) => gap(spotAt(curve, nearestDistance(curve, point)).point, point));
    const steps = spots.slice(1).map(({ point }, i) => gap(point, spots[i].point));
    expect(Math.max(...misses), `seed ${seed}`).toBeLessThan(1e-6);
    expect(Math.max(...steps), `seed ${seed}`).toBeLessThan(curve.length / 59 + 1e-6);
  }
});

test('paths with no length, and distances that are no number, still give a place', () => {
  for (const points of [[], corners([5, 5]), corners([5, 5], [5, 5]), corners([0, 0], [9, 0], [9, 0])]) {
    for (const closed of [false, true]) {
      const curve = flatten({ closed, points } as never);
      const spots = [NaN, Infinity, -3, 4].map((distance) => spotAt(curve, distance));
      expect(spots.flatMap(({ point, direction }) => [...point, ...direction]).every(Number.isFinite)).toBe(true);
      expect(convexPartsOf(outlineOf(curve))).toEqual([]);
      expect(strokeOf(curve.points, closed, { width: 4, joints: 'sharp', caps: 'round' }).flat()).not.toContain(NaN);
    }
  }
});

test('the convex parts of an outline add up to its area', () => {
  for (const seed of SEEDS) {
    const outline = outlineOf(flatten(randomPath(seed, false)));
    const parts = convexPartsOf(outline);
    expect(parts.reduce((sum, part) => sum + signedArea(part), 0)).toBeCloseTo(Math.abs(signedArea(outline)), 5);
    const turns = parts.flatMap((part) => part.map((point, i) => turnAt(part.at(i - 2)!, part.at(i - 1)!, point)));
    expect(Math.min(...turns), `seed ${seed}`).toBeGreaterThan(-1e-6);
  }
});

test('a round line covers all that is near its points', () => {
  for (const seed of SEEDS) {
    const { points } = flatten({ ...randomPath(seed, false), closed: false });
    const quads = strokeOf(points, false, { width: 10, joints: 'round', caps: 'round' });
    const polygons = quads.map((quad) => [0, 4, 8, 12].map((at) => [quad[at], quad[at + 1]] as [number, number]));
    const near = points.flatMap(([x, y]) =>
      [1, 2, 3, 4, 5, 6].map((a) => [x + 4.8 * Math.cos(a), y + 4.8 * Math.sin(a)]),
    );
    expect(near.filter((point) => !polygons.some((polygon) => polygonContains(polygon, point as never)))).toEqual([]);
  }
});

test('ground that goes over the first point of an outline is one run', () => {
  const top: [number, number] = [0, 10];
  expect(groundRuns([top, [20, 0], [-20, 0], top], 45)).toEqual([[[-20, 0], top, [20, 0]]]);
});

test('the faces of a fill cover its area, and meet corner to corner', () => {
  const comb = [
    [0, 0],
    [90, 0],
    [90, 10],
    [30, 12],
    [30, 20],
    [80, 25],
    [85, 40],
    [0, 45],
  ];
  for (const outline of [comb, ...SEEDS.map((seed) => outlineOf(flatten(randomPath(seed, false))))]) {
    const faces = facesOf(outline);
    expect(faces.reduce((sum, face) => sum + signedArea(face), 0)).toBeCloseTo(Math.abs(signedArea(outline)), 5);
    const all = faces.flat();
    const uprights = faces
      .flatMap((face) => face.map((to, i) => [face.at(i - 1), to]))
      .filter(([a, b]) => a[0] === b[0]);
    const split = uprights.filter(([a, b]) => all.some(([x, y]) => x === a[0] && (y - a[1]) * (y - b[1]) < 0));
    expect(split).toEqual([]);
  }
});

test('a long, low hill is filled with no sliver that runs along it', () => {
  const slope = Array.from({ length: 50 }, (_, i) => [i * 40, 400 * 0.85 ** i]);
  const widths = facesOf([[0, 0], ...slope, [2000, 0]])
    .map((face) => face.map(([x]) => x))
    .map((xs) => Math.max(...xs) - Math.min(...xs));
  expect(Math.max(...widths)).toBe(40);
});
