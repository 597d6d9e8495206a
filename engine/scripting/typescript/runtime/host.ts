import { own } from '../../../base/json';
import { isPackagePath } from '../../../base/paths';
import { isProblemError, messageOf } from '../../../base/problem';
import type { Game } from '../../../world/game';
import type { CallContext } from '../../api/api';
import { importCandidates, type Links } from '../import-paths';
import { ASYNC, isJsonPath, LIBRARY_NAME, LINKS, LOOP_GUARD, POWERS, SLOPPY_MARK, TYPESCRIPT_SUFFIX } from '../schema';
import { createAsyncHelpers } from './async-functions';
import { isSystem, type Scheduled, type SystemDefinition } from './definitions';
import { clearExports, importedValues, watchReads, withImporters } from './live-imports';
import { powers } from './powers';
import { createPromises, type Promises } from './promises';
import { gameGlobals, javaScriptGlobals, LoopGuard } from './sandbox';
import { SOURCE_SCHEME, stackOf } from './stack';
import { Tasks } from './tasks';

export interface LoadedModule {
  path: string;
  exports: Record<string, unknown>;
  /** What its top level defined, in order. */
  systems: SystemDefinition[];
  /** What its top level added, then the systems that it exports. */
  scheduled: Scheduled[];
  /** What it passed to `defineExtension`. */
  extensions: { name: string }[];
  resourceCount: number;
  /** By the path of each module that it imports, the exports that its top level read. */
  imports: Map<string, Set<string>>;
}

function refuseNativePromise<T>(result: T): T {
  if (!(result instanceof Promise)) return result;
  result.catch(() => undefined);
  throw new Error('This gave a promise that is settled outside the game, at no fixed step. Await wait() instead.');
}

/** An exported system runs every step, unless the module gave it a place itself. */
function scheduleExported(module: LoadedModule): void {
  const values = Object.values(module.exports ?? {});
  const isAdded = (system: SystemDefinition): boolean => module.scheduled.some((added) => added.system === system);
  const exported = module.systems.filter((system) => values.includes(system));
  const reexported = values.filter(isSystem).filter((system) => system.path !== module.path);
  for (const system of [...exported, ...reexported])
    if (!isAdded(system)) module.scheduled.push({ schedule: 'update', system });
}

/** Loads a game's modules and calls into them, turning whatever they throw into a problem with a file and a line. */
export class Host {
  readonly game: Game;
  /** The module whose top level is running. */
  loading: LoadedModule | undefined;
  /** The file of the code that was called last. */
  currentPath = '';
  /** More names for game code to see. A debugger sets it before any module loads. */
  extraGlobals: Record<string, unknown> = {};
  readonly tasks = new Tasks(this);
  readonly promises: Promises = createPromises(this);
  private readonly library: (host: Host) => object;
  private readonly guard = new LoopGuard();
  /** Each after those that it imports. */
  private readonly modules = new Map<string, LoadedModule>();
  /** Those that must be loaded again. Until that succeeds, their importers go on with the old code. */
  private readonly outdated = new Set<string>();
  /** Modules that threw as they loaded, and code that looped endlessly. Neither is tried again before a reload. */
  private readonly suspended = new Set<unknown>();
  private readonly reported = new Set<string>();
  private context: CallContext | undefined;
  private globals: Record<string, unknown> | undefined;
  private ofJavaScript: Record<string, unknown> | undefined;
  private libraryExports: object | undefined;

  constructor(game: Game, library: (host: Host) => object) {
    this.game = game;
    this.library = library;
  }

  /** Who is calling the engine right now. */
  get caller(): CallContext {
    if (!this.context || this.loading)
      throw new Error(
        `The engine cannot be called ${this.loading ? 'as a module loads' : 'where no game is running'}. Do this in init, a system or setup.`,
      );
    return this.context;
  }

  /** The current call's context, or undefined where the engine cannot be called. */
  get activeContext(): CallContext | undefined {
    return this.loading ? undefined : this.context;
  }

  /** Whether the running code is an extension's `load`, or a module that loads for one before the game starts. */
  get isOutsidePlay(): boolean {
    return this.loading ? this.game.worlds.length === 0 : !this.context;
  }

  /** The module whose top level is running, which is the only place where the function `name` may be called. */
  requireLoading(name: string): LoadedModule {
    if (!this.loading) throw new Error(`Call ${name} at the top level of a module.`);
    return this.loading;
  }

  /** Undefined when it cannot be loaded, which has then been reported. */
  module(path: string): LoadedModule | undefined {
    return this.current(path) ?? this.call(path, undefined, path, () => this.load(path));
  }

  /** Runs game code. A failure is reported once, gives undefined, and stops nothing else. `owner` stands for the code. */
  call<T>(path: string, context: CallContext | undefined, owner: unknown, work: () => T): T | undefined {
    if (this.suspended.has(owner)) return undefined;
    const [outerContext, outerPath] = [this.context, this.currentPath];
    const isOutermost = !outerContext && !this.loading;
    if (isOutermost) this.guard.reset();
    [this.context, this.currentPath] = [context, path];
    let result: T | undefined;
    try {
      result = refuseNativePromise(work());
    } catch (error) {
      // Running out of room, say, is the game's error and not this script's.
      if (isProblemError(error)) throw error;
      if (this.guard.isTripped || owner === path) this.suspended.add(owner);
      this.report(path, error);
    } finally {
      [this.context, this.currentPath] = [outerContext, outerPath];
    }
    if (isOutermost && context) this.tasks.drain();
    return result;
  }

  /** For code that turns errors into rejections. The game's own errors and endless loops must reach `call` instead. */
  rethrowFatal(error: unknown): void {
    if (isProblemError(error) || this.guard.isTripped) throw error;
  }

  /**
   * Runs the changed modules again, and those whose top level took something that is now different. The others keep their
   * variables. Returns the paths of all that have new code, their own or imported.
   */
  reload(changed: readonly string[]): Set<string> {
    const { modules, outdated } = this;
    const taken = (module: LoadedModule): unknown[] =>
      importedValues(module, modules, this.game.bundle.texts[module.path]);
    const before = Array.from(modules.values(), (module) => ({ module, values: taken(module) }));
    this.suspended.clear();
    this.reported.clear();
    for (const path of changed) if (modules.has(path)) outdated.add(path);
    for (const { module, values } of before) {
      const isKept = modules.get(module.path) === module;
      if (isKept && taken(module).some((value, i) => !Object.is(value, values[i]))) outdated.add(module.path);
      this.module(module.path);
      this.putLast(modules.get(module.path) as LoadedModule);
    }
    return withImporters(changed, modules);
  }

  private current(path: string): LoadedModule | undefined {
    return this.outdated.has(path) ? undefined : this.modules.get(path);
  }

  private load(path: string): LoadedModule {
    const known = this.current(path);
    if (known) return known;
    const old = this.modules.get(path);
    const refilled = old?.exports?.__esModule && !isPackagePath(path) ? old.exports : undefined;
    const putBack = refilled && clearExports(refilled);
    const module: LoadedModule = {
      ...{ path, exports: refilled ?? {}, imports: new Map() },
      ...{ systems: [], scheduled: [], extensions: [], resourceCount: 0 },
    };
    const outer = this.loading;
    const watches: (() => void)[] = [];
    this.modules.set(path, module);
    this.outdated.delete(path);
    this.loading = module;
    try {
      this.evaluate(module, this.requireFor(module, watches));
      if (!isPackagePath(path)) scheduleExported(module);
    } catch (error) {
      putBack?.();
      if (old) {
        this.modules.set(path, old);
        this.outdated.add(path);
      } else this.modules.delete(path);
      throw error;
    } finally {
      for (const stop of watches) stop();
      this.loading = outer;
    }
    this.putLast(module);
    return module;
  }

  private putLast(module: LoadedModule): void {
    this.modules.delete(module.path);
    this.modules.set(module.path, module);
  }

  private evaluate(module: LoadedModule, require: (specifier: string) => unknown): void {
    const { path, exports } = module;
    const text = this.game.bundle.texts[path];
    if (isJsonPath(path)) {
      const value = JSON.parse(text);
      Object.assign(exports, Array.isArray(value) ? {} : Object(value), { default: value });
      Object.defineProperty(exports, '__esModule', { value: true });
      return;
    }
    this.globals ??= {
      ...gameGlobals(this.game),
      Promise: this.promises.Promise,
      [LOOP_GUARD]: this.guard,
      [POWERS]: powers,
      [ASYNC]: createAsyncHelpers(this),
      ...this.extraGlobals,
    };
    const isTypeScript = path.endsWith(TYPESCRIPT_SUFFIX);
    if (!isTypeScript) this.ofJavaScript ??= javaScriptGlobals(this.globals);
    const globals = isTypeScript ? this.globals : { ...this.globals, ...this.ofJavaScript, module };
    // The wrapper shares the first line with the code, so line numbers are the source's own.
    const wrapper = `(function(exports,require,${Object.keys(globals)}){{${text}\n}})`;
    const strictness = text.includes(SLOPPY_MARK) ? '' : '"use strict";';
    const source = `${strictness}${wrapper}\n//# sourceURL=${SOURCE_SCHEME}${encodeURI(path).replace(/[()']/g, escape)}`;
    // biome-ignore lint/security/noGlobalEval: running a game's code is this module's job, in a process or frame of its own.
    globalThis.eval(source).call(isTypeScript ? undefined : exports, exports, require, ...Object.values(globals));
  }

  /** While the module loads, what it reads of the project's other modules is noted. `watches` gets what ends that. */
  private requireFor(module: LoadedModule, watches: (() => void)[]): (specifier: string) => unknown {
    const require = (specifier: string): unknown => {
      this.libraryExports ??= this.library(this);
      if (specifier === LIBRARY_NAME) return this.libraryExports;
      const { targets, isCommonJs } = (Reflect.get(require, LINKS) ?? {}) as Partial<Links>;
      const isCarried = (candidate: string): boolean => own(this.game.bundle.texts, candidate) !== undefined;
      const path = own(targets, specifier) ?? importCandidates(module.path, specifier).find(isCarried);
      if (path === undefined) throw new Error(`There is no module "${specifier}" in this game.`);
      if (path === false) return {};
      const { exports } = this.load(path);
      if (!module.imports.has(path)) {
        const names = new Set<string>();
        module.imports.set(path, names);
        const note = (name: string): void => void (this.loading === module && names.add(name));
        if (this.loading === module && exports?.__esModule && !isPackagePath(path))
          watches.push(watchReads(exports, note));
      }
      return isCommonJs && isJsonPath(path) ? exports.default : exports;
    };
    return require;
  }

  private report(path: string, error: unknown): void {
    const stack = stackOf(error);
    const place = stack.length > 0 ? { file: stack[0].file, line: stack[0].line } : { file: path };
    // The compiler reaches imports through a variable of its own, which would mean nothing to the author.
    const message = messageOf(error).replace(/\b_[\w$]+\.(?=\w)/g, '');
    const identity = JSON.stringify([place, message]);
    if (this.reported.has(identity)) return;
    this.reported.add(identity);
    this.game.problems.emit({ severity: 'error', ...place, message, ...(stack.length > 0 && { stack }) });
  }
}
