import { expect, test } from 'vitest';
import { imageSize } from './image-size';

/** The start of a JPEG of 40 by 10 stored pixels, with a camera's note of which way up it is. */
function photograph(orientation, isLittle) {
  const short = (value) => (isLittle ? [value & 255, value >> 8] : [value >> 8, value & 255]);
  const long = (value) => (isLittle ? [value, 0, 0, 0] : [0, 0, 0, value]);
  const entry = (tag, value) => [...short(tag), ...short(3), ...long(1), ...short(value), 0, 0];
  const note = [
    ...Buffer.from(`Exif\0\0${isLittle ? 'II' : 'MM'}`),
    ...short(42),
    ...long(8),
    ...short(2),
    ...entry(0x100, 6),
    ...entry(0x112, orientation),
  ];
  return Uint8Array.from([0xff, 0xd8, 0xff, 0xe1, 0, note.length + 2, ...note, 0xff, 0xc0, 0, 17, 8, 0, 10, 0, 40]);
}

test.each([true, false])('a photograph has the size that a browser shows it at (little-endian: %s)', (isLittle) => {
  expect([1, 3, 6, 8].map((way) => imageSize(photograph(way, isLittle)).join('x'))).toEqual([
    '40x10',
    '40x10',
    '10x40',
    '10x40',
  ]);
});
