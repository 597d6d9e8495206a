/**
 * The parts of a step, in order. A feature picks a phase and never names another feature's system. Messages are
 * delivered after each phase, and objects marked for deletion go before `view`.
 */
export const PHASES = [
  /** Turning this step's input into actions. */
  'input',
  /** Scripts' logic. */
  'update',
  /** Tweens, timers and flipbooks. */
  'animate',
  'physics',
  /** Scripts that react to where everything ended up. */
  'lateUpdate',
  /** Moving cameras. */
  'follow',
  /** Recording what drawing needs, and placing what follows the view. It also runs once before the first step. */
  'view',
] as const;

export type Phase = (typeof PHASES)[number];

export interface System {
  /** Shown in errors and profiles. */
  name: string;
  /** `dt` is in seconds. */
  run(dt: number): void;
}

/**
 * Plain data that belongs to a world or a game as a whole; snapshots and the hash hold it. It is created on first use,
 * so drawing and editor requests may read only a resource that the simulation has already used.
 */
export interface ResourceType<T extends object> {
  name: string;
  create(): T;
}

export function resourceIn<T extends object>(resources: Map<string, object>, type: ResourceType<T>): T {
  if (!resources.has(type.name)) resources.set(type.name, type.create());
  return resources.get(type.name) as T;
}

/** State that lives outside JavaScript, such as a physics world or a Lua heap. */
export interface Memory {
  /** The caller keeps the bytes, so they must be a copy. */
  save(): Uint8Array;
  /** Called after the plain state is back. */
  restore(bytes: Uint8Array): void;
  /** What goes into the state hash, when the saved bytes hold more than the simulation's state. */
  digest?(): unknown;
  dispose?(): void;
  /** Reading a value out of it allocates, which would change the hash. The inspector therefore saves it first, and restores it after. */
  readonly isChangedByReading?: boolean;
}
