import { expect, it } from 'vitest';
import { findLine, followLine, nextCodeLine } from './follow-line';

const text = (letters: string) => [...letters].join('\n');

it.each([
  ['lines added above', 'abcd', 'axybcd', 5],
  ['lines added below', 'abcd', 'abcxyd', 3],
  ['lines removed above', 'abcd', 'cd', 1],
  ['an edit of the line itself', 'abcd', 'abxd', 3],
  ['edits on both sides', 'abcd', 'xyzbcw', 5],
  ['the line removed', 'abcd', 'abd', 3],
  ['everything removed', 'abcd', '', 1],
])('the third line follows %s', (_, before, after, line) => {
  expect(followLine(text(before), text(after), 3)).toBe(line);
});

it('a line is found again by its text, or stays within the file', () => {
  expect([findLine('c\r\nx\r\nx\r\n  c', 3, 'c'), findLine(text('ab'), 9, 'z')]).toEqual([4, 2]);
});

it('blank lines and comments are passed over', () => {
  expect([1, 2, 5].map((line) => nextCodeLine('a\n\n-- b\nc\n', line))).toEqual([1, 4, 5]);
});
