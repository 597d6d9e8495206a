import { expect, test } from 'vitest';
import { columnWidths } from './column-widths';

test('a column of sentences is wider than one of numbers, up to a limit, and an empty one stays usable', () => {
  const header = ['key', 'hp', 'line', 'story', ''];
  const rows = [['bat', '3', 'The bell has been silent all spring.', 'word '.repeat(500)], ['slime']];
  expect(columnWidths({ header, rows })).toEqual([100, 100, 280, 420, 100]);
});
