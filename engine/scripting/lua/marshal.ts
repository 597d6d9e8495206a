import type { Address } from '../../world/messages';
import { hasTag, isTagged, type ScriptValue, type Tagged } from '../api/values';
import { REGISTRY, type Thread } from './c-api';
import type { LuaWasm } from './wasm';

export const LANGUAGE = 'lua';

const TYPE = { nil: 0, boolean: 1, number: 3, string: 4, table: 5, function: 6, block: 7 };
/** Set in the metatable of each of the engine's own types. `values.lua` has the same number. */
const ENGINE_TYPE_KEY = -7001n;
const MAX_DEPTH = 64;
/** Tables that share their parts can stand for far more values than Lua's memory holds. */
const MAX_VALUES = 2_000_000;

function partsOf(value: Tagged): ScriptValue[] {
  switch (value.$) {
    case 'hash':
      return [value.text];
    case 'url':
      return [value.socket, value.path, value.fragment];
    case 'vector3':
      return [value.x, value.y, value.z];
    case 'vector4':
    case 'quat':
      return [value.x, value.y, value.z, value.w];
    case 'matrix4':
      return value.elements;
    default:
      return [hasTag(value, 'callback') && value.language === LANGUAGE ? (value.handle as number) : undefined];
  }
}

/** As Lua's own arithmetic does. Scripts put what `sys.get_config` gives straight into vectors. */
const numeric = (part: ScriptValue): ScriptValue =>
  typeof part === 'string' && Number.isFinite(Number(part || Number.NaN)) ? Number(part) : part;

function fromParts(parts: ScriptValue[]): ScriptValue {
  const { 0: tag, 1: x, 2: y, 3: z, 4: w } = parts;
  if (tag === 'node') return x;
  if (tag === 'hash') return { $: tag, text: x as string };
  if (tag === 'url') return { $: tag, socket: x, path: y, fragment: z } as Tagged;
  if (tag === 'matrix4') return { $: tag, elements: parts.slice(1) as number[] };
  if (tag === 'vector3') return { $: tag, x: numeric(x), y: numeric(y), z: numeric(z) } as Tagged;
  if (tag !== 'callback') return { $: tag, x: numeric(x), y: numeric(y), z: numeric(z), w: numeric(w) } as Tagged;
  const owner = z === undefined ? undefined : ({ world: y, entity: z, component: w } as Address);
  return { $: tag, language: LANGUAGE, handle: x, owner };
}

function tableOf(entries: [ScriptValue, ScriptValue][]): ScriptValue {
  const isIndex = (key: ScriptValue): boolean =>
    Number.isInteger(key) && Number(key) >= 1 && Number(key) <= entries.length;
  if (entries.length > 0 && entries.every(([key]) => isIndex(key)))
    return entries.sort(([a], [b]) => Number(a) - Number(b)).map(([, value]) => value);
  if (entries.every(([key]) => typeof key === 'string' && key !== '$')) return Object.fromEntries(entries);
  return { $: 'pairs', entries };
}

/** Copies values between Lua's stack and their plain forms. The engine's own types go through `values.lua`. */
export class Marshal {
  /** References to Lua's functions that make such a value from its tag and parts, and take one apart. */
  build = 0n;
  split = 0n;
  /** How many values have crossed since the caller last zeroed this. */
  count = 0;
  /** The names of the script functions that get large integers whole. */
  readonly keepingIntegers = new Set<unknown>();
  private readonly wasm: LuaWasm;

  constructor(wasm: LuaWasm) {
    this.wasm = wasm;
  }

  /** Everything from `first` to the top of the stack. A call of a script function has that function's name first. */
  readFrom(thread: Thread, first: number): ScriptValue[] {
    const values: ScriptValue[] = [];
    for (let index = first, top = this.wasm.c.lua_gettop(thread); index <= top; index++)
      values.push(this.read(thread, index, 0, values));
    return values;
  }

  push(thread: Thread, value: unknown, depth = 0): void {
    const { c } = this.wasm;
    this.count++;
    if (Number.isSafeInteger(value)) c.lua_pushinteger(thread, BigInt(value as number));
    else if (typeof value === 'number') c.lua_pushnumber(thread, value);
    else if (typeof value === 'string') this.wasm.pushString(thread, value);
    else if (typeof value === 'boolean') c.lua_pushboolean(thread, Number(value));
    else if (typeof value !== 'object' || value === null) c.lua_pushnil(thread);
    else if (hasTag(value, 'integer')) c.lua_pushinteger(thread, BigInt(value.text));
    else if (ArrayBuffer.isView(value)) this.wasm.pushBlock(thread, value);
    else {
      this.requireRoom(thread, depth);
      if (isTagged(value) && value.$ !== 'pairs') {
        const parts = [value.$, ...partsOf(value)];
        c.lua_rawgeti(thread, REGISTRY, this.build);
        for (const part of parts) this.push(thread, part);
        c.lua_callk(thread, parts.length, 1, 0, 0);
      } else this.pushTable(thread, value, depth);
    }
  }

  private pushTable(thread: Thread, table: object, depth: number): void {
    const { c } = this.wasm;
    const isList = Array.isArray(table);
    const named = hasTag(table, 'pairs') ? table.entries : isList ? [] : Object.entries(table);
    c.lua_createtable(thread, isList ? table.length : 0, named.length);
    for (const [key, item] of isList ? table.map((each, i) => [i + 1, each]) : named) {
      this.push(thread, key, depth + 1);
      this.push(thread, item, depth + 1);
      c.lua_rawset(thread, -3);
    }
  }

  private requireRoom(thread: Thread, depth: number): void {
    if (depth > MAX_DEPTH || !this.wasm.c.lua_checkstack(thread, 24))
      throw new Error(`A table contains itself, or nests more than ${MAX_DEPTH} deep, so it cannot be copied.`);
    if (this.count > MAX_VALUES)
      throw new Error(`A table holds more than ${MAX_VALUES} values, so it cannot be copied.`);
  }

  private readNumber(thread: Thread, index: number, earlier: readonly ScriptValue[]): ScriptValue {
    const { c } = this.wasm;
    const number = c.lua_tonumberx(thread, index, 0);
    const isLarge = Math.abs(number) > Number.MAX_SAFE_INTEGER && c.lua_isinteger(thread, index) !== 0;
    if (!isLarge || !this.keepingIntegers.has(earlier[0])) return number;
    return { $: 'integer', text: String(c.lua_tointegerx(thread, index, 0)) };
  }

  /** `index` counts from the bottom. `earlier` are the values of the same call that have been read. */
  private read(thread: Thread, index: number, depth: number, earlier: readonly ScriptValue[]): ScriptValue {
    const { c } = this.wasm;
    const type = c.lua_type(thread, index);
    this.count++;
    if (type === TYPE.nil) return undefined;
    if (type === TYPE.number) return this.readNumber(thread, index, earlier);
    if (type === TYPE.string) return this.wasm.readString(thread, index);
    if (type === TYPE.boolean) return c.lua_toboolean(thread, index) !== 0;
    if (type === TYPE.block) return this.wasm.bytesAt(thread, index).slice() as never;
    if (type !== TYPE.table && type !== TYPE.function) throw new Error('A coroutine cannot be passed to the engine.');
    this.requireRoom(thread, depth);
    const top = c.lua_gettop(thread);
    const isEngineType =
      type === TYPE.function || (c.lua_getmetatable(thread, index) && c.lua_rawgeti(thread, -1, ENGINE_TYPE_KEY));
    c.lua_settop(thread, top);
    if (isEngineType) {
      c.lua_rawgeti(thread, REGISTRY, this.split);
      c.lua_pushvalue(thread, index);
      c.lua_callk(thread, 1, -1, 0, 0);
      const value = fromParts(this.readFrom(thread, top + 1));
      c.lua_settop(thread, top);
      return value;
    }
    const entries: [ScriptValue, ScriptValue][] = [];
    for (c.lua_pushnil(thread); c.lua_next(thread, index); c.lua_settop(thread, top + 1))
      entries.push([this.read(thread, top + 1, depth + 1, earlier), this.read(thread, top + 2, depth + 1, earlier)]);
    return tableOf(entries);
  }
}
