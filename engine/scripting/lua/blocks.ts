import { STREAM_ARRAYS, type StreamValues } from '../api/buffers';
import type { HostFunction, Thread } from './c-api';
import type { LuaWasm } from './wasm';

/** What `buffer.lua` works on blocks of bytes with. Only numbers cross, and nothing outside a block is touched. */
export function blockFunctions(wasm: LuaWasm): Record<string, HostFunction> {
  const { c } = wasm;
  let views: StreamValues[] = [];
  const number = (thread: Thread, index: number): number => c.lua_tonumberx(thread, index, 0);

  /** For the arguments block, type and index: all of Lua's memory as that type, and the value's place in it, or -1. */
  const locate = (thread: Thread): [StreamValues, number] => {
    if (views[0]?.buffer !== c.memory.buffer) views = STREAM_ARRAYS.map((type) => new type(c.memory.buffer));
    const view = views[number(thread, 2)] ?? views[0];
    const [start, index, size] = [c.lua_touserdata(thread, 1), number(thread, 3), view.BYTES_PER_ELEMENT];
    const isInside = start > 0 && index >= 1 && index * size <= Number(c.lua_rawlen(thread, 1));
    return [view, isInside && Number.isInteger(index) ? start / size + index - 1 : -1];
  };

  return {
    peek(thread) {
      const [view, at] = locate(thread);
      if (at < 0) return 0;
      if (Number.isSafeInteger(view[at])) c.lua_pushinteger(thread, BigInt(view[at]));
      else c.lua_pushnumber(thread, view[at]);
      return 1;
    },
    poke(thread) {
      const [view, at] = locate(thread);
      // The bits of a NaN depend on the processor that made it.
      if (at >= 0) view[at] = number(thread, 4) || 0;
      c.lua_pushboolean(thread, Number(at >= 0));
      return 1;
    },
    /** Takes a block and a byte offset to write at, another pair to read at, and a length. Returns whether they fit. */
    move(thread) {
      const [to, from, length] = [number(thread, 2), number(thread, 4), number(thread, 5)];
      const [target, source] = [wasm.bytesAt(thread, 1), wasm.bytesAt(thread, 3)];
      const isBlock = c.lua_touserdata(thread, 1) > 0;
      const fits =
        isBlock && Math.min(to, from, length) >= 0 && to + length <= target.length && from + length <= source.length;
      if (fits) target.set(source.subarray(from, from + length), to);
      c.lua_pushboolean(thread, Number(fits));
      return 1;
    },
    to_string(thread) {
      const { byteOffset, length } = wasm.bytesAt(thread, 1);
      c.lua_pushlstring(thread, byteOffset, length);
      return 1;
    },
  };
}
