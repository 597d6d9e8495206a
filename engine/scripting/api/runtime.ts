import { own } from '../../base/json';
import { isProblemError, messageOf } from '../../base/problem';
import { didYouMean } from '../../base/suggest';
import { POSTED_CALLS } from '../../compat/defold/posted-calls';
import { followsDefold } from '../../compat/defold/rules';
import type { Component } from '../../world/component';
import type { Game } from '../../world/game';
import type { Message } from '../../world/messages';
import type { World } from '../../world/world';
import type { CallContext, ComponentTarget, Property, ScriptApi, ScriptFunction, ScriptMessage } from './api';
import { readArguments } from './arguments';
import { scriptsOf } from './service';
import { callerOf, findObject, formatUrl, requireComponent, requireObject, worldOfSocket } from './urls';
import type { Callback, ScriptTable, ScriptValue, Url } from './values';

/** What a language offers the engine. Its failures are its own to report: none of these throws for a script's error. */
export interface Language {
  /** Calls a function that it once turned into a `Callback`. */
  invoke(callback: Callback, values: ScriptValue[]): void;
  /** The callback will not be called again. */
  release?(callback: Callback): void;
  /** Offers an action to a component of an object that has the input focus. True consumes it. */
  input?(world: World, component: Component, action: string | undefined, details: ScriptTable): boolean;
  /** A property that the language keeps for one of its components. */
  property?(target: ComponentTarget, name: string): Property | undefined;
}

export interface BoundFunction extends ScriptFunction {
  /** Like `go.get_position`. */
  name: string;
  feature: string;
}

const MAX_WARNINGS = 100;

/** The runtime of a game that has scripts. */
export function runtimeOf(game: Game): ScriptRuntime {
  const runtime = scriptsOf({ game });
  if (!runtime) throw new Error('This game has no scripts.');
  return runtime;
}

/** Joins the languages of one game to the script API. It holds no state of the simulation. */
export class ScriptRuntime {
  readonly game: Game;
  readonly apis: readonly ScriptApi[];
  /** Every function that has an implementation, by its full name. */
  readonly functions = new Map<string, BoundFunction>();
  /** A language adds itself in `installGame`, under the name that its callbacks carry. */
  readonly languages = new Map<string, Language>();
  private readonly warned = new Set<string>();
  private readonly present: readonly ScriptApi[];
  private readonly messages = new Map<string, ScriptMessage>();

  constructor(game: Game, apis: readonly ScriptApi[]) {
    this.game = game;
    this.apis = apis;
    this.present = apis.filter(({ feature }) => game.features.some(({ schema }) => schema.name === feature));
    for (const { feature, modules } of apis) {
      for (const module of modules) {
        for (const [key, definition] of Object.entries(module.functions)) {
          const name = module.name === '' ? key : `${module.name}.${key}`;
          if (definition.run) this.functions.set(name, { ...definition, name, feature });
        }
      }
    }
    for (const { messages = {} } of this.present)
      for (const [name, message] of Object.entries(messages)) this.messages.set(name, message);
  }

  /** Checks the arguments, calls the function and lists its results. An error starts with the function's name. */
  call(name: string, context: CallContext, values: readonly unknown[]): ScriptValue[] {
    const result = this.run(name, context, values);
    const length = this.functions.get(name)?.returns.length;
    return (length === 0 ? [] : length === 1 ? [result] : (result ?? [])) as ScriptValue[];
  }

  /** Like `call`, but returns the function's raw result, not a list of values. */
  run(name: string, context: CallContext, values: readonly unknown[]): unknown {
    const definition = this.functions.get(name);
    if (!definition) throw new Error(`${name} is not supported.${didYouMean(name, this.functions.keys())}`);
    try {
      if (!this.present.some(({ feature }) => feature === definition.feature))
        throw new Error(`This game has no ${definition.feature}. Add such a component to one of its scenes.`);
      const inOrder = definition.rearrange?.(context, values) ?? values;
      return definition.run?.(context, readArguments(context, definition.parameters, inOrder) as never);
    } catch (error) {
      if (!(error instanceof Error) || isProblemError(error) || error.name === 'RuntimeError') throw error;
      const message = `${name}: ${messageOf(error)}`;
      if (!POSTED_CALLS.has(name) || !followsDefold(this.game, 'loggedFaultsWarn'))
        throw new Error(message, { cause: error });
      this.warn(context, message);
      return undefined;
    }
  }

  /** Reports something that a script goes on from, once however often it happens. */
  warn({ world, entity, component }: CallContext, text: string): void {
    // Spawned objects are told apart by a number, and one warning does for them all.
    const message = text.replace(/\/(instance|collection)\d+/g, '/$1…');
    if (this.warned.has(message) || this.warned.size >= MAX_WARNINGS) return;
    this.warned.add(message);
    const file = Reflect.get(world.components.byId(entity ?? -1, component ?? '')?.data ?? {}, 'file');
    this.game.problems.emit({
      severity: 'warning',
      file: typeof file === 'string' ? file : world.options.path,
      message,
    });
  }

  /** False once the component that made the callback is gone. */
  isAlive({ owner }: Callback): boolean {
    if (!owner) return true;
    const world = this.game.world(owner.world);
    if (!world?.isAlive(owner.entity)) return false;
    return owner.component === undefined || world.components.byId(owner.entity, owner.component) !== undefined;
  }

  /** Lua passes the script's `self` before `values`. */
  invoke(callback: Callback, ...values: ScriptValue[]): void {
    if (this.isAlive(callback)) this.languages.get(callback.language)?.invoke(callback, values);
  }

  /** Whoever keeps a callback calls this when done with it. */
  release(callback: Callback | undefined): void {
    if (callback) this.languages.get(callback.language)?.release?.(callback);
  }

  /** For a callback that is called once. */
  finish(callback: Callback | undefined, ...values: ScriptValue[]): void {
    if (callback) this.invoke(callback, ...values);
    this.release(callback);
  }

  /** Posts a script's message. It throws when nothing has the address. */
  post(context: CallContext, url: Url, name: string, data: ScriptValue): void {
    if (url.socket.startsWith('@')) {
      const receive = this.present.map(({ sockets }) => own(sockets, url.socket)).find(Boolean);
      if (!receive) throw new Error(`"${name}" cannot be posted: ${url.socket}: is not supported in this game.`);
      receive(context, name, data);
      return;
    }
    const mayBeLost = followsDefold(this.game, 'lostMessagesWarn');
    const object = mayBeLost ? findObject(context, url) : undefined;
    const isLost =
      mayBeLost && (!object || (url.fragment !== '' && !object.world.components.byId(object.entity, url.fragment)));
    if (isLost && worldOfSocket(this.game, url.socket)) {
      this.warn(context, `"${name}" was posted to ${formatUrl(url)}, which does not exist.`);
      return;
    }
    const target = url.fragment === '' ? requireObject(context, url) : requireComponent(context, url);
    const { fields = {}, fromScript, handle, act, actsOn } = this.messages.get(name) ?? {};
    try {
      for (const component of act ? target.world.components.of(target.entity) : [])
        if (component.type === actsOn && [component.id, ''].includes(url.fragment))
          act?.(context, { ...target, component }, Object(data ?? {}));
    } catch (error) {
      if (isProblemError(error) || !followsDefold(this.game, 'loggedFaultsWarn')) throw error;
      this.warn(context, `"${name}": ${messageOf(error)}`);
    }
    const read = (): never => readArguments(context, fields, Object(data ?? {})) as never;
    if (handle) {
      handle(context, target, read());
      return;
    }
    const to = { world: target.world.id, entity: target.entity, component: url.fragment || undefined };
    const message = { to, name, data, sender: callerOf(context), scriptData: data ?? {} };
    context.world.post(fromScript ? { ...message, data: fromScript(read()) } : message);
  }

  /** The data of a delivered message, as a script should see it. */
  dataOf({ name, data, scriptData }: Message): ScriptValue {
    return (scriptData ?? this.messages.get(name)?.toScript?.(data as never) ?? data ?? {}) as ScriptValue;
  }

  /** A property that a language or a feature adds to a component. */
  specialProperty(target: ComponentTarget, name: string): Property | undefined {
    for (const language of this.languages.values()) {
      const property = language.property?.(target, name);
      if (property) return property;
    }
    for (const { properties } of this.present) {
      const property = own(properties, target.component.type)?.(target, name);
      if (property) return property;
    }
    return undefined;
  }
}
