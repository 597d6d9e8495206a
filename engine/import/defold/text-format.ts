import { ProblemError } from '../../base/problem';
import { IMPORT_LIMITS } from '../source';

interface Scalar {
  text: string;
  line: number;
}

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r', a: '\x07', b: '\b', f: '\f', v: '\v' };
/** Nothing in Defold's files comes near it, and a product of a few stays finite. */
const MAX_NUMBER = 1e30;

/** A block of Protocol Buffers text, as Defold's files are. A field that is asked for as the wrong kind is an error. */
export class Message {
  readonly file: string;
  readonly line: number;
  /** A list is a repeated name. */
  readonly fields = new Map<string, (Scalar | Message)[]>();

  constructor(file: string, line: number) {
    this.file = file;
    this.line = line;
  }

  fail(message: string, line = this.line): never {
    throw new ProblemError(this.file, message, { line });
  }

  has(name: string): boolean {
    return this.fields.has(name);
  }

  texts(name: string): string[] {
    return this.scalars(name).map(({ text }) => text);
  }

  text(name: string, fallback = ''): string {
    return this.texts(name).at(-1) ?? fallback;
  }

  numbers(name: string): number[] {
    return this.scalars(name).map(({ text, line }) => {
      const value = Number(text.replace(/f$/, '') || Number.NaN);
      return Math.abs(value) <= MAX_NUMBER
        ? value
        : this.fail(`${name} must be a finite number, not "${text.slice(0, 40)}".`, line);
    });
  }

  number(name: string, fallback = 0): number {
    return this.numbers(name).at(-1) ?? fallback;
  }

  /** Some are written as words, and others as 0 and 1. */
  flag(name: string, fallback = false): boolean {
    const text = this.text(name, String(fallback));
    return /^(true|false)$/i.test(text) ? /^t/i.test(text) : this.number(name) !== 0;
  }

  /** What `options` has for the value, once `prefix` is taken off it. Without the field, for `fallback`. */
  choice<T>(name: string, prefix: string, options: Record<string, T>, fallback: string): T {
    const text = this.text(name, prefix + fallback);
    const key = text.slice(prefix.length);
    if (text.startsWith(prefix) && Object.hasOwn(options, key)) return options[key];
    const known = Object.keys(options).map((each) => prefix + each);
    return this.fail(
      `${name} must be one of ${known.join(', ')}, not "${text.slice(0, 40)}".`,
      this.scalars(name).at(-1)?.line,
    );
  }

  blocks(name: string): Message[] {
    return (this.fields.get(name) ?? []).map((value) =>
      value instanceof Message ? value : this.fail(`${name} must be a block in { }.`, value.line),
    );
  }

  /** An empty one when there is none. */
  block(name: string): Message {
    return this.blocks(name).at(-1) ?? new Message(this.file, this.line);
  }

  /** x, y and so on. Files leave out each part that has its default. */
  vector<const T extends readonly number[]>(name: string, defaults: T): { -readonly [I in keyof T]: number } {
    const block = this.block(name);
    return defaults.map((part, i) => block.number('xyzw'[i], part)) as { -readonly [I in keyof T]: number };
  }

  /** A whole file that is kept in a string. Its faults are put down to the line of that string. */
  embedded(name: string): Message {
    return parseMessage(this.file, this.text(name), this.scalars(name).at(-1)?.line ?? this.line);
  }

  /** A copy, with these fields as `other` has them. */
  with(other: Message, names: Iterable<string>): Message {
    const copy = new Message(other.file, other.line);
    for (const [name, values] of this.fields) copy.fields.set(name, values);
    for (const name of names) {
      const values = other.fields.get(name);
      if (values) copy.fields.set(name, values);
      else copy.fields.delete(name);
    }
    return copy;
  }

  private scalars(name: string): Scalar[] {
    return (this.fields.get(name) ?? []).map((value) =>
      value instanceof Message ? this.fail(`${name} must be a value, not a block.`, value.line) : value,
    );
  }
}

/** Letters beyond ASCII are written as the octal bytes of their UTF-8. */
function unescaped(raw: string): string {
  return raw.replace(/(?:\\[0-7]{1,3}|\\x[\da-f]{1,2}){1,4096}|\\([\s\S])/gi, (run, letter?: string) => {
    if (letter !== undefined) return ESCAPES[letter] ?? letter;
    const codes = run.split('\\').slice(1);
    return new TextDecoder().decode(
      Uint8Array.from(codes, (code) =>
        /^x/i.test(code) ? Number.parseInt(code.slice(1), 16) : Number.parseInt(code, 8),
      ),
    );
  });
}

/** With `fixedLine`, everything in the text counts as being on that line of the file. */
export function parseMessage(file: string, text: string, fixedLine?: number): Message {
  const space = /\s+|#[^\n]*|[,;]/y;
  const word = /[\w.+-]+/y;
  let [at, line] = [0, fixedLine ?? 1];
  const root = new Message(file, line);
  const take = (pattern: RegExp): string | undefined => {
    pattern.lastIndex = at;
    const found = pattern.exec(text)?.[0];
    at += found?.length ?? 0;
    return found;
  };
  const peek = (): string | undefined => {
    for (let skipped = take(space); skipped !== undefined; skipped = take(space))
      if (fixedLine === undefined) line += skipped.split('\n').length - 1;
    return text[at];
  };
  const expected = (what: string): never => {
    const found = at < text.length ? `"${text.slice(at, at + 20).split('\n')[0]}"` : 'the end of the text';
    const advice = /^(<{7}|={7}|>{7})/.test(text.slice(at, at + 7))
      ? 'Resolve the merge conflict.'
      : 'Open the project in Defold, and mend or save the file.';
    return root.fail(`Expected ${what}, and found ${found}. ${advice}`, line);
  };
  /** Neighbouring strings are one, and may be split anywhere. */
  const readStrings = (): string => {
    let raw = '';
    for (let quote = peek(); quote === '"' || quote === "'"; quote = peek()) {
      const start = ++at;
      for (; text[at] !== quote; at += text[at] === '\\' ? 2 : 1)
        if (at >= text.length || text[at] === '\n') expected('a closing quote');
      raw += text.slice(start, at++);
    }
    return unescaped(raw);
  };
  const readValue = (depth: number): Scalar | Message => {
    const next = peek();
    const from = line;
    if (next === '"' || next === "'") return { text: readStrings(), line: from };
    if (next !== '{') return { text: take(word) ?? expected('a value'), line };
    if (depth >= IMPORT_LIMITS.depth) root.fail(`Blocks nest more than ${IMPORT_LIMITS.depth} deep.`, line);
    at++;
    const block = readFields(new Message(file, line), depth + 1);
    if (peek() !== '}') expected(`a } for the block of line ${from}`);
    at++;
    return block;
  };
  const readFields = (message: Message, depth: number): Message => {
    while (peek() !== undefined && (depth === 0 || peek() !== '}')) {
      const name = take(word) ?? expected('the name of a field');
      const values = message.fields.get(name) ?? [];
      message.fields.set(name, values);
      if (peek() === ':') at++;
      else if (peek() !== '{') expected(`a : or a { after ${name.slice(0, 40)}`);
      if (peek() !== '[') {
        values.push(readValue(depth));
        continue;
      }
      for (at++; peek() !== ']'; ) values.push(readValue(depth));
      at++;
    }
    return message;
  };
  return readFields(root, 0);
}
