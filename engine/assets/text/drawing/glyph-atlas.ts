import type { Textures } from '../../../render/drawing';
import type { TextLayout } from '../layout';
import { type Context, MeasuredFont } from './clusters';
import { GlyphPage } from './glyph-page';
import { cssFont, type Ink, inkOf, type Layer } from './ink';
import { LineCutter, TRIAL_SIZE } from './line-cutter';

/** In pixels. Pages double from the first side to the usual one, and go beyond only if one is full almost at once. */
const [FIRST_SIDE, USUAL_SIDE, MAX_SIDE] = [512, 1024, 2048];
/** In pixels: how much of full pages still labels may hold on to, before all are drawn again from the newest. */
const MAX_RETIRED_AREA = 8 * 1024 * 1024;
/** Past this many, all are forgotten. */
const MAX_PENS = 256;

/** All that it takes to draw one layer of text in one style from the atlas. */
export interface Pen {
  readonly ink: Ink;
  readonly font: MeasuredFont;
  readonly cutter: LineCutter;
  /** What the ink was made from, beyond its own fields. */
  readonly family: string;
  readonly bold: boolean;
  readonly fontSize: number;
}

/**
 * The glyphs of one renderer's labels. Text is always drawn from the newest page, so a crowd of labels is one draw call. A
 * full page is left to the labels that were drawn from it, and is freed with the last of them.
 */
export class GlyphAtlas {
  private readonly owner: string;
  private epoch = 0;
  private newest: GlyphPage | undefined;
  private framesOfPage = 0;
  private retiredArea = 0;
  private isRedrawing = false;
  private readonly pens = new Map<string, Pen>();
  private readonly lastPens: Partial<Record<Layer, Pen>> = {};
  private readonly cutters = new Map<string, LineCutter>();
  private trials: Context | undefined;

  constructor(owner: string) {
    this.owner = owner;
  }

  get page(): GlyphPage {
    this.newest ??= new GlyphPage(this.owner, FIRST_SIDE);
    return this.newest;
  }

  /** Call it before each frame. What it returns grows when every label must be drawn again. */
  beginFrame(): number {
    this.framesOfPage++;
    // The pages that a redrawing fills are all in use, and another would not free them.
    if (this.isRedrawing) this.retiredArea = 0;
    this.isRedrawing = this.retiredArea > MAX_RETIRED_AREA;
    if (this.isRedrawing) this.epoch++;
    return this.epoch;
  }

  turnPage(): void {
    const { side } = this.page;
    this.retiredArea += side * side;
    this.newest = new GlyphPage(this.owner, Math.min(side * 2, this.framesOfPage <= 2 ? MAX_SIDE : USUAL_SIDE));
    this.framesOfPage = 0;
  }

  penOf(layout: TextLayout, family: string, layer: Layer, resolution: number, isPixelArt: boolean): Pen {
    const last = this.lastPens[layer];
    const isSameEdge = last?.ink.isHard === (isPixelArt && last?.ink.blur === 0);
    if (last && isSameEdge && isPenFor(last, layout, family, layer, resolution)) return last;
    const ink = inkOf(layout, family, layer, resolution, isPixelArt);
    const key = Object.values(ink).join();
    const pen = this.pens.get(key) ?? this.addPen(key, ink, layout, family);
    this.lastPens[layer] = pen;
    return pen;
  }

  private addPen(key: string, ink: Ink, { style: { bold, fontSize } }: TextLayout, family: string): Pen {
    this.trials ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }) as Context;
    for (const cache of [this.pens, this.cutters]) if (cache.size >= MAX_PENS) cache.clear();
    const [face, isSpaced] = [cssFont(family, bold, TRIAL_SIZE), ink.letterSpacing !== 0];
    const cutter = this.cutters.get(face + isSpaced) ?? new LineCutter(this.trials, face, isSpaced);
    this.cutters.set(face + isSpaced, cutter);
    const pen = {
      ink,
      font: new MeasuredFont(this.trials, ink.font, ink.letterSpacing),
      cutter,
      family,
      bold,
      fontSize,
    };
    this.pens.set(key, pen);
    return pen;
  }
}

function isPenFor(
  pen: Pen,
  { style, letterSpacing }: TextLayout,
  family: string,
  layer: Layer,
  resolution: number,
): boolean {
  const { ink } = pen;
  return (
    pen.family === family &&
    pen.bold === style.bold &&
    pen.fontSize === style.fontSize &&
    ink.letterSpacing === letterSpacing &&
    ink.resolution === resolution &&
    (layer === 'face' || ink.outlineWidth === style.outlineWidth) &&
    (layer !== 'shadow' || ink.blur === style.shadowBlur)
  );
}

/** Gives the atlas that the feature named `owner` has for a renderer. */
export function glyphAtlases(owner: string): (textures: Textures) => GlyphAtlas {
  const atlases = new WeakMap<Textures, GlyphAtlas>();
  return (textures) => {
    if (!atlases.has(textures)) atlases.set(textures, new GlyphAtlas(owner));
    return atlases.get(textures) as GlyphAtlas;
  };
}
