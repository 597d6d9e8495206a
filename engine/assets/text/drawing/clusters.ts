export type Context = OffscreenCanvasRenderingContext2D;

/** Past this many known pairs, a font forgets what it has measured. */
const MAX_PAIRS = 20_000;

/** Letters that are drawn as one: mostly a single letter, or else a ligature or a sign with the letters that change it. */
export interface Cluster {
  readonly text: string;
  /** With the letter spacing of each of its letters. */
  readonly advance: number;
  /** How far its ink reaches from the pen, each way. All are 0 for a space. */
  readonly left: number;
  readonly right: number;
  readonly ascent: number;
  readonly descent: number;
  /** What the pen moves by, beyond the advance, before each cluster that has followed this one. */
  readonly kerning: Map<Cluster, number>;
}

/** Sets what decides the shapes and places of letters, alike for measuring and for painting. */
export function setFont(context: Context, font: string, letterSpacing: number): void {
  context.font = font;
  context.letterSpacing = `${letterSpacing}px`;
  context.textRendering = 'geometricPrecision';
  context.textAlign = 'left';
}

/** The browser's own measures of one font at one size, asked for once each. */
export class MeasuredFont {
  readonly font: string;
  readonly letterSpacing: number;
  private readonly context: Context;
  private readonly clusters = new Map<string, Cluster>();
  private pairCount = 0;

  /** `context` may be shared with other fonts. */
  constructor(context: Context, font: string, letterSpacing: number) {
    this.context = context;
    this.font = font;
    this.letterSpacing = letterSpacing;
  }

  /** Each `ends[i]` is where a cluster of the line ends. `pens` gets where each starts, and then the width of them all. */
  place(line: string, ends: readonly number[], pens: number[]): Cluster[] {
    if (this.pairCount > MAX_PAIRS) {
      this.clusters.clear();
      this.pairCount = 0;
    }
    const placed: Cluster[] = [];
    let pen = 0;
    for (let i = 0, start = 0; i < ends.length; start = ends[i++]) {
      const text = ends[i] === start + 1 ? line[start] : line.slice(start, ends[i]);
      const cluster = this.clusters.get(text) ?? this.addCluster(text);
      if (i > 0) pen += placed[i - 1].kerning.get(cluster) ?? this.addPair(placed[i - 1], cluster);
      pens.push(pen);
      placed.push(cluster);
      pen += cluster.advance;
    }
    pens.push(pen);
    return placed;
  }

  private measure(text: string): TextMetrics {
    setFont(this.context, this.font, this.letterSpacing);
    return this.context.measureText(text);
  }

  private addCluster(text: string): Cluster {
    const metrics = this.measure(text);
    const hasInk = text.trim() !== '' || metrics.actualBoundingBoxAscent + metrics.actualBoundingBoxDescent > 0;
    const cluster = {
      text,
      advance: metrics.width,
      left: hasInk ? metrics.actualBoundingBoxLeft : 0,
      right: hasInk ? metrics.actualBoundingBoxRight : 0,
      ascent: hasInk ? metrics.actualBoundingBoxAscent : 0,
      descent: hasInk ? metrics.actualBoundingBoxDescent : 0,
      kerning: new Map(),
    };
    this.clusters.set(text, cluster);
    return cluster;
  }

  private addPair(first: Cluster, second: Cluster): number {
    const kerning = this.measure(first.text + second.text).width - first.advance - second.advance;
    first.kerning.set(second, kerning);
    this.pairCount++;
    return kerning;
  }
}
