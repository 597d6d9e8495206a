import { expect, test } from 'vitest';
import { mutated } from '../testing/imports';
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

test.each([
  ['<svg width="40" height="10px"/>', '40x10'],
  [
    '\ufeff<?xml version="1.0"?>\r\n<!-- <svg width="1"> --><!DOCTYPE svg>\n<svg\n stroke-width="3" viewBox="0,0 40.2 10">',
    '40x10',
  ],
  ["<svg:svg width='25.4mm' height='100%' viewBox='5 5 4 1'>", '96x24'],
  ['<svg height="1in" viewBox="0 0 1 2">', '48x96'],
  ['<svg xmlns="http://www.w3.org/2000/svg">', '300x150'],
  ['<html><svg width="4" height="4">', undefined],
  ['<svg width="-4" height="4">', undefined],
])('the drawing %j has the size %s', (text, size) => expect(imageSize(Buffer.from(text))?.join('x')).toBe(size));

test('a damaged drawing has a whole size or none', () => {
  for (let seed = 1; seed <= 300; seed++) {
    const size = imageSize(mutated('<svg width="40mm" height="10" viewBox="0 0 4 1"><path d="M0 0"/></svg>', seed)) ?? [
      1, 1,
    ];
    expect(
      size.every((side) => Number.isInteger(side) && side > 0),
      `seed ${seed}`,
    ).toBe(true);
  }
});
