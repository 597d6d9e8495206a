import { mix32 } from '../base/math/random';
import { type Component, isComponent } from './component';
import { isVersioned } from './plain-state';

/** Two 32-bit lanes. */
type Digest = [low: number, high: number];

const END = -1;
const float = new Float64Array(1);
const floatWords = new Int32Array(float.buffer);

/** Of the parts that cannot have changed unnoticed: versioned ones, and frozen lists of numbers and text. */
const knownDigests = new WeakMap<object, { version: number; digest: Digest }>();
const isPrimitive = (value: unknown): boolean => typeof value !== 'object' || value === null;

/** Hashes the exact bits of plain state. It detects divergence; it is no defence against forgery. */
export class Hasher {
  private readonly lanes = new Int32Array(2);
  /** The objects being hashed right now, so that a cycle ends. */
  private readonly open: object[] = [];

  constructor() {
    this.reset();
  }

  /** A component that is met on the way counts by its serial number alone. See `addComponent`. */
  add(value: unknown): void {
    if (typeof value === 'number') this.addNumber(value);
    else if (typeof value === 'string') this.addText(value);
    else if (typeof value === 'boolean') this.addWord(value ? -2 : -3);
    else if (value === undefined) this.addWord(-4);
    else if (typeof value === 'object' && value !== null) this.addObject(value);
    else this.addText(typeof value === 'function' ? 'function' : String(value));
  }

  addComponent({ entity, serial, id, type, enabled, data, state, pose, guests }: Component): void {
    this.addNumber(entity);
    this.addNumber(serial);
    this.addText(id);
    this.addText(type);
    this.add(enabled);
    this.add(data);
    this.add(state);
    this.add(pose);
    this.add(guests);
  }

  addNumber(value: number): void {
    // The bits of a NaN depend on the processor that made it.
    float[0] = Number.isNaN(value) ? Number.MAX_VALUE : value;
    this.addWord(floatWords[0]);
    this.addWord(floatWords[1]);
  }

  addWord(word: number): void {
    const { lanes } = this;
    const low = lanes[0];
    const high = lanes[1];
    lanes[0] = Math.imul(low ^ word, 0x01000193) ^ (low >>> 15);
    lanes[1] = Math.imul(((high << 13) | (high >>> 19)) + word, 0x85ebca6b);
  }

  /** Adds its digest to the two sums from `at` on, and starts again. A sum does not depend on the order of its parts. */
  sumInto(sums: Int32Array, at = 0): void {
    const { lanes } = this;
    sums[at] += mix32(lanes[1] ^ mix32(lanes[0]));
    sums[at + 1] += mix32(lanes[0] + lanes[1]);
    this.reset();
  }

  /** Sixteen hex digits. It starts again. */
  finish(): string {
    return this.takeDigest()
      .map((lane) => (lane >>> 0).toString(16).padStart(8, '0'))
      .join('');
  }

  private takeDigest(): Digest {
    const sums = new Int32Array(2);
    this.sumInto(sums);
    return [sums[0], sums[1]];
  }

  private reset(): void {
    this.lanes[0] = 0x811c9dc5;
    this.lanes[1] = 0x9e3779b9;
  }

  private addText(text: string): void {
    const { length } = text;
    this.addWord(length);
    for (let i = 1; i < length; i += 2) this.addWord(text.charCodeAt(i - 1) | (text.charCodeAt(i) << 16));
    if (length & 1) this.addWord(text.charCodeAt(length - 1));
  }

  private addObject(value: object): void {
    if (Array.isArray(value)) {
      const isConstant = Object.isFrozen(value) && (knownDigests.has(value) || value.every(isPrimitive));
      if (isConstant) this.addKnown(value, 0);
      else this.addContents(value);
    } else if (isComponent(value)) this.addNumber(value.serial);
    else if (isVersioned(value)) this.addKnown(value, value.version);
    else this.addContents(value);
  }

  private addKnown(value: object, version: number): void {
    let known = knownDigests.get(value);
    if (known?.version !== version) {
      const hasher = new Hasher();
      hasher.addContents(value);
      known = { version, digest: hasher.takeDigest() };
      knownDigests.set(value, known);
    }
    this.addWord(known.digest[0]);
    this.addWord(known.digest[1]);
  }

  private addContents(value: object): void {
    const { open } = this;
    if (open.includes(value)) return;
    open.push(value);
    if (Array.isArray(value)) for (let i = 0; i < value.length; i++) this.add(value[i]);
    // Reading by the keys of `for in` is several times quicker than by any others.
    else if (Object.getPrototypeOf(value) === Object.prototype)
      for (const key in value) this.addEntry((value as Record<string, unknown>)[key], key);
    else if (value instanceof Uint8Array || value instanceof Uint32Array)
      for (let i = 0; i < value.length; i++) this.addWord(value[i] | 0);
    else if (value instanceof Map) value.forEach(this.addEntry, this);
    else if (Symbol.iterator in value) for (const item of value as Iterable<unknown>) this.add(item);
    else for (const key of Object.keys(value)) this.addEntry((value as Record<string, unknown>)[key], key);
    this.addWord(END);
    open.pop();
  }

  private addEntry(value: unknown, key: unknown): void {
    this.add(key);
    this.add(value);
  }
}
