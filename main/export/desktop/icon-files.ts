// Both formats are a table of pictures, each of which may be a PNG.

import type { Icon } from '../icons';

const ICO_SIDES = [16, 24, 32, 48, 64, 128, 256];
const [ICO_HEADER_BYTES, ICO_ENTRY_BYTES] = [6, 16];
/** By side, Apple's names for a picture of that many pixels: at single density, and as a smaller one at double. */
const ICNS_TYPES = {
  32: ['ic11'],
  64: ['ic12'],
  128: ['ic07'],
  256: ['ic08', 'ic13'],
  512: ['ic09', 'ic14'],
  1024: ['ic10'],
};

export function icoOf(icon: Icon): Buffer {
  const pictures = ICO_SIDES.map((side) => icon(side));
  const table = Buffer.alloc(ICO_HEADER_BYTES + ICO_ENTRY_BYTES * pictures.length);
  // The type, which is 1 for an icon, and the count.
  table.writeUInt16LE(1, 2);
  table.writeUInt16LE(pictures.length, 4);
  let offset = table.length;
  for (const [i, { length }] of pictures.entries()) {
    const entry = table.subarray(ICO_HEADER_BYTES + ICO_ENTRY_BYTES * i);
    // Width and height, with 0 for 256, no palette, one plane and 32 bits a pixel.
    entry.set([ICO_SIDES[i] % 256, ICO_SIDES[i] % 256, 0, 0, 1, 0, 32, 0]);
    entry.writeUInt32LE(length, 8);
    entry.writeUInt32LE(offset, 12);
    offset += length;
  }
  return Buffer.concat([table, ...pictures]);
}

function chunkOf(type: string, content: Buffer): Buffer {
  const header = Buffer.alloc(8, type);
  header.writeUInt32BE(header.length + content.length, 4);
  return Buffer.concat([header, content]);
}

export function icnsOf(icon: Icon): Buffer {
  const chunks = Object.entries(ICNS_TYPES).flatMap(([side, types]) => {
    const picture = icon(Number(side));
    return types.map((type) => chunkOf(type, picture));
  });
  return chunkOf('icns', Buffer.concat(chunks));
}
