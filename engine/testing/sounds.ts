const RATE = 8000;

/** A mono WAV file of a sine at half of the full level. */
export function toneWav(seconds: number, hertz = 400): Uint8Array {
  const count = Math.round(seconds * RATE);
  const bytes = Buffer.alloc(44 + 2 * count);
  bytes.write('RIFF....WAVEfmt ');
  bytes.write('data', 36);
  for (const [at, value] of [
    [4, 36 + 2 * count],
    [16, 16],
    [20, 0x10001],
    [24, RATE],
    [28, 2 * RATE],
    [32, 0x100002],
    [40, 2 * count],
  ])
    bytes.writeUInt32LE(value, at);
  for (let i = 0; i < count; i++)
    bytes.writeInt16LE(Math.round(16384 * Math.sin((2 * Math.PI * hertz * i) / RATE)), 44 + 2 * i);
  return new Uint8Array(bytes);
}
