// Puts the cells of each line in the order that they are seen in, and gathers those that must be painted together.

import bidiFactory from 'bidi-js';
import type { TextDraw } from '../../../assets/text/drawing/placement';
import { type Cell, isTypeset, TYPESETTER, type TypesetLine } from '../../../assets/text/typesetter';

/** What is painted as one: a grapheme, an inset, or the letters of one look in a word of a joining script. */
export interface Run {
  /** In the order of reading. */
  cells: Cell[];
  isReversed: boolean;
}

export interface OrderedLine {
  line: TypesetLine;
  /** From left to right. */
  runs: Run[];
}

const bidi = bidiFactory();

const RIGHT_TO_LEFT = /[\u0590-\u08ff\u200f\u202b\u202e\u2067\ufb1d-\ufdff\ufe70-\ufefc]/;
/** Arabic and its neighbours, and Mongolian. */
const JOINING = /^[\u0620-\u08ff\u1800-\u18af]/;

export const isJoining = ({ text }: Cell): boolean => JOINING.test(text);

/** The library reads UTF-16 units, so each cell is given to it as one. Pictographs are neutral. */
function standInFor({ text }: Cell): string {
  const code = text.codePointAt(0) as number;
  return code <= 0xffff ? text[0] : code >> 12 === 0x1f ? '\ufffc' : 'a';
}

/** The lines of a layout without `unicodeLayout`, just as they are, with cells. */
function withCells({ layout, data, context }: TextDraw): { lines: TypesetLine[]; cells: Cell[] } {
  const { bundle, services } = context.world.game;
  const { cells } = services.get(TYPESETTER)(bundle, { ...data, text: layout.source }, 0);
  const whole = cells.map(({ text }) => text).join('');
  let [end, next, offset] = [0, 0, 0];
  const lines = layout.lines.map((line, row) => {
    const start = whole.indexOf(line.text, end);
    const own: Cell[] = [];
    end = start + line.text.length;
    for (; offset < end; offset += cells[next++].text.length) if (offset >= start) own.push(cells[next]);
    return { ...line, cells: own, baseline: layout.baseline + row * layout.pitch };
  });
  return { lines, cells };
}

/** By the bidirectional algorithm (UAX #9). */
function order(lines: readonly TypesetLine[], all: readonly Cell[]): OrderedLine[] {
  const text = all.map(standInFor).join('');
  const embedding = RIGHT_TO_LEFT.test(text) ? bidi.getEmbeddingLevels(text) : undefined;
  return lines.map((line) => {
    const { cells } = line;
    const first = cells[0]?.index ?? 0;
    const seen = embedding
      ? bidi
          .getReorderedIndices(text, embedding, first, first + cells.length - 1)
          .slice(first, first + cells.length)
          .map((index) => cells[index - first])
      : cells;
    const runs: Run[] = [];
    for (const [i, cell] of seen.entries()) {
      const isReversed = (embedding?.levels[cell.index] ?? 0) % 2 === 1;
      const [last, run] = [seen[i - 1], runs[runs.length - 1]];
      const goesOn = last?.look === cell.look && run.isReversed === isReversed && isJoining(last) && isJoining(cell);
      if (goesOn) run.cells[isReversed ? 'unshift' : 'push'](cell);
      else runs.push({ cells: [cell], isReversed });
    }
    return { line, runs };
  });
}

const ordered = new WeakMap<object, OrderedLine[]>();

export function orderedLines(draw: TextDraw): OrderedLine[] {
  const { layout } = draw;
  if (!ordered.has(layout)) {
    const { lines, cells } = isTypeset(layout) ? layout : withCells(draw);
    ordered.set(layout, order(lines, cells));
  }
  return ordered.get(layout) as OrderedLine[];
}

const [JOINER, RIGHT_TO_LEFT_MARK] = ['\u200d', '\u200f'];

/** Some cells of a run as text that a browser shapes and mirrors on its own as it would within the line. */
export function textToPaint(cells: readonly Cell[], isReversed: boolean): string {
  const [before, after] = [cells[0].joinsBefore, cells[cells.length - 1].joinsAfter].map((joins) =>
    joins ? JOINER : '',
  );
  const mark = isReversed ? RIGHT_TO_LEFT_MARK : '';
  return mark + before + cells.map(({ text }) => text).join('') + after + mark;
}
