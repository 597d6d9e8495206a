import type { Component } from './component';
import { ENTITY_INDEXES, type Entity, grown, indexOf, NO_ENTITY, PAGE_SLOTS } from './entity';
import { Hierarchy, NONE } from './hierarchy';
import { IdIndex } from './id-index';

export interface NumberColumn {
  name: string;
  /** Numbers an object. */
  width: number;
  values: Float64Array | Int32Array;
}

type TransformColumn = 'positions' | 'rotations' | 'scales';
const TRANSFORM_WIDTHS = { positions: 3, rotations: 4, scales: 3 };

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
  /** The columns that a game has defined, by name. */
  private readonly columns = new Map<string, { width: number; values: Float64Array }>();
  readonly ids: string[] = [];
  readonly components: Component[][] = [];
  readonly entitiesById = new IdIndex();
  readonly counters = {
    objects: 0,
    /** How often an object has been given a parent, or put at the top level. */
    placements: 0,
    /** The entity that the next object gets, while an index that has been used is free. */
    firstFree: NO_ENTITY,
  };
  /** For each free index, what `firstFree` becomes once it is taken. */
  private nextFree = new Float64Array(0);
  private readonly exposed = new Set<TransformColumn>();

  get count(): number {
    return this.counters.objects;
  }

  get pageCount(): number {
    return Math.ceil(this.capacity / PAGE_SLOTS);
  }

  get capacity(): number {
    return this.entities.length;
  }

  reserve(count: number): void {
    this.entities = grown(this.entities, count, NO_ENTITY);
    this.nextFree = grown(this.nextFree, count);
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

  /** A transform column for game code to write to as it likes. See `StateChanges.compare`. */
  expose(name: TransformColumn): Float64Array {
    this.exposed.add(name);
    return this[name];
  }

  /** The columns that game code may hold. */
  exposedColumns(): { width: number; values: Float64Array }[] {
    const transforms = Array.from(this.exposed, (name) => ({ width: TRANSFORM_WIDTHS[name], values: this[name] }));
    return [...transforms, ...this.columns.values()];
  }

  /** Every number that a snapshot must hold. The game's own columns come last. */
  numberColumns(): NumberColumn[] {
    const columns: NumberColumn[] = [
      { name: 'entity', width: 1, values: this.entities },
      { name: 'free', width: 1, values: this.nextFree },
      { name: 'parent', width: 1, values: this.hierarchy.parent },
      { name: 'order', width: 1, values: this.hierarchy.order },
      { name: 'position', width: 3, values: this.positions },
      { name: 'rotation', width: 4, values: this.rotations },
      { name: 'scale', width: 3, values: this.scales },
    ];
    for (const [name, { width, values }] of this.columns) columns.push({ name, width, values });
    return columns;
  }

  isAlive(entity: Entity): boolean {
    return entity >= 0 && this.entities[indexOf(entity)] === entity;
  }

  /** The caller has made sure that there is room and that the id is free. */
  add(id: string, parent: Entity): Entity {
    const { counters } = this;
    const isReused = counters.firstFree !== NO_ENTITY;
    const entity = isReused ? counters.firstFree : counters.objects;
    const index = indexOf(entity);
    if (isReused) counters.firstFree = this.nextFree[index];
    this.nextFree[index] = 0;
    counters.objects++;
    this.entities[index] = entity;
    this.components[index] = [];
    this.ids[index] = id;
    this.entitiesById.set(id, entity);
    for (let axis = 0; axis < 3; axis++) {
      this.positions[index * 3 + axis] = this.rotations[index * 4 + axis] = 0;
      this.scales[index * 3 + axis] = 1;
    }
    this.rotations[index * 4 + 3] = 1;
    for (const { width, values } of this.columns.values()) values.fill(0, index * width, (index + 1) * width);
    this.place(index, parent === NO_ENTITY ? NONE : indexOf(parent));
    return entity;
  }

  /** Makes a detached object the last child of the one at the index `parent`. */
  place(index: number, parent: number): void {
    this.hierarchy.append(index, parent, ++this.counters.placements);
  }

  /** Completes a new table whose `numberColumns` have been filled in. Its objects have no components. */
  revive(idAt: (index: number) => string): void {
    const { entities, hierarchy } = this;
    const alive: number[] = [];
    for (let index = 0; index < entities.length; index++) {
      // Past the last index that has been used, nothing has had a place.
      if (hierarchy.order[index] === 0) break;
      this.components[index] = [];
      this.ids[index] = entities[index] < 0 ? '' : idAt(index);
      if (entities[index] < 0) continue;
      this.entitiesById.set(this.ids[index], entities[index]);
      alive.push(index);
    }
    const { order, parent } = hierarchy;
    for (const index of alive.sort((a, b) => order[a] - order[b])) hierarchy.append(index, parent[index], order[index]);
  }

  /** The caller has removed its components and children. */
  remove(entity: Entity): void {
    const index = indexOf(entity);
    this.hierarchy.detach(index);
    this.forgetId(entity);
    this.ids[index] = '';
    this.entities[index] = NO_ENTITY;
    this.nextFree[index] = this.counters.firstFree;
    this.counters.firstFree = entity + ENTITY_INDEXES;
    this.counters.objects--;
  }

  rename(entity: Entity, id: string): void {
    this.forgetId(entity);
    this.ids[indexOf(entity)] = id;
    this.entitiesById.set(id, entity);
  }

  private forgetId(entity: Entity): void {
    this.entitiesById.release(this.ids[indexOf(entity)], entity);
  }
}
