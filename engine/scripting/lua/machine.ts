import { own } from '../../base/json';
import { ANONYMOUS, MAX_STACK_FRAMES, messageOf, type Problem, ProblemError } from '../../base/problem';
import type { Game } from '../../world/game';
import type { Memory } from '../../world/systems';
import type { ScriptValue } from '../api/values';
import { type HostFunction, REGISTRY, type Thread } from './c-api';
import { functionNameAt } from './function-names';
import { LUA_51 } from './lua51/service';
import { Marshal } from './marshal';
import { isLongJump, LuaWasm } from './wasm';
import { type Call, type Place, Watchdog } from './watchdog';

/** Lua's `file:line:` before a message. A long path is cut to `...` and its ending. */
const POSITION = /^(\/[^:\n]*|\.\.\.[^:\n]*|\[engine [a-z_]+\]):(\d+): /;

/** The bits of a NaN depend on the processor that made it. */
const [NEGATIVE_NAN, POSITIVE_NAN] = [0xfff80000, 0x7ff80000];

interface Failure {
  message: string;
  calls: Call[];
  /** Where the message says that it was raised. */
  origin?: Place;
}

/**
 * Free slots that a thread's stack always has. Lua grows a nearly full stack before it calls a hook. A debugger's hook
 * would so move all that is allocated later, and with it the order of `pairs` over keys that are tables.
 */
export const SPARE_STACK = { main: 1000, coroutine: 120 };

/** One game's Lua. All of its state is in the heap, so that copying the heap is a snapshot. */
export class LuaMachine implements Memory {
  readonly wasm = new LuaWasm();
  readonly marshal = new Marshal(this.wasm);
  readonly watchdog = new Watchdog(this.wasm);
  readonly isChangedByReading = true;
  /** A reference to the table that the engine's own Lua files share. */
  engine = 0n;
  private readonly game: Game;
  /** The coroutine that called the engine, on which any call back into Lua must run. */
  private thread: Thread = this.wasm.main;
  private depth = 0;
  private enter = 0n;
  private failure: Failure | undefined;
  /** The cause of the game's end, on its way out through the calls in progress. */
  private fatal: ProblemError | undefined;
  private readonly errorHandler = this.wasm.addFunction((thread) => this.noteFailure(thread));

  constructor(game: Game) {
    this.game = game;
  }

  /** Runs the engine's own Lua files in order. Each gets one shared table, which starts with `host` and `settings`. */
  boot(sources: Record<string, string>, host: Record<string, HostFunction>, settings: ScriptValue): void {
    const { wasm } = this;
    const { c, main } = wasm;
    c.lua_checkstack(main, SPARE_STACK.main);
    c.luaL_openlibs(main);
    c.lua_createtable(main, 0, 0);
    for (const [name, work] of Object.entries(host)) {
      wasm.pushString(main, name);
      c.lua_pushcclosure(main, wasm.addFunction(work), 0);
      c.lua_rawset(main, 1);
    }
    this.marshal.push(main, settings);
    c.lua_createtable(main, 0, 0);
    for (const [name, source] of Object.entries(sources)) {
      c.lua_settop(main, 3);
      const isCompiled = wasm.compile(main, source, `=[engine ${name}]`);
      if (isCompiled) for (const index of [3, 1, 2]) c.lua_pushvalue(main, index);
      if (!isCompiled || c.lua_pcallk(main, 3, 3, 0, 0, 0) !== 0) throw new Error(wasm.readString(main, -1));
    }
    // The last file returns these three.
    [this.marshal.split, this.marshal.build, this.enter] = [0, 1, 2].map(() => BigInt(c.luaL_ref(main, REGISTRY)));
    this.engine = BigInt(c.luaL_ref(main, REGISTRY));
    c.lua_settop(main, 0);
  }

  /** Wraps engine code for Lua to call. What it throws becomes a Lua error. */
  expose(work: (values: ScriptValue[]) => readonly unknown[]): HostFunction {
    const { wasm, marshal } = this;
    return (thread) => {
      const outer = this.thread;
      this.thread = thread;
      marshal.count = 0;
      try {
        const results = work(marshal.readFrom(thread, 1));
        for (const result of results) marshal.push(thread, result);
        return results.length;
      } catch (error) {
        if (isLongJump(error)) throw error;
        wasm.pushString(thread, messageOf(error));
        return wasm.c.lua_error(thread);
      } finally {
        this.thread = outer;
        this.watchdog.charge(80 + 20 * marshal.count);
      }
    };
  }

  /** Calls one of the entries in `instances.lua`. When a script fails, it is reported, and the result is undefined. */
  run(entry: string, ...values: unknown[]): ScriptValue[] | undefined {
    if (this.depth === 0) this.watchdog.reset(this.thread);
    this.depth++;
    try {
      const results = this.protectedCall(entry, values);
      if (!this.fatal && (!results || this.watchdog.runaway)) this.recover();
      else if (!this.fatal) return results;
      if (this.fatal) throw this.fatal;
      return undefined;
    } finally {
      if (--this.depth === 0) this.fatal = undefined;
    }
  }

  save(): Uint8Array {
    return this.wasm.used().slice();
  }

  restore(bytes: Uint8Array): void {
    this.watchdog.reset(this.wasm.main);
    this.wasm.restore(bytes);
  }

  /** Of the heap alone: what lies on the C stack between calls means nothing. */
  digest(): number[] {
    const { buffer, length } = this.wasm.used();
    const words = new Uint32Array(buffer, 0, length >>> 2);
    let [low, high] = [0, 0];
    for (let i = this.wasm.c.emscripten_stack_get_base() >>> 2; i < words.length; i++) {
      const word = words[i] === NEGATIVE_NAN ? POSITIVE_NAN : words[i];
      low = Math.imul(low ^ word, 0x01000193) ^ (low >>> 15);
      high = Math.imul(((high << 13) | (high >>> 19)) + word, 0x85ebca6b);
    }
    return [low, high];
  }

  private protectedCall(entry: string, values: unknown[]): ScriptValue[] | undefined {
    const { thread, marshal } = this;
    const { c } = this.wasm;
    const top = c.lua_gettop(thread);
    this.failure = undefined;
    marshal.count = 0;
    try {
      c.lua_checkstack(thread, values.length + 8);
      c.lua_pushcclosure(thread, this.errorHandler, 0);
      c.lua_rawgeti(thread, REGISTRY, this.enter);
      for (const value of [this.depth, entry, ...values]) marshal.push(thread, value);
      return c.lua_pcallk(thread, values.length + 2, -1, top + 1, 0, 0) === 0
        ? marshal.readFrom(thread, top + 2)
        : undefined;
    } catch (error) {
      // Outside a protected call, Lua can only abort when it has no memory for an argument.
      if (this.watchdog.runaway?.kind !== 'memory' || isLongJump(error)) throw error;
      return undefined;
    } finally {
      c.lua_settop(thread, top);
    }
  }

  /** Runs where the error was raised, before the stack unwinds. */
  private noteFailure(thread: Thread): number {
    const { wasm } = this;
    const isText = [3, 4].includes(wasm.c.lua_type(thread, 1));
    let message = isText ? wasm.readString(thread, 1) : 'An error was raised with a value that is not a message.';
    let origin: Place | undefined;
    // A message that was raised again, as out of a coroutine, has several positions. The last is its origin.
    for (let match = POSITION.exec(message); match; match = POSITION.exec(message)) {
      const [whole, name, line] = match;
      const isMeant = (path: string): boolean => path === name || (name[0] === '.' && path.endsWith(name.slice(3)));
      const file = Object.keys(this.game.bundle.texts).find(isMeant);
      if (file) origin = { file, line: Number(line) };
      message = message.slice(whole.length);
    }
    this.failure = { message, origin, calls: this.watchdog.callsOf(thread) };
    return 1;
  }

  /** The file and line of a failure, with its stack. */
  private placeOf({ calls, origin = calls[0] }: Failure): (Place & Pick<Problem, 'stack'>) | undefined {
    if (!origin) return undefined;
    const { file, line } = origin;
    const stack = calls.slice(0, MAX_STACK_FRAMES).map(({ header, ...place }) => ({
      ...place,
      name: functionNameAt(own(this.game.bundle.texts, place.file) ?? '', header),
    }));
    // The calls of a coroutine are gone by the time that its error is raised again.
    if (!stack.some((each) => each.file === file && each.line === line)) stack.unshift({ file, line, name: ANONYMOUS });
    return { file, line, stack };
  }

  private recover(): void {
    const { runaway } = this.watchdog;
    const failure: Failure = runaway ??
      this.failure ?? { message: 'Lua could not go on: its stack is full.', calls: [] };
    const place = this.placeOf(failure);
    const line = place && own(this.game.bundle.texts, place.file)?.split('\n', place.line)[place.line - 1];
    const message = this.game.services.find(LUA_51)?.explain(failure.message, line ?? '') ?? failure.message;
    // The memory is still held by whatever took it, so no script could go on.
    if (runaway?.kind === 'memory') {
      this.fatal = new ProblemError(place?.file ?? this.game.bundle.scene, message, place);
      return;
    }
    if (runaway) this.watchdog.reset(this.thread);
    const key = place ? `${place.file}:${place.line}` : '';
    const [isNew, script] = this.protectedCall('recover', [key, runaway !== undefined]) ?? [true];
    const file = typeof script === 'string' ? script : this.game.bundle.scene;
    if (isNew) this.game.problems.emit({ severity: 'error', file, ...place, message } satisfies Problem);
  }
}
