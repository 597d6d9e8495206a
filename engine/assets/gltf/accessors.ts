import { own } from '../../base/json';
import { type Container, damagedError, resolveUri } from './container';
import type { Place } from './json';

/** In all of a file. It also keeps every index within what a float holds exactly. */
const MAX_NUMBERS = 48_000_000;
const WIDTHS: Record<string, number> = { SCALAR: 1, VEC2: 2, VEC3: 3, VEC4: 4, MAT4: 16 };
/** By component type: how it is read, its bytes, and the value that stands for 1 when it is normalised. */
const COMPONENTS = {
  5120: ['getInt8', 1, 127],
  5121: ['getUint8', 1, 255],
  5122: ['getInt16', 2, 32767],
  5123: ['getUint16', 2, 65535],
  5125: ['getUint32', 4, 1],
  5126: ['getFloat32', 4, 1],
} as const;

export const isCount = (value: unknown): value is number => Number.isInteger(value) && (value as number) >= 0;

export function itemOf<T>(list: readonly T[] | undefined, index: unknown, what: string): T {
  const item = Array.isArray(list) && isCount(index) ? list[index] : undefined;
  if (item === undefined || item === null) throw damagedError(`it names ${what} ${index}, which it does not have`);
  return item;
}

/** Reads the numbers of a file, whatever form they are stored in. */
export class Accessors {
  private readonly container: Container;
  private readonly read: (path: string) => Uint8Array | undefined;
  private readonly buffers = new Map<number, Uint8Array>();
  private total = 0;

  constructor(container: Container, read: (path: string) => Uint8Array | undefined) {
    this.container = container;
    this.read = read;
  }

  bytesOf(viewIndex: unknown): Uint8Array {
    const { buffer, byteOffset = 0, byteLength } = itemOf(this.container.json.bufferViews, viewIndex, 'buffer view');
    const bytes = this.buffer(buffer);
    if (!isCount(byteOffset) || !isCount(byteLength) || byteOffset + byteLength > bytes.length)
      throw damagedError(`buffer view ${viewIndex} runs past the end of its data`);
    return bytes.subarray(byteOffset, byteOffset + byteLength);
  }

  widthOf(index: unknown): number {
    const width = own(WIDTHS, itemOf(this.container.json.accessors, index, 'accessor').type);
    if (!width) throw damagedError(`accessor ${index} has an unknown type`);
    return width;
  }

  /** `width` numbers for each element; and `expected` elements, if that is given. */
  floats(index: unknown, width: number, expected?: number): Float32Array {
    const accessor = itemOf(this.container.json.accessors, index, 'accessor');
    const { count, componentType, normalized = false, sparse } = accessor;
    if (!isCount(count) || this.widthOf(index) !== width || count !== (expected ?? count))
      throw damagedError(`accessor ${index} does not have the size that its use needs`);
    const values = this.run(accessor, componentType, count, width, normalized);
    if (!sparse) return values;
    const places = this.run(sparse.indices, sparse.indices.componentType, sparse.count, 1, false);
    const changed = this.run(sparse.values, componentType, sparse.count, width, normalized);
    for (const [i, place] of places.entries()) values.set(changed.subarray(i * width, (i + 1) * width), place * width);
    return values;
  }

  private run(
    { bufferView, byteOffset = 0 }: Place,
    type: number,
    count: number,
    width: number,
    isNormalized: boolean,
  ): Float32Array {
    const [getter, size, unit] = COMPONENTS[type as keyof typeof COMPONENTS] ?? [];
    if (!getter || !isCount(count)) throw damagedError('an accessor has an unknown component type, or no count');
    this.total += count * width;
    if (this.total > MAX_NUMBERS)
      throw new Error(`It holds more than ${MAX_NUMBERS} numbers. Simplify it, or split it up.`);
    const values = new Float32Array(count * width);
    if (bufferView === undefined || count === 0) return values;
    const bytes = this.bytesOf(bufferView);
    const stride = this.container.json.bufferViews?.[bufferView].byteStride ?? size * width;
    if (!isCount(byteOffset) || !isCount(stride) || byteOffset + (count - 1) * stride + size * width > bytes.length)
      throw damagedError(`an accessor runs past the end of buffer view ${bufferView}`);
    const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
    for (let element = 0, at = 0; element < count; element++) {
      for (let i = 0; i < width; i++) {
        const value = view[getter](byteOffset + element * stride + i * size, true);
        values[at++] = isNormalized ? Math.max(value / unit, -1) : Number.isFinite(value) ? value : 0;
      }
    }
    return values;
  }

  private buffer(index: number): Uint8Array {
    const known = this.buffers.get(index);
    if (known) return known;
    const { uri } = itemOf(this.container.json.buffers, index, 'buffer');
    const source = uri === undefined ? this.container.binary : resolveUri(this.container, uri);
    const bytes = typeof source === 'string' ? this.read(source) : source;
    if (!bytes)
      throw source
        ? new Error(`It needs ${source}, which does not exist. Copy that file into the project too.`)
        : damagedError('its data is missing');
    this.buffers.set(index, bytes);
    return bytes;
  }
}
