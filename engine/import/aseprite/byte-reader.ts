/** Reads little-endian values one after another, and calls `onShort` in place of reading past the end. */
export class ByteReader {
  private readonly all: Uint8Array;
  private readonly view: DataView;
  private readonly onShort: () => never;
  private at = 0;

  constructor(bytes: Uint8Array, onShort: () => never) {
    this.all = bytes;
    this.view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    this.onShort = onShort;
  }

  /** Returns where the skipped bytes start. */
  skip(count: number): number {
    if (count < 0 || count > this.all.length - this.at) this.onShort();
    this.at += count;
    return this.at - count;
  }

  byte = (): number => this.view.getUint8(this.skip(1));
  word = (): number => this.view.getUint16(this.skip(2), true);
  short = (): number => this.view.getInt16(this.skip(2), true);
  dword = (): number => this.view.getUint32(this.skip(4), true);
  long = (): number => this.view.getInt32(this.skip(4), true);
  text = (): string => new TextDecoder().decode(this.bytes(this.word()));

  /** By default, all that are left. */
  bytes(count = this.all.length - this.at): Uint8Array {
    return this.all.subarray(this.skip(count), this.at);
  }

  /** A reader of just the next bytes. */
  part(count: number): ByteReader {
    return new ByteReader(this.bytes(count), this.onShort);
  }
}
