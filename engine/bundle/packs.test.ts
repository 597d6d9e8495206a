import { runInNewContext } from 'node:vm';
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { decodePack, encodePack } from './packs';

function textOf(bytes) {
  const loaded = {};
  // As a browser reads it: a lone surrogate would come out as another character.
  runInNewContext(new TextDecoder('utf-16le').decode(encodePack('a', bytes)), { dioramaGameData: { loaded } });
  return loaded.a;
}

test('any bytes come back from a pack that is run as a script', () => {
  const everyPair = new Uint8Array(Uint16Array.from({ length: 65_536 }, (_, i) => i).buffer);
  fc.assert(
    fc.property(fc.uint8Array(), (bytes) => Buffer.from(decodePack(textOf(bytes), bytes.length)).equals(bytes)),
    { seed: 1, examples: [[everyPair], [Uint8Array.of(0x22)]] },
  );
});

test('a pack of another length is refused', () => {
  expect(() => decodePack(textOf(new Uint8Array(10)), 14)).toThrow('has been changed');
});
