import { join } from 'node:path';
import { expect, test } from 'vitest';
import { check } from './check';

test('the adventure has no problem, and no type error', { timeout: 120_000 }, async () => {
  const { result } = await check(join(import.meta.dirname, '../../examples/adventure'), { types: true });
  expect(result.problems).toEqual([]);
});
