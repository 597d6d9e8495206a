import { type Entity, indexOf } from '../../../world/entity';
import type { World } from '../../../world/world';
import type { ComponentKey, SystemParameter } from './definitions';
import { TransformView } from './transform-view';
import { requireType, TRANSFORM, WorldAccess } from './world-access';

type Row = [Entity, ...unknown[]];

/** One wanted type's data, for each match. A Transform has none: its views are cheaper to make than to fetch. */
type WantedData = unknown[] | undefined;

interface Filter {
  wanted: ComponentKey[];
  required: ComponentKey[];
  excluded: ComponentKey[];
}

/** What a filter matches in a world, for as long as nothing comes or goes there. */
class Matches {
  readonly world: World;
  private readonly structure: number;
  private readonly filter: Filter;
  private readonly access: WorldAccess;
  readonly entities: Entity[];
  private knownData: WantedData[] | undefined;
  private knownSlots: Int32Array | undefined;

  constructor(world: World, filter: Filter) {
    this.world = world;
    this.structure = world.revisions.structure;
    this.filter = filter;
    this.access = new WorldAccess(world);
    this.entities = this.access
      .entitiesWith(...filter.wanted, ...filter.required)
      .filter((entity) => !this.isExcluded(entity));
  }

  get isCurrent(): boolean {
    return this.structure === this.world.revisions.structure;
  }

  get data(): WantedData[] {
    this.knownData ??= this.filter.wanted.map((type) =>
      type === TRANSFORM ? undefined : this.entities.map((entity) => this.access.tryGet(entity, type)),
    );
    return this.knownData;
  }

  get slots(): Int32Array {
    this.knownSlots ??= Int32Array.from(this.entities, indexOf);
    return this.knownSlots;
  }

  /** As it is now, when an earlier turn of a loop may have removed the object or one of its components. */
  rowAt(i: number): Row | undefined {
    const entity = this.entities[i];
    const row: Row = [entity, ...this.filter.wanted.map((type) => this.access.tryGet(entity, type))];
    return row.includes(undefined) || this.isExcluded(entity) ? undefined : row;
  }

  private isExcluded(entity: Entity): boolean {
    return this.filter.excluded.some((type) => this.access.has(entity, type));
  }
}

/** Written out, since a generator costs several times as much for each row. */
class RowIterator implements Iterator<Row, undefined> {
  readonly #matches: Matches;
  readonly #data: WantedData[];
  #at = 0;

  constructor(matches: Matches) {
    this.#matches = matches;
    this.#data = matches.data;
  }

  next(): IteratorResult<Row, undefined> {
    const hasMore = this.#at < this.#matches.entities.length;
    const value = hasMore && this.#matches.isCurrent ? this.#knownRow(this.#at++) : this.#nextSurvivor();
    return { value, done: value === undefined } as IteratorResult<Row, undefined>;
  }

  #knownRow(i: number): Row {
    const { world, entities } = this.#matches;
    const data = this.#data;
    const entity = entities[i];
    // The usual query gets a literal, which is much cheaper than an array that grows.
    if (data.length === 2) return [entity, cell(data[0], i, world, entity), cell(data[1], i, world, entity)];
    const row: Row = [entity];
    for (const each of data) row.push(cell(each, i, world, entity));
    return row;
  }

  #nextSurvivor(): Row | undefined {
    let row: Row | undefined;
    while (!row && this.#at < this.#matches.entities.length) row = this.#matches.rowAt(this.#at++);
    return row;
  }
}

const cell = (data: WantedData, i: number, world: World, entity: Entity): unknown =>
  data ? data[i] : new TransformView(world, entity);

class QueryResult {
  readonly #matches: () => Matches;

  constructor(matches: () => Matches) {
    this.#matches = matches;
  }

  [Symbol.iterator](): RowIterator {
    return new RowIterator(this.#matches());
  }

  toArray(): Row[] {
    return [...this];
  }

  count(): number {
    return this.#matches().entities.length;
  }

  single(): Row | null {
    return this[Symbol.iterator]().next().value ?? null;
  }

  forEach(visit: (...row: Row) => void): void {
    for (const row of this) visit(...row);
  }
}

/** The world's own transform columns. Taking one counts as writing to it, for every slot. */
class Columns {
  readonly slots: Int32Array;
  readonly #world: World;
  #taken: 'nothing' | 'positions' | 'more' = 'nothing';

  constructor({ world, slots }: Matches) {
    this.slots = slots;
    this.#world = world;
  }

  static finish(columns: Columns): void {
    if (columns.#taken !== 'nothing') columns.#world.transforms.markAll(columns.slots, columns.#taken === 'positions');
  }

  get positions(): Float64Array {
    if (this.#taken === 'nothing') this.#taken = 'positions';
    return this.#world.state.objects.positions;
  }

  get rotations(): Float64Array {
    this.#taken = 'more';
    return this.#world.state.objects.rotations;
  }

  get scales(): Float64Array {
    this.#taken = 'more';
    return this.#world.state.objects.scales;
  }

  entityAt(slot: number): Entity {
    return this.#world.state.objects.entities[slot] ?? -1;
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
