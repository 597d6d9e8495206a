import type { Phase } from '../../../world/systems';
import type { World } from '../../../world/world';
import type { ScriptTable, ScriptValue, Url } from '../../api/values';

/** A component type as game code names it. */
export interface ComponentKey {
  readonly name: string;
  /** Set for a script, which stands for the components that run this file. */
  readonly file?: string;
}

export interface ResourceKey<T = unknown> {
  get(world: World): T;
}

/** One argument of a system, made afresh for each run. */
export interface SystemParameter extends ResourceKey {
  /** Is given what `get` made, once the system has run or failed. */
  finish?(value: never): void;
}

export interface SystemDefinition {
  readonly kind: 'system';
  /** The file that defined it. */
  readonly path: string;
  /** Its place among the systems that the top level of that file defines; absent if it was defined later. */
  readonly index: number | undefined;
  readonly parameters: readonly SystemParameter[];
  readonly run: (...values: unknown[]) => unknown;
}

/** `startup` runs once, as the scene begins. */
export type Schedule = 'startup' | Extract<Phase, 'input' | 'update' | 'lateUpdate'>;

export const SCHEDULES = {
  Startup: 'startup',
  PreUpdate: 'input',
  Update: 'update',
  PostUpdate: 'lateUpdate',
} as const;

export interface Scheduled {
  schedule: Schedule;
  system: SystemDefinition;
}

/** `self` is the data of the module's component. */
export interface ScriptDefinition {
  readonly kind: 'script';
  /** What each object's `self` starts with a copy of. */
  readonly state?: object;
  init?(self: object): unknown;
  fixedUpdate?(self: object, dt: number): unknown;
  update?(self: object, dt: number): unknown;
  lateUpdate?(self: object, dt: number): unknown;
  onMessage?(self: object, name: string, message: ScriptValue, sender: Url): unknown;
  onInput?(self: object, action: string | undefined, details: ScriptTable): unknown;
  onReload?(self: object): unknown;
  final?(self: object): unknown;
}

export const SCRIPT_KEYS = [
  'properties',
  'state',
  'init',
  'fixedUpdate',
  'update',
  'lateUpdate',
  'onMessage',
  'onInput',
  'onReload',
  'final',
];

export const isSystem = (value: unknown): value is SystemDefinition =>
  (value as SystemDefinition | undefined)?.kind === 'system';
export const isScript = (value: unknown): value is ScriptDefinition =>
  (value as ScriptDefinition | undefined)?.kind === 'script';

export function toScheduled(schedule: Schedule, system: unknown): Scheduled {
  if (!Object.values(SCHEDULES).includes(schedule))
    throw new Error(`There is no schedule "${schedule}". Use one of Schedule.`);
  if (!isSystem(system)) throw new Error('This is not a system. Make one with defineSystem.');
  return { schedule, system };
}
