import { expect, test } from 'vitest';
import { middleOfWidestGap, placeBetween, readStops, withStopAt, writeStops } from './stops';

const ENDS = readStops({ start: [10, 20], end: [30, 0] }, 2);

test.each([null, 3, 'red', [], [null], [[1]], [[1, 'a']], [{ at: 'x', value: [1, 1] }], { start: [1, 1] }])(
  '%j is no curve',
  (ramp) => expect(readStops(ramp, 2)).toBeUndefined(),
);

test('a colour gains its alpha, and a number out of range is kept', () => {
  expect(readStops([[2, 0, 0]], 4)).toEqual([{ at: 0, value: [2, 0, 0, 1] }]);
});

test('a new stop lies on the ramp, and even stops keep the short form', () => {
  expect(writeStops(withStopAt(ENDS, 0.5).stops).flat()).toEqual([10, 20, 20, 10, 30, 0]);
  const { stops, index } = withStopAt(ENDS, 0.25);
  expect(writeStops(stops)[index]).toEqual({ at: 0.25, value: [15, 15] });
  expect([middleOfWidestGap(stops), placeBetween(stops, 0, 0.9)]).toEqual([0.625, 0.25]);
  expect(withStopAt(Array(8).fill(ENDS[0]), 0.5)).toBeUndefined();
});

test('a second click on the same place adds no stop on top of the first', () => {
  const { stops } = withStopAt(ENDS, 0.762);
  expect(withStopAt(stops, 0.762)).toBeUndefined();
  expect(withStopAt(stops, 0.768)).toBeUndefined();
  expect(withStopAt(stops, 0.78).stops).toHaveLength(4);
});
