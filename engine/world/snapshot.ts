import type { Game, GameState } from './game';
import type { Memory } from './systems';
import type { WorldOptions, WorldState } from './world';

type SavedMemories = Map<string, Uint8Array>;

/** A whole game between two steps. It can be restored any number of times, into any game of the same bundle. */
export interface Snapshot {
  state: GameState;
  memories: SavedMemories;
  worlds: { id: number; options: WorldOptions; state: WorldState; memories: SavedMemories }[];
}

/** A deep copy that keeps prototypes and shared references. Functions and frozen objects are shared, not copied. */
export function cloneState<T>(value: T, copies = new Map<unknown, unknown>()): T {
  if (typeof value !== 'object' || value === null) return value;
  if (copies.has(value)) return copies.get(value) as T;
  const keep = <Copy>(copy: Copy): Copy => {
    copies.set(value, copy);
    return copy;
  };
  if (ArrayBuffer.isView(value)) return keep((value as object as Uint8Array).slice()) as T;
  if (Object.isFrozen(value)) return value;
  if (Array.isArray(value)) {
    const copy = keep(value.slice());
    for (let i = 0; i < copy.length; i++) copy[i] = cloneState(copy[i], copies);
    return copy as T;
  }
  if (value instanceof Map) {
    const copy = keep(new Map());
    for (const [key, item] of value) copy.set(cloneState(key, copies), cloneState(item, copies));
    return copy as T;
  }
  if (value instanceof Set) {
    const copy = keep(new Set());
    for (const item of value) copy.add(cloneState(item, copies));
    return copy as T;
  }
  const copy = keep({ ...value }) as Record<string, unknown>;
  for (const key of Object.keys(copy)) copy[key] = cloneState(copy[key], copies);
  const prototype = Object.getPrototypeOf(value);
  return (prototype === Object.prototype ? copy : Object.setPrototypeOf(copy, prototype)) as T;
}

const saveMemories = (memories: Map<string, Memory>): SavedMemories =>
  new Map(Array.from(memories, ([name, memory]) => [name, memory.save()]));

function restoreMemories(memories: Map<string, Memory>, saved: SavedMemories): void {
  for (const [name, bytes] of saved) memories.get(name)?.restore(bytes);
}

/** With a `copy` that copies nothing, the snapshot holds only until the game next changes. */
export function takeSnapshot(game: Game, copy: typeof cloneState = cloneState): Snapshot {
  const copies = new Map();
  return {
    state: copy(game.state, copies),
    memories: saveMemories(game.memories),
    worlds: game.worlds.map(({ id, options, state, memories }) => ({
      id,
      options,
      state: copy(state, copies),
      memories: saveMemories(memories),
    })),
  };
}

export function restoreSnapshot(game: Game, snapshot: Snapshot): void {
  const copies = new Map();
  for (const world of game.worlds) {
    if (!snapshot.worlds.some(({ id, options }) => id === world.id && options.path === world.options.path))
      game.removeWorld(world);
  }
  const worlds = snapshot.worlds.map(({ id, options }) => game.world(id) ?? game.createWorld(options, id));
  game.worlds = worlds;
  game.state = cloneState(snapshot.state, copies);
  for (const [i, saved] of snapshot.worlds.entries()) worlds[i].adopt(cloneState(saved.state, copies));
  restoreMemories(game.memories, snapshot.memories);
  for (const [i, saved] of snapshot.worlds.entries()) restoreMemories(worlds[i].memories, saved.memories);
}
