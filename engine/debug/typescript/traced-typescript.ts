import type { Host } from '../../scripting/typescript/runtime/host';
import { moduleType } from '../../scripting/typescript/schema';
import type { Component } from '../../world/component';
import type { World } from '../../world/world';
import type { TracedLanguage } from '../script-access';
import type { Tracer } from '../tracer';
import type { Value } from '../values';
import { type Instrumenter, PROBE } from './instrument';
import { JsActivation } from './js-activation';
import { TYPESCRIPT_ACCESS } from './js-value';
import { type Epoch, type ScopeAccess, UndoLog } from './undo-log';

/** The language's own globals, without what a game has put there, which belongs to the game that is being played. */
function ownGlobalObject(): object {
  const builtIn = Object.entries(Object.getOwnPropertyDescriptors(globalThis)).filter(
    ([, { enumerable, get }]) => !enumerable && !get,
  );
  return Object.defineProperties({}, Object.fromEntries(builtIn));
}

/** What instrumented modules call as they run. Make it before the game starts. */
export class TracedTypeScript implements TracedLanguage {
  readonly componentType = moduleType.name;
  readonly withSelf = TYPESCRIPT_ACCESS.withSelf;
  readonly tracer: Tracer;
  readonly undoLog: UndoLog;
  private readonly host: Host;
  private readonly tables: Instrumenter;
  /** The top level of each module that has loaded. After a reload, callbacks may still run in the earlier versions. */
  private modules: readonly { call: JsActivation; access: ScopeAccess }[] = [];
  private taskCount = 0;
  private readonly globalObject = ownGlobalObject();

  constructor(host: Host, tables: Instrumenter, tracer: Tracer) {
    this.host = host;
    this.tables = tables;
    this.tracer = tracer;
    this.undoLog = new UndoLog(host.game);
    host.extraGlobals = { [PROBE]: this, globalThis: this.globalObject };
  }

  /** Begins an epoch of the undo log, with the game's `states`, the modules' variables, and which modules have loaded. */
  saveState(states: unknown): Epoch {
    const { undoLog, modules, host, taskCount } = this;
    const epoch = undoLog.begin();
    epoch.undos.push(() => {
      [this.modules, this.taskCount] = [modules, taskCount];
    });
    // What a waiting task will do next lies in the engine's closures.
    const waiting = host.tasks.isIdle ? [] : [...host.tasks.state.suspended];
    epoch.spoilers.push(() => waiting.some((each) => !host.tasks.state.suspended.has(each)));
    undoLog.save([
      states,
      this.globalObject,
      Object.values(host).filter((each) => each instanceof Map || each instanceof Set),
    ]);
    for (const { call, access } of modules) undoLog.saveVariables(['exports', ...call.info.scope.names], access);
    return epoch;
  }

  evaluateIn<T>(world: World, { entity, id, data }: Component, expression: string, use: (value: Value) => T): T {
    const { host } = this;
    const file: string = Reflect.get(data, 'file');
    const module = this.modules.findLast(({ call }) => call.file === file);
    if (!module) throw new Error(`${file} has not loaded.`);
    const scope = new JsActivation(host, module.call.info, 0, module.access);
    // The host would report an error as the game's own.
    const outcome = host.call(file, { game: world.game, world, entity, component: id }, scope, () => {
      try {
        return { result: scope.evaluate(expression, use, data) };
      } catch (error) {
        return { error };
      }
    });
    if (!outcome || 'error' in outcome) throw outcome?.error;
    return outcome.result;
  }

  /** `outer` is the call that made the closure. */
  enter(number: number, outer: JsActivation | undefined, access: ScopeAccess): JsActivation {
    const { undoLog, tracer } = this;
    const info = this.tables.functions[number];
    const call = new JsActivation(this.host, info, undoLog.now, access);
    if (info.isGenerator) call.task = ++this.taskCount;
    if (!outer) this.modules = [...this.modules, { call, access }];
    else if (info.captured.length > 0 && undoLog.isRecording && outer.birth < undoLog.now) {
      outer.savedClosures ??= new Map();
      if (info.isRepeated || outer.savedClosures.get(info) !== undoLog.now)
        undoLog.saveVariables(info.captured, access);
      outer.savedClosures.set(info, undoLog.now);
    }
    if (tracer.isOn && info.isFollowed) tracer.push(call);
    return call;
  }

  reach(call: JsActivation, site: number, access: ScopeAccess): void {
    const { tracer } = this;
    const { line, endLine, scope } = this.tables.sites[site];
    // A generator that is resumed with an error goes straight to its `catch`.
    const depth = tracer.stack.lastIndexOf(call) + 1;
    if (depth === 0) this.pushAgain(call, false);
    else tracer.popTo(depth);
    // As in Lua, a line counts once, unless a loop comes back to it.
    const isSameLine = line === call.line && site > call.site && call.lastEvent >= 0;
    Object.assign(call, { site, scope, access });
    if (!isSameLine) tracer.reach(call, line, endLine);
  }

  /** `call` is undefined if the stack overflowed as it began. */
  leave(call: JsActivation | undefined): void {
    if (!call) return;
    if (call.birth < this.undoLog.now) this.undoLog.spoilAfter(call.birth);
    const depth = this.tracer.stack.lastIndexOf(call);
    if (depth >= 0) this.tracer.popTo(depth);
  }

  suspend<T>(call: JsActivation, value: T): T {
    this.tracer.noteWait(call);
    this.leave(call);
    return value;
  }

  /** The rest of the statement that waited is about to run. */
  resume<T>(call: JsActivation, site: number, access: ScopeAccess, value: T): T {
    if (!this.tracer.isOn || !call.info.isFollowed) return value;
    this.pushAgain(call, true);
    this.reach(call, site, access);
    return value;
  }

  private pushAgain(call: JsActivation, isResumed: boolean): void {
    Object.assign(call, { firstEvent: -1, lastEvent: -1, isResumed });
    this.tracer.push(call);
  }
}
