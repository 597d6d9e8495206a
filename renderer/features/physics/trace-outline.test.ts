import { crossesItself, polygonContains } from '@diorama/engine/base/math/polygon';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { traceOutlines } from './trace-outline';

const SIDE = 48;
const trace = (isSolid) =>
  traceOutlines(
    Array.from({ length: SIDE * SIDE }, (_, i) => (isSolid(i % SIDE, Math.floor(i / SIDE)) ? 255 : 0)),
    SIDE,
    SIDE,
  );

it('a full picture is a box, an empty one nothing, and holes and specks are left out', () => {
  expect(trace(() => true).map((outline) => outline.length)).toEqual([4]);
  expect(trace(() => false)).toEqual([]);
  const [ring, ...rest] = trace((x, y) => (x === 0 && y === 0) || Math.abs(Math.hypot(x - 24, y - 24) - 15) < 4);
  expect([polygonContains(ring, [24, 24]), rest]).toEqual([true, []]);
});

it('any blobs give few corners that do not cross, around their middles', () => {
  const place = fc.integer({ min: 4, max: SIDE - 5 });
  const property = fc.property(
    fc.array(fc.tuple(place, place, fc.integer({ min: 6, max: 12 })), { minLength: 1, maxLength: 5 }),
    (blobs) => {
      const outlines = trace((x, y) => blobs.some(([bx, by, radius]) => Math.hypot(x - bx, y - by) < radius));
      expect(outlines.filter((outline) => outline.length > 20 || crossesItself(outline))).toEqual([]);
      for (const [x, y] of blobs)
        expect(outlines.some((outline) => polygonContains(outline, [x + 0.5, y + 0.5]))).toBe(true);
    },
  );
  fc.assert(property, { seed: 21, numRuns: 40 });
});
