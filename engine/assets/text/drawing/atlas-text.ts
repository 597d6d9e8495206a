import type { TextLayout } from '../layout';
import type { Cluster } from './clusters';
import type { GlyphAtlas, Pen } from './glyph-atlas';
import type { Cutout, Glyph, GlyphPage } from './glyph-page';
import { type Layer, penAt } from './ink';
import { cornerOf, marginOf, roomOf, startOf, type TextDraw, type TextPainter } from './placement';

/** In pixels. Larger letters would fill a page with a few words. */
const MAX_GLYPH_SIZE = 200;
/** In pixels. Above this size, letters are placed by halves of a pixel and not by quarters. */
const MAX_FINE_SIZE = 64;
/** In pixels. Text whose letters could fill a page is one picture, of which only the parts in view are painted. */
const MAX_TEXT_AREA = 1024 * 1024;

/** A layer of text as glyphs, each with the x and y of its pen in pixels of the whole picture. */
interface Run {
  glyphs: Glyph[];
  pens: number[];
}

/** The earlier clusters of a line whose ink lies over that of cluster `i`. `quarters` has each one's pen. */
function cutoutsOf(
  { ink }: Pen,
  clusters: readonly Cluster[],
  quarters: readonly number[],
  i: number,
): Cutout[] | undefined {
  const { reach, resolution } = ink;
  let cutouts: Cutout[] | undefined;
  for (let before = Math.max(0, i - 4); before < i; before++) {
    const offset = (quarters[before] - quarters[i]) / 4;
    const overlap = offset + (clusters[before].right + clusters[i].left + 2 * reach) * resolution;
    if (overlap <= 1 || !hasInk(clusters[before])) continue;
    cutouts ??= [];
    cutouts.push([clusters[before], offset]);
  }
  return cutouts;
}

/** About what its glyphs would take of a page if no two were alike. */
function areaOf({ lines, style }: TextLayout, { ink: { reach, resolution } }: Pen): number {
  let letters = 0;
  for (const { text } of lines) letters += text.length;
  return letters * ((style.fontSize + 2 * reach) * resolution + 8) ** 2;
}

const hasInk = ({ ascent, descent }: Cluster): boolean => ascent + descent > 0;

/** With `avoidsOverlap`, no pixel is covered twice, which would show in text that is not opaque. */
function runOf(
  draw: TextDraw,
  pen: Pen,
  page: GlyphPage,
  margin: number,
  avoidsOverlap: boolean,
): Run | 'full' | undefined {
  const { layout } = draw;
  const { ink, cutter, font } = pen;
  const { resolution, reach } = ink;
  const grain = ink.isHard ? 4 : layout.style.fontSize * resolution > MAX_FINE_SIZE ? 2 : 1;
  const run: Run = { glyphs: [], pens: [] };
  let lastBottom = -Infinity;
  for (let row = 0; row < layout.lines.length; row++) {
    const line = layout.lines[row];
    const ends = cutter.cut(line.text);
    if (!ends) return undefined;
    const pens: number[] = [];
    const clusters = font.place(line.text, ends, pens);
    if (pens[ends.length] > roomOf(layout, line)) return undefined;
    const start = penAt(ink, margin + startOf(draw, pens[ends.length]));
    const baseline = layout.baseline + row * layout.pitch + margin;
    const y = Math.round(baseline * resolution);
    const above = lastBottom;
    for (let i = 0; i < clusters.length; i++) {
      // From here on it counts quarters of a pixel, as the browser does.
      pens[i] = Math.round(((start + pens[i]) * resolution * 4) / grain) * grain;
      const cluster = clusters[i];
      if (!hasInk(cluster)) continue;
      if (avoidsOverlap && (above - (baseline - cluster.ascent - reach)) * resolution > 1) return undefined;
      lastBottom = Math.max(lastBottom, baseline + cluster.descent + reach);
      const cutouts = avoidsOverlap ? cutoutsOf(pen, clusters, pens, i) : undefined;
      const glyph = page.glyphOf(ink, cluster, pens[i] & 3, cutouts);
      if (!glyph) return 'full';
      run.glyphs.push(glyph);
      run.pens.push(pens[i] >> 2, y);
    }
  }
  return run;
}

/**
 * Draws one layer as a quad for each cluster, on the pixels that its picture would have. False, with nothing drawn, when
 * that would not look the same.
 */
export function drawFromAtlas(
  painter: TextPainter,
  atlas: GlyphAtlas,
  draw: TextDraw,
  layer: Layer,
  family: string,
): boolean {
  const { layout, resolution } = draw;
  const color = draw.colors[layer];
  const pen = atlas.penOf(layout, family, layer, resolution, painter.textures.isPixelArt);
  const { blur, outlineWidth, reach } = pen.ink;
  // Blurred letters add up as their shadows should only while they are apart.
  if ((layout.style.fontSize + 2 * reach) * resolution > MAX_GLYPH_SIZE || (blur > 0 && outlineWidth > 0)) return false;
  if (areaOf(layout, pen) > MAX_TEXT_AREA) return false;
  const margin = marginOf(layout, reach, resolution);
  const avoidsOverlap = blur === 0 && (color[3] < 1 || draw.blend !== 'alpha');
  let run = runOf(draw, pen, atlas.page, margin, avoidsOverlap);
  if (run === 'full') {
    atlas.turnPage();
    run = runOf(draw, pen, atlas.page, margin, avoidsOverlap);
  }
  if (typeof run !== 'object') return false;

  const [left, top] = cornerOf(draw, layer, margin);
  const { glyphs, pens } = run;
  const unit = 1 / resolution;
  painter.use(draw.material, atlas.page.textureIn(painter.textures), draw.blend);
  for (let i = 0; i < glyphs.length; i++) {
    const glyph = glyphs[i];
    const x = left + pens[i * 2] * unit;
    const y = top - pens[i * 2 + 1] * unit;
    const { u0, v0, u1, v1 } = glyph;
    painter.quad(
      x + glyph.left * unit,
      y - glyph.bottom * unit,
      x + glyph.right * unit,
      y - glyph.top * unit,
      u0,
      v0,
      u1,
      v1,
      color,
    );
  }
  return true;
}
