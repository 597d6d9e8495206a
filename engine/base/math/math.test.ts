import fc from 'fast-check';
import { expect, test } from 'vitest';
import { compose, decompose, identity, invert, multiply, nearlyEqual } from './affine';
import * as deterministic from './deterministic';
import { quatFromRotation, quatToEuler } from './quaternion';

const own = { ...deterministic };
const between = (min, max) => fc.double({ min, max, noNaN: true });
const spread = (min, max) =>
  fc.oneof(
    between(min, max),
    fc.integer({ min: min * 1000, max: max * 1000 }).map((n) => n / 1000),
  );
const options = { seed: 1, numRuns: 2000 };

test('sine and cosine together have the bits of each alone', () => {
  const out = new Float64Array(2);
  const angles = fc.oneof(
    spread(-1000, 1000),
    fc.integer({ min: -20, max: 20 }).map((n) => n * 45),
    fc.constant(-0),
  );
  const agrees = (degrees) => {
    own.writeSinCosDegrees(out, 0, degrees);
    expect([...out]).toEqual([own.sinDegrees(degrees), own.cosDegrees(degrees)]);
  };
  fc.assert(fc.property(angles, agrees), options);
});

test.each([
  ['sin', [spread(-1e5, 1e5)]],
  ['cos', [spread(-1e5, 1e5)]],
  ['asin', [spread(-1, 1)]],
  ['acos', [spread(-1, 1)]],
  ['atan2', [spread(-50, 50), spread(-50, 50)]],
  ['exp', [spread(-700, 700)]],
  ['log', [spread(0, 1e6)]],
  ['pow', [spread(0.001, 100), spread(-8, 8)]],
])('%s agrees with the built-in one to 13 digits', (name, inputs) => {
  const agrees = (...values) => {
    const [ours, theirs] = [own[name](...values), Math[name](...values)];
    return ours === theirs || Math.abs(ours - theirs) <= 1e-13 * Math.max(1, Math.abs(theirs));
  };
  fc.assert(fc.property(...inputs, agrees), options);
});

test('right angles in degrees are exact', () => {
  expect([0, 90, 180, 270, -450].map((angle) => [own.cosDegrees(angle), own.sinDegrees(angle)])).toEqual([
    [1, 0],
    [0, 1],
    [-1, 0],
    [0, -1],
    [0, -1],
  ]);
});

test('a pose comes back from its matrix, through Euler angles too, and the inverse undoes it', () => {
  const triple = (item) => fc.tuple(item, item, item);
  const factor = fc.integer({ min: -40, max: 40 }).map((n) => n / 10 || 1);
  const holds = (position, angles, scale) => {
    const matrix = compose({ position, rotation: quatFromRotation(angles), scale });
    const pose = decompose(matrix, scale[0] < 0);
    const again = compose({ ...pose, rotation: quatFromRotation(quatToEuler(pose.rotation)) });
    return nearlyEqual(again, matrix) && nearlyEqual(multiply(invert(matrix), matrix), identity());
  };
  fc.assert(
    fc.property(
      triple(spread(-99, 99)),
      triple(fc.integer({ min: -24, max: 24 }).map((n) => n * 15)),
      triple(factor),
      holds,
    ),
    options,
  );
});
