import fc from 'fast-check';
import { expect, test } from 'vitest';
import { piecesOf } from './pieces';

const RATE = 1000;

test('the pieces play each frame of the intro, the repeats and the ending once, in order and at full level', () => {
  const lengths = fc.array(fc.integer({ min: 50, max: 400 }), { minLength: 1, maxLength: 5 });
  fc.assert(
    fc.property(lengths, fc.nat(), fc.nat(), fc.nat(3), fc.nat(), (sizes, a, b, repeats, skip) => {
      const ends = sizes.map((_, i) => sizes.slice(0, i + 1).reduce((sum, size) => sum + size));
      const total = ends.at(-1);
      const start = a % (total - 10);
      const stop = start + 10 + (b % (total - start - 9));
      const frames = (from, to) => Array.from({ length: to - from }, (_, i) => from + i);
      const all = [frames(0, stop), ...Array(repeats).fill(frames(start, stop)), frames(stop, total)].flat();
      // A quarter frame on, so that rounding cannot put it on the other side of a loop point.
      const position = ((skip % all.length) + 0.25) / RATE;

      const heard = [];
      for (const piece of piecesOf({ ends, sampleRate: RATE, loop: [start / RATE, stop / RATE], repeats, position })) {
        const { segment, from, to, at, fadeIn, fadeOut } = piece;
        // A segment has 30 frames to spare at each end.
        expect(from).toBeGreaterThanOrEqual((ends[segment - 1] ?? 0) - 30);
        expect(to).toBeLessThanOrEqual(ends[segment] + 30);
        for (let i = 0; i < to - from; i++) {
          const level = Math.min(1, (i + 0.5) / fadeIn) * Math.min(1, (to - from - i - 0.5) / fadeOut);
          heard[at + i] = (heard[at + i] ?? 0) + level * (from + i);
        }
      }
      expect(heard.map((value) => Number(value.toFixed(6)))).toEqual(all.slice(skip % all.length));
    }),
    { seed: 2, numRuns: 200 },
  );
});

test('a file that has become shorter than its loop repeats what is left of that, or ends', () => {
  const firstPieces = (loop) => {
    const pieces = piecesOf({ ends: [500], sampleRate: RATE, loop, repeats: Infinity, position: 0 });
    return [1, 2, 3].map(() => pieces.next().value).map((piece) => piece && [piece.from, piece.to]);
  };
  expect(firstPieces([0.2, 3])).toEqual([
    [0, 500],
    [200, 500],
    [200, 500],
  ]);
  expect(firstPieces([2, 3])).toEqual([[0, 500], undefined, undefined]);
});
