import { expect, test } from 'vitest';
import { VALUE_TEXT } from './value-text';

test('a word needs no quotes, and an unfinished list is not taken for one', () => {
  const typed = ['village', '"6"', '6', 'true', '[1, 2]', '[1, 2', '"open'];
  expect(typed.map(VALUE_TEXT.parse)).toEqual(['village', '6', 6, true, [1, 2], undefined, undefined]);
});
