import { createRandom } from '@diorama/engine/base/math/random';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { distance, distanceToSegment } from '../../viewport/geometry';
import { MAX_PER_STROKE, Scatter } from './scatter';

const SETTINGS = { prefabs: ['/a', '/b'], spacing: 40, radius: 0, minScale: 0.5, maxScale: 2, turn: 10, flips: true };

function stroke(more, end, seed = 1, occupied = []) {
  const scatter = new Scatter({ ...SETTINGS, ...more }, createRandom(seed), occupied);
  for (const point of [[0, 0], end]) scatter.strokeTo(point, (each) => each);
  return scatter.placements;
}

it('keeps its spacing, from what was there too, and keeps within its radius and ranges', () => {
  const property = fc.property(fc.nat(), fc.nat(90), fc.integer({ min: -300, max: 300 }), (seed, radius, x) => {
    const placed = stroke({ radius }, [x, 200], seed, [[0, 100]]);
    const points = [[0, 100], ...placed.map(({ point }) => point)];
    expect(placed.length).toBeGreaterThan(2);
    expect(points.filter((a) => points.some((b) => a !== b && distance(a, b) < 40))).toEqual([]);
    const isOut = ({ point, scale, rotation }) =>
      distanceToSegment(point, [0, 0], [x, 200]) > radius + 1e-6 ||
      scale[1] < 0.5 ||
      scale[1] > 2 ||
      Math.abs(rotation) > 10;
    expect(placed.filter(isOut)).toEqual([]);
  });
  fc.assert(property, { seed: 21, numRuns: 30 });
});

it('with no radius it makes a row, of every prefab, and a stroke has an end', () => {
  const row = stroke({}, [803, 0]);
  expect(Math.max(...row.slice(1).map(({ point }, i) => distance(point, row[i].point)))).toBeLessThan(41);
  expect(row.length).toBeGreaterThanOrEqual(19);
  expect(new Set(row.map(({ prefab, scale }) => `${prefab} ${Math.sign(scale[0])}`)).size).toBe(4);
  expect(stroke({ spacing: 1, radius: 1e4 }, [1e6, 0])).toHaveLength(MAX_PER_STROKE);
});
