// Draws text a run at a time, so that each can have a look, a motion and a moment to appear of its own.

import { drawSliced, pictureOf } from '../../../assets/atlas/drawing/picture';
import { ATLAS_SUFFIX } from '../../../assets/atlas/format';
import type { Cluster } from '../../../assets/text/drawing/clusters';
import { glyphAtlases, type Pen } from '../../../assets/text/drawing/glyph-atlas';
import { drawGlyph } from '../../../assets/text/drawing/glyphs';
import type { Layer } from '../../../assets/text/drawing/ink';
import {
  cornerOf,
  familyOf,
  layersOf,
  roomOf,
  type TextDraw,
  type TextPainter,
} from '../../../assets/text/drawing/placement';
import type { TextLayout } from '../../../assets/text/layout';
import { glyphsOf } from '../../../assets/text/style';
import { type Cell, type Look, middleOf } from '../../../assets/text/typesetter';
import type { Vec2 } from '../../../base/math/quaternion';
import { hasSuffix } from '../../../base/paths';
import type { Color } from '../../../document/schema/fields';
import type { RichInset } from '../insets';
import { isPlayed } from '../played';
import { schema } from '../schema';
import { iconTexture } from './icons';
import { displacementOf } from './motion';
import { isJoining, type OrderedLine, orderedLines, type Run, textToPaint } from './runs';

/** In pixels: the most that a run is painted high and wide. A larger one is drawn softer. */
const [MAX_HEIGHT, MAX_WIDTH] = [256, 1000];

export const glyphAtlasOf = glyphAtlases(schema.name);

/** A run with its left edge and its baseline, right and down from the top left of the text. */
interface PlacedRun extends Run {
  x: number;
  y: number;
  width: number;
}

class RichPainter {
  private readonly painter: TextPainter;
  private readonly draw: TextDraw;
  private readonly family: string;
  /** For each look, the layout as the glyph atlas should see it. */
  private readonly layouts = new Map<Look, TextLayout>();

  constructor(painter: TextPainter, draw: TextDraw) {
    this.painter = painter;
    this.draw = draw;
    this.family = familyOf(painter.textures, draw.layout);
  }

  paint(): void {
    const { data, context } = this.draw;
    const shown = data.visibleCharacters > -1 ? Math.floor(data.visibleCharacters) : Infinity;
    const runs = orderedLines(this.draw).flatMap((line) => this.place(line));
    const isLive = runs.some(
      ({ cells: [{ look, inset }] }) => look.wave || look.shake || (inset as RichInset | undefined)?.isLive,
    );
    if (isLive && isPlayed(context.world.game)) context.keepDrawing();
    for (const layer of layersOf(this.draw)) {
      const corner = cornerOf(this.draw, layer, 0);
      for (const run of runs) {
        const cells = run.cells.filter(({ index }) => index < shown);
        if (cells.length > 0) this.paintRun(run, cells, layer, corner);
      }
    }
  }

  private penOf(look: Look, layer: Layer, resolution = this.draw.resolution): Pen {
    const { textures } = this.painter;
    if (!this.layouts.has(look)) {
      const { layout } = this.draw;
      const { fontSize = layout.style.fontSize, bold = layout.style.bold } = look;
      this.layouts.set(look, { ...layout, letterSpacing: 0, style: { ...layout.style, fontSize, bold } });
    }
    const layout = this.layouts.get(look) as TextLayout;
    return glyphAtlasOf(textures).penOf(layout, this.family, layer, resolution, textures.isPixelArt);
  }

  private clusterOf(cells: readonly Cell[], isReversed: boolean, pen: Pen): Cluster {
    const text = textToPaint(cells, isReversed);
    return pen.font.place(text, [text.length], [])[0];
  }

  /** The browser knows better than the layout how wide a shaped word is, or a letter in one of the player's fonts. */
  private widthOf({ cells, isReversed }: Run): number {
    const [first] = cells;
    const isKnown =
      first.inset || this.draw.layout.style.sheet || !(first.isEstimated || first.text.length > 1 || isJoining(first));
    if (!isKnown) return this.clusterOf(cells, isReversed, this.penOf(first.look, 'face')).advance;
    return cells.reduce((sum, { advance }) => sum + advance, 0);
  }

  private place({ line, runs }: OrderedLine): PlacedRun[] {
    const { layout, alignment } = this.draw;
    let pen = 0;
    const placed = runs.map((run, i) => {
      // Kerning and spacing lie between neighbours in the order of reading.
      const before = runs[i - 1]?.cells;
      if (before && run.isReversed) pen += run.cells[run.cells.length - 1].spacing;
      else if (before) pen += before[before.length - 1].spacing + run.cells[0].kerning;
      const [x, width] = [pen, this.widthOf(run)];
      pen += width;
      return { ...run, x, y: line.baseline, width };
    });
    // A line of estimated letters that turns out wider than scripts were told is set closer.
    const squeeze = runs.some(({ cells: [cell] }) => cell.isEstimated && !cell.inset)
      ? Math.min(1, roomOf(layout, line) / pen)
      : 1;
    const start = (layout.width - pen * squeeze) * alignment[0];
    for (const run of placed) run.x = start + run.x * squeeze;
    return placed;
  }

  /** `cells` are those of the run that are revealed. */
  private paintRun(run: PlacedRun, cells: readonly Cell[], layer: Layer, [left, top]: Vec2): void {
    const { layout, colors, context, resolution } = this.draw;
    const [{ look, inset }] = cells;
    const snap = (length: number): number => Math.round(length * resolution) / resolution;
    const isHard = this.painter.textures.isPixelArt;
    const [dx, dy] = displacementOf(cells[0], context.time).map((part) => (isHard ? snap(part) : part));
    const origin: Vec2 = [left + dx, top - snap(run.y) + dy];
    const [r, g, b, alpha] = colors[layer];
    const own = look.color ?? [r, g, b, 1];
    const color: Color = layer === 'face' ? [own[0], own[1], own[2], own[3] * alpha] : [r, g, b, own[3] * alpha];
    if (!inset && !layout.style.sheet) this.paintLetters(run, cells, layer, origin, color);
    else if (layer !== 'face') return;
    else if (!inset) this.paintFromSheet(cells, [origin[0] + run.x, origin[1]], color);
    else
      this.paintInset(
        inset as RichInset,
        [origin[0] + snap(run.x), origin[1] + snap(middleOf(layout, look) - inset.height / 2)],
        color[3],
      );
  }

  private paintLetters(run: PlacedRun, cells: readonly Cell[], layer: Layer, [x, y]: Vec2, color: Color): void {
    const { painter, draw } = this;
    const atlas = glyphAtlasOf(painter.textures);
    let pen = this.penOf(cells[0].look, layer);
    const cluster = this.clusterOf(cells, run.isReversed, pen);
    if (cluster.ascent + cluster.descent <= 0) return;
    const [high, wide] = [cluster.ascent + cluster.descent, cluster.left + cluster.right].map(
      (side) => side + 2 * pen.ink.reach,
    );
    const excess = Math.max(high / MAX_HEIGHT, wide / MAX_WIDTH) * draw.resolution;
    if (excess > 1) pen = this.penOf(cells[0].look, layer, draw.resolution / 2 ** Math.ceil(Math.log2(excess)));
    const { ink } = pen;
    // A word that runs from right to left is revealed from its right edge.
    const at = (run.x + (run.isReversed ? run.width - cluster.advance : 0)) * ink.resolution;
    const quarters = ink.isHard ? Math.round(at) * 4 : Math.round(at * 4);
    let glyph = atlas.page.glyphOf(ink, cluster, quarters & 3);
    if (!glyph) {
      atlas.turnPage();
      glyph = atlas.page.glyphOf(ink, cluster, quarters & 3);
    }
    if (!glyph) return;
    const [unit, whole] = [1 / ink.resolution, quarters >> 2];
    const [left, right] = [x + (whole + glyph.left) * unit, x + (whole + glyph.right) * unit];
    painter.use(draw.material, atlas.page.textureIn(painter.textures), draw.blend);
    painter.quad(
      left,
      y - glyph.bottom * unit,
      right,
      y - glyph.top * unit,
      glyph.u0,
      glyph.v0,
      glyph.u1,
      glyph.v1,
      color,
    );
  }

  private paintFromSheet(cells: readonly Cell[], [x, y]: Vec2, color: Color): void {
    const { painter, draw } = this;
    const { style, ascent } = draw.layout;
    const scale = (cells[0].look.fontSize ?? style.fontSize) / style.fontSize;
    const texture = painter.textures.image(style.sheet ?? '');
    painter.use(draw.material, texture, draw.blend);
    let pen = x;
    for (const character of cells.map(({ text }) => text).join('')) {
      const glyph = glyphsOf(style).get(character);
      if (glyph) drawGlyph(painter, texture, glyph, [pen, y + ascent * scale, scale], color);
      pen += (glyph?.advance ?? 0) * scale;
    }
  }

  private paintInset(inset: RichInset, [left, bottom]: Vec2, alpha: number): void {
    const { painter, draw } = this;
    const [right, top, tint] = [left + inset.width, bottom + inset.height, [1, 1, 1, alpha] as Color];
    if ('icon' in inset) {
      const scale = Math.min(inset.unit * draw.resolution, MAX_HEIGHT / 8);
      const texture = iconTexture(painter.textures, inset.icon, scale);
      const pixel = inset.unit / scale;
      // Its picture has a unit of room all round.
      const upper = bottom + Math.round((inset.height + inset.unit) / pixel) * pixel;
      painter.use(draw.material, texture, draw.blend);
      painter.quad(left, upper - texture.height * pixel, left + texture.width * pixel, upper, 0, 0, 1, 1, tint);
      return;
    }
    const { path, frame } = inset.picture;
    const [image, atlas] = hasSuffix(path, [ATLAS_SUFFIX]) ? ['', path] : [path, ''];
    const data = { image, atlas, animation: frame, offset: 0, flipX: false, flipY: false };
    const picture = pictureOf({ data, state: { seconds: draw.context.time } }, draw.context);
    painter.use(draw.material, picture.texture, draw.blend);
    drawSliced(painter, { slice9: [0, 0, 0, 0], tint }, picture, { left, bottom, right, top });
  }
}

export const drawRichText = (painter: TextPainter, draw: TextDraw): void => new RichPainter(painter, draw).paint();
