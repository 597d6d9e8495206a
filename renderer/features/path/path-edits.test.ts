import { flatten, nearestDistance, spotAt } from '@diorama/engine/features/path/curve';
import { randomPath } from '@diorama/engine/testing/paths';
import { expect, test } from 'vitest';
import { distance } from '../../viewport/geometry';
import {
  cornerAt,
  isSmooth,
  reversed,
  smoothed,
  storedPoint,
  withExtension,
  withHandle,
  withSplit,
} from './path-edits';

test('adding a point on the curve, and reversing, keep its shape', () => {
  for (let seed = 0; seed < 10; seed++) {
    const path = randomPath(seed);
    const curve = flatten(path);
    const index = path.closed ? path.points.length - 1 : 0;
    for (const points of [withSplit(path, index), reversed(path.points)]) {
      const gaps = flatten({ ...path, points }).points.map((point) =>
        distance(spotAt(curve, nearestDistance(curve, point)).point, point),
      );
      expect(Math.max(...gaps), `seed ${seed}`).toBeLessThan(0.25);
    }
  }
});

test("a smooth point's handles turn together, unless one is moved alone", () => {
  const points = [cornerAt([0, 0]), cornerAt([30, 0]), cornerAt([90, 0])];
  const point = smoothed({ points, closed: false }, 1);
  expect(storedPoint(point)).toEqual({ position: [30, 0], in: [-10, 0], out: [20, 0] });
  expect(storedPoint(withHandle(point, 'out', [0, 50], false))).toMatchObject({ in: [0, -10], out: [0, 50] });
  const broken = withHandle(point, 'out', [0, 50], true);
  expect(isSmooth(broken)).toBe(false);
  expect(withHandle(broken, 'out', [5, 5], false).in).toEqual(point.in);
});

test('a path with no points can be started again', () => {
  expect(withExtension({ points: [], closed: false }, false, [1, 2]).map(storedPoint)).toEqual([{ position: [1, 2] }]);
});
