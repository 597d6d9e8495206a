/** In CSS pixels, by its bottom left corner. */
export interface Label {
  x: number;
  y: number;
  width: number;
}

/** CSS pixels, with the gap to the next. */
const LINE_HEIGHT = 20;
/** A label further than this from its handle would name nothing, and is left out. */
const MAX_LINES = 4;

/** Lifts each label by whole lines until it covers no earlier one. */
export function spreadLabels<T extends Label>(labels: readonly T[]): T[] {
  const placed: T[] = [];
  for (const label of labels) {
    const beside = placed.filter(({ x, width }) => x < label.x + label.width && label.x < x + width);
    const heights = Array.from({ length: MAX_LINES }, (_, line) => label.y - line * LINE_HEIGHT);
    const y = heights.find((height) => beside.every((other) => Math.abs(other.y - height) >= LINE_HEIGHT));
    if (y !== undefined) placed.push({ ...label, y });
  }
  return placed;
}
