import { RECORD, type Thread } from '../../scripting/lua/c-api';
import { functionNameAt } from '../../scripting/lua/function-names';
import type { Address } from '../../world/messages';
import { Activation } from '../tracer';
import type { Scope, Value } from '../values';
import type { LuaAccess } from './lua-access';
import { LuaValue } from './lua-value';

/** The C string "f", by which `lua_getinfo` pushes a function. It goes into the unused end of the record. */
const PUSH_FUNCTION = [0x66, 0];

export interface LuaFunction {
  file: string;
  header: number;
}

/** A call in progress on one of Lua's threads. */
export class LuaActivation extends Activation {
  readonly file: string;
  readonly header: number;
  readonly thread: Thread;
  /** The address of Lua's own record of the call. */
  readonly callInfo: number;
  private readonly lua: LuaAccess & { globals: Scope };

  constructor(lua: LuaAccess & { globals: Scope }, { file, header }: LuaFunction, thread: Thread, callInfo: number) {
    super();
    this.lua = lua;
    this.file = file;
    this.header = header;
    this.thread = thread;
    this.task = thread;
    this.callInfo = callInfo;
  }

  name(): string {
    return functionNameAt(this.lua.sourceOf(this.file), this.header);
  }

  scopes(): Scope[] {
    return [...this.lexicalScopes(), this.lua.globals];
  }

  evaluate<T>(expression: string, use: (value: Value) => T): T {
    // A helper function has no `self` of its own, and a watch of `self.hp` should not fail on stepping into one.
    const script: Scope = {
      name: 'Script',
      eachChild: (visit) =>
        this.lua.withEngine('current', (current) => current.field('self', (self) => void visit('self', self))),
    };
    return this.lua.evaluate(expression, [...this.lexicalScopes(), script], use);
  }

  owner(): Address | undefined {
    return this.lua.withEngine('current', (current) => {
      const [world, entity, component] = ['world', 'entity', 'component'].map((name) => current.plainField(name));
      return entity === undefined ? undefined : ({ world, entity, component } as Address);
    });
  }

  private lexicalScopes(): Scope[] {
    const outer: Scope['eachChild'] = (visit) => {
      const topLevel = this.lua.topLevelNamesOf(this.file).add('_ENV');
      this.withFunction((work) => work.eachUpvalue((name, value) => !topLevel.has(name) && visit(name, value)));
    };
    return [
      { name: 'Locals', eachChild: (visit) => this.eachLocal(visit) },
      { name: 'Closure', eachChild: outer },
      this.lua.moduleScope(this.file, (use) => this.withFunction(use)),
    ];
  }

  /** Fills the watchdog's `lua_Debug` with this call, and returns it. */
  private locate(): number {
    const { wasm, watchdog } = this.lua.machine;
    const { record } = watchdog;
    for (let level = 0; wasm.c.lua_getstack(this.thread, level, record); level++)
      if (wasm.wordAt(record + RECORD.callInfo) === this.callInfo) return record;
    throw new Error('This call has returned.');
  }

  private withFunction(use: (work: LuaValue) => void): void {
    const { wasm } = this.lua.machine;
    const record = this.locate();
    const option = record + RECORD.size - PUSH_FUNCTION.length;
    wasm.used().set(PUSH_FUNCTION, option);
    LuaValue.pushed(wasm, this.thread, () => wasm.c.lua_getinfo(this.thread, option, record), use);
  }

  private eachLocal(visit: (name: string, value: LuaValue) => unknown): void {
    const { wasm } = this.lua.machine;
    const record = this.locate();
    let pointer = 1;
    const withLocal = <T>(number: number, use: (value: LuaValue) => T): T =>
      LuaValue.pushed(wasm, this.thread, () => (pointer = wasm.c.lua_getlocal(this.thread, record, number)), use);
    // Of two locals with one name the later counts. Lua's own, such as a loop's state, are named in brackets.
    const numbers = new Map<string, number>();
    for (let number = 1; withLocal(number, () => pointer !== 0); number++) numbers.set(wasm.cStringAt(pointer), number);
    for (const [name, number] of numbers)
      if (!name.startsWith('(') && withLocal(number, (value) => visit(name, value)) === true) return;
  }
}
