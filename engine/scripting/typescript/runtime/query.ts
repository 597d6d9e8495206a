import type { Entity } from '../../../world/entity';
import type { Revisions } from '../../../world/revisions';
import type { World } from '../../../world/world';
import { Columns } from './columns';
import type { ComponentKey, SystemParameter } from './definitions';
import { type Filter, Matches, type Row } from './matches';
import { requireType } from './world-access';

/** The rows from `first` on, each as it is when its turn comes. */
function* survivors(matches: Matches, first = 0): Generator<Row, undefined> {
  for (let i = first; i < matches.entities.length; i++) {
    const row = matches.rowAt(i);
    if (row) yield row;
  }
}

const nothing = (): undefined => undefined;

class RowResult {
  declare readonly row: Row;
  declare readonly done: boolean;

  constructor(row: Row, done: boolean) {
    this.row = row;
    this.done = done;
  }

  /** A loop never asks once it is done, and the compiler leaves out a branch whose call has never been made. */
  get value(): Row | undefined {
    return this.done ? nothing() : this.row;
  }
}

/**
 * For the usual query, of two types. `next` is short and has one literal for every row, so that the compiler copies it
 * into a game's loop and makes no row at all.
 */
class PairIterator implements Iterator<Row, undefined> {
  readonly #matches: Matches;
  readonly #revisions: Revisions;
  readonly #structure: number;
  #entities: Entity[];
  #firsts: unknown[];
  #seconds: unknown[];
  #at = 0;
  #survivors: Generator<Row, undefined> | undefined;

  constructor(matches: Matches) {
    this.#matches = matches;
    this.#revisions = matches.world.revisions;
    this.#structure = matches.structure;
    this.#entities = matches.entities;
    [this.#firsts, this.#seconds] = matches.cells;
  }

  next(): IteratorResult<Row, undefined> {
    if (this.#revisions.structure !== this.#structure) this.holdNextSurvivor();
    const i = this.#at++;
    const entities = this.#entities;
    const value: Row = [entities[i], this.#firsts[i], this.#seconds[i]];
    return new RowResult(value, i >= entities.length) as IteratorResult<Row, undefined>;
  }

  /** Once the loop has changed the world, the lists hold one row at a time. */
  private holdNextSurvivor(): void {
    this.#survivors ??= survivors(this.#matches, this.#at);
    const { value: row } = this.#survivors.next();
    [this.#entities, this.#firsts, this.#seconds] = row ? [[row[0]], [row[1]], [row[2]]] : [[], [], []];
    this.#at = 0;
  }
}

class QueryResult {
  readonly #matches: () => Matches;

  constructor(matches: () => Matches) {
    this.#matches = matches;
  }

  [Symbol.iterator](): Iterator<Row, undefined> {
    const matches = this.#matches();
    return matches.cells.length === 2 ? new PairIterator(matches) : survivors(matches);
  }

  toArray(): Row[] {
    return Array.from(this);
  }

  count(): number {
    return this.#matches().entities.length;
  }

  single(): Row | null {
    return survivors(this.#matches()).next().value ?? null;
  }

  forEach(visit: (...row: Row) => void): void {
    const matches = this.#matches();
    const { cells, entities, structure, world } = matches;
    const [first, second] = cells;
    for (let i = 0; i < entities.length; i++) {
      // The usual query is spared a row and its spread, which the compiler cannot see through.
      if (cells.length === 2 && world.revisions.structure === structure) {
        visit(entities[i], first[i], second[i]);
      } else {
        const row = matches.rowAt(i);
        if (row) visit(...row);
      }
    }
  }
}

export interface Query extends SystemParameter {
  with(...types: ComponentKey[]): Query;
  without(...types: ComponentKey[]): Query;
  columns(): SystemParameter;
}

export function createQuery(filter: Filter): Query {
  const known = new WeakMap<World, Matches>();
  const matchesIn = (world: World): Matches => {
    if (!known.get(world)?.isCurrent) known.set(world, new Matches(world, filter));
    return known.get(world) as Matches;
  };
  return {
    with: (...types) => createQuery({ ...filter, required: [...filter.required, ...types.map(requireType)] }),
    without: (...types) => createQuery({ ...filter, excluded: [...filter.excluded, ...types.map(requireType)] }),
    columns: () => ({ get: (world) => new Columns(matchesIn(world)), finish: Columns.finish }),
    get: (world) => new QueryResult(() => matchesIn(world)),
  };
}
