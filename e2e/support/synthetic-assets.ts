// Pictures and sounds of a realistic size, made quickly from a seed. Equal seeds give equal bytes.
import { createCipheriv, createHash } from 'node:crypto';
import { constants, crc32, deflateSync } from 'node:zlib';

/** Bytes that do not compress. */
export function noise(seed: string, length: number): Buffer {
  const key = createHash('sha256').update(seed).digest();
  return createCipheriv('aes-256-ctr', key, Buffer.alloc(16)).update(Buffer.alloc(length));
}

function pngChunk(name: string, data: Buffer): Buffer {
  const chunk = Buffer.alloc(data.length + 12);
  chunk.writeUInt32BE(data.length);
  chunk.write(name, 4);
  data.copy(chunk, 8);
  chunk.writeUInt32BE(crc32(chunk.subarray(4, -4)), data.length + 8);
  return chunk;
}

const SIDE = 256;
const NOISY_ROWS = 110;
const SUBTRACT_LEFT = 1;

/** The flat colour of the top and bottom 73 rows of `noisyPng(seed)`, from 0 to 255. */
export function bandColorOf(seed: string): [number, number, number] {
  const [red, green, blue] = noise(`${seed} band`, 3);
  return [red, green, blue];
}

/** 256 by 256 pixels in about 85 KB: noise, between two bands of one colour. */
export function noisyPng(seed: string): Buffer {
  const stride = 1 + SIDE * 3;
  const rows = Buffer.alloc(SIDE * stride);
  const firstNoisy = (SIDE - NOISY_ROWS) / 2;
  const band = bandColorOf(seed);
  for (let y = 0; y < SIDE; y++) rows.set([SUBTRACT_LEFT, ...band], y * stride);
  noise(seed, NOISY_ROWS * stride).copy(rows, firstNoisy * stride);
  for (let y = firstNoisy; y < firstNoisy + NOISY_ROWS; y++) rows[y * stride] = 0;
  const header = Buffer.from([0, 0, 0, 0, 0, 0, 0, 0, 8, 2, 0, 0, 0]);
  header.writeUInt32BE(SIDE, 0);
  header.writeUInt32BE(SIDE, 4);
  return Buffer.concat([
    Buffer.from('89504e470d0a1a0a', 'hex'),
    pngChunk('IHDR', header),
    pngChunk('IDAT', deflateSync(rows, { strategy: constants.Z_RLE })),
    pngChunk('IEND', Buffer.alloc(0)),
  ]);
}

/** Quiet hiss: mono, 16 bits, 44.1 kHz. */
export function noisyWav(seed: string, seconds: number): Buffer {
  const rate = 44_100;
  const samples = noise(seed, Math.round(seconds * rate) * 2);
  for (let at = 1; at < samples.length; at += 2) samples.writeInt8(samples.readInt8(at) >> 4, at);
  const header = Buffer.alloc(44);
  header.write('RIFF');
  header.writeUInt32LE(36 + samples.length, 4);
  header.write('WAVEfmt ', 8);
  header.writeUInt32LE(16, 16);
  header.writeUInt16LE(1, 20); // PCM
  header.writeUInt16LE(1, 22); // Channels
  header.writeUInt32LE(rate, 24);
  header.writeUInt32LE(rate * 2, 28);
  header.writeUInt16LE(2, 32); // Bytes in a sample
  header.writeUInt16LE(16, 34);
  header.write('data', 36);
  header.writeUInt32LE(samples.length, 40);
  return Buffer.concat([header, samples]);
}

const MP3_FRAME = { bytes: 384, seconds: 1152 / 48_000 };

/** The start of an MP3 frame whose only sound is one spectral line, the first of group `quad` of four lines. */
function mp3Hum(quad: number): Buffer {
  const bits = (value: number, width: number): string => value.toString(2).padStart(width, '0');
  // In the second table for small values, a group is its four bits inverted, and then a sign for each that is set.
  const spectrum = `${'1111'.repeat(quad)}01110`;
  // Its length, no large values, the gain, defaults, and last the choice of that table.
  const granule = bits(spectrum.length, 12) + bits(0, 9) + bits(190, 8) + bits(1, 30);
  // MPEG 1 layer III, 128 kbit/s, 48 kHz, stereo. Then two granules of two channels.
  const frame = bits(0xfffb9400, 32) + bits(0, 20) + granule.repeat(4) + spectrum.repeat(4);
  return Buffer.from((frame.match(/.{1,8}/g) ?? []).map((byte) => Number.parseInt(byte.padEnd(8, '0'), 2)));
}

/** A stereo hum at 16 KB a second. Noise fills the rest of each frame, where decoders skip it. */
export function hummingMp3(seed: string, seconds: number): Buffer {
  const bytes = noise(seed, Math.round(seconds / MP3_FRAME.seconds) * MP3_FRAME.bytes);
  const hum = mp3Hum(1 + (bytes[0] % 6));
  // A byte of 255 could be taken for the start of a frame.
  for (let at = bytes.indexOf(255); at >= 0; at = bytes.indexOf(255, at)) bytes[at] = 0;
  for (let at = 0; at < bytes.length; at += MP3_FRAME.bytes) hum.copy(bytes, at);
  return bytes;
}
