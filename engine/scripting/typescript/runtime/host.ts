import { own } from '../../../base/json';
import { isProblemError, messageOf } from '../../../base/problem';
import type { Game } from '../../../world/game';
import type { CallContext } from '../../api/api';
import { importCandidates } from '../import-paths';
import { LIBRARY_NAME, LOOP_GUARD } from '../schema';
import { isSystem, type Scheduled, type SystemDefinition } from './definitions';
import { gameGlobals, LoopGuard } from './sandbox';
import { SOURCE_SCHEME, stackOf } from './stack';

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
  private readonly library: (host: Host) => object;
  private readonly guard = new LoopGuard();
  private readonly modules = new Map<string, LoadedModule>();
  /** Modules that threw as they loaded, and code that looped endlessly. Neither is tried again before a reload. */
  private readonly suspended = new Set<unknown>();
  private readonly reported = new Set<string>();
  private context: CallContext | undefined;
  private globals: Record<string, unknown> | undefined;
  private libraryExports: object | undefined;

  constructor(game: Game, library: (host: Host) => object) {
    this.game = game;
    this.library = library;
  }

  /** Who is calling the engine right now. */
  get caller(): CallContext {
    if (!this.context || this.loading)
      throw new Error('The engine cannot be called as a module loads. Do this in init, a system or setup.');
    return this.context;
  }

  /** The module whose top level is running, which is the only place where the function `name` may be called. */
  requireLoading(name: string): LoadedModule {
    if (!this.loading) throw new Error(`Call ${name} at the top level of a module.`);
    return this.loading;
  }

  /** Undefined when it cannot be loaded, which has then been reported. */
  module(path: string): LoadedModule | undefined {
    return this.modules.get(path) ?? this.call(path, undefined, path, () => this.load(path));
  }

  /** Runs game code. A failure is reported once, gives undefined, and stops nothing else. `owner` stands for the code. */
  call<T>(path: string, context: CallContext | undefined, owner: unknown, work: () => T): T | undefined {
    if (this.suspended.has(owner)) return undefined;
    const [outerContext, outerPath] = [this.context, this.currentPath];
    if (!outerContext && !this.loading) this.guard.reset();
    [this.context, this.currentPath] = [context, path];
    try {
      const result = work();
      if (!(result instanceof Promise)) return result;
      result.catch(() => undefined);
      throw new Error('async functions are not supported, since they would finish outside the step. Use timer.delay.');
    } catch (error) {
      // Running out of room, say, is the game's error and not this script's.
      if (isProblemError(error)) throw error;
      if (this.guard.isTripped || owner === path) this.suspended.add(owner);
      this.report(path, error);
      return undefined;
    } finally {
      [this.context, this.currentPath] = [outerContext, outerPath];
    }
  }

  /** Forgets all code, so that each module is loaded again from the bundle. */
  unload(): void {
    this.modules.clear();
    this.suspended.clear();
    this.reported.clear();
  }

  private load(path: string): LoadedModule {
    const known = this.modules.get(path);
    if (known) return known;
    this.globals ??= { ...gameGlobals(this.game), [LOOP_GUARD]: this.guard, ...this.extraGlobals };
    const module: LoadedModule = { path, exports: {}, systems: [], scheduled: [], extensions: [], resourceCount: 0 };
    const outer = this.loading;
    this.modules.set(path, module);
    this.loading = module;
    try {
      // The wrapper shares the first line with the code, so line numbers are the source's own.
      const wrapper = `(function(exports,require,${Object.keys(this.globals)}){{${this.game.bundle.texts[path]}\n}})`;
      const source = `"use strict";${wrapper}\n//# sourceURL=${SOURCE_SCHEME}${encodeURI(path).replace(/[()']/g, escape)}`;
      // biome-ignore lint/security/noGlobalEval: running a game's code is this module's job, in a process or frame of its own.
      globalThis.eval(source)(
        module.exports,
        (specifier: string) => this.import(path, specifier),
        ...Object.values(this.globals),
      );
    } catch (error) {
      this.modules.delete(path);
      throw error;
    } finally {
      this.loading = outer;
    }
    const isAdded = (system: SystemDefinition): boolean => module.scheduled.some((added) => added.system === system);
    const exported = module.systems.filter((system) => Object.values(module.exports).includes(system));
    const reexported = Object.values(module.exports)
      .filter(isSystem)
      .filter((system) => system.path !== path);
    for (const system of [...exported, ...reexported])
      if (!isAdded(system)) module.scheduled.push({ schedule: 'update', system });
    return module;
  }

  private import(importer: string, specifier: string): object {
    this.libraryExports ??= this.library(this);
    if (specifier === LIBRARY_NAME) return this.libraryExports;
    const path = importCandidates(importer, specifier).find(
      (candidate) => own(this.game.bundle.texts, candidate) !== undefined,
    );
    if (path === undefined) throw new Error(`There is no module "${specifier}".`);
    return this.load(path).exports;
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
