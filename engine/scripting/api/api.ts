import type { Bundle } from '../../world/bundle';
import type { Component } from '../../world/component';
import type { Entity } from '../../world/entity';
import type { Game } from '../../world/game';
import type { World } from '../../world/world';
import type { Callback, Matrix4, Quaternion, ScriptTable, ScriptValue, Url, Vector3, Vector4 } from './values';

/** Who is calling. Code that belongs to no object, such as a system, has only a world. */
export interface CallContext {
  game: Game;
  world: World;
  entity?: Entity;
  /** The id of the calling component. */
  component?: string;
}

export interface ObjectTarget {
  world: World;
  entity: Entity;
}

export interface ComponentTarget<Data extends object = object> extends ObjectTarget {
  component: Component<Data>;
}

/** For each type of parameter, what an implementation receives. `arguments.ts` has what a script may pass for it. */
interface Received {
  number: number;
  boolean: boolean;
  string: string;
  /** The text of a hash or a string. */
  hash: string;
  url: Url;
  /** An object that exists. An optional one defaults to the caller's. */
  object: ObjectTarget;
  vector3: Vector3;
  vector4: Vector4;
  quat: Quaternion;
  matrix4: Matrix4;
  table: ScriptTable;
  list: ScriptValue[];
  callback: Callback;
  any: ScriptValue;
}

/** `component:sprite` is an address of a sprite, or of an object, whose first sprite is then meant. */
export type BaseType = keyof Received | `component:${string}`;
/** With `?`, it may be left out or nil. */
export type TypeName = BaseType | `${BaseType}?`;

type ReceivedAs<T> = T extends 'object?'
  ? ObjectTarget
  : T extends `${infer Base}?`
    ? ReceivedAs<Base> | undefined
    : T extends keyof Received
      ? Received[T]
      : ComponentTarget;

export type Parameters = { readonly [name: string]: TypeName };
export type Arguments<P extends Parameters> = { [Name in keyof P]: ReceivedAs<P[Name]> };

/** Tells how an animation is going. One that was cancelled or replaced, or whose object is gone, is `stopped`. */
export type Progress = () => 'running' | 'finished' | 'stopped';

export interface ScriptFunction {
  doc: string;
  /** In order. A name that starts with `...` takes any number of arguments. */
  parameters: Parameters;
  /** With several, `run` returns a list of that many values. */
  returns: readonly TypeName[];
  /** It carries a script's data and does not compute with it, so it gets each `LargeInteger` whole, and not rounded. */
  keepsIntegers?: boolean;
  /** Absent for a function that is written in Lua, and so exists only there. It throws to fail the script. */
  run?(context: CallContext, values: never): unknown;
  /** It starts something that TypeScript can await. `returns` is empty, and `run` returns a `Progress`. */
  lasts?: boolean;
  /** For a function with a second form: turns the arguments of that form into those of `parameters`. */
  rearrange?(context: CallContext, values: readonly unknown[]): readonly unknown[];
}

/** Describes a function. `returns` is one type, or a list for none or several. */
export function scriptFunction<const P extends Parameters>(
  doc: string,
  parameters: P,
  returns: TypeName | readonly TypeName[],
  run?: (context: CallContext, values: Arguments<P>) => unknown,
): ScriptFunction {
  return { doc, parameters, returns: [returns].flat(), run };
}

export const lasting = (definition: ScriptFunction): ScriptFunction => ({ ...definition, lasts: true });
export const keepingIntegers = (definition: ScriptFunction): ScriptFunction => ({ ...definition, keepsIntegers: true });

export interface ScriptModule {
  /** The global table, such as `go`. Empty for global functions. Several features may add to one name. */
  name: string;
  doc: string;
  /** The module exists only in Lua. */
  luaOnly?: boolean;
  /** By snake_case name. */
  functions: Record<string, ScriptFunction>;
  constants?: Record<string, { value: number | string; doc: string }>;
}

/** Describes several constants with one `doc`. */
export function constants(doc: string, values: Record<string, number | string>): ScriptModule['constants'] {
  return Object.fromEntries(Object.entries(values).map(([name, value]) => [name, { value, doc }]));
}

/** A message that the engine sends or understands. */
export interface ScriptMessage {
  doc: string;
  fields?: Parameters;
  /** Turns the data that the feature posts into what scripts get. */
  toScript?(data: never): ScriptValue;
  /** Turns the checked `fields` that a script posts into the data that the feature reads. */
  fromScript?(values: never): unknown;
  /** A component type. `act` runs for each such component at the address, and the message is then delivered as usual, since a game may use its name too. */
  actsOn?: string;
  act?(context: CallContext, target: ComponentTarget, data: ScriptTable): void;
  /** Acts on it at once, in place of delivery. */
  handle?(context: CallContext, target: ObjectTarget, values: never): void;
}

/** Something that `go.get`, `go.set` and `go.animate` can reach. */
export interface Property {
  get(): ScriptValue;
  /** It throws when the value does not fit, or the property is read-only. */
  set(value: ScriptValue): void;
}

/**
 * What a feature exports from `script-api.ts` as `scriptApi`. Every game with scripts carries them all,
 * so keep the imports light. In a game without the feature, its functions fail and say why.
 */
export interface ScriptApi {
  /** The folder's name. */
  feature: string;
  modules: ScriptModule[];
  messages?: Record<string, ScriptMessage>;
  /** By component type: properties beyond its fields, or in place of them. */
  properties?: Record<string, (target: ComponentTarget, name: string) => Property | undefined>;
  /** Handlers of messages to special addresses, by the part before the colon, like `@render`. */
  sockets?: Record<string, (context: CallContext, name: string, data: ScriptValue) => void>;
  /** By name: messages to `@system:` that it answers. */
  systemMessages?: Record<string, (context: CallContext) => void>;
  /** More APIs, which the files of one game declare. */
  declaredApis?(bundle: Bundle): ScriptApi[];
}
