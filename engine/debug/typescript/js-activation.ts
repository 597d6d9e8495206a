import { parseExpression } from '@babel/parser';
import { own } from '../../base/json';
import { messageOf } from '../../base/problem';
import type { Host } from '../../scripting/typescript/runtime/host';
import { LIBRARY_NAME } from '../../scripting/typescript/schema';
import type { Address } from '../../world/messages';
import { Activation } from '../tracer';
import type { Scope, Value } from '../values';
import type { FunctionInfo, SyntaxScope } from './instrument';
import { JsValue } from './js-value';
import type { ScopeAccess } from './undo-log';

/** The compiler's own variables start with an underscore. An import's is one that holds a module's exports. */
const isCompilers = (name: string, value: unknown): boolean =>
  name.startsWith('__') || (name.startsWith('_') && (typeof value === 'function' || isModule(value)));

const isModule = (value: unknown): value is Record<string, unknown> =>
  typeof value === 'object' && value !== null && Object.hasOwn(value, '__esModule');

/** A call of a function of the game's TypeScript, or of a module's top level. */
export class JsActivation extends Activation {
  readonly file: string;
  readonly header: number;
  readonly info: FunctionInfo;
  /** The undo log's epoch in which it began. */
  readonly birth: number;
  /** By a function inside it: the epoch in which what that captures was last saved. */
  savedClosures: Map<FunctionInfo, number> | undefined;
  /** Of the statement that it is at. */
  site = -1;
  scope: SyntaxScope;
  access: ScopeAccess;
  private readonly host: Host;

  constructor(host: Host, info: FunctionInfo, birth: number, access: ScopeAccess) {
    super();
    this.host = host;
    this.info = info;
    this.file = info.file;
    this.header = info.header;
    this.birth = birth;
    this.scope = info.scope;
    this.access = access;
  }

  name(): string {
    return this.info.name;
  }

  scopes(): Scope[] {
    const groups = { Locals: [] as string[], Closure: [] as string[], Module: [] as string[] };
    const seen = new Set<string>();
    for (let scope: SyntaxScope | undefined = this.scope; scope; scope = scope.parent) {
      const isOwn = scope.owner === this.info || (scope === this.info.scope.parent && scope.owner.startsTask);
      const group = !scope.parent ? groups.Module : isOwn ? groups.Locals : groups.Closure;
      group.unshift(...scope.names.filter((name) => !seen.has(name)));
      for (const name of scope.names) seen.add(name);
    }
    if (this.header > 0) groups.Locals.unshift('this');
    return Object.entries(groups).map(([title, names]) => ({
      name: title,
      eachChild: (visit) =>
        void names.some((name) => {
          const read = this.read(name);
          if (!read || isCompilers(name, read.value) || (name === 'this' && !isInstance(read.value))) return false;
          return visit(name, new JsValue(read.value, name === 'self' ? 'file' : undefined)) === true;
        }),
    }));
  }

  /** `self` is for code that has no variable of that name, and is by default that of the script which is running. */
  evaluate<T>(expression: string, use: (value: Value) => T, self = this.runningSelf()): T {
    try {
      parseExpression(expression, { errorRecovery: true });
    } catch (error) {
      throw new Error(messageOf(error).replace(/ \(\d+:\d+\)$/, ''));
    }
    const given = new Map<string, unknown>();
    for (const name of new Set(expression.match(/(?<![.\w$#])[A-Za-z_$][\w$]*/g))) {
      const declaring = this.scopeOf(name);
      const found = declaring?.parent ? undefined : declaring ? this.exported(name) : this.imported(name);
      if (found) given.set(name, found.value);
      else if (name === 'self' && !declaring) given.set(name, self);
    }
    const result = this.access(`((${[...given.keys()]})=>(${expression}\n))(...__value)`, [...given.values()]);
    return use(new JsValue(result, result === self ? 'file' : undefined));
  }

  owner(): Address | undefined {
    const { world, entity, component } = this.host.loading ? { world: undefined } : this.host.caller;
    return world && entity !== undefined ? { world: world.id, entity, component } : undefined;
  }

  private runningSelf(): unknown {
    const { world = 0, entity = -1, component } = this.owner() ?? {};
    const owner = component === undefined ? undefined : this.host.game.world(world)?.components.byId(entity, component);
    // A GUI's scripts all run under the GUI's address.
    return (owner?.guests?.find(({ data }) => Reflect.get(data, 'file') === this.host.currentPath) ?? owner)?.data;
  }

  private scopeOf(name: string): SyntaxScope | undefined {
    let scope: SyntaxScope | undefined = this.scope;
    while (scope && !scope.names.includes(name)) scope = scope.parent;
    return scope;
  }

  /** Undefined for a variable whose declaration has yet to run. */
  private read(name: string): { value: unknown } | undefined {
    try {
      const isTopLevel = name !== 'this' && !this.scopeOf(name)?.parent;
      return (isTopLevel ? this.exported(name) : undefined) ?? { value: this.access(name) };
    } catch {
      return undefined;
    }
  }

  /** The compiler keeps an exported variable in `exports`, and leaves the variable itself at its first value. */
  private exported(name: string): { value: unknown } | undefined {
    const exports = this.access('exports') as Record<string, unknown>;
    return Object.hasOwn(exports, name) ? { value: exports[name] } : undefined;
  }

  /** The engine's exports are at hand, imported or not. */
  private imported(name: string): { value: unknown } | undefined {
    let top = this.scope;
    while (top.parent) top = top.parent;
    const [specifier, exported] = own(top.owner.imports ?? {}, name) ?? [LIBRARY_NAME, name];
    const exports = this.access(`require(${JSON.stringify(specifier)})`);
    if (exported === '*' || (exported === 'default' && !isModule(exports))) return { value: exports };
    return exported in Object(exports) ? { value: Reflect.get(Object(exports), exported) } : undefined;
  }
}

/** A hook or a plain function has no `this` worth showing. */
const isInstance = (value: unknown): boolean => typeof value === 'object' && value !== null && !isModule(value);
