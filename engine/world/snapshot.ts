import type { Component } from './component';
import type { ComponentList } from './components';
import { indexOf } from './entity';
import type { Game, GameState } from './game';
import { cloneState } from './plain-state';
import { continueFrom, loadTable, type SavedTable, saveTable } from './saved-table';
import type { Memory } from './systems';
import type { World, WorldOptions, WorldState } from './world';

type SavedMemories = Map<string, Uint8Array>;

/** What a world has beside its table. Parts of it may refer to each other, so it is copied whole each time. */
type LooseState = Omit<WorldState, 'objects' | 'lists'>;

interface SavedWorld {
  id: number;
  options: WorldOptions;
  table: SavedTable;
  /** The names of the types that have a list, in the order that they got one. */
  types: string[];
  memories: SavedMemories;
}

/** A whole game between two steps. It can be restored any number of times, into any game of the same bundle. */
export interface Snapshot {
  /** The game's own, then each world's. */
  states: [GameState, ...LooseState[]];
  memories: SavedMemories;
  worlds: SavedWorld[];
}

const saveMemories = (memories: Map<string, Memory>): SavedMemories =>
  new Map(Array.from(memories, ([name, memory]) => [name, memory.save()]));

function restoreMemories(memories: Map<string, Memory>, saved: SavedMemories): void {
  for (const [name, bytes] of saved) memories.get(name)?.restore(bytes);
}

const looseStateOf = ({ state: { objects: _objects, lists: _lists, ...rest } }: World): LooseState => rest;

/** Whether a snapshot taken now could be restored after later steps. */
export const canSnapshot = (game: Game): boolean =>
  !game.features.some(({ simulation }) => simulation?.isMidway?.(game));

/** With a `copy` that copies nothing, `states` holds only until the game next changes. */
export function takeSnapshot(game: Game, copy: <T>(states: T) => T = cloneState): Snapshot {
  return {
    states: copy<Snapshot['states']>([game.state, ...game.worlds.map(looseStateOf)]),
    memories: saveMemories(game.memories),
    worlds: game.worlds.map((world) => ({
      id: world.id,
      options: world.options,
      table: saveTable(world),
      types: [...world.state.lists.keys()],
      memories: saveMemories(world.memories),
    })),
  };
}

/** Components were added to their objects and to their lists in the order of their serial numbers. */
function assemble({ table, types }: SavedWorld, state: LooseState): WorldState {
  const [objects, tracked] = loadTable(table);
  const lists = new Map(types.map((type): [string, ComponentList] => [type, { items: [], count: 0 }]));
  const loose = [...state.loose];
  const guests = new Set<Component>(loose.flatMap((host) => host.guests ?? []));
  for (const component of tracked.concat(loose).sort((a, b) => a.serial - b.serial)) {
    const list = lists.get(component.type) as ComponentList;
    list.count = list.items.push(component);
    if (!guests.has(component)) objects.components[indexOf(component.entity)].push(component);
  }
  return { objects, lists, ...state };
}

/** With a `copy` that copies nothing, the game goes on to change the snapshot's own `states`. */
export function restoreSnapshot(game: Game, snapshot: Snapshot, copy: <T>(states: T) => T = cloneState): void {
  for (const world of game.worlds) {
    if (!snapshot.worlds.some(({ id, options }) => id === world.id && options.path === world.options.path))
      game.removeWorld(world);
  }
  const worlds = snapshot.worlds.map(({ id, options }) => game.world(id) ?? game.createWorld(options, id));
  const [ofGame, ...ofWorlds] = copy(snapshot.states);
  game.worlds = worlds;
  game.state = ofGame;
  for (const [i, saved] of snapshot.worlds.entries()) {
    worlds[i].adopt(assemble(saved, ofWorlds[i]));
    continueFrom(worlds[i], saved.table);
  }
  restoreMemories(game.memories, snapshot.memories);
  for (const [i, saved] of snapshot.worlds.entries()) restoreMemories(worlds[i].memories, saved.memories);
}
