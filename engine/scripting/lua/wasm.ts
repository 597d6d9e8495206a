import wasmUrl from 'wasmoon/dist/glue.wasm?url&inline';
import { fromBase64 } from '../../base/base64';
import { bytesOfText, holdsBytes, textOfBytes } from '../api/binary-text';
import { type LuaExports, MAX_HEAP_MEGABYTES, type Thread } from './c-api';

const PAGE_BYTES = 0x10000;
const SCRATCH_BYTES = 4096;
const RECENT_TEXTS = 1024;
/** Thrown through JavaScript frames while Lua unwinds for an error. Whoever catches it must throw it on. */
const LONG_JUMP = Symbol('longjmp');

export const isLongJump = (thrown: unknown): boolean => thrown === LONG_JUMP;

let compiled: WebAssembly.Module | undefined;

function luaModule(): WebAssembly.Module {
  compiled ??= new WebAssembly.Module(fromBase64(wasmUrl.slice(wasmUrl.indexOf(',') + 1)) as Uint8Array<ArrayBuffer>);
  return compiled;
}

/** A table holds only WebAssembly's own functions, so this passes one through a module that imports and exports it. */
function toWasmFunction(work: (thread: Thread, record: number) => unknown, isHook: boolean): unknown {
  const signature = isHook ? [2, 0x7f, 0x7f, 0] : [1, 0x7f, 1, 0x7f];
  const header = [0, 0x61, 0x73, 0x6d, 1, 0, 0, 0];
  const sections = [1, 6, 1, 0x60, ...signature, 2, 7, 1, 1, 0x66, 1, 0x66, 0, 0, 7, 5, 1, 1, 0x66, 0, 0];
  const module = new WebAssembly.Module(Uint8Array.from([...header, ...sections]));
  return new WebAssembly.Instance(module, { f: { f: work } }).exports.f;
}

/** One fresh copy of Lua. It has no clock, no files and no network, so it does the same thing on every run. */
export class LuaWasm {
  readonly c: LuaExports;
  readonly main: Thread;
  /** Called in the middle of an allocation that the limit refuses, so it must not touch Lua's stack. */
  onOutOfMemory: (() => void) | undefined;
  private bytes: Uint8Array;
  private words: Uint32Array;
  /** Where the allocator keeps the end of the memory in use, as an index into `words`. */
  private readonly breakAt: number;
  private readonly scratch: number;
  private readonly encoder = new TextEncoder();
  /** Short ASCII text by where it last lay. Names cross again and again, and a string that is used again has its hash. */
  private readonly recentTexts = new Array<string>(RECENT_TEXTS).fill('');

  constructor() {
    this.c = new WebAssembly.Instance(luaModule(), this.imports()).exports as object as LuaExports;
    const { c } = this;
    this.bytes = new Uint8Array(c.memory.buffer);
    this.words = new Uint32Array(c.memory.buffer);
    c.emscripten_stack_init();
    // The heap starts where the stack ends, and nothing has been allocated yet.
    this.breakAt = this.words.indexOf(c.emscripten_stack_get_base());
    if (this.breakAt < 0) throw new Error('This build of Lua does not have the layout that Diorama expects.');
    this.printWholeFloatsAsIntegers();
    c.__wasm_call_ctors();
    this.scratch = c.malloc(SCRATCH_BYTES);
    this.main = c.luaL_newstate();
  }

  /** Returns the C pointer of the function. */
  addFunction(work: (thread: Thread, record: number) => unknown, isHook = false): number {
    const table = this.c.__indirect_function_table;
    const pointer = table.grow(1);
    table.set(pointer, toWasmFunction(work, isHook));
    return pointer;
  }

  wordAt(pointer: number): number {
    return this.words[pointer >>> 2];
  }

  textAt(pointer: number, length: number): string {
    if (length > 32) return textOfBytes(this.bytes.subarray(pointer, pointer + length));
    const { bytes, recentTexts } = this;
    const slot = (pointer >>> 3) % RECENT_TEXTS;
    const recent = recentTexts[slot];
    let same = 0;
    if (recent.length === length) while (same < length && recent.charCodeAt(same) === bytes[pointer + same]) same++;
    if (same === length && recent.length === length) return recent;
    const codes: number[] = [];
    for (let i = 0; i < length; i++) {
      if (bytes[pointer + i] > 127) return textOfBytes(bytes.subarray(pointer, pointer + length));
      codes.push(bytes[pointer + i]);
    }
    recentTexts[slot] = String.fromCharCode(...codes);
    return recentTexts[slot];
  }

  cStringAt(pointer: number): string {
    return this.textAt(pointer, this.bytes.indexOf(0, pointer) - pointer);
  }

  /** A C string that the caller must free, and its length in bytes. */
  allocateText(text: string): [pointer: number, length: number] {
    const encoded = bytesOfText(`${text}\0`);
    const pointer = this.c.malloc(encoded.length);
    if (pointer === 0) throw new Error('Lua has run out of memory.');
    this.bytes.set(encoded, pointer);
    return [pointer, encoded.length - 1];
  }

  readString(thread: Thread, index: number): string {
    const pointer = this.c.lua_tolstring(thread, index, this.scratch);
    return this.textAt(pointer, this.wordAt(this.scratch));
  }

  pushString(thread: Thread, text: string): void {
    const { c, scratch } = this;
    if (text.length <= 32) {
      // Names and ids are short ASCII, which a loop copies faster than the encoder can start.
      let i = 0;
      for (; i < text.length && text.charCodeAt(i) < 128; i++) this.bytes[scratch + i] = text.charCodeAt(i);
      if (i === text.length) {
        c.lua_pushlstring(thread, scratch, i);
        return;
      }
    }
    if (text.length * 3 <= SCRATCH_BYTES && !holdsBytes(text)) {
      const { written } = this.encoder.encodeInto(text, this.bytes.subarray(scratch, scratch + SCRATCH_BYTES));
      c.lua_pushlstring(thread, scratch, written);
      return;
    }
    const [pointer, length] = this.allocateText(text);
    c.lua_pushlstring(thread, pointer, length);
    c.free(pointer);
  }

  /** A view of a string's or a block's own bytes, which is good until Lua next allocates. */
  bytesAt(thread: Thread, index: number): Uint8Array {
    const pointer = this.c.lua_touserdata(thread, index) || this.c.lua_tolstring(thread, index, 0);
    return this.bytes.subarray(pointer, pointer + Number(this.c.lua_rawlen(thread, index)));
  }

  /** Pushes a block: bytes in Lua's own heap, so that they are collected and snapshotted with the rest. */
  pushBlock(thread: Thread, { buffer, byteOffset, byteLength }: ArrayBufferView): void {
    const pointer = this.c.lua_newuserdatauv(thread, byteLength, 0);
    this.bytes.set(new Uint8Array(buffer, byteOffset, byteLength), pointer);
  }

  /** Compiles source text, never bytecode. It pushes the chunk and returns true, or pushes the error. */
  compile(thread: Thread, source: string, chunkName: string): boolean {
    const [[text, length], [name], [mode]] = [source, chunkName, 't'].map((each) => this.allocateText(each));
    const status = this.c.luaL_loadbufferx(thread, text, length, name, mode);
    for (const pointer of [mode, name, text]) this.c.free(pointer);
    return status === 0;
  }

  /** Of the function at `index` on the stack. */
  upvalueNames(thread: Thread, index: number): string[] {
    const names: string[] = [];
    for (let name = this.c.lua_getupvalue(thread, index, 1); name !== 0; ) {
      // The call has pushed the upvalue itself.
      this.c.lua_settop(thread, -2);
      names.push(this.cStringAt(name));
      name = this.c.lua_getupvalue(thread, index, names.length + 1);
    }
    return names;
  }

  /** A view of all the memory in use. Between calls, that is the whole of Lua's state. */
  used(): Uint8Array {
    return this.bytes.subarray(0, this.words[this.breakAt]);
  }

  restore(saved: Uint8Array): void {
    this.used().fill(0);
    this.grow(saved.length);
    this.bytes.set(saved);
  }

  private grow(byteCount: number): void {
    if (byteCount <= this.bytes.length) return;
    const roomy = Math.max(byteCount, Math.min(this.bytes.length * 2, MAX_HEAP_MEGABYTES << 20));
    this.c.memory.grow(Math.ceil((roomy - this.bytes.length) / PAGE_BYTES));
    this.bytes = new Uint8Array(this.c.memory.buffer);
    this.words = new Uint32Array(this.c.memory.buffer);
  }

  /** Lua 5.4 adds ".0" to a float made only of these characters. With none listed, 10 / 2 prints as 5, as in 5.1. */
  private printWholeFloatsAsIntegers(): void {
    const constants = this.bytes.subarray(0, this.c.emscripten_stack_get_end());
    const wanted = this.encoder.encode('\0-0123456789\0');
    const at = constants.findIndex((_, start) => wanted.every((byte, i) => constants[start + i] === byte));
    if (at >= 0) constants[at + 1] = 0;
  }

  private imports(): WebAssembly.Imports {
    const offered: Record<string, (...values: number[]) => unknown> = {
      emscripten_date_now: () => 0,
      _emscripten_get_now_is_monotonic: () => 1,
      environ_sizes_get: () => 0,
      environ_get: () => 0,
      emscripten_resize_heap: (wanted) => {
        const fits = wanted >>> 0 <= MAX_HEAP_MEGABYTES << 20;
        if (fits) this.grow(wanted);
        else this.onOutOfMemory?.();
        return Number(fits);
      },
      _emscripten_throw_longjmp: () => {
        throw LONG_JUMP;
      },
      invoke_vii: (pointer, first, second) => {
        const stack = this.c.stackSave();
        try {
          this.c.__indirect_function_table.get(pointer)(first, second);
        } catch (thrown) {
          this.c.stackRestore(stack);
          if (!isLongJump(thrown)) throw thrown;
          this.c.setThrew(1, 0);
        }
      },
    };
    const imports: WebAssembly.Imports = {};
    for (const { module, name } of WebAssembly.Module.imports(luaModule())) {
      const refuse = (): never => {
        throw new Error(`Lua asked the system for "${name}", which games cannot use.`);
      };
      imports[module] = { ...imports[module], [name]: offered[name] ?? refuse };
    }
    return imports;
  }
}
