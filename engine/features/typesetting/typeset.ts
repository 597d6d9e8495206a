import { LineBreaker } from 'linebreak';
import { isRightToLeft } from '../../assets/text/direction';
import { emptyLayout, type TextLayout } from '../../assets/text/layout';
import type { FontSource } from '../../assets/text/metrics';
import type { TextData } from '../../assets/text/style';
import type { Cell, Span, TypesetLayout, TypesetLine } from '../../assets/text/typesetter';
import { cellsOf } from './cells';

const LINE_END = /^[\n\v\f\r\x85\u2028\u2029]/;
/** They may hang past the end of a line, and belong to no line where it wraps. */
const SPACE = /^[ \u200b\u3000]+$/;
const SOFT_HYPHEN = '\xad';
const TOLERANCE = 1e-6;

function textOf(cells: readonly Cell[]): string {
  let whole = '';
  for (const { text } of cells) whole += text;
  return whole;
}

function paragraphsOf(cells: readonly Cell[]): Cell[][] {
  const paragraphs: Cell[][] = [[]];
  for (const cell of cells) {
    if (LINE_END.test(cell.text)) paragraphs.push([]);
    else paragraphs[paragraphs.length - 1].push(cell);
  }
  return paragraphs;
}

/** By cell, whether Unicode's line breaking algorithm (UAX #14) lets a line start with it. */
function breaksIn(cells: readonly Cell[]): boolean[] {
  const positions = new Set(Array.from(new LineBreaker(textOf(cells)), ({ position }) => position));
  let at = 0;
  return cells.map(({ text }) => {
    at += text.length;
    return positions.has(at - text.length);
  });
}

/** Gives the width of the cells from `start` up to `end`, as a line of their own. */
function rulerOf(cells: readonly Cell[]): (start: number, end: number) => number {
  const edges = [0];
  for (const { kerning, advance, spacing } of cells) edges.push(edges[edges.length - 1] + kerning + advance + spacing);
  return (start, end) =>
    end > start ? Math.max(0, edges[end] - edges[start] - cells[start].kerning - cells[end - 1].spacing) : 0;
}

/** `hyphenFor` gives what a soft hyphen shows as at the end of a line. */
function wrap(cells: Cell[], limit: number, cutsWords: boolean, hyphenFor: (soft: Cell) => Cell): Cell[][] {
  if (limit === Infinity) return [cells];
  const widthOf = rulerOf(cells);
  if (widthOf(0, cells.length) <= limit) return [cells];
  const mayBreak = breaksIn(cells);
  const lines: Cell[][] = [];
  let [start, lastBreak] = [0, 0];
  for (let i = 1; i < cells.length; i++) {
    const hyphen = cells[i - 1].text === SOFT_HYPHEN ? hyphenFor(cells[i - 1]) : undefined;
    if (mayBreak[i] && (!hyphen || lastBreak <= start || widthOf(start, i) + hyphen.advance <= limit)) lastBreak = i;
    if (widthOf(start, i + 1) <= limit || SPACE.test(cells[i].text) || cells[i].advance === 0) continue;
    if (lastBreak <= start && !cutsWords) continue;
    const next = lastBreak > start ? lastBreak : i;
    const line = cells.slice(start, next);
    while (line.length > 0 && SPACE.test(line[line.length - 1].text)) line.pop();
    if (line.at(-1)?.text === SOFT_HYPHEN) line.push(hyphenFor(line.pop() as Cell));
    lines.push(line);
    start = next;
    i = next;
  }
  return [...lines, cells.slice(start)];
}

/** How far a line reaches above and below its baseline. It is as high as its largest letters and its insets need. */
function extentOf(layout: TextLayout, cells: readonly Cell[]): [above: number, below: number] {
  const { style, baseline, height } = layout;
  let [above, below] = cells.length > 0 ? [-Infinity, -Infinity] : [baseline, height - baseline];
  for (const { look, inset } of cells) {
    const scale = (look.fontSize ?? style.fontSize) / style.fontSize;
    const grown = Math.max(0, ((inset?.height ?? 0) - height * scale) / 2);
    above = Math.max(above, baseline * scale + grown);
    below = Math.max(below, (height - baseline) * scale + grown);
  }
  return [above, below];
}

/** `width` is where lines wrap, if the text has `lineBreak` and it is above 0. */
export function typeset(
  source: FontSource,
  data: TextData,
  width: number,
  spans: readonly Span[] = [{ text: data.text, look: {} }],
): TypesetLayout {
  const empty = emptyLayout(source, data);
  const cells = cellsOf(source, empty, spans);
  const limit = data.lineBreak && width > 0 ? width + TOLERANCE : Infinity;
  const hyphenFor = ({ look, index }: Cell): Cell => ({ ...cellsOf(source, empty, [{ text: '-', look }])[0], index });
  const lines: TypesetLine[] = [];
  let [top, height, widest] = [0, 0, 0];
  for (const paragraph of paragraphsOf(cells)) {
    const isReversed = isRightToLeft(textOf(paragraph));
    for (const line of wrap(paragraph, limit, empty.style.cutsWords, hyphenFor)) {
      const [above, below] = extentOf(empty, line);
      const lineWidth = rulerOf(line)(0, line.length);
      lines.push({
        text: textOf(line),
        width: lineWidth,
        isRightToLeft: isReversed,
        cells: line,
        baseline: top + above,
      });
      widest = Math.max(widest, lineWidth);
      height = Math.max(height, top + above + below);
      top += (above + below) * Math.max(0, data.leading);
    }
  }
  return Object.assign(empty, { cells, lines, width: widest, height });
}
