/** A tile's number, counted from 1, with its flips and turns in the bits above. 0 is an empty cell. */
export type Cell = number;

export const MAX_TILE = 0xffffff;
const FLIP_H = 1 << 24;
const FLIP_V = 1 << 25;
const TURN_SHIFT = 26;

/** The tile is mirrored first, and then turned clockwise: by quarters, or by sixths on a hexagonal grid. */
export interface Orientation {
  flipH: boolean;
  flipV: boolean;
  turns: number;
}

export const UPRIGHT: Orientation = { flipH: false, flipV: false, turns: 0 };

export const tileOf = (cell: Cell): number => cell & MAX_TILE;

export const orientationOf = (cell: Cell): Orientation => ({
  flipH: (cell & FLIP_H) !== 0,
  flipV: (cell & FLIP_V) !== 0,
  turns: cell >>> TURN_SHIFT,
});

export function cellOf(tile: number, { flipH, flipV, turns }: Orientation = UPRIGHT): Cell {
  return tile === 0 ? 0 : tile | (flipH ? FLIP_H : 0) | (flipV ? FLIP_V : 0) | (turns << TURN_SHIFT);
}

/** The cell as it looks after one more change. `fullTurn` is the number of turns in a circle. */
export function reoriented(cell: Cell, change: keyof Orientation, fullTurn: number): Cell {
  const now = orientationOf(cell);
  if (change === 'turns') return cellOf(tileOf(cell), { ...now, turns: (now.turns + 1) % fullTurn });
  // A mirror reverses the turns that came before it.
  return cellOf(tileOf(cell), {
    ...now,
    [change]: !now[change],
    turns: (fullTurn - (now.turns % fullTurn)) % fullTurn,
  });
}

/** Like `12`, `12h` or `12hvr3`; a dot for an empty cell. */
export function formatCell(cell: Cell): string {
  if (cell <= MAX_TILE) return cell === 0 ? '.' : String(cell);
  const { flipH, flipV, turns } = orientationOf(cell);
  return `${tileOf(cell)}${flipH ? 'h' : ''}${flipV ? 'v' : ''}${turns > 0 ? `r${turns}` : ''}`;
}

/** Undefined for text that is no cell. */
export function parseCell(text: string): Cell | undefined {
  if (text === '.') return 0;
  const match = /^(\d{1,8})(h)?(v)?(?:r([1-5]))?$/.exec(text);
  if (!match || Number(match[1]) > MAX_TILE) return undefined;
  return cellOf(Number(match[1]), { flipH: !!match[2], flipV: !!match[3], turns: Number(match[4] ?? 0) });
}
