import fc from 'fast-check';
import { expect, test } from 'vitest';
import { near } from '../../testing/physics';
import { convexPieces, crossesItself, signedArea } from './polygon';

test('the convex pieces of any star-shaped outline cover exactly its area', () => {
  fc.assert(
    fc.property(fc.array(fc.integer({ min: 5, max: 100 }), { minLength: 3, maxLength: 14 }), (radii) => {
      const outline = radii.map((r, i) => [Math.cos, Math.sin].map((f) => r * f((2 * Math.PI * i) / radii.length)));
      expect(crossesItself(outline)).toBe(false);
      const area = convexPieces(outline).reduce((sum, piece) => sum + Math.abs(signedArea(piece)), 0);
      near(area, signedArea(outline), 1e-6);
    }),
    { seed: 1 },
  );
});
