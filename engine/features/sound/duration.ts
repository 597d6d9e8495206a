const textAt = (bytes: Uint8Array, at: number, length: number): string =>
  String.fromCharCode(...bytes.subarray(at, at + length));

function wavSeconds(bytes: Uint8Array, view: DataView): number | undefined {
  let bytesPerSecond = 0;
  for (let at = 12; at + 8 <= bytes.length; ) {
    const [name, size] = [textAt(bytes, at, 4), view.getUint32(at + 4, true)];
    if (name === 'fmt ') bytesPerSecond = view.getUint32(at + 16, true);
    // A recorder that was cut off leaves the size too large.
    if (name === 'data') return Math.min(size, bytes.length - at - 8) / bytesPerSecond;
    at += 8 + size + (size & 1);
  }
  return undefined;
}

/** Each page holds the number of samples up to its end. */
function oggSeconds(bytes: Uint8Array, view: DataView): number | undefined {
  const packet = 27 + bytes[26];
  const isOpus = textAt(bytes, packet, 8) === 'OpusHead';
  if (!isOpus && textAt(bytes, packet + 1, 6) !== 'vorbis') return undefined;
  let samples = 0;
  for (let at = 0; at + 27 <= bytes.length && textAt(bytes, at, 4) === 'OggS'; ) {
    samples = Math.max(samples, Number(view.getBigInt64(at + 6, true)));
    at += bytes.subarray(at + 27, at + 27 + bytes[at + 26]).reduce((sum, size) => sum + size + 1, 27);
  }
  return isOpus ? (samples - view.getUint16(packet + 10, true)) / 48_000 : samples / view.getUint32(packet + 12, true);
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

/** Counts the frames, which is exact for a variable bit rate too. */
function mp3Seconds(bytes: Uint8Array): number | undefined {
  const tagSize = bytes.subarray(6, 10).reduce((size, byte) => size * 128 + (byte & 127), 0);
  let [seconds, isInStream] = [0, false];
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
    const [a = 0, b = 0, c = 0] = bytes.subarray(at + info + 141, at + info + 144);
    seconds += (info < 0 ? frame.samples : -((a << 4) + (b >> 4) + ((b & 15) << 8) + c) - 1e-6) / frame.rate;
    at += frame.size;
  }
  return seconds;
}

const known = new WeakMap<Uint8Array, number | undefined>();

/**
 * The length of a WAV, Ogg or MP3 file in seconds, or undefined if it is none. It comes from the headers, since
 * decoders differ between browsers and a headless game has none.
 */
export function durationOf(bytes: Uint8Array): number | undefined {
  if (known.has(bytes)) return known.get(bytes);
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  const magic = textAt(bytes, 0, 4);
  let seconds: number | undefined;
  try {
    seconds =
      magic === 'RIFF' ? wavSeconds(bytes, view) : magic === 'OggS' ? oggSeconds(bytes, view) : mp3Seconds(bytes);
  } catch {
    // The file ends inside a header.
  }
  known.set(bytes, seconds !== undefined && seconds > 0 && seconds < Infinity ? seconds : undefined);
  return known.get(bytes);
}

export const unreadableSound = (path: string): string =>
  `${path} is damaged, or not a WAV, Ogg or MP3 sound. Export it again.`;
