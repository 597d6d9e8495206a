// Writes .aseprite files for tests.

import { zlibSync } from 'fflate';

const numbers =
  (size: number) =>
  (...values: number[]) =>
    values.flatMap((value) => Array.from({ length: size }, (_, i) => (value >> (8 * i)) & 255));
const [words, dwords] = [numbers(2), numbers(4)];
const zeros = (count: number) => Array(count).fill(0);
const text = (name: string) => [...words(Buffer.byteLength(name)), ...Buffer.from(name)];
const sized = (bytes: number[]) => [...dwords(bytes.length + 4), ...bytes];
const chunk = (type: number, ...parts: (number | number[])[]) => sized([...words(type), ...parts.flat()]);
const packed = (bytes: number[]) => [...zlibSync(Uint8Array.from(bytes))];

/** `type` is 1 for a group and 2 for tiles. */
export const layer = (name, { flags = 1, type = 0, depth = 0, blendMode = 0, opacity = 255 } = {}) =>
  chunk(0x2004, words(flags, type, depth, 0, 0, blendMode), opacity, zeros(3), text(name), type === 2 ? dwords(0) : []);

const celStart = (index, type, { x = 0, y = 0, opacity = 255, z = 0 } = {}) => [
  ...[...words(index, x, y), opacity, ...words(type, z), ...zeros(5)],
];

/** `rows` hold pixels, each of one or more bytes. */
export const cel = (index, rows, options?) =>
  chunk(0x2005, celStart(index, 2, options), words(rows[0].length, rows.length), packed(rows.flat(2)));
export const linkedCel = (index, frame, options?) => chunk(0x2005, celStart(index, 1, options), words(frame));

export const [FLIP_X, FLIP_Y, FLIP_DIAGONAL] = [1 << 31, 1 << 30, 1 << 29];
export const tileCel = (index, tiles) =>
  chunk(
    0x2005,
    celStart(index, 3),
    words(tiles.length, 1, 32),
    dwords(0x1fffffff, FLIP_X, FLIP_Y, FLIP_DIAGONAL),
    zeros(10),
    packed(dwords(...tiles)),
  );

/** Of square tiles, each of them rows of pixels. */
export function tileSet(tiles) {
  const data = packed(tiles.flat(3));
  return chunk(
    0x2023,
    dwords(0, 6, tiles.length),
    words(tiles[0].length, tiles[0].length, 1),
    zeros(14),
    text('tiles'),
    dwords(data.length),
    data,
  );
}

export const palette = (...colors) =>
  chunk(0x2019, dwords(colors.length, 0, colors.length - 1), zeros(8), ...colors.map((color) => [0, 0, ...color]));
export const oldPalette = (...colors) => chunk(4, words(1), 0, colors.length, ...colors);

export const tags = (...all) =>
  chunk(
    0x2018,
    words(all.length),
    zeros(8),
    ...all.map(([name, from, to, way = 0, repeat = 0]) => [
      ...words(from, to),
      way,
      ...words(repeat),
      ...zeros(10),
      ...text(name),
    ]),
  );

export const nineSlice = (name, bounds, middle, pivot) =>
  chunk(0x2022, dwords(1, 3, 0), text(name), dwords(0, ...bounds, ...middle, ...pivot));

/** Each frame is a list of chunks, and lasts 10 ms longer than the last. */
export function spriteFile([width, height], frames, { depth = 32, flags = 1, transparentIndex = 0 } = {}) {
  const header = [
    ...words(0xa5e0, frames.length, width, height, depth),
    ...dwords(flags),
    ...zeros(10),
    transparentIndex,
    ...zeros(99),
  ];
  const bodies = frames.flatMap((chunks, i) =>
    sized([...words(0xf1fa, chunks.length, 100 + 10 * i, 0), ...dwords(0), ...chunks.flat()]),
  );
  return Uint8Array.from(sized([...header, ...bodies]));
}
