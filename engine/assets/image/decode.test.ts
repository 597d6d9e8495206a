import { encode } from 'fast-png';
import { expect, test } from 'vitest';
import { decodePicture } from './decode';

const PIXELS = Uint8Array.of(10, 20, 30, 255, 40, 50, 60, 0);
/** Where the header chunk ends. */
const AFTER_HEADER = 33;

/** The chunk's content means nothing, and its checksum is wrong. */
function withDamagedChunk(name: string): Uint8Array {
  const png = encode({ width: 2, height: 1, data: PIXELS });
  const chunk = [0, 0, 0, 3, ...new TextEncoder().encode(name), 1, 2, 3, 0, 0, 0, 0];
  return Uint8Array.of(...png.subarray(0, AFTER_HEADER), ...chunk, ...png.subarray(AFTER_HEADER));
}

test.each(['iCCP', 'tEXt', 'pHYs'])('a PNG is read in spite of a damaged %s chunk', (name) => {
  expect(decodePicture(withDamagedChunk(name), false, false)?.pixels).toEqual(PIXELS);
});

test.each(['IDAT', 'PLTE', 'tRNS'])(
  'a PNG with a damaged %s chunk is refused, since its pixels depend on it',
  (name) => {
    expect(decodePicture(withDamagedChunk(name), false, false)).toBeUndefined();
  },
);
