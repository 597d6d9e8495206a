import type { Sheet } from '@diorama/engine/document/io/sheet';

/** In CSS pixels: a generous mean for one character, and the room around a cell's text. */
const CHARACTER_WIDTH = 7;
const PADDING = 20;
/** In CSS pixels. A header also holds an arrow or a count, and a key its row's number. */
const EXTRA_WIDTH = 36;
const [MIN_WIDTH, MAX_WIDTH, MAX_KEY_WIDTH] = [100, 420, 260];
/** In characters. The rest of a long title is a type, which its tooltip shows. */
const MAX_TITLE_LENGTH = 14;
/** Widths are multiples of this, so that few edits move the columns. */
const WIDTH_STEP = 20;
/** Only the first rows count, so that a long table costs no more than a short one. */
const SAMPLED_ROWS = 200;

/** The width of each column in CSS pixels, by the length of its title and its texts. */
export function columnWidths({ header, rows }: Pick<Sheet, 'header' | 'rows'>): number[] {
  const sample = rows.slice(0, SAMPLED_ROWS);
  return header.map((title, column) => {
    const isKey = column === 0;
    const longest = Math.max(0, ...sample.map((row) => row[column]?.length ?? 0));
    const needed = Math.max(
      Math.min(title.length, MAX_TITLE_LENGTH) * CHARACTER_WIDTH + EXTRA_WIDTH,
      longest * CHARACTER_WIDTH + (isKey ? EXTRA_WIDTH : 0),
    );
    const width = Math.ceil((needed + PADDING) / WIDTH_STEP) * WIDTH_STEP;
    return Math.max(MIN_WIDTH, Math.min(width, isKey ? MAX_KEY_WIDTH : MAX_WIDTH));
  });
}
