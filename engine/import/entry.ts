import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../base/json';
import type { Color } from '../document/schema/fields';
import type { ImportJob } from './job';

/** No position or size in a foreign file is taken to be larger. */
const MAX_NUMBER = 1e9;
/** A reader of XML puts each element's line under this key. */
export const LINE_KEY = '$line';

interface Rules {
  min?: number;
  max?: number;
  integer?: boolean;
}

/** One record of a foreign file. Reading a value of the wrong kind refuses the import, and says where it is. */
export class Entry {
  readonly job: ImportJob;
  readonly file: string;
  readonly values: JsonObject;
  private readonly place: string;

  constructor(job: ImportJob, file: string, value: Json | undefined, place = '') {
    this.job = job;
    this.file = file;
    this.place = place;
    this.values = isJsonObject(value) ? value : {};
    if (!isJsonObject(value)) this.fail(`${place || 'The file'} must be an object in { }.`);
  }

  private get line(): number | undefined {
    const line = this.values[LINE_KEY];
    return typeof line === 'number' ? line : undefined;
  }

  fail(message: string): never {
    return this.job.fail(this.file, `${message} Save the file again from the tool that made it.`, this.line);
  }

  unsupported(message: string): void {
    this.job.unsupported(this.file, message, this.line);
  }

  warn(message: string): void {
    this.job.warn(this.file, message, this.line);
  }

  /** Null counts as absent. */
  raw(name: string): Json | undefined {
    return own(this.values, name) ?? undefined;
  }

  has(name: string): boolean {
    return this.raw(name) !== undefined;
  }

  /** The first of these ids that it has, after `kind`, for `ImportJob.origins`. */
  origin(kind: string, ...names: string[]): string | undefined {
    const id = names.map((name) => this.raw(name)).find((value) => ['string', 'number'].includes(typeof value));
    return id === undefined ? undefined : `${kind} ${id}`;
  }

  /** Without a fallback it is required. A number in quotes is taken too. */
  number(name: string, fallback?: number, rules: Rules = {}): number {
    return this.checked(this.pathTo(name), this.raw(name) ?? fallback, rules);
  }

  /** A whole number that is not negative. */
  count(name: string, fallback?: number, max = MAX_NUMBER): number {
    return this.number(name, fallback, { min: 0, max, integer: true });
  }

  numbers(name: string, length?: number, rules: Rules = {}): number[] {
    const list = this.list(name);
    if (length !== undefined && list.length !== length)
      this.fail(`${this.pathTo(name)} must hold ${length} numbers, not ${list.length}.`);
    const place = this.pathTo(name);
    return list.map((value) => this.checked(place, value, rules));
  }

  text(name: string, fallback?: string): string {
    const value = this.raw(name) ?? fallback;
    if (typeof value === 'string' || typeof value === 'number') return String(value);
    return this.fail(`${this.pathTo(name)} ${value === undefined ? 'is missing' : 'must be text'}.`);
  }

  flag(name: string, fallback = false): boolean {
    const value = this.raw(name) ?? fallback;
    if (['true', '1', 'false', '0'].includes(String(value))) return ['true', '1'].includes(String(value));
    return this.fail(`${this.pathTo(name)} must be true or false.`);
  }

  /** Written as RRGGBB or AARRGGBB, with or without a "#". */
  color(name: string): Color | undefined {
    const text = this.text(name, '').replace('#', '');
    if (text === '') return undefined;
    if (!/^([\da-f]{2}){3,4}$/i.test(text)) this.fail(`${this.pathTo(name)} must be a colour like "#ff8800".`);
    const [alpha, red, green, blue] = (text.padStart(8, 'f').match(/../g) ?? []).map((pair) =>
      Number((Number.parseInt(pair, 16) / 255).toFixed(4)),
    );
    return [red, green, blue, alpha];
  }

  list(name: string): readonly Json[] {
    const value = this.raw(name) ?? [];
    return isJsonArray(value) ? value : this.fail(`${this.pathTo(name)} must be a list in [ ].`);
  }

  entries(name: string): Entry[] {
    return this.list(name).map((value, i) => new Entry(this.job, this.file, value, `${this.pathTo(name)}[${i}]`));
  }

  /** An absent one is empty. */
  entry(name: string): Entry {
    return new Entry(this.job, this.file, this.raw(name) ?? { [LINE_KEY]: this.line }, this.pathTo(name));
  }

  private pathTo(name: string): string {
    return this.place === '' ? name : `${this.place}.${name}`;
  }

  private checked(
    place: string,
    given: Json | undefined,
    { min = -MAX_NUMBER, max = MAX_NUMBER, integer }: Rules,
  ): number {
    const value = typeof given === 'string' && given.trim() !== '' ? Number(given) : given;
    if (typeof value === 'number' && value >= min && value <= max && (!integer || Number.isInteger(value)))
      return value;
    if (given === undefined) this.fail(`${place} is missing.`);
    const shown = (typeof given === 'number' ? String(given) : JSON.stringify(given)).slice(0, 30);
    return this.fail(`${place} must be a ${integer ? 'whole ' : ''}number from ${min} to ${max}, not ${shown}.`);
  }
}
