import type { Revisions } from '../../../world/revisions';
import type { World } from '../../../world/world';
import { Columns } from './columns';
import type { ComponentKey, SystemParameter } from './definitions';
import { type Filter, Matches, type Row } from './matches';
import { requireType } from './world-access';

/** Written out, since a generator costs several times as much for each row. */
class RowIterator implements Iterator<Row, undefined> {
  readonly #matches: Matches;
  readonly #rows: Row[];
  readonly #revisions: Revisions;
  readonly #structure: number;
  #at = 0;

  constructor(matches: Matches) {
    this.#matches = matches;
    this.#rows = matches.rows;
    this.#revisions = matches.world.revisions;
    this.#structure = matches.structure;
  }

  next(): IteratorResult<Row, undefined> {
    const isKnown = this.#at < this.#rows.length && this.#revisions.structure === this.#structure;
    const value = isKnown ? this.#rows[this.#at++] : this.nextSurvivor();
    return { value, done: value === undefined } as IteratorResult<Row, undefined>;
  }

  private nextSurvivor(): Row | undefined {
    let row: Row | undefined;
    while (!row && this.#at < this.#rows.length) row = this.#matches.rowAt(this.#at++);
    return row;
  }
}

class QueryResult {
  readonly #matches: () => Matches;

  constructor(matches: () => Matches) {
    this.#matches = matches;
  }

  [Symbol.iterator](): RowIterator {
    return new RowIterator(this.#matches());
  }

  toArray(): Row[] {
    return Array.from(this, (row): Row => [...row]);
  }

  count(): number {
    return this.#matches().entities.length;
  }

  single(): Row | null {
    return this[Symbol.iterator]().next().value ?? null;
  }

  forEach(visit: (...row: Row) => void): void {
    const matches = this.#matches();
    const { rows, structure, world } = matches;
    for (let i = 0; i < rows.length; i++) {
      const row = world.revisions.structure === structure ? rows[i] : matches.rowAt(i);
      // The usual query is spared a spread, which the compiler cannot see through.
      if (row?.length === 3) visit(row[0], row[1], row[2]);
      else if (row) visit(...row);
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
    if (!known.get(world)?.isCurrent) known.set(world, new Matches(world, filter, known.get(world)));
    return known.get(world) as Matches;
  };
  return {
    with: (...types) => createQuery({ ...filter, required: [...filter.required, ...types.map(requireType)] }),
    without: (...types) => createQuery({ ...filter, excluded: [...filter.excluded, ...types.map(requireType)] }),
    columns: () => ({ get: (world) => new Columns(matchesIn(world)), finish: Columns.finish }),
    get: (world) => new QueryResult(() => matchesIn(world)),
  };
}
