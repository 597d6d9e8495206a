import { convertIndexedToRgb, decode as decodePng } from 'fast-png';
import { decode as decodeJpeg } from 'jpeg-js';
import { imageSize } from '../../base/image-size';
import { MAX_SCRIPT_TEXTURE_SIDE } from '../../scripting/api/pixels';

export interface Picture {
  width: number;
  height: number;
  /** Bytes a pixel: grey, grey and alpha, RGB or RGBA. */
  channels: number;
  /** From the top left, with straight alpha. */
  pixels: Uint8Array;
}

const SIGNATURE_BYTES = 8;
/** A chunk's length, name and checksum. */
const CHUNK_FRAME_BYTES = 12;

/**
 * Leaves out the optional chunks, such as colour profiles and texts, but for transparency. Paint programs do write damaged
 * ones, which browsers and other engines skip, and which the decoder would refuse.
 */
function withoutOptionalChunks(bytes: Uint8Array): Uint8Array {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const kept = new Uint8Array(bytes.length);
  kept.set(bytes.subarray(0, SIGNATURE_BYTES));
  let length = SIGNATURE_BYTES;
  for (let at = SIGNATURE_BYTES; at + CHUNK_FRAME_BYTES <= bytes.length; ) {
    const chunk = bytes.subarray(at, at + CHUNK_FRAME_BYTES + view.getUint32(at));
    at += chunk.length;
    // The name of an optional chunk starts with a small letter.
    if (/^(?!tRNS)[a-z]/.test(String.fromCharCode(...chunk.subarray(4, 8)))) continue;
    kept.set(chunk, length);
    length += chunk.length;
  }
  return kept.subarray(0, length);
}

function readPng(bytes: Uint8Array): Picture {
  const png = decodePng(withoutOptionalChunks(bytes), { checkCrc: true });
  const { width, height, depth, data, channels } = png;
  if (png.palette) {
    const pixels = convertIndexedToRgb(png);
    return { width, height, channels: pixels.length / (width * height), pixels };
  }
  const rowBytes = Math.ceil((width * depth) / 8);
  const most = (1 << depth) - 1;
  const pixels = Uint8Array.from({ length: width * height * channels }, (_, i) => {
    if (depth >= 8) return data[i] >> (depth - 8);
    const bit = (i % width) * depth;
    return (((data[Math.floor(i / width) * rowBytes + (bit >> 3)] >> (8 - depth - (bit & 7))) & most) * 255) / most;
  });
  return { width, height, channels, pixels };
}

function readJpeg(bytes: Uint8Array): Picture {
  const { width, height, data } = decodeJpeg(bytes, { useTArray: true, formatAsRGBA: false });
  return { width, height, channels: 3, pixels: data };
}

/** In plain JavaScript, since browsers' own decoders disagree in the last bit. Undefined for a damaged picture. */
export function decodePicture(bytes: Uint8Array, premultiplies: boolean, flips: boolean): Picture | undefined {
  const size = imageSize(bytes);
  if (!size) return undefined;
  if (Math.max(...size) > MAX_SCRIPT_TEXTURE_SIDE)
    throw new Error(`The picture is ${size[0]} by ${size[1]} pixels, over the limit of ${MAX_SCRIPT_TEXTURE_SIDE}.`);
  if (bytes[0] !== 0x89 && bytes[0] !== 0xff)
    throw new Error('WebP and SVG are not supported here. Save the picture as PNG or JPEG.');
  let picture: Picture;
  try {
    picture = bytes[0] === 0x89 ? readPng(bytes) : readJpeg(bytes);
  } catch {
    return undefined;
  }
  const { width, height, channels } = picture;
  const row = width * channels;
  const pixels = new Uint8Array(row * height);
  for (let y = 0; y < height; y++)
    pixels.set(picture.pixels.subarray(y * row, (y + 1) * row), (flips ? height - 1 - y : y) * row);
  if (premultiplies && channels % 2 === 0) {
    for (let at = 0; at < pixels.length; at += channels)
      for (let i = 0; i < channels - 1; i++)
        pixels[at + i] = Math.round((pixels[at + i] * pixels[at + channels - 1]) / 255);
  }
  return { ...picture, pixels };
}
