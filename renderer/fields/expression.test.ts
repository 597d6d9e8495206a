import { expect, test } from 'vitest';
import { parseNumberEntry } from './expression';

test.each([
  ['16*3', 48],
  ['1,5', 1.5],
  [',5', 0.5],
  ['0.1+0.2', 0.3],
  ['2+3*4', 14],
  ['-(2+3)*4', -20],
  ['8/2/2', 2],
  ['1e3', 1000],
  ['4294967295123', 4294967295123],
  ['-8', -8],
  ['+=8', 18],
  ['-=8', 2],
  ['*=1,5', 15],
  ['/=4', 2.5],
])('typing %s over 10 gives %d', (text, expected) => {
  expect(parseNumberEntry(text)?.(10)).toBe(expected);
});

test.each(['', ' ', 'abc', '1/0', '/=0', '1,000,000', '1 000', '1.000,5', '2*', '(2', '2)', 'alert(1)'])(
  '"%s" is refused',
  (text) => {
    expect(parseNumberEntry(text)).toBeUndefined();
  },
);
