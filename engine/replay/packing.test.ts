import fc from 'fast-check';
import { expect, it } from 'vitest';
import { cloneState } from '../world/plain-state';
import { Packer } from './packing';
import { decodeWords, encodeWords } from './word-coding';

const roundTrip = (value, packer = new Packer()) => packer.unpack(packer.pack(value));

it('gives back whatever cloneState can copy', () => {
  const packer = new Packer();
  const anything = fc.anything({ withMap: true, withSet: true, withTypedArray: true, withBigInt: true });
  fc.assert(
    fc.property(anything, (value) => void expect(roundTrip(value, packer)).toEqual(cloneState(value))),
    { seed: 1 },
  );
});

it('keeps prototypes, cycles, shared parts, frozen parts and odd keys', () => {
  class Table {
    rows = [];
  }
  const [table, frozen] = [new Table(), Object.freeze([1])];
  table.rows.push(table, table.rows, frozen, -0, JSON.parse('{"__proto__": 1}'));
  const copy = roundTrip(table) as Table;
  expect(copy).toBeInstanceOf(Table);
  for (const [i, same] of [copy, copy.rows, frozen, -0].entries()) expect(copy.rows[i]).toBe(same);
  expect(Object.entries(copy.rows[4])).toEqual([['__proto__', 1]]);
});

it('decodes the words that it encodes', () => {
  const run = fc.oneof(
    fc.uint32Array().map((words) => [...words, ...words]),
    fc.nat(300).map((count) => Array(count).fill(0)),
    fc.array(fc.nat(999).map((n) => 0xf0a000 + n)),
  );
  fc.assert(
    fc.property(fc.array(run), (runs) => {
      const words = Uint32Array.from(runs.flat());
      const decoded = new Uint32Array(words.length);
      expect([decodeWords(encodeWords(words), decoded, 0), decoded]).toEqual([words.length, words]);
    }),
    { seed: 1 },
  );
});
