import { MAX_HEAP_MEGABYTES, RECORD, type Thread } from './c-api';
import type { LuaWasm } from './wasm';

export interface Place {
  file: string;
  line: number;
}

/** `header` is the line on which the function starts. */
export type Call = Place & { header: number };

export interface Runaway {
  kind: 'loop' | 'memory';
  message: string;
  /** Innermost first. */
  calls: Call[];
}

const [COUNT_EVENT, COUNT_MASK, ALL_EVENTS_MASK] = [3, 8, 15];
const INSTRUCTIONS_A_CHECK = 1000;
/** What one call from the engine may spend. Being a count, it runs out at the same place on every machine. */
const INSTRUCTION_BUDGET = 50_000_000;
/** For loops of few but slow instructions, such as joining ever longer strings. Only a failing game can observe it. */
const PATIENCE_MS = 3000;
const MAX_FRAMES_SEARCHED = 60;

const MESSAGES = {
  loop: 'This code ran for too long, and was stopped. Look for an endless loop, or spread the work over several steps.',
  memory: `Lua has used all of its ${MAX_HEAP_MEGABYTES} MB of memory. Look for a table or a string that keeps growing.`,
};

/** Stops Lua code that would never end, or would eat all memory, and says where it was. */
export class Watchdog {
  /** Once set, every further instruction fails, so that no `pcall` can carry on. */
  runaway: Runaway | undefined;
  /** A thread has one hook, so a debugger hears of calls, returns and lines through this one. `arm` each thread after setting it. */
  trace: ((thread: Thread, event: number, record: number) => void) | undefined;
  /** Room for one `lua_Debug`. */
  readonly record: number;
  /** Multiplies the budget and the patience. */
  allowance = 1;
  private spent = 0;
  private startedAt: number | undefined;
  private readonly wasm: LuaWasm;
  private readonly hook: number;
  private readonly sourceAndLine: number;

  constructor(wasm: LuaWasm) {
    this.wasm = wasm;
    this.hook = wasm.addFunction((thread, record) => {
      const event = wasm.wordAt(record);
      if (event === COUNT_EVENT) this.check(thread);
      else this.trace?.(thread, event, record);
    }, true);
    this.record = wasm.c.malloc(RECORD.size);
    [this.sourceAndLine] = wasm.allocateText('Sl');
    wasm.onOutOfMemory = (): void => this.trip(wasm.main, 'memory');
    this.arm(wasm.main);
  }

  /** Grants a whole budget again. */
  reset(thread: Thread): void {
    if (this.runaway) for (const each of [thread, this.wasm.main]) this.arm(each);
    this.runaway = undefined;
    this.spent = 0;
    this.startedAt = undefined;
  }

  /** Counts work that the engine did for a script, in instructions of about the same cost. */
  charge(instructions: number): void {
    this.spent += instructions;
  }

  /** Runs code on a budget of its own, and then goes on as if it had not. */
  aside<T>(work: () => T): T {
    const { runaway, spent, startedAt, trace } = this;
    [this.runaway, this.spent, this.startedAt, this.trace] = [undefined, 0, undefined, undefined];
    try {
      return work();
    } finally {
      Object.assign(this, { runaway, spent, startedAt, trace });
    }
  }

  /** The call that a `lua_Debug` stands for, if it is in the project's own code. It allocates nothing in Lua. */
  callIn(thread: Thread, record: number): Call | undefined {
    const { wasm } = this;
    wasm.c.lua_getinfo(thread, this.sourceAndLine, record);
    const length = Math.min(wasm.wordAt(record + RECORD.sourceLength), 4096);
    const source = wasm.textAt(wasm.wordAt(record + RECORD.source), length);
    if (!source.startsWith('@/')) return undefined;
    return {
      file: source.slice(1),
      line: wasm.wordAt(record + RECORD.line),
      header: wasm.wordAt(record + RECORD.header),
    };
  }

  /** The calls of the project's own code that are in progress, innermost first. */
  callsOf(thread: Thread): Call[] {
    const calls: Call[] = [];
    for (let level = 0; level < MAX_FRAMES_SEARCHED && this.wasm.c.lua_getstack(thread, level, this.record); level++) {
      const call = this.callIn(thread, this.record);
      if (call) calls.push(call);
    }
    return calls;
  }

  arm(thread: Thread, count = INSTRUCTIONS_A_CHECK): void {
    this.wasm.c.lua_sethook(thread, this.hook, this.trace ? ALL_EVENTS_MASK : COUNT_MASK, count);
  }

  private trip(thread: Thread, kind: Runaway['kind']): void {
    this.runaway ??= { kind, message: MESSAGES[kind], calls: this.callsOf(thread) };
    for (const each of [thread, this.wasm.main]) this.arm(each, 1);
  }

  private check(thread: Thread): void {
    const { c } = this.wasm;
    // biome-ignore lint/style/noRestrictedGlobals: the clock can only end a script that is already stuck.
    const now = performance.now();
    this.startedAt ??= now;
    this.spent += INSTRUCTIONS_A_CHECK;
    // Tracing is slow, and the step that it repeats has come to an end before.
    const isLate = now - this.startedAt > PATIENCE_MS * this.allowance * (this.trace ? 20 : 1);
    if (this.runaway || this.spent > INSTRUCTION_BUDGET * this.allowance || isLate) {
      this.trip(thread, 'loop');
      c.lua_pushnil(thread);
      c.lua_error(thread);
    }
    // A coroutine may still be armed from an earlier runaway.
    if (c.lua_gethookcount(thread) === 1) this.arm(thread);
  }
}
