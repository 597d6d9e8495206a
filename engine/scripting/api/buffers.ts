import { textOf } from './values';

/** By the value of each `buffer.VALUE_TYPE_` constant. */
export const STREAM_TYPES = [
  'uint8',
  'uint16',
  'uint32',
  'uint64',
  'int8',
  'int16',
  'int32',
  'int64',
  'float32',
] as const;

export type StreamValues =
  Uint8Array | Uint16Array | Uint32Array | Int8Array | Int16Array | Int32Array | Float32Array | Float64Array;

/** Likewise. The 64-bit types are kept as doubles, which is what a script's numbers are. */
export const STREAM_ARRAYS: { new (source: number | ArrayBuffer): StreamValues; BYTES_PER_ELEMENT: number }[] = [
  Uint8Array,
  Uint16Array,
  Uint32Array,
  Float64Array,
  Int8Array,
  Int16Array,
  Int32Array,
  Float64Array,
  Float32Array,
] as never;

export const MAX_BUFFER_MEGABYTES = 64;

export interface Stream {
  name: string;
  /** An index into `STREAM_TYPES`. */
  type: number;
  /** Values an element. */
  count: number;
  values: StreamValues;
}

/** Some elements, such as vertices or pixels, with one array for each thing that is known about them. */
export interface StreamBuffer {
  count: number;
  streams: Stream[];
  metadata: object;
}

const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 1;

/** Filled with zeros. `declarations` come from a script, and are checked. */
export function createBuffer(count: number, declarations: readonly unknown[]): StreamBuffer {
  if (!isCount(count)) throw new Error('A buffer needs a whole number of elements, 1 or more.');
  if (declarations.length === 0) throw new Error('A buffer needs at least one stream.');
  const names = new Set<string>();
  let bytes = 0;
  const streams = declarations.map((declaration, i): Stream => {
    const { name: given, type, count: width } = Object(declaration);
    const name = textOf(given);
    if (!name || !Number.isInteger(type) || !STREAM_ARRAYS[type] || !isCount(width))
      throw new Error(
        `Write stream ${i + 1} like { name = hash("position"), type = buffer.VALUE_TYPE_FLOAT32, count = 3 }.`,
      );
    if (names.has(name)) throw new Error(`There are two streams "${name}". Rename one.`);
    names.add(name);
    bytes += count * width * STREAM_ARRAYS[type].BYTES_PER_ELEMENT;
    if (bytes > MAX_BUFFER_MEGABYTES << 20) throw new Error(`A buffer holds at most ${MAX_BUFFER_MEGABYTES} MB.`);
    return { name, type, count: width, values: new STREAM_ARRAYS[type](count * width) };
  });
  return { count, streams, metadata: {} };
}

export const bytesOf = ({ buffer, byteOffset, byteLength }: ArrayBufferView): Uint8Array =>
  new Uint8Array(buffer, byteOffset, byteLength);

/** A checked copy of what a script gave as a buffer. Lua's streams arrive as bytes, whatever their type. */
export function copyBuffer(given: unknown): StreamBuffer {
  const { count, streams, metadata = {} } = Object(given);
  if (!Array.isArray(streams)) throw new Error('This needs a buffer. Make one with buffer.create.');
  const copy = createBuffer(count, streams);
  for (const [i, { name, values }] of copy.streams.entries()) {
    const source = streams[i].values;
    if (!ArrayBuffer.isView(source) || source.byteLength !== values.byteLength)
      throw new Error(`The stream "${name}" no longer has the length that it was made with.`);
    bytesOf(values).set(bytesOf(source));
  }
  return { ...copy, metadata: structuredClone(metadata) };
}

export function bufferOfBytes(name: string, count: number, bytes: Uint8Array): StreamBuffer {
  return { count: bytes.length / count, streams: [{ name, type: 0, count, values: bytes }], metadata: {} };
}
