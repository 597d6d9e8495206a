import { expect, test } from 'vitest';
import { alignOffsets, distributeOffsets } from './arrange';
import { findCatch } from './guides';

const span = (left, right) => ({ left, right, bottom: 0, top: 10 });
const boxes = [span(90, 100), span(0, 20), span(25, 65)];

test('aligning meets the edges or the centre of the whole group', () => {
  expect([0, 1, 2].map((mark) => alignOffsets(boxes, 0, mark))).toEqual([
    [-90, 0, -25],
    [-45, 40, 5],
    [0, 80, 35],
  ]);
});

test('distributing makes the gaps equal, and leaves the outer two', () => {
  expect(distributeOffsets(boxes, 0)).toEqual([0, 0, 10]);
});

test('a moved box catches on the nearest mark within reach, with a guide over both', () => {
  expect(findCatch(span(0, 20), [68, 30], [span(90, 100)], 0, 5)).toEqual({
    correction: 2,
    guide: [
      [90, 0],
      [90, 40],
    ],
  });
  expect(findCatch(span(0, 20), [60, 30], [span(90, 100)], 0, 5)).toBeUndefined();
});
