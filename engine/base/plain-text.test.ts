import fc from 'fast-check';
import { expect, it } from 'vitest';
import { editableText, encodeLike, MAX_EDITABLE_BYTES } from './plain-text';

const ENCODINGS = {
  'UTF-8': (text) => Buffer.from(text),
  'UTF-8 with a mark': (text) => Buffer.from(`\ufeff${text}`),
  'UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le'),
  'big-endian UTF-16': (text) => Buffer.from(`\ufeff${text}`, 'utf16le').swap16(),
};

it.each(Object.entries(ENCODINGS))('a file in %s stays so when it is edited', (_, encode) => {
  const texts = fc.string({ unit: fc.constantFrom('a', 'é', '字', '🙂', '\r\n', '\n') });
  fc.assert(
    fc.property(texts, texts, (old, next) => {
      expect(editableText('/a.txt', encode(old))).toBe(old);
      expect([...encodeLike(encode(old), next)]).toEqual([...encode(next)]);
    }),
    { seed: 20 },
  );
});

it('says why other bytes cannot be edited', () => {
  expect(() => editableText('/a', Uint8Array.of(1, 2, 0, 3))).toThrow('binary');
  expect(() => editableText('/a', Uint8Array.of(1, 0, 0, 0))).toThrow('binary');
  expect(() => editableText('/a', Buffer.from('caf\xe9', 'latin1'))).toThrow('neither UTF-8 nor UTF-16');
  expect(() => editableText('/a', Buffer.alloc(MAX_EDITABLE_BYTES + 1, 'a'))).toThrow('too large');
});
