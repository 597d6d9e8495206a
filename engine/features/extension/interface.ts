// The public extension interface. A project imports these names from `diorama`, and the Rive and Spine components import
// nothing else of the engine. `typings.txt` describes the same to a project's code editor.
import { type Color, field, type NumberRules } from '../../document/schema/fields';

export { Playback, type Playhead } from '../../scripting/api/playback';
export { hash } from '../../scripting/api/values';

export interface Point {
  x: number;
  y: number;
}

export interface Rectangle {
  left: number;
  bottom: number;
  right: number;
  top: number;
}

export interface MeshShape {
  /** x and y for each vertex, in the component's space. */
  positions: ArrayLike<number>;
  /** Three vertices for each triangle. */
  indices: ArrayLike<number>;
  /** The path of a picture, and u and v for each vertex, from its top left. */
  image?: string;
  uvs?: ArrayLike<number>;
  /** The picture's file has premultiplied alpha. */
  isPremultiplied?: boolean;
  color?: Color;
  blend?: 'alpha' | 'add' | 'multiply' | 'screen';
}

/** What is drawn later lies on top. */
export interface Pen {
  mesh(shape: MeshShape): void;
  /** Paints a rectangle of the component's space on a 2D canvas, which is set up in that space, as sharp as the view. */
  canvas(bounds: Rectangle, paint: (context: OffscreenCanvasRenderingContext2D) => void): void;
}

/** The files that the game carries: those that fields name, and those whose paths are written in its code. */
export interface Files {
  readonly paths: readonly string[];
  readonly settings: Readonly<Record<string, unknown>>;
  bytes(path: string): Uint8Array;
  text(path: string): string;
  /** Runs a plain script of the project, once, with the game's own Math and Date, and gives one of its variables. */
  library(path: string, variable: string): unknown;
}

/** Who hears of something. It is plain data, to be kept in `state`. */
export interface Listener {
  readonly kind: 'listener';
}

/** One component. */
export interface Self<Data, State, Shared> {
  /** Its fields. */
  readonly data: Data;
  /** What `start` returned. It must be plain data, since snapshots and the state hash hold it. */
  readonly state: State;
  /** What `load` gave. */
  readonly shared: Shared;
  readonly files: Files;
  /** Keeps what is not plain data until `version` changes. A rewind drops it, so `make` must rebuild it from `state`. */
  keep<T>(name: string, version: string | number, make: () => T, dispose?: (value: T) => void): T;
  /** Within one of `functions`: the callback that a script passed, or without one, that script. */
  listener(callback?: unknown): Listener;
  /** Calls the callback or posts the message. With no listener, it posts to the component's own object. */
  tell(listener: Listener | undefined, name: string, details?: object): void;
  /** The listener will not be told again. */
  release(listener: Listener | undefined): void;
  /** Places a child object of this name in the component's space, making it if need be. Returns its id. */
  placeChild(name: string, place: Point & { angle?: number; scaleX?: number; scaleY?: number }): string;
  /** A point of the world, or the position of the object at an address, in the component's space. */
  toLocal(target: unknown): Point;
}

export interface Extension<Data = object, State = unknown, Shared = unknown> {
  /** The `type` in scene files, and the name of its module in Lua. */
  name: string;
  label?: string;
  /** A Lucide icon name. */
  icon?: string;
  doc?: string;
  fields: Data;
  /** Runs once, before the game starts, and may take its time. */
  load?(files: Files): Shared | Promise<Shared>;
  unload?(shared: Shared): void;
  /** Makes the state of a new component. It runs again, after `stop`, when a field that names a file changes. */
  start(self: Omit<Self<Data, never, Shared>, 'state'>): State;
  /** Runs each step while the component is enabled. Returning false says that its look has not changed. */
  update?(self: Self<Data, State, Shared>, dt: number): unknown;
  /** A field has been written to. */
  changed?(self: Self<Data, State, Shared>): void;
  stop?(self: Self<Data, State, Shared>): void;
  /** It must not change `state`, since a run with no window never calls it. */
  draw?(self: Self<Data, State, Shared>, pen: Pen): void;
  /** For each `Field.name`, what the editor offers. It is asked even when `start` has failed. */
  names?(self: Omit<Self<Data, never, Shared>, 'state'>): { [Name in keyof Data]?: string[] };
  /** A script passes the component's address in place of `self`. Hashes arrive as strings. */
  functions?: Record<string, (self: Self<Data, State, Shared>, ...values: never[]) => unknown>;
  /** For `go.get`, `go.set` and `go.animate`, beside its fields. */
  properties?: Record<
    string,
    { get(self: Self<Data, State, Shared>): unknown; set?(self: Self<Data, State, Shared>, value: never): void }
  >;
}

export const defineExtension = <Data extends object, State, Shared>(
  extension: Extension<Data, State, Shared>,
): Extension<Data, State, Shared> => extension;

type Options = { doc: string; label?: string };

/** Typed as the values that they declare. In a project these calls are parsed, where here they are run. */
export const Field = {
  number: (value: number, options: Options & NumberRules): number => field.number(value, options) as never,
  asset: (endings: string[], options: Options): string => field.asset(endings, options) as never,
  name: (value: string, options: Options): string =>
    field.string(value, { ...options, widget: 'extensionName', scriptType: 'hash' }) as never,
};
