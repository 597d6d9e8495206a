import { type Entity, indexOf } from '../../../world/entity';
import type { ObjectTable } from '../../../world/objects';
import type { World } from '../../../world/world';
import type { ComponentKey } from './definitions';
import { TRANSFORM, WorldAccess } from './world-access';

export type Row = [Entity, ...unknown[]];

export interface Filter {
  wanted: ComponentKey[];
  required: ComponentKey[];
  excluded: ComponentKey[];
}

/** What a filter matches in a world, for as long as no component of its types comes or goes there. */
export class Matches {
  readonly world: World;
  readonly entities: Entity[];
  /** The latest `revisions.structure` that it is known to hold for. */
  structure: number;
  private readonly objects: ObjectTable;
  private readonly filter: Filter;
  private readonly access: WorldAccess;
  private knownCells: unknown[][] | undefined;
  private knownSlots: Int32Array | undefined;
  private knownRuns: number[] | undefined;

  constructor(world: World, filter: Filter) {
    this.world = world;
    this.objects = world.state.objects;
    this.structure = world.revisions.structure;
    this.filter = filter;
    this.access = new WorldAccess(world);
    this.entities = this.access
      .entitiesWith(...filter.wanted, ...filter.required)
      .filter((entity) => !this.isExcluded(entity));
  }

  get isCurrent(): boolean {
    const { revisions, state } = this.world;
    if (this.structure === revisions.structure) return true;
    const { wanted, required, excluded } = this.filter;
    const isUnchanged = ({ name }: ComponentKey): boolean => (revisions.ofType.get(name) ?? 0) <= this.structure;
    const holds =
      state.objects === this.objects &&
      (wanted.some(isComponent) || required.some(isComponent)) &&
      wanted.every(isUnchanged) &&
      required.every(isUnchanged) &&
      excluded.every(isUnchanged);
    if (holds) this.structure = revisions.structure;
    return holds;
  }

  /** By wanted type, then by match. Kept from step to step, since making a view costs more than most loops do with it. */
  get cells(): unknown[][] {
    this.knownCells ??= this.filter.wanted.map((type) =>
      this.entities.map((entity) => this.access.tryGet(entity, type)),
    );
    return this.knownCells;
  }

  get slots(): Int32Array {
    this.knownSlots ??= Int32Array.from(this.entities, indexOf);
    return this.knownSlots;
  }

  /** The slots as runs of neighbours: the first slot of each, and the one after its last. */
  get runs(): number[] {
    this.knownRuns ??= runsOf(this.slots);
    return this.knownRuns;
  }

  /** As it is now, when an earlier turn of a loop may have removed the object or one of its components. */
  rowAt(i: number): Row | undefined {
    const entity = this.entities[i];
    const row: Row = [entity];
    if (this.objects.isAlive(entity) && this.world.revisions.ofMakeup[indexOf(entity)] <= this.structure) {
      for (const cells of this.cells) row.push(cells[i]);
      return row;
    }
    for (const type of this.filter.wanted) row.push(this.access.tryGet(entity, type));
    return row.includes(undefined) || this.isExcluded(entity) ? undefined : row;
  }

  private isExcluded(entity: Entity): boolean {
    return this.filter.excluded.some((type) => this.access.has(entity, type));
  }
}

const isComponent = (type: ComponentKey): boolean => type !== TRANSFORM;

function runsOf(slots: Int32Array): number[] {
  const runs: number[] = [];
  for (const slot of slots) {
    if (runs.at(-1) === slot) runs[runs.length - 1]++;
    else runs.push(slot, slot + 1);
  }
  return runs;
}
