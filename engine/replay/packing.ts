/** The low bits of a word say what it starts, and the rest hold a small number. */
const TAG_BITS = 4;
const [HELD, INTEGER, FLOAT, NAME, AGAIN, ARRAY, MAP, SET, OBJECT, NUMBERS] = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const MAX_INLINE = 2 ** (32 - TAG_BITS) - 1;
/** Longer text is seldom repeated, and would make the table of names grow without end. */
const MAX_NAME_LENGTH = 64;

export interface Packed {
  words: Uint32Array;
  /** What no step changes and words cannot hold: functions, frozen objects and long text. */
  held: unknown[];
}

type NumberArrayClass = new (buffer: ArrayBuffer) => ArrayBufferView;

/**
 * Flattens what `cloneState` can copy into words, and back. A part that has not changed gives the same words each time,
 * wherever it lies, which is what lets checkpoints share it.
 */
export class Packer {
  /** Short text, constants, prototypes and classes, by a number that never changes. */
  private readonly names: unknown[] = [];
  private readonly nameIds = new Map<unknown, number>();
  private readonly objectIds = new WeakMap<object, number>();
  private lastObjectId = 0;
  private words = new Uint32Array(1024);
  private readonly float = new Float64Array(1);
  private readonly halves = new Uint32Array(this.float.buffer);

  /** The words hold only until the next call. */
  pack(root: unknown): Packed {
    const held = new Map<unknown, number>();
    const seen = new Set<object>();
    let length = 0;
    const reserve = (count: number): void => {
      if (length + count <= this.words.length) return;
      const larger = new Uint32Array(Math.ceil((length + count) * 1.5));
      larger.set(this.words);
      this.words = larger;
    };
    const push = (word: number): void => {
      reserve(1);
      this.words[length++] = word;
    };
    const tag = (kind: number, small = 0): void => push((small << TAG_BITS) | kind);
    const hold = (value: unknown): void => {
      if (!held.has(value)) held.set(value, held.size);
      tag(HELD, held.get(value));
    };

    const writeObject = (value: object): void => {
      if (!this.objectIds.has(value)) this.objectIds.set(value, ++this.lastObjectId);
      const begin = (kind: number, small?: number): void => {
        tag(kind, small);
        push(this.objectIds.get(value) as number);
      };
      if (seen.has(value)) {
        begin(AGAIN);
        return;
      }
      seen.add(value);
      if (ArrayBuffer.isView(value)) {
        const count = Math.ceil(value.byteLength / 4);
        begin(NUMBERS, this.idOf(value.constructor));
        push(value.byteLength);
        reserve(count + 1);
        this.words[length + Math.floor(value.byteLength / 4)] = 0;
        new Uint8Array(this.words.buffer).set(
          new Uint8Array(value.buffer, value.byteOffset, value.byteLength),
          length * 4,
        );
        length += count;
      } else if (Array.isArray(value)) {
        begin(ARRAY, value.length);
        for (const item of value) write(item);
      } else if (value instanceof Set) {
        begin(SET, value.size);
        for (const item of value) write(item);
      } else {
        const entries = value instanceof Map ? [...value] : Object.entries(value);
        begin(value instanceof Map ? MAP : OBJECT, entries.length);
        for (const [key, item] of entries) {
          write(key);
          write(item);
        }
        if (!(value instanceof Map)) push(this.idOf(Object.getPrototypeOf(value)));
      }
    };

    const write = (value: unknown): void => {
      if (typeof value === 'number') {
        this.float[0] = value;
        // The second test keeps -0 out.
        if ((value & MAX_INLINE) === value && 1 / value > 0) tag(INTEGER, value);
        else for (const word of [FLOAT, this.halves[0], this.halves[1]]) push(word);
      } else if (typeof value === 'object' && value !== null) {
        if (!ArrayBuffer.isView(value) && Object.isFrozen(value)) hold(value);
        else writeObject(value);
      } else if (typeof value === 'function' || (typeof value === 'string' && value.length > MAX_NAME_LENGTH))
        hold(value);
      else tag(NAME, this.idOf(value));
    };

    write(root);
    return { words: this.words.subarray(0, length), held: [...held.keys()] };
  }

  unpack({ words, held }: Packed): unknown {
    const made = new Map<number, unknown>();
    let at = 0;
    const keep = <T>(value: T): T => {
      made.set(words[at++], value);
      return value;
    };
    const read = (): unknown => {
      const [kind, small] = [words[at] & (2 ** TAG_BITS - 1), words[at++] >>> TAG_BITS];
      switch (kind) {
        case HELD:
          return held[small];
        case INTEGER:
          return small;
        case NAME:
          return this.names[small];
        case AGAIN:
          return made.get(words[at++]);
        case FLOAT:
          this.halves[0] = words[at++];
          this.halves[1] = words[at++];
          return this.float[0];
        case NUMBERS: {
          const [start, byteCount] = [words.byteOffset + (at + 2) * 4, words[at + 1]];
          const buffer = words.buffer.slice(start, start + byteCount) as ArrayBuffer;
          const numbers = keep(new (this.names[small] as NumberArrayClass)(buffer));
          at += 1 + Math.ceil(byteCount / 4);
          return numbers;
        }
        case ARRAY: {
          const array = keep<unknown[]>([]);
          for (let i = 0; i < small; i++) array.push(read());
          return array;
        }
        case SET: {
          const set = keep(new Set());
          for (let i = 0; i < small; i++) set.add(read());
          return set;
        }
        case MAP: {
          const map = keep(new Map());
          for (let i = 0; i < small; i++) map.set(read(), read());
          return map;
        }
        default: {
          // With no prototype yet, `__proto__` is a key like any other.
          const object = keep(Object.create(null));
          for (let i = 0; i < small; i++) object[read() as string] = read();
          return Object.setPrototypeOf(object, this.names[words[at++]] as object | null);
        }
      }
    };
    return read();
  }

  private idOf(name: unknown): number {
    if (!this.nameIds.has(name)) this.nameIds.set(name, this.names.push(name) - 1);
    return this.nameIds.get(name) as number;
  }
}
