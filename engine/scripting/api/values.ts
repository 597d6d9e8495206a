import type { Address } from '../../world/messages';

/**
 * What scripts and the engine pass each other. Every form is plain data, told apart by `$`, so that it can wait in a
 * message or a resource while a snapshot is taken, whichever language made it.
 */
export type ScriptValue =
  undefined | boolean | number | string | Tagged | ScriptValue[] | { [key: string]: ScriptValue };

export type ScriptTable = { [key: string]: ScriptValue };

/** A name that compares quickly. It keeps its text, so it always prints. */
export type Hash = { $: 'hash'; text: string };
/** Absolute: a world's name, an object's flat id, and a component's id. An absent part is empty. */
export type Url = { $: 'url'; socket: string; path: string; fragment: string };
export type Vector3 = { $: 'vector3'; x: number; y: number; z: number };
export type Vector4 = { $: 'vector4'; x: number; y: number; z: number; w: number };
export type Quaternion = { $: 'quat'; x: number; y: number; z: number; w: number };
/** Sixteen numbers, column by column. */
export type Matrix4 = { $: 'matrix4'; elements: number[] };
/** A table whose keys are neither all strings nor 1 to n. One that `isLookup` is only read, so its keys may become strings. */
export type Pairs = { $: 'pairs'; entries: [ScriptValue, ScriptValue][]; isLookup?: boolean };
/** One of Lua's 64-bit integers that a double cannot hold, in decimal. Only a function that `keepsIntegers` gets one. */
export type LargeInteger = { $: 'integer'; text: string };
/** A function of a script. Only its language knows what `handle` means. It lapses when `owner` is gone. */
export type Callback = { $: 'callback'; language: string; handle: unknown; owner?: Address };

export type Tagged = Hash | Url | Vector3 | Vector4 | Quaternion | Matrix4 | Pairs | LargeInteger | Callback;

type Numbers = ArrayLike<number>;

export const hash = (text: string): Hash => ({ $: 'hash', text });
export const vector3 = (v: Numbers): Vector3 => ({ $: 'vector3', x: v[0], y: v[1], z: v[2] ?? 0 });
export const vector4 = (v: Numbers): Vector4 => ({ $: 'vector4', x: v[0], y: v[1], z: v[2], w: v[3] });
export const quat = (v: Numbers): Quaternion => ({ $: 'quat', x: v[0], y: v[1], z: v[2], w: v[3] });
export const matrix4 = (elements: Numbers): Matrix4 => ({ $: 'matrix4', elements: Array.from(elements) });

const TAGS = new Set<unknown>(['hash', 'url', 'vector3', 'vector4', 'quat', 'matrix4', 'pairs', 'integer', 'callback']);

export function isTagged(value: unknown): value is Tagged {
  return typeof value === 'object' && value !== null && TAGS.has((value as Tagged).$);
}

export function hasTag<Tag extends Tagged['$']>(value: unknown, tag: Tag): value is Extract<Tagged, { $: Tag }> {
  return isTagged(value) && value.$ === tag;
}

/** The parts of a vector, a quaternion, a list of numbers or a table with `x` and `y`. */
export function numbersOf(value: unknown): number[] | undefined {
  if (typeof value !== 'object' || value === null) return undefined;
  const { x, y, z, w } = value as Record<string, unknown>;
  const parts = Array.isArray(value) ? value : w !== undefined ? [x, y, z, w] : z !== undefined ? [x, y, z] : [x, y];
  return parts.every((part) => typeof part === 'number') ? parts : undefined;
}

/** A large integer as the nearest double, and any other value as it is. */
export const rounded = <T>(value: T): T | number => (hasTag(value, 'integer') ? Number(value.text) : value);

/** The text of a string or a hash. */
export function textOf(value: unknown): string | undefined {
  if (hasTag(value, 'hash')) return value.text;
  return typeof value === 'string' ? value : undefined;
}

/** For errors: "a vector3", "nil". */
export function kindOf(value: unknown): string {
  if (value === undefined || value === null) return 'nil';
  if (hasTag(value, 'callback')) return 'a function';
  if (hasTag(value, 'integer')) return 'a number';
  if (isTagged(value) && value.$ !== 'pairs') return `a ${value.$}`;
  return typeof value === 'object' ? 'a table' : `a ${typeof value}`;
}
