import type { Component } from './component';
import { PAGE_SHIFT, PAGE_SLOTS } from './entity';
import { type NumberColumn, ObjectTable } from './objects';
import { cloneState } from './plain-state';
import { ChangeReader } from './state-changes';
import type { World } from './world';

interface SavedObject {
  id: string;
  /** The tracked ones. */
  components: Component[];
}

interface SavedPage {
  /** Its part of each column. */
  numbers: number[][];
  objects: (SavedObject | undefined)[];
}

/** An object table with its tracked components. Nothing in it is ever written to, so snapshots share its parts. */
export interface SavedTable {
  capacity: number;
  counters: ObjectTable['counters'];
  columns: { name: string; width: number }[];
  pages: SavedPage[];
}

function isSame(saved: number[] | undefined, { values }: NumberColumn, from: number, to: number): boolean {
  if (saved?.length !== to - from) return false;
  for (let at = from; at < to; at++) if (!Object.is(saved[at - from], values[at])) return false;
  return true;
}

/** Keeps the pages of the last snapshot of a table, and replaces those that have changed. */
class TableSaver {
  readonly reader: ChangeReader;
  private readonly world: World;
  private readonly pages: SavedPage[];

  constructor(world: World, pages: SavedPage[]) {
    this.world = world;
    this.reader = new ChangeReader(world);
    this.pages = pages;
  }

  save(): SavedTable {
    const { pages } = this;
    const { objects } = this.world.state;
    const columns = objects.numberColumns();
    let changed: SavedPage['objects'] | undefined;
    this.reader.read(
      (page) => {
        const numbers = columns.map((column, i) => this.numbersOf(column, i, page));
        const old: SavedPage | undefined = pages[page];
        if (changed || !old || numbers.some((part, i) => part !== old.numbers[i]))
          pages[page] = { numbers, objects: changed ?? old?.objects ?? [] };
        changed = undefined;
      },
      (index) => {
        changed ??= pages[index >> PAGE_SHIFT]?.objects.slice() ?? [];
        changed[index % PAGE_SLOTS] = this.objectAt(index);
      },
    );
    return Object.freeze({
      capacity: objects.capacity,
      counters: { ...objects.counters },
      columns: columns.map(({ name, width }) => ({ name, width })),
      pages: pages.slice(),
    });
  }

  /** Neighbouring pages often hold the same numbers, such as a scale of 1, and then share them. */
  private numbersOf(column: NumberColumn, i: number, page: number): number[] {
    const from = page * PAGE_SLOTS * column.width;
    const to = Math.min(column.values.length, from + PAGE_SLOTS * column.width);
    for (let near = page; near >= 0 && near >= page - 1; near--) {
      const known = this.pages[near]?.numbers[i];
      if (isSame(known, column, from, to)) return known;
    }
    const numbers = new Array<number>(to - from);
    for (let at = from; at < to; at++) numbers[at - from] = column.values[at];
    return numbers;
  }

  private objectAt(index: number): SavedObject | undefined {
    const { objects, loose } = this.world.state;
    if (objects.entities[index] < 0) return undefined;
    const tracked = objects.components[index].filter((component) => !loose.has(component));
    return { id: objects.ids[index], components: cloneState(tracked, true) };
  }
}

const savers = new WeakMap<ObjectTable, TableSaver>();

/** It costs what has changed since the world's last snapshot or restore. */
export function saveTable(world: World): SavedTable {
  const saver = savers.get(world.state.objects) ?? new TableSaver(world, []);
  savers.set(world.state.objects, saver);
  return saver.save();
}

/** A new table, whose objects have no components yet, and copies of the tracked components. */
export function loadTable({ capacity, counters, columns, pages }: SavedTable): [ObjectTable, Component[]] {
  const objects = new ObjectTable();
  objects.reserve(capacity);
  Object.assign(objects.counters, counters);
  const builtIn = objects.numberColumns();
  for (const [i, { name, width }] of columns.entries()) {
    const values = builtIn[i]?.values ?? objects.column(name, width);
    for (const [page, { numbers }] of pages.entries()) values.set(numbers[i], page * PAGE_SLOTS * width);
  }
  const components: Component[] = [];
  objects.revive((index) => {
    const saved = pages[index >> PAGE_SHIFT].objects[index % PAGE_SLOTS] as SavedObject;
    components.push(...cloneState(saved.components));
    return saved.id;
  });
  return [objects, components];
}

/** Call it once the world has adopted the loaded table, so that its next snapshot shares these pages. */
export function continueFrom(world: World, { pages }: SavedTable): void {
  const saver = new TableSaver(world, pages.slice());
  saver.reader.skip();
  savers.set(world.state.objects, saver);
}
