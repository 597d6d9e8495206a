import { camelCase } from '../../../base/letter-case';
import type { Progress } from '../../api/api';
import { runtimeOf } from '../../api/runtime';
import { callerOf } from '../../api/urls';
import { type Callback, hasTag, isTagged, type Pairs, rounded, type ScriptValue } from '../../api/values';
import type { Host } from './host';
import { promiseOfEnd } from './waits';

export const LANGUAGE = 'typescript';
const MAX_DEPTH = 64;

/** A callback's handle. It is a closure, so only a snapshot restored into the same game can call it. */
export interface Closure {
  path: string;
  call(...values: unknown[]): unknown;
}

function mapDeep(value: unknown, leaf: (value: unknown) => unknown, depth = 0): unknown {
  const mapped = leaf(value);
  if (mapped !== value || typeof value !== 'object' || value === null || isTagged(value)) return mapped;
  // The streams of a buffer are shared, so that a script can write to them.
  if (ArrayBuffer.isView(value)) return value;
  if (depth > MAX_DEPTH) throw new Error('This value contains itself, or nests too deeply to pass to the engine.');
  if (Array.isArray(value)) return value.map((item) => mapDeep(item, leaf, depth + 1));
  return Object.fromEntries(Object.entries(value).map(([key, item]) => [key, mapDeep(item, leaf, depth + 1)]));
}

const isRecord = (value: unknown): value is Pairs =>
  hasTag(value, 'pairs') && (value.isLookup || value.entries.every(([key]) => hasTag(key, 'hash')));

/** Hashes arrive as their text, Lua's largest integers as the nearest numbers, and everything else as a copy. */
export function toGame<T>(value: T): T {
  if (Array.isArray(value) && value.some(isRecord)) return value.map(toGame) as T;
  if (isRecord(value)) return Object.fromEntries(value.entries.map(toGame)) as T;
  return mapDeep(value, (item) =>
    hasTag(item, 'hash') ? item.text : isTagged(item) ? rounded({ ...item }) : item,
  ) as T;
}

export function toEngine(host: Host, value: unknown): ScriptValue {
  return mapDeep(value, (item) => {
    if (typeof item === 'function') {
      const handle: Closure = { path: host.currentPath, call: item as Closure['call'] };
      return { $: 'callback', language: LANGUAGE, handle, owner: callerOf(host.caller) } satisfies Callback;
    }
    if (isTagged(item)) return { ...item };
    const plain = (item as { toJSON?(): unknown } | undefined)?.toJSON?.();
    return plain ?? item ?? undefined;
  }) as ScriptValue;
}

/** The script API that Lua has, under camelCase names: `go.get_position` is `go.getPosition`. */
export function scriptModules(host: Host): Record<string, Record<string, unknown>> {
  const runtime = runtimeOf(host.game);
  const modules: Record<string, Record<string, unknown>> = {};
  for (const { name, luaOnly, functions, constants = {} } of runtime.apis.flatMap((api) => api.modules)) {
    if (luaOnly || name === '') continue;
    modules[name] ??= {};
    for (const [key, { value }] of Object.entries(constants)) modules[name][key] = value;
    for (const [key, { run, returns, lasts }] of Object.entries(functions)) {
      if (!run) continue;
      modules[name][camelCase(key)] = (...values: unknown[]): unknown => {
        const { caller } = host;
        const given = values.map((value) => toEngine(host, value));
        if (lasts) return promiseOfEnd(host, caller.world, runtime.run(`${name}.${key}`, caller, given) as Progress);
        const results = toGame(runtime.call(`${name}.${key}`, caller, given));
        return returns.length > 1 ? results : results[0];
      };
    }
  }
  return modules;
}
