// Reads the framing of sound files, and decodes nothing. Decoders differ between browsers, and a headless game has none.

/** A place between two blocks of a file, and the time up to which the blocks before it decode. */
export type Cut = [byte: number, seconds: number];

export interface Framing {
  seconds: number;
  /** The bytes from the file's start that a decoder needs before any run of blocks. */
  headerBytes: number;
  /** From before the first block to after the last. Empty when the file can only be decoded whole. */
  cuts: Cut[];
  /** The name of its encoding, if that is one that browsers do not decode. */
  unplayable?: string;
}

const textAt = (bytes: Uint8Array, at: number, length: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + length));

/** PCM, floating point, A-law, mu-law and "extensible": those in which each sample stands alone. */
const PLAIN_WAV_CODES = [1, 3, 6, 7, 0xfffe];
const WAV_CUTS_A_SECOND = 10;
/** By code, the bits a sample that every browser decodes. */
const PLAYABLE_WAV_BITS: Record<number, number[] | undefined> = { 1: [8, 16, 24, 32], 3: [32], 6: [8], 7: [8] };
const WAV_ENCODINGS: Record<number, string | undefined> = {
  1: 'PCM',
  2: 'Microsoft ADPCM',
  3: 'float',
  17: 'IMA ADPCM',
  49: 'GSM',
  85: 'MP3',
};

/** `at` is where the format's own bytes start. */
function unplayableWav(view: DataView, at: number): string | undefined {
  const code = view.getUint16(at + (view.getUint16(at, true) === 0xfffe ? 24 : 0), true);
  const bits = view.getUint16(at + 14, true);
  if (PLAYABLE_WAV_BITS[code]?.includes(bits)) return undefined;
  return `${PLAYABLE_WAV_BITS[code] ? `${bits}-bit ` : ''}${WAV_ENCODINGS[code] ?? `the encoding numbered ${code}`}`;
}

/** `length` is that of the whole file, of which `bytes` may be the start. */
function wavFraming(bytes: Uint8Array, view: DataView, length: number): Framing | undefined {
  let [code, bytesPerSecond, blockBytes] = [0, 0, 0];
  let unplayable: string | undefined;
  for (let at = 12; at + 8 <= bytes.length; ) {
    const [name, size] = [textAt(bytes, at, 4), view.getUint32(at + 4, true)];
    at += 8;
    if (name === 'fmt ')
      [code, bytesPerSecond, blockBytes] = [
        view.getUint16(at, true),
        view.getUint32(at + 8, true),
        view.getUint16(at + 12, true),
      ];
    if (name === 'fmt ') unplayable = unplayableWav(view, at);
    if (name === 'data') {
      // A recorder that was cut off leaves the size too large.
      const total = Math.min(size, length - at);
      const stride =
        PLAIN_WAV_CODES.includes(code) && blockBytes * Math.floor(bytesPerSecond / blockBytes / WAV_CUTS_A_SECOND);
      const offsets = stride
        ? Array.from({ length: Math.ceil(total / stride) + 1 }, (_, i) => Math.min(total, i * stride))
        : [];
      const cuts = offsets.map((offset): Cut => [at + offset, offset / bytesPerSecond]);
      return { seconds: total / bytesPerSecond, headerBytes: at, cuts, unplayable };
    }
    at += size + (size & 1);
  }
  return undefined;
}

/** Each page holds the number of samples up to its end, which is 0 in the header and -1 if no packet ends on it. */
function oggFraming(bytes: Uint8Array, view: DataView): Framing | undefined {
  const packet = 27 + bytes[26];
  const isOpus = textAt(bytes, packet, 8) === 'OpusHead';
  if (!isOpus && textAt(bytes, packet + 1, 6) !== 'vorbis') return undefined;
  const [rate, skipped] = isOpus ? [48_000, view.getUint16(packet + 10, true)] : [view.getUint32(packet + 12, true), 0];
  let [cuts, samples, isOneStream]: [Cut[], number, boolean] = [[[0, 0]], 0, true];
  for (let at = 0; at + 27 <= bytes.length && textAt(bytes, at, 4) === 'OggS'; ) {
    const reached = Number(view.getBigInt64(at + 6, true));
    isOneStream &&= view.getUint32(at + 14) === view.getUint32(14);
    at += bytes.subarray(at + 27, at + 27 + bytes[at + 26]).reduce((sum, size) => sum + size + 1, 27);
    if (reached === 0 && samples === 0) cuts = [[at, 0]];
    if (reached > samples && at <= bytes.length) cuts.push([at, (reached - skipped) / rate]);
    samples = Math.max(samples, reached);
  }
  return { seconds: (samples - skipped) / rate, headerBytes: cuts[0][0], cuts: isOneStream ? cuts : [] };
}

/** Of layer III, in kilobits a second: for MPEG 1, and for the later versions. */
const BIT_RATES = [
  [0, 32, 40, 48, 56, 64, 80, 96, 112, 128, 160, 192, 224, 256, 320],
  [0, 8, 16, 24, 32, 40, 48, 56, 64, 80, 96, 112, 128, 144, 160],
];

function mp3Frame(bytes: Uint8Array, at: number): { size: number; samples: number; rate: number } | undefined {
  const [version, layer] = [(bytes[at + 1] >> 3) & 3, (bytes[at + 1] >> 1) & 3];
  if (bytes[at] !== 0xff || bytes[at + 1] >> 5 !== 7 || version === 1 || layer !== 1) return undefined;
  const samples = version === 3 ? 1152 : 576;
  const rate = [44_100, 48_000, 32_000][(bytes[at + 2] >> 2) & 3] / [4, 0, 2, 1][version];
  const bitRate = BIT_RATES[version === 3 ? 0 : 1][bytes[at + 2] >> 4] * 1000;
  const size = Math.floor((samples * bitRate) / 8 / rate) + ((bytes[at + 2] >> 1) & 1);
  return size > 4 ? { size, samples, rate } : undefined;
}

/** By how many samples an MP3 decoder's output lags behind its input. */
const MP3_DECODER_DELAY = 529;

/** Counts the frames, which is exact for a variable bit rate too. */
function mp3Framing(bytes: Uint8Array): Framing {
  const tagSize = bytes.subarray(6, 10).reduce((size, byte) => size * 128 + (byte & 127), 0);
  const cuts: Cut[] = [];
  /** `leadIn` is the time that is decoded before the sound begins, and `added` all the silence that the encoder added. */
  let [seconds, leadIn, added, isInStream] = [0, 0, 0, false];
  for (let at = textAt(bytes, 0, 3) === 'ID3' ? 10 + tagSize : 0; at + 4 <= bytes.length; ) {
    const frame = mp3Frame(bytes, at);
    // Any bytes can look like one header, so a stream begins only where several follow each other.
    const second = frame && !isInStream ? mp3Frame(bytes, at + frame.size) : undefined;
    isInStream = !!frame && (isInStream || (!!second && !!mp3Frame(bytes, at + frame.size + second.size)));
    if (!frame || !isInStream) {
      at++;
      continue;
    }
    // An encoder's first frame has no sound, and says how many samples it added at either end.
    const info = seconds === 0 ? textAt(bytes, at, 48).search(/Xing|Info/) : -1;
    if (info >= 0) {
      const [a = 0, b = 0, c = 0] = bytes.subarray(at + info + 141, at + info + 144);
      const [before, after] = [(a << 4) + (b >> 4), ((b & 15) << 8) + c];
      [leadIn, added] = [(before + MP3_DECODER_DELAY) / frame.rate, (before + after + 1e-6) / frame.rate];
      seconds -= added;
    } else {
      if (cuts.length === 0) cuts.push([at, -leadIn]);
      seconds += frame.samples / frame.rate;
      if (at + frame.size <= bytes.length) cuts.push([at + frame.size, seconds + added - leadIn]);
    }
    at += frame.size;
  }
  return { seconds, headerBytes: 0, cuts };
}

const isWav = (bytes: Uint8Array): boolean => textAt(bytes, 0, 4) === 'RIFF';

/** Of a WAV, Ogg or MP3 file, or undefined if it is none. Of a WAV of that `length`, the start is enough. */
export function framingOf(bytes: Uint8Array, length = bytes.length): Framing | undefined {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  try {
    const isOgg = textAt(bytes, 0, 4) === 'OggS';
    const framing = isWav(bytes)
      ? wavFraming(bytes, view, length)
      : isOgg
        ? oggFraming(bytes, view)
        : mp3Framing(bytes);
    return framing && framing.seconds > 0 && framing.seconds < Infinity ? framing : undefined;
  } catch {
    // The file ends inside a header.
    return undefined;
  }
}

/** Whether this start of a file is all that `framingOf` needs. */
export const isKnownByHead = (head: Uint8Array): boolean => isWav(head) && framingOf(head) !== undefined;
