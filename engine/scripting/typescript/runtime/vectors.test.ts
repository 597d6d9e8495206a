import fc from 'fast-check';
import { expect, test } from 'vitest';
import { angle, scalar, vec } from './vectors';

const number = fc.integer({ min: -100_000, max: 100_000 }).map((whole) => whole / 100);
const point = fc.record({ x: number, y: number });

test('vectors are plain, and may be given as lists or without z', () => {
  expect(vec.add({ x: 1, y: 2 }, [3, 4, 5])).toEqual({ x: 4, y: 6, z: 5 });
  expect(vec.rotate([2, 0], 90)).toEqual({ x: 0, y: 2, z: 0 });
  expect(vec.reflect([1, -1], [0, 5])).toEqual({ x: 1, y: 1, z: 0 });
  expect([vec.normalize([0, 0]), vec.limit([30, 40], 5), vec.cross([1, 0], [0, 1])]).toEqual([
    vec.of(),
    vec.of(3, 4),
    vec.of(0, 0, 1),
  ]);
  expect(() => vec.length(undefined)).toThrow('not a vector');
});

test('moving toward a point never passes it, and an angle and a length give their vector back', () => {
  fc.assert(
    fc.property(point, point, number.map(Math.abs), (from, to, distance) => {
      const left = vec.distance(vec.moveToward(from, to, distance), to);
      expect(left).toBeCloseTo(Math.max(0, vec.distance(from, to) - distance), 6);
      expect(vec.equals(vec.add(from, vec.fromAngle(vec.angleTo(from, to), vec.distance(from, to))), to)).toBe(true);
    }),
    { seed: 1 },
  );
});

test('angles turn the short way', () => {
  expect([angle.difference(350, 10), angle.lerp(10, 350, 0.5), angle.moveToward(170, -170, 5)]).toEqual([20, 0, 175]);
  expect([angle.wrap(-180), angle.wrap(540), scalar.moveToward(5, 0, 9)]).toEqual([180, 180, 0]);
  expect(angle.fromRotation(angle.toRotation(-130))).toBeCloseTo(-130, 9);
});
