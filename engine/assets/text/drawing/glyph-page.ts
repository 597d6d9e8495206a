import type { Texture, Textures } from '../../../render/drawing';
import type { Cluster, Context } from './clusters';
import { applyInk, type Ink, paintText, thresholdAlpha } from './ink';

/** In pixels: what a glyph's quad has around its ink, and what lies between two quads. Filtering reaches into both. */
const [PADDING, GUTTER] = [2, 2];
/** Cells start on this grid, so that the first mip levels of a glyph are the same wherever it lies. */
const GRID = 4;

/** A cluster whose ink is cut out of a glyph, and how far its pen is from the glyph's, in pixels. */
export type Cutout = [cluster: Cluster, offset: number];

/** A cluster's picture. Its edges are in pixels from the whole pixel at its pen, with y down. */
export interface Glyph {
  readonly left: number;
  readonly top: number;
  readonly right: number;
  readonly bottom: number;
  readonly u0: number;
  readonly v0: number;
  readonly u1: number;
  readonly v1: number;
}

interface Shelf {
  y: number;
  height: number;
  /** How much of its width is taken. */
  used: number;
}

let lastPageId = 0;

/** One texture of glyphs. Glyphs are only ever added, so what was drawn from it stays right for as long as it is kept. */
export class GlyphPage {
  readonly side: number;
  private readonly key: string;
  private readonly context: Context;
  private readonly shelves: Shelf[] = [];
  private nextShelf = 0;
  private glyphCount = 0;
  /** By ink, then by cluster, then by a name for the phase and the cutouts. */
  private readonly glyphs = new Map<Ink, Map<Cluster, Record<string | number, Glyph | undefined>>>();

  /** Each script of an export numbers its own pages, so `owner` keeps their textures apart. */
  constructor(owner: string, side: number) {
    this.key = `${owner} glyphs ${++lastPageId}`;
    this.side = side;
    this.context = new OffscreenCanvas(side, side).getContext('2d') as Context;
  }

  /** Call it once its glyphs are there. It is uploaded when it is next drawn with. */
  textureIn(textures: Textures): Texture {
    return textures.painted(this.key, this.canvas, this.glyphCount);
  }

  /** `phase` is how many quarters of a pixel the pen is past a whole one. Undefined when the page has no room. */
  glyphOf(ink: Ink, cluster: Cluster, phase: number, cutouts?: readonly Cutout[]): Glyph | undefined {
    const name = cutouts ? `${phase} ${cutouts.map(([{ text }, offset]) => `${offset}\n${text}`).join('\n')}` : phase;
    const known = this.glyphs.get(ink)?.get(cluster)?.[name];
    if (known) return known;
    const byCluster = this.glyphs.get(ink) ?? new Map();
    const byName = byCluster.get(cluster) ?? {};
    this.glyphs.set(ink, byCluster.set(cluster, byName));
    byName[name] = this.paint(ink, cluster, phase / 4, cutouts ?? []);
    return byName[name];
  }

  private readonly canvas = (): OffscreenCanvas => this.context.canvas;

  private paint(ink: Ink, cluster: Cluster, shift: number, cutouts: readonly Cutout[]): Glyph | undefined {
    const { context, side } = this;
    const { resolution, reach } = ink;
    const [left, top, right, bottom] = [
      cluster.left,
      cluster.ascent,
      cluster.right + shift / resolution,
      cluster.descent,
    ].map((extent) => Math.ceil((extent + reach) * resolution) + PADDING);
    const [width, height] = [left + right, top + bottom];
    const place = this.allot(width + GUTTER, height + GUTTER);
    if (!place) return undefined;
    const [x, y] = place;
    context.save();
    context.beginPath();
    context.rect(x, y, width, height);
    context.clip();
    applyInk(context, ink, [x + left + shift, y + top], side);
    paintText(context, ink, cluster.text, 0, 0);
    context.globalCompositeOperation = 'destination-out';
    for (const [{ text }, offset] of cutouts) paintText(context, ink, text, offset / resolution, 0);
    context.restore();
    if (ink.isHard) thresholdAlpha(context, x, y, width, height);
    this.glyphCount++;
    const [u0, v0, u1, v1] = [x, y, x + width, y + height].map((pixels) => pixels / side);
    return { left: -left, top: -top, right, bottom, u0, v0, u1, v1 };
  }

  /** The top left of a free cell, on the first shelf that is not much too high for it. */
  private allot(exactWidth: number, exactHeight: number): [number, number] | undefined {
    const [width, height] = [exactWidth, exactHeight].map((length) => Math.ceil(length / GRID) * GRID);
    const { side } = this;
    let shelf = this.shelves.find(
      (each) => each.height >= height && each.height <= height * 1.3 && each.used + width <= side,
    );
    if (!shelf) {
      if (this.nextShelf + height > side || width > side) return undefined;
      shelf = { y: this.nextShelf, height, used: 0 };
      this.shelves.push(shelf);
      this.nextShelf += height;
    }
    shelf.used += width;
    return [shelf.used - width, shelf.y];
  }
}
