import type { Component } from './component';
import { ENTITY_INDEXES, type Entity, grown, indexOf, NO_ENTITY } from './entity';
import { Hierarchy, NONE } from './hierarchy';

/** The objects of a world as columns by entity index. It is plain state: no callbacks, no caches. */
export class ObjectTable {
  readonly hierarchy = new Hierarchy();
  /** The entity at each index, or `NO_ENTITY`. */
  entities = new Float64Array(0);
  /** Local to the parent: three numbers an object. */
  positions = new Float64Array(0);
  /** Quaternions: four numbers an object. */
  rotations = new Float64Array(0);
  scales = new Float64Array(0);
  /** Those that a game has defined, by name. */
  private readonly columns = new Map<string, { width: number; values: Float64Array }>();
  readonly ids: string[] = [];
  readonly components: Component[][] = [];
  readonly entitiesById = new Map<string, Entity>();
  count = 0;
  /** For each free index, the entity that its next user gets. */
  private readonly free: Entity[] = [];

  get capacity(): number {
    return this.entities.length;
  }

  reserve(count: number): void {
    this.entities = grown(this.entities, count, NO_ENTITY);
    this.positions = grown(this.positions, count * 3);
    this.rotations = grown(this.rotations, count * 4);
    this.scales = grown(this.scales, count * 3);
    this.hierarchy.reserve(count);
    for (const column of this.columns.values()) column.values = grown(column.values, count * column.width);
  }

  /** `width` numbers an object, which are 0 for a new one. A column is made on first use, and anew for a new width. */
  column(name: string, width: number): Float64Array {
    let column = this.columns.get(name);
    if (column?.width !== width) {
      column = { width, values: new Float64Array(this.capacity * width) };
      this.columns.set(name, column);
    }
    return column.values;
  }

  /** What the game's own columns hold for one object, by their names. Zeros are left out, since a column appears on first use. */
  columnValues(entity: Entity): [string, Float64Array][] {
    const index = indexOf(entity);
    return Array.from(this.columns, ([name, { width, values }]): [string, Float64Array] => [
      name,
      values.subarray(index * width, (index + 1) * width),
    ])
      .filter(([, values]) => values.some((value) => value !== 0))
      .sort(([a], [b]) => (a < b ? -1 : 1));
  }

  isAlive(entity: Entity): boolean {
    return entity >= 0 && this.entities[indexOf(entity)] === entity;
  }

  /** The caller has made sure that there is room and that the id is free. */
  add(id: string, parent: Entity): Entity {
    const entity = this.free.pop() ?? this.count;
    const index = indexOf(entity);
    this.count++;
    this.entities[index] = entity;
    this.components[index] = [];
    this.ids[index] = id;
    this.entitiesById.set(id, entity);
    this.positions.fill(0, index * 3, index * 3 + 3);
    this.rotations.fill(0, index * 4, index * 4 + 3);
    this.rotations[index * 4 + 3] = 1;
    this.scales.fill(1, index * 3, index * 3 + 3);
    for (const { width, values } of this.columns.values()) values.fill(0, index * width, (index + 1) * width);
    this.hierarchy.append(index, parent === NO_ENTITY ? NONE : indexOf(parent));
    return entity;
  }

  /** The caller has removed its components and children. */
  remove(entity: Entity): void {
    const index = indexOf(entity);
    this.hierarchy.detach(index);
    this.forgetId(entity);
    this.ids[index] = '';
    this.entities[index] = NO_ENTITY;
    this.free.push(entity + ENTITY_INDEXES);
    this.count--;
  }

  rename(entity: Entity, id: string): void {
    this.forgetId(entity);
    this.ids[indexOf(entity)] = id;
    this.entitiesById.set(id, entity);
  }

  private forgetId(entity: Entity): void {
    const id = this.ids[indexOf(entity)];
    if (this.entitiesById.get(id) === entity) this.entitiesById.delete(id);
  }
}
