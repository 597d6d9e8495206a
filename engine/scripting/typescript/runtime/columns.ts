import type { Entity } from '../../../world/entity';
import type { World } from '../../../world/world';
import type { Matches } from './matches';

/** It goes through the four quarters side by side, since memory delivers several streams faster than one. */
function addFlat(positions: Float64Array, moves: Float64Array, factor: number, first: number, end: number): void {
  const quarter = (end - first) >> 2;
  for (let a = first; a < first + quarter; a++) {
    const b = a + quarter;
    const c = b + quarter;
    const d = c + quarter;
    positions[a * 3] += moves[a * 2] * factor;
    positions[a * 3 + 1] += moves[a * 2 + 1] * factor;
    positions[b * 3] += moves[b * 2] * factor;
    positions[b * 3 + 1] += moves[b * 2 + 1] * factor;
    positions[c * 3] += moves[c * 2] * factor;
    positions[c * 3 + 1] += moves[c * 2 + 1] * factor;
    positions[d * 3] += moves[d * 2] * factor;
    positions[d * 3 + 1] += moves[d * 2 + 1] * factor;
  }
  for (let slot = first + quarter * 4; slot < end; slot++) {
    positions[slot * 3] += moves[slot * 2] * factor;
    positions[slot * 3 + 1] += moves[slot * 2 + 1] * factor;
  }
}

function addDeep(positions: Float64Array, moves: Float64Array, factor: number, first: number, end: number): void {
  for (let at = first * 3; at < end * 3; at++) positions[at] += moves[at] * factor;
}

/** The world's own transform columns. Taking one counts as writing to it, for every slot. */
export class Columns {
  readonly slots: Int32Array;
  readonly #world: World;
  readonly #matches: Matches;
  #taken: 'nothing' | 'positions' | 'more' = 'nothing';

  constructor(matches: Matches) {
    this.slots = matches.slots;
    this.#world = matches.world;
    this.#matches = matches;
  }

  static finish(columns: Columns): void {
    if (columns.#taken !== 'nothing') columns.#world.transforms.markAll(columns.slots, columns.#taken === 'positions');
  }

  get positions(): Float64Array {
    if (this.#taken === 'nothing') this.#taken = 'positions';
    return this.#world.state.objects.expose('positions');
  }

  get rotations(): Float64Array {
    this.#taken = 'more';
    return this.#world.state.objects.expose('rotations');
  }

  get scales(): Float64Array {
    this.#taken = 'more';
    return this.#world.state.objects.expose('scales');
  }

  /** Adds `factor` times a column of two or three numbers to each position. */
  moveBy(column: Float64Array, factor = 1): void {
    if (this.#taken === 'nothing') this.#taken = 'positions';
    const { positions } = this.#world.state.objects;
    const width = column instanceof Float64Array ? (column.length * 3) / positions.length : 0;
    if (!Number.isFinite(factor)) throw new Error(`moveBy's factor must be a finite number, not ${String(factor)}.`);
    if (positions.length === 0) return;
    if (width !== 2 && width !== 3)
      throw new Error("moveBy takes a column of two or three numbers, such as defineColumn('velocity', 2) gives.");
    const { runs } = this.#matches;
    const add = width === 2 ? addFlat : addDeep;
    for (let i = 0; i < runs.length; i += 2) add(positions, column, factor, runs[i], runs[i + 1]);
  }

  entityAt(slot: number): Entity {
    return this.#world.state.objects.entities[slot] ?? -1;
  }
}
