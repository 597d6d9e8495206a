import { grown, PAGE_SLOTS } from './entity';
import type { Game } from './game';
import { Hasher } from './hasher';
import type { NumberColumn, ObjectTable } from './objects';
import { ChangeReader } from './state-changes';
import type { Memory } from './systems';
import type { World } from './world';

/**
 * The digest of an object table and its components, as a sum of parts, so that a change replaces only its own part.
 * Each component is one part whether it is tracked or loose, so the sum depends on the state alone.
 */
class TableDigest {
  private readonly world: World;
  private readonly reader: ChangeReader;
  private readonly hasher = new Hasher();
  /** Two lanes for each page's numbers, two for each object's id and tracked components, and the sum of them all. */
  private ofPages = new Int32Array(0);
  private ofObjects = new Int32Array(0);
  private readonly total = new Int32Array(2);

  constructor(world: World) {
    this.world = world;
    this.reader = new ChangeReader(world);
  }

  current(): Int32Array {
    const { objects, loose } = this.world.state;
    if (this.ofObjects.length < objects.capacity * 2) {
      this.ofObjects = grown(this.ofObjects, objects.capacity * 2);
      this.ofPages = grown(this.ofPages, objects.pageCount * 2);
    }
    const columns = objects.numberColumns();
    this.reader.read(
      (page) => this.replace(this.ofPages, page, () => this.hashPage(objects, columns, page)),
      (index) => this.replace(this.ofObjects, index, () => this.hashObject(objects, index)),
    );
    const sums = this.total.slice();
    for (const component of loose) {
      this.hasher.addComponent(component);
      this.hasher.sumInto(sums);
    }
    return sums;
  }

  private replace(parts: Int32Array, place: number, hash: () => void): void {
    for (let lane = 0; lane < 2; lane++) {
      this.total[lane] -= parts[place * 2 + lane];
      parts[place * 2 + lane] = 0;
    }
    hash();
    for (let lane = 0; lane < 2; lane++) this.total[lane] += parts[place * 2 + lane];
  }

  /** Free slots and zeros are left out, since a table grows, and gets a game's own columns, on first use. */
  private hashPage({ entities, capacity }: ObjectTable, columns: NumberColumn[], page: number): void {
    const { hasher } = this;
    const end = Math.min(capacity, (page + 1) * PAGE_SLOTS);
    for (const { name, width, values } of columns) {
      let isEmpty = true;
      for (let index = page * PAGE_SLOTS; index < end; index++) {
        if (entities[index] < 0) continue;
        for (let at = index * width; at < (index + 1) * width; at++) {
          if (Object.is(values[at], 0)) continue;
          hasher.addWord(at);
          hasher.addNumber(values[at]);
          isEmpty = false;
        }
      }
      if (isEmpty) continue;
      hasher.add(name);
      hasher.sumInto(this.ofPages, page * 2);
    }
  }

  private hashObject({ entities, ids, components }: ObjectTable, index: number): void {
    const { hasher, ofObjects } = this;
    if (entities[index] < 0) return;
    hasher.addWord(index);
    hasher.add(ids[index]);
    hasher.sumInto(ofObjects, index * 2);
    for (const component of components[index]) {
      if (this.world.state.loose.has(component)) continue;
      hasher.addComponent(component);
      hasher.sumInto(ofObjects, index * 2);
    }
  }
}

/** A restore replaces the table, and so starts its digest again. */
const tableDigests = new WeakMap<ObjectTable, TableDigest>();

function digestOfTable(world: World): Int32Array {
  const digest = tableDigests.get(world.state.objects) ?? new TableDigest(world);
  tableDigests.set(world.state.objects, digest);
  return digest.current();
}

const digests = (memories: Map<string, Memory>): unknown[] =>
  Array.from(memories.values(), (memory) => (memory.digest ? memory.digest() : memory.save()));

/** By name, since the order in which resources were first used means nothing. */
function sorted(resources: Map<string, object>): unknown[] {
  return [...resources].sort(([a], [b]) => (a < b ? -1 : 1));
}

/** Sixteen hex digits that stand for the whole state of the simulation. Objects cost only what changed since the last. */
export function hashGame(game: Pick<Game, 'state' | 'memories' | 'worlds'>): string {
  const hasher = new Hasher();
  hasher.add([{ ...game.state, resources: sorted(game.state.resources) }, digests(game.memories)]);
  for (const world of game.worlds) {
    const { objects, lists: _lists, loose: _loose, resources, ...rest } = world.state;
    hasher.add([world.id, rest, sorted(resources), digests(world.memories), objects.counters, digestOfTable(world)]);
  }
  return hasher.finish();
}
