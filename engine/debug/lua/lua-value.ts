import type { Thread } from '../../scripting/lua/c-api';
import type { LuaWasm } from '../../scripting/lua/wasm';
import { numberSummary, numberText, type Summary, stringSummary, textOf, type Value, withChild } from '../values';

const TYPE = { nil: 0, boolean: 1, number: 3, string: 4, table: 5, function: 6, block: 7, thread: 8 };
const OPAQUE: Record<number, string> = { [TYPE.function]: 'function', [TYPE.thread]: 'coroutine' };
const AXES: Record<string, string> = { vector3: 'xyz', vector4: 'xyzw', quat: 'xyzw' };
/** Set in the metatable of each of the engine's own types. `values.lua` has the same number. */
const ENGINE_TYPE_KEY = -7001n;

/** By the address of a metatable of the engine's. They last as long as their Lua does. */
const typeNames = new WeakMap<LuaWasm, Map<number, string>>();

/**
 * A value on a thread's stack. Nothing here allocates in Lua, not even a string to look a field up by, since that
 * could bring a collection forward or move what the game allocates next.
 */
export class LuaValue implements Value {
  readonly assignment = ' = ';
  readonly wasm: LuaWasm;
  readonly thread: Thread;
  /** Counted from the bottom. */
  readonly index: number;

  constructor(wasm: LuaWasm, thread: Thread, index = wasm.c.lua_gettop(thread)) {
    this.wasm = wasm;
    this.thread = thread;
    this.index = index;
  }

  /** Passes on whatever `push` pushes, and then takes it off. */
  static pushed<T>(wasm: LuaWasm, thread: Thread, push: () => unknown, use: (value: LuaValue) => T): T {
    const top = wasm.c.lua_gettop(thread);
    wasm.c.lua_checkstack(thread, 4);
    try {
      push();
      return use(new LuaValue(wasm, thread, top + 1));
    } finally {
      wasm.c.lua_settop(thread, top);
    }
  }

  get isTable(): boolean {
    return this.type === TYPE.table;
  }

  get isFunction(): boolean {
    return this.type === TYPE.function;
  }

  /** Of a table, a function or a thread. */
  get address(): number {
    return this.wasm.c.lua_topointer(this.thread, this.index);
  }

  private get type(): number {
    return this.wasm.c.lua_type(this.thread, this.index);
  }

  summary(): Summary {
    const { wasm, thread, index, type } = this;
    const { c } = wasm;
    if (type === TYPE.number) {
      const value = c.lua_tonumberx(thread, index, 0);
      const isLong = !Number.isSafeInteger(value) && c.lua_isinteger(thread, index);
      return numberSummary(value, isLong ? String(c.lua_tointegerx(thread, index, 0)) : undefined);
    }
    if (type === TYPE.string) return stringSummary(wasm.readString(thread, index));
    if (type === TYPE.nil) return { kind: 'nil', text: 'nil', json: null };
    if (type === TYPE.table)
      return this.engineSummary() ?? { kind: 'table', firstIndex: this.isList() ? 1 : undefined };
    if (type !== TYPE.boolean) return { kind: 'other', text: OPAQUE[type] ?? 'bytes', json: OPAQUE[type] ?? 'bytes' };
    const json = c.lua_toboolean(thread, index) !== 0;
    return { kind: 'boolean', text: String(json), json };
  }

  eachChild(visit: (name: string, child: LuaValue) => unknown): void {
    this.eachPair((key, value) => visit(key.asName(), value));
  }

  eachPair(visit: (key: LuaValue, value: LuaValue) => unknown): void {
    const { wasm, thread, index } = this;
    const { c } = wasm;
    if (!this.isTable || !c.lua_checkstack(thread, 4)) return;
    const top = c.lua_gettop(thread);
    const [key, value] = [new LuaValue(wasm, thread, top + 1), new LuaValue(wasm, thread, top + 2)];
    try {
      for (c.lua_pushnil(thread); c.lua_next(thread, index); c.lua_settop(thread, top + 1))
        if (visit(key, value) === true) return;
    } finally {
      c.lua_settop(thread, top);
    }
  }

  field<T>(name: string, use: (value: LuaValue) => T): T | undefined {
    return withChild(this, name, (child) => use(child as LuaValue));
  }

  /** Of a function. */
  eachUpvalue(visit: (name: string, value: LuaValue) => unknown): void {
    const { wasm, thread, index } = this;
    for (let number = 1, name = 1; name !== 0; number++) {
      const push = (): number => (name = wasm.c.lua_getupvalue(thread, index, number));
      if (LuaValue.pushed(wasm, thread, push, (value) => name && visit(wasm.cStringAt(name), value)) === true) return;
    }
  }

  /** A field that holds a number, a string or a hash. */
  plainField(name: string): unknown {
    return this.field(name, (value) => Reflect.get(value.summary(), 'json'));
  }

  private asName(): string {
    if (this.type === TYPE.string) return this.wasm.readString(this.thread, this.index);
    const isPlain = this.isTable && !this.engineSummary();
    return isPlain ? `table ${this.address.toString(16)}` : textOf(this);
  }

  private isList(): boolean {
    const length = Number(this.wasm.c.lua_rawlen(this.thread, this.index));
    let count = 0;
    if (length > 0) this.eachPair(() => ++count > length);
    return length > 0 && count === length;
  }

  private engineType(): string | undefined {
    const { wasm, thread, index } = this;
    const push = (): unknown => wasm.c.lua_getmetatable(thread, index) || wasm.c.lua_pushnil(thread);
    return LuaValue.pushed(wasm, thread, push, (metatable) => {
      if (!metatable.isTable || !wasm.c.lua_rawgeti(thread, metatable.index, ENGINE_TYPE_KEY)) return undefined;
      const names = typeNames.get(wasm) ?? new Map<number, string>();
      typeNames.set(wasm, names);
      if (!names.has(metatable.address)) names.set(metatable.address, String(metatable.plainField('__name')));
      return names.get(metatable.address);
    });
  }

  private engineSummary(): Summary | undefined {
    const type = this.engineType();
    if (type === undefined) return undefined;
    if (type === 'hash') {
      const json = String(this.plainField('text'));
      return { kind: 'other', text: `hash(${JSON.stringify(json)})`, json };
    }
    if (type === 'url') {
      const [socket = '', path = '', fragment] = ['socket', 'path', 'fragment'].map((part) => this.plainField(part));
      const json = `${socket}:${path}${fragment ? `#${fragment}` : ''}`;
      return { kind: 'other', text: `url(${JSON.stringify(json)})`, json };
    }
    const json = Array.from(AXES[type] ?? '', (axis) => this.plainField(axis));
    if (json.length === 0 || !json.every((part) => typeof part === 'number')) return { kind: 'table', className: type };
    return {
      kind: 'vector',
      get text(): string {
        return `${type}(${json.map(numberText).join(', ')})`;
      },
      json,
    };
  }
}
