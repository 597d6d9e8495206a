import { mix32 } from '../../base/math/random';
import type { Cell } from './cell';
import { dataOfCell, type UsedSet } from './map';

/** Chooses among the cells by their tiles' weights, always the same for one place and seed. */
export function weightedChooser(
  sets: readonly UsedSet[],
  cells: readonly Cell[],
  seed = 0,
): (x: number, y: number) => Cell {
  let total = 0;
  const ends = cells.map((cell) => (total += dataOfCell(sets, cell)?.weight ?? 1));
  return (x, y) => {
    const hash = mix32(mix32(x + seed) + y);
    return cells[total === 0 ? hash % cells.length : ends.findIndex((end) => hash % total < end)];
  };
}
