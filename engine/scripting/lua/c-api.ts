/** The address of a `lua_State`. */
export type Thread = number;
/** A function that Lua can call. It returns how many results it pushed. */
export type HostFunction = (thread: Thread) => number;

/** The part of Lua's C API that is used. Pointers are numbers, and Lua's integers are bigints. */
export interface LuaExports {
  memory: WebAssembly.Memory;
  __indirect_function_table: WebAssembly.Table;
  __wasm_call_ctors(): void;
  emscripten_stack_init(): void;
  emscripten_stack_get_base(): number;
  emscripten_stack_get_end(): number;
  stackSave(): number;
  stackRestore(pointer: number): void;
  setThrew(threw: number, value: number): void;
  malloc(bytes: number): number;
  free(pointer: number): void;
  luaL_newstate(): Thread;
  luaL_openlibs(thread: Thread): void;
  luaL_loadbufferx(thread: Thread, text: number, length: number, name: number, mode: number): number;
  luaL_ref(thread: Thread, table: number): number;
  lua_callk(thread: Thread, count: number, results: number, context: 0, continuation: 0): void;
  lua_pcallk(thread: Thread, count: number, results: number, handler: number, context: 0, continuation: 0): number;
  lua_error(thread: Thread): number;
  lua_checkstack(thread: Thread, room: number): number;
  lua_gettop(thread: Thread): number;
  lua_settop(thread: Thread, index: number): void;
  lua_type(thread: Thread, index: number): number;
  lua_toboolean(thread: Thread, index: number): number;
  lua_tonumberx(thread: Thread, index: number, isNumber: 0): number;
  lua_tolstring(thread: Thread, index: number, length: number): number;
  lua_touserdata(thread: Thread, index: number): number;
  lua_rawlen(thread: Thread, index: number): bigint;
  lua_newuserdatauv(thread: Thread, bytes: number, values: 0): number;
  lua_pushnil(thread: Thread): void;
  lua_pushboolean(thread: Thread, value: number): void;
  lua_pushnumber(thread: Thread, value: number): void;
  lua_pushinteger(thread: Thread, value: bigint): void;
  lua_pushlstring(thread: Thread, text: number, length: number): void;
  lua_pushvalue(thread: Thread, index: number): void;
  lua_pushcclosure(thread: Thread, pointer: number, upvalues: 0): void;
  lua_createtable(thread: Thread, items: number, keys: number): void;
  lua_getmetatable(thread: Thread, index: number): number;
  lua_rawgeti(thread: Thread, index: number, key: bigint): number;
  lua_rawset(thread: Thread, index: number): void;
  lua_next(thread: Thread, index: number): number;
  lua_getupvalue(thread: Thread, index: number, number: number): number;
  lua_sethook(thread: Thread, pointer: number, mask: number, count: number): void;
  lua_getlocal(thread: Thread, record: number, number: number): number;
  lua_isinteger(thread: Thread, index: number): number;
  lua_tointegerx(thread: Thread, index: number, isNumber: 0): bigint;
  lua_topointer(thread: Thread, index: number): number;
  lua_newthread(thread: Thread): Thread;
  lua_xmove(from: Thread, to: Thread, count: number): void;
  lua_status(thread: Thread): number;
  lua_gethookcount(thread: Thread): number;
  lua_getstack(thread: Thread, level: number, record: number): number;
  lua_getinfo(thread: Thread, what: number, record: number): number;
}

export const REGISTRY = -1_001_000;
export const MAX_HEAP_MEGABYTES = 128;
/** Byte offsets into C's `lua_Debug`. */
export const RECORD = { source: 16, sourceLength: 20, line: 24, header: 28, callInfo: 104, size: 128 };
