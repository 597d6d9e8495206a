import { expect, test } from 'vitest';
import { NO_ENTITY } from './entity';
import { IdIndex } from './id-index';

test('ids in use are found, and no others, however many have come and gone', () => {
  const index = new IdIndex();
  for (let i = 0; i < 5000; i++) {
    index.set(`/o${i}`, i);
    index.set('/again', i);
    if (i % 100 !== 0) index.release(`/o${i}`, i);
    index.release('/again', i);
  }
  index.release('/o100', 7);
  expect(['/o0', '/o100', '/o4900', '/o4999', '/again'].map((id) => index.get(id))).toEqual([
    0,
    100,
    4900,
    NO_ENTITY,
    NO_ENTITY,
  ]);
});
