import { RECORD, type Thread } from '../../scripting/lua/c-api';
import type { LuaMachine } from '../../scripting/lua/machine';
import { scriptType } from '../../scripting/lua/schema';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import type { TracedLanguage } from '../script-access';
import type { Tracer } from '../tracer';
import type { Scope, Value } from '../values';
import { LuaAccess } from './lua-access';
import { LuaActivation, type LuaFunction } from './lua-activation';

const EVENT = { call: 0, return: 1, line: 2, tailCall: 4 };
const YIELDED = 1;
/**
 * Lua's structures, read directly since hooks fire millions of times. A call's record starts with the address of its
 * function's slot on the stack. A slot holds a pointer, and then a tag; a Lua closure points to its compiled code.
 */
const [SLOT_TAG, LUA_CLOSURE_TAG, CLOSURE_CODE] = [8, 0x46, 12];

/** Tells a tracer what a game's Lua does, through Lua's hooks. Make it before the game starts. */
export class TracedLua extends LuaAccess implements TracedLanguage {
  readonly componentType = scriptType.name;
  /** The globals that the game's own scripts have defined. */
  readonly globals: Scope;
  private readonly tracer: Tracer;
  /** By the address of their compiled code. Null stands for the engine's own. */
  private readonly functions = new Map<number, LuaFunction | null>();
  private lastThread: Thread = 0;

  constructor(game: Game, machine: LuaMachine, tracer: Tracer) {
    super(game, machine);
    this.tracer = tracer;
    const builtIn = new Set<string>();
    this.withGlobals((globals) => globals.eachChild((name) => void builtIn.add(name)));
    this.globals = {
      name: 'Globals',
      eachChild: (visit) =>
        this.withGlobals((globals) => globals.eachChild((name, value) => !builtIn.has(name) && visit(name, value))),
    };
  }

  setTracing(isOn: boolean): void {
    const { watchdog, wasm } = this.machine;
    watchdog.trace = isOn ? this.hook : undefined;
    this.functions.clear();
    this.lastThread = wasm.main;
    watchdog.arm(wasm.main);
    this.withEngine('threads', (threads) => threads.eachPair((thread) => watchdog.arm(thread.address)));
  }

  evaluateIn<T>(_world: World, component: Component, expression: string, use: (value: Value) => T): T {
    const script: Scope = {
      name: 'Script',
      eachChild: (visit) => void this.withSelf(component, (self) => visit('self', self)),
    };
    const module = this.moduleScope(Reflect.get(component.data, 'file'));
    return this.evaluate(expression, [script, module], use, component.state as number | undefined);
  }

  private readonly hook = (thread: Thread, event: number, record: number): void => {
    const { tracer } = this;
    const { wasm } = this.machine;
    if (!tracer.isOn) return;
    if (thread !== this.lastThread) this.switchTo(thread, event === EVENT.call);
    const callInfo = wasm.wordAt(record + RECORD.callInfo);
    const slot = wasm.wordAt(callInfo);
    // An error ends calls without a word. Those are the ones that lie higher on the stack than this one.
    let depth = tracer.stack.length;
    let top = tracer.stack[depth - 1];
    const lowestEnded = event === EVENT.line ? slot + 1 : slot;
    while (top instanceof LuaActivation && top.thread === thread && wasm.wordAt(top.callInfo) >= lowestEnded)
      top = tracer.stack[--depth - 1];
    tracer.popTo(depth);
    if (event === EVENT.line) {
      if (top instanceof LuaActivation && top.callInfo === callInfo)
        tracer.reach(top, wasm.wordAt(record + RECORD.line));
    } else if (event !== EVENT.return) this.enter(thread, record);
  };

  private enter(thread: Thread, record: number): void {
    const { wasm, watchdog } = this.machine;
    const callInfo = wasm.wordAt(record + RECORD.callInfo);
    const slot = wasm.wordAt(callInfo);
    if ((wasm.wordAt(slot + SLOT_TAG) & 0xff) !== LUA_CLOSURE_TAG) return;
    const code = wasm.wordAt(wasm.wordAt(slot) + CLOSURE_CODE);
    let known = this.functions.get(code);
    if (known === undefined) {
      known = watchdog.callIn(thread, record) ?? null;
      // A file's top level is collected once it has run, and other code may take its address.
      if (known?.header !== 0) this.functions.set(code, known);
    }
    if (known) this.tracer.push(new LuaActivation(this, known, thread, callInfo));
  }

  /** A coroutine has yielded, failed or been resumed. With `isNewCall`, the innermost call is left to the hook. */
  private switchTo(thread: Thread, isNewCall: boolean): void {
    const { tracer } = this;
    const { wasm, watchdog } = this.machine;
    this.lastThread = thread;
    const firstLeft = tracer.stack.findIndex((each) => each instanceof LuaActivation && wasm.c.lua_status(each.thread));
    if (firstLeft >= 0) {
      for (const each of tracer.stack.slice(firstLeft))
        if (each instanceof LuaActivation && wasm.c.lua_status(each.thread) === YIELDED) tracer.noteWait(each);
      tracer.popTo(firstLeft);
    }
    if (tracer.stack.some((each) => each instanceof LuaActivation && each.thread === thread)) return;
    let level = 0;
    while (wasm.c.lua_getstack(thread, level, watchdog.record)) level++;
    while (level-- > Number(isNewCall)) {
      wasm.c.lua_getstack(thread, level, watchdog.record);
      const call = watchdog.callIn(thread, watchdog.record);
      if (!call) continue;
      const activation = new LuaActivation(this, call, thread, wasm.wordAt(watchdog.record + RECORD.callInfo));
      activation.isResumed = true;
      tracer.push(activation);
      // The rest of the line that yielded is about to run.
      tracer.reach(activation, call.line);
    }
  }
}
