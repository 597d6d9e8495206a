import { own } from '../../base/json';
import { REGISTRY } from '../../scripting/lua/c-api';
import type { LuaMachine } from '../../scripting/lua/machine';
import { scriptType } from '../../scripting/lua/schema';
import { tokenize } from '../../scripting/lua/tokens';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import type { ScriptAccess } from '../script-access';
import { type Scope, type Value, withChild } from '../values';
import { LuaValue } from './lua-value';

/** Where Lua's registry has the table of globals. */
const GLOBALS_KEY = 2n;
/** Where the engine's table has each script's `self`. See `instances.lua`. */
const SELVES_KEY = 1n;
const TOP_LEVEL_LOCALS = /^local\s+(?:function\s+)?(\w+(?:\s*,\s*\w+)*)/gm;

/** Reads a game's Lua. It leaves dead values above the top of the stack, which the state hash would see. */
export class LuaAccess implements ScriptAccess {
  readonly machine: LuaMachine;
  private readonly game: Game;

  constructor(game: Game, machine: LuaMachine) {
    this.game = game;
    this.machine = machine;
  }

  withSelf<T>(component: Component, use: (self: LuaValue) => T): T | undefined {
    if (component.type !== scriptType.name || component.state === undefined) return undefined;
    const { wasm, engine } = this.machine;
    const push = (): void => {
      wasm.c.lua_rawgeti(wasm.main, REGISTRY, engine);
      wasm.c.lua_rawgeti(wasm.main, -1, SELVES_KEY);
      wasm.c.lua_rawgeti(wasm.main, -1, BigInt(component.state as number));
    };
    return LuaValue.pushed(wasm, wasm.main, push, ({ index }) => use(new LuaValue(wasm, wasm.main, index + 2)));
  }

  /** A field of the table that the engine's own Lua files share. */
  withEngine<T>(name: string, use: (value: LuaValue) => T): T | undefined {
    return this.withRegistered(this.machine.engine, (engine) => engine.field(name, use));
  }

  withGlobals<T>(use: (globals: LuaValue) => T): T {
    return this.withRegistered(GLOBALS_KEY, use);
  }

  sourceOf(file: string): string {
    return own(this.game.bundle.texts, file) ?? '';
  }

  /** Lua keeps no note of which block declared an upvalue, so this goes by the `local` statements that are not indented. */
  topLevelNamesOf(file: string): Set<string> {
    const lists = Array.from(this.sourceOf(file).matchAll(TOP_LEVEL_LOCALS), ([, names]) => names.split(/\s*,\s*/));
    return new Set(lists.flat());
  }

  /**
   * A file's top-level locals. Once that level has run, they live on only as upvalues, so they are gathered from the
   * file's lifecycle functions, its module table and the function that `withRunning` passes on.
   */
  moduleScope(file: string, withRunning?: (use: (work: LuaValue) => void) => void): Scope {
    const eachChild: Scope['eachChild'] = (visit) => {
      const missing = this.topLevelNamesOf(file);
      const search = (work: LuaValue): void => {
        if (!work.isFunction || missing.size === 0) return;
        work.eachUpvalue((name, value) => {
          if (!missing.delete(name)) return;
          if (visit(name, value) === true) missing.clear();
          search(value);
        });
      };
      const searchTable = (table: LuaValue): void => table.eachPair((_, work) => search(work));
      withRunning?.(search);
      this.withEngine('scripts', (scripts) => scripts.field(file, searchTable));
      const moduleName = this.withEngine('module_names', (names) => names.plainField(file));
      this.withEngine('loaded', (loaded) => loaded.field(String(moduleName), searchTable));
    };
    return { name: 'Module', eachChild };
  }

  /**
   * Runs an expression on a thread of its own, since hooks, and so the watchdog, are off in one that is in a hook. The
   * heap is put back afterwards. `instance` is the script that calls the engine, if none is running.
   */
  evaluate<T>(expression: string, scopes: readonly Scope[], use: (value: Value) => T, instance?: number): T {
    const { machine } = this;
    const { wasm, watchdog } = machine;
    const { c } = wasm;
    const saved = machine.save();
    try {
      return watchdog.aside(() => {
        const thread = c.lua_newthread(wasm.main);
        watchdog.arm(thread);
        const mentioned = new Set(tokenize(expression).flatMap(({ kind, text }) => (kind === 'name' ? text : [])));
        const holders = Array.from(mentioned, (name) => ({
          name,
          scope: scopes.find((scope) => withChild(scope, name, () => true)),
        })).filter(({ scope }) => scope);
        const header = `local ${['__engine', ...holders.map(({ name }) => name)]} = ...`;
        const caller = instance === undefined ? '' : `__engine.current = __engine.instances[${instance}]`;
        const isCompiled = wasm.compile(thread, `${header} ${caller} return (${expression}\n)`, '=');
        if (isCompiled) {
          c.lua_checkstack(thread, holders.length + 4);
          c.lua_rawgeti(thread, REGISTRY, machine.engine);
          for (const { name, scope } of holders)
            withChild(scope as Scope, name, (value) => {
              const from = value as LuaValue;
              c.lua_pushvalue(from.thread, from.index);
              c.lua_xmove(from.thread, thread, 1);
            });
        }
        if (isCompiled && c.lua_pcallk(thread, holders.length + 1, 1, 0, 0, 0) === 0)
          return use(new LuaValue(wasm, thread));
        throw new Error(watchdog.runaway?.message ?? this.errorOf(new LuaValue(wasm, thread)));
      });
    } finally {
      wasm.restore(saved);
    }
  }

  private errorOf(raised: LuaValue): string {
    const summary = raised.summary();
    return summary.kind === 'string'
      ? String(summary.json).replace(/^(\[engine \w+\])?:\d+: /, '')
      : 'It raised an error.';
  }

  private withRegistered<T>(key: bigint, use: (value: LuaValue) => T): T {
    const { wasm } = this.machine;
    return LuaValue.pushed(wasm, wasm.main, () => wasm.c.lua_rawgeti(wasm.main, REGISTRY, key), use);
  }
}
