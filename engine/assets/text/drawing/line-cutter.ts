import { type Context, MeasuredFont, setFont } from './clusters';

/**
 * Latin, Greek, Cyrillic, Chinese, Japanese and Korean, with their punctuation. Left out are marks, controls, the fraction
 * slash, pictographs, and every script that joins, reorders or runs from right to left.
 */
const UNSHAPED =
  /^[ -~\xa0-\xac\xae-\u02ff\u0370-\u0482\u048a-\u052f\u1e00-\u1fff\u2010-\u2027\u2030-\u2043\u2045-\u205e\u20a0-\u20bf\u2100-\u22ff\u2500-\u25ff\u3000-\u3029\u3041-\u3096\u309b-\u30ff\u3400-\u9fff\uac00-\ud7a3\uff01-\uff60]*$/;

const MAX_LINE_LENGTH = 256;
const MAX_TRIPLES = 50_000;
/** In pixels: the font size that lines are compared at. */
export const TRIAL_SIZE = 24;
/** Of 255. A letter that lies a quarter of a pixel aside differs by less, and another shape by more. */
const TOLERANCE = 112;

/** What is known of a letter between two others. */
const [JOINS_BEFORE, JOINS_AFTER, UNCUTTABLE] = [1, 2, 4];

const codeAt = (line: string, i: number): number => (i >= 0 && i < line.length ? line.charCodeAt(i) : 0);

/** Of the letter at `i` and its neighbours. For most alphabets it is a small integer, which a map finds quickest. */
function tripleAt(line: string, i: number): number {
  const before = codeAt(line, i - 1);
  const own = line.charCodeAt(i);
  const after = codeAt(line, i + 1);
  return (before | own | after) < 1024
    ? (before << 20) | (own << 10) | after
    : -((before * 65_536 + own) * 65_536 + after);
}

/**
 * Cuts lines of one typeface into clusters that look the same drawn one by one. A font may turn any letters into a
 * ligature, or choose a sign's shape by its neighbours, and no browser tells. So a line with three letters in a row that
 * have not been seen is drawn both ways, and the pixels are compared.
 */
export class LineCutter {
  private readonly context: Context;
  private readonly font: MeasuredFont;
  private readonly triples = new Map<number, number>();

  /** `font` is of `TRIAL_SIZE`, and `context` is one to read pixels from. Any letter spacing turns ligatures off. */
  constructor(context: Context, font: string, isSpaced: boolean) {
    this.context = context;
    this.font = new MeasuredFont(context, font, Number(isSpaced));
  }

  /** Where each cluster ends. Undefined for a line that must be drawn whole. */
  cut(line: string): number[] | undefined {
    if (line.length > MAX_LINE_LENGTH) return undefined;
    const ends: number[] = [];
    let last = 0;
    for (let i = 0; i < line.length; i++) {
      const known = this.triples.get(tripleAt(line, i));
      if (known === undefined) return this.learn(line) ? this.cut(line) : undefined;
      if (known & UNCUTTABLE) return undefined;
      if (i > 0 && !(last & JOINS_AFTER) && !(known & JOINS_BEFORE)) ends.push(i);
      last = known;
    }
    if (line.length > 0) ends.push(line.length);
    return ends;
  }

  /** Makes every triple of the line known. False for a line of a script that needs shaping. */
  private learn(line: string): boolean {
    if (!UNSHAPED.test(line)) return false;
    const { triples } = this;
    if (triples.size > MAX_TRIPLES) triples.clear();
    const known = Array.from(line, (_, i) => triples.get(tripleAt(line, i)));
    /** By the letter after each gap: whether the gap is within a cluster. */
    const joins = known.map((own = 0, i) => Boolean(own & JOINS_BEFORE || (known[i - 1] ?? 0) & JOINS_AFTER));
    const fresh = known.flatMap((own, i) => (own === undefined ? i : []));
    const holds = (from: number, to: number): boolean => this.looksAlike(line.slice(from, to), joins.slice(from, to));
    let isSound = holds(0, line.length);
    if (!isSound) {
      for (const gap of new Set(fresh.flatMap((i) => [i, i + 1])))
        if (gap > 0 && gap < line.length && !joins[gap]) joins[gap] = !holds(gap - 1, gap + 1);
      for (const i of fresh) if (i > 0 && i + 1 < line.length && !holds(i - 1, i + 2)) joins.fill(true, i, i + 2);
      isSound = holds(0, line.length);
    }
    for (const i of fresh) {
      const own = (joins[i] ? JOINS_BEFORE : 0) | (joins[i + 1] ? JOINS_AFTER : 0) | (isSound ? 0 : UNCUTTABLE);
      triples.set(tripleAt(line, i), own | (triples.get(tripleAt(line, i)) ?? 0));
    }
    return true;
  }

  /** Draws the text whole and, below that, by clusters. */
  private looksAlike(text: string, joins: readonly boolean[]): boolean {
    const { context, font } = this;
    const ends = joins.flatMap((_, i) => (i + 1 === joins.length || !joins[i + 1] ? i + 1 : []));
    if (ends.length === 1) return true;
    const pens: number[] = [];
    const clusters = font.place(text, ends, pens);
    const [width, height] = [Math.ceil(pens[ends.length]) + TRIAL_SIZE, 2 * TRIAL_SIZE];
    const { canvas } = context;
    if (canvas.width < width || canvas.height < 2 * height)
      Object.assign(canvas, { width: width * 2, height: 2 * height });
    setFont(context, font.font, font.letterSpacing);
    context.clearRect(0, 0, width, 2 * height);
    const [x, y] = [TRIAL_SIZE / 2, TRIAL_SIZE * 1.5];
    context.fillText(text, x, y);
    for (const [i, cluster] of clusters.entries()) context.fillText(cluster.text, x + pens[i], y + height);
    const { data } = context.getImageData(0, 0, width, 2 * height);
    const half = data.length / 2;
    for (let at = 3; at < half; at += 4) if (Math.abs(data[at] - data[at + half]) > TOLERANCE) return false;
    return true;
  }
}
