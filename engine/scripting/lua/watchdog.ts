import { type LuaWasm, MAX_HEAP_MEGABYTES, type Thread } from './wasm';

export interface Place {
  file: string;
  line: number;
}

export interface Runaway {
  kind: 'loop' | 'memory';
  message: string;
  place: Place | undefined;
}

const COUNT_MASK = 8;
const INSTRUCTIONS_A_CHECK = 1000;
/** What one call from the engine may spend. Being a count, it runs out at the same place on every machine. */
const INSTRUCTION_BUDGET = 50_000_000;
/** For loops of few but slow instructions, such as joining ever longer strings. Only a failing game can observe it. */
const PATIENCE_MS = 3000;
/** Byte offsets into C's `lua_Debug`. */
const RECORD = { source: 16, sourceLength: 20, line: 24, size: 128 };
const MAX_FRAMES_SEARCHED = 40;

const MESSAGES = {
  loop: 'This code ran for too long, and was stopped. Look for an endless loop, or spread the work over several steps.',
  memory: `Lua has used all of its ${MAX_HEAP_MEGABYTES} MB of memory. Look for a table or a string that keeps growing.`,
};

/** Stops Lua code that would never end, or would eat all memory, and says where it was. */
export class Watchdog {
  /** Once set, every further instruction fails, so that no `pcall` can carry on. */
  runaway: Runaway | undefined;
  private spent = 0;
  private startedAt: number | undefined;
  private readonly wasm: LuaWasm;
  private readonly hook: number;
  private readonly record: number;
  private readonly sourceAndLine: number;

  constructor(wasm: LuaWasm) {
    this.wasm = wasm;
    this.hook = wasm.addFunction((thread) => this.check(thread), true);
    this.record = wasm.c.malloc(RECORD.size);
    [this.sourceAndLine] = wasm.allocateText('Sl');
    wasm.onOutOfMemory = (): void => this.trip(wasm.main, 'memory');
    this.arm(wasm.main, INSTRUCTIONS_A_CHECK);
  }

  /** Grants a whole budget again. */
  reset(thread: Thread): void {
    if (this.runaway) for (const each of [thread, this.wasm.main]) this.arm(each, INSTRUCTIONS_A_CHECK);
    this.runaway = undefined;
    this.spent = 0;
    this.startedAt = undefined;
  }

  /** Counts work that the engine did for a script, in instructions of about the same cost. */
  charge(instructions: number): void {
    this.spent += instructions;
  }

  /** The innermost line of the project's own code that is running. It allocates nothing. */
  placeOf(thread: Thread): Place | undefined {
    const { wasm, record } = this;
    for (let level = 0; level < MAX_FRAMES_SEARCHED && wasm.c.lua_getstack(thread, level, record); level++) {
      wasm.c.lua_getinfo(thread, this.sourceAndLine, record);
      const length = Math.min(wasm.wordAt(record + RECORD.sourceLength), 4096);
      const source = wasm.textAt(wasm.wordAt(record + RECORD.source), length);
      if (source.startsWith('@/')) return { file: source.slice(1), line: wasm.wordAt(record + RECORD.line) };
    }
    return undefined;
  }

  private arm(thread: Thread, count: number): void {
    this.wasm.c.lua_sethook(thread, this.hook, COUNT_MASK, count);
  }

  private trip(thread: Thread, kind: Runaway['kind']): void {
    this.runaway ??= { kind, message: MESSAGES[kind], place: this.placeOf(thread) };
    for (const each of [thread, this.wasm.main]) this.arm(each, 1);
  }

  private check(thread: Thread): void {
    const { c } = this.wasm;
    // biome-ignore lint/style/noRestrictedGlobals: the clock can only end a script that is already stuck.
    const now = performance.now();
    this.startedAt ??= now;
    this.spent += INSTRUCTIONS_A_CHECK;
    if (this.runaway || this.spent > INSTRUCTION_BUDGET || now - this.startedAt > PATIENCE_MS) {
      this.trip(thread, 'loop');
      c.lua_pushnil(thread);
      c.lua_error(thread);
    }
    // A coroutine may still be armed from an earlier runaway.
    if (c.lua_gethookcount(thread) === 1) this.arm(thread, INSTRUCTIONS_A_CHECK);
  }
}
