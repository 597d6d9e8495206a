import type { Affine, Bounds } from '../../../base/math/affine';
import type { Vec2 } from '../../../base/math/quaternion';
import type { Color } from '../../../document/schema/fields';
import type { Lens } from '../../../render/commands';
import { isRightToLeft } from '../direction';
import type { TextData } from '../style';
import { drawFromAtlas } from './atlas-text';
import type { Context } from './clusters';
import type { GlyphAtlas } from './glyph-atlas';
import { drawGlyphs } from './glyphs';
import { applyInk, type Ink, inkOf, type Layer, paintText, penAt, thresholdAlpha } from './ink';
import {
  cornerOf,
  familyOf,
  layersOf,
  marginOf,
  RICH_TEXT_PAINTER,
  roomOf,
  startOf,
  type TextDraw,
  type TextPainter,
} from './placement';

/** In pixels. A larger picture is made of tiles, and only of those in view. */
const [MAX_PICTURE_SIZE, TILE_SIZE, TILE_GUTTER] = [4096, 1024, 4];
/** Past these, text is drawn softer, not cut. */
const [MAX_TILES_IN_VIEW, MAX_TILES] = [48, 20_000];

/** Left, top, width and height, in pixels of the whole picture. */
type Tile = [number, number, number, number];

/** The next power of two of a matrix's scale, so that text which grows is seldom painted again. */
export function magnificationOf(m: Affine, base = 1): number {
  const squared = Math.max(m[0] * m[0] + m[1] * m[1], m[3] * m[3] + m[4] * m[4]) / (base * base);
  return squared === 1 ? 1 : 2 ** Math.ceil(Math.log2(Math.max(squared, 1 / 64)) / 2 - 0.1);
}

/** Whole lines go through the browser, so that every script is shaped as it should be. */
function paint(draw: TextDraw, ink: Ink, margin: number, tile: Tile): OffscreenCanvas {
  const { layout } = draw;
  const { lines, style, width, baseline, pitch } = layout;
  const { resolution } = ink;
  const canvas = new OffscreenCanvas(tile[2], tile[3]);
  const context = canvas.getContext('2d') as Context;
  applyInk(context, ink, [-tile[0], -tile[1]], Math.ceil((width + 2 * margin) * resolution));
  for (const [i, line] of lines.entries()) {
    const y = baseline + i * pitch + margin;
    if (Math.abs(y * resolution - tile[1] - tile[3] / 2) > tile[3] / 2 + (style.fontSize * 2 + margin) * resolution)
      continue;
    context.direction = (line.isRightToLeft ?? isRightToLeft(line.text)) ? 'rtl' : 'ltr';
    const room = roomOf(layout, line);
    const x = margin + startOf(draw, Math.min(context.measureText(line.text).width, room));
    paintText(context, ink, line.text, penAt(ink, x), penAt(ink, y), room);
  }
  if (ink.isHard) thresholdAlpha(context, 0, 0, tile[2], tile[3]);
  return canvas;
}

/** Whether any lens may see a rectangle. It may not when all four corners lie beyond one edge of the view. */
function isInView(lenses: readonly Lens[], m: Affine, { left, bottom, right, top }: Bounds): boolean {
  const apply = (by: readonly number[], v: number[]): number[] =>
    [0, 1, 2, 3].map((row) => by[row] * v[0] + by[row + 4] * v[1] + by[row + 8] * v[2] + by[row + 12] * v[3]);
  const corners = [left, right].flatMap((x) =>
    [bottom, top].map((y) => [...[0, 1, 2].map((axis) => m[axis] * x + m[axis + 3] * y + m[axis + 9]), 1]),
  );
  return lenses.some(({ view, projection }) => {
    const seen = corners.map((corner) => apply(projection, apply(view, corner)));
    return [0, 1].every((axis) => [-1, 1].every((side) => seen.some((point) => point[axis] * side <= point[3])));
  });
}

/** Undefined when there are too many. `boundsOf` gives where a tile lies. */
function tilesInView(
  painter: TextPainter,
  [width, height]: Vec2,
  boundsOf: (tile: Tile) => Bounds,
): Tile[] | undefined {
  if (painter.lenses.length === 0 || (width * height) / TILE_SIZE ** 2 > MAX_TILES) return undefined;
  const tiles: Tile[] = [];
  const isSeen = (tile: Tile): boolean => isInView(painter.lenses, painter.matrix, boundsOf(tile));
  for (let y = 0; y < height; y += TILE_SIZE) {
    if (!isSeen([0, y, width, TILE_SIZE])) continue;
    for (let x = 0; x < width; x += TILE_SIZE) {
      const tile: Tile = [x, y, Math.min(TILE_SIZE, width - x), Math.min(TILE_SIZE, height - y)];
      if (isSeen(tile)) tiles.push(tile);
    }
  }
  return tiles.length <= MAX_TILES_IN_VIEW ? tiles : undefined;
}

function drawPicture(painter: TextPainter, draw: TextDraw, layer: Layer, family: string, resolution: number): void {
  const { layout, alignment } = draw;
  const ink = inkOf(layout, family, layer, resolution, painter.textures.isPixelArt);
  const margin = marginOf(layout, ink.reach, resolution);
  const [left, top] = cornerOf(draw, layer, margin);
  const size = [layout.width, layout.height].map((side) => Math.ceil((side + 2 * margin) * resolution)) as Vec2;
  const boundsOf = ([x, y, w, h]: Tile): Bounds => ({
    left: left + x / resolution,
    right: left + (x + w) / resolution,
    top: top - y / resolution,
    bottom: top - (y + h) / resolution,
  });
  const isWhole = Math.max(...size) <= MAX_PICTURE_SIZE;
  if (!isWhole) painter.followView();
  const tiles = isWhole ? [[0, 0, ...size] as Tile] : tilesInView(painter, size, boundsOf);
  if (!tiles) {
    drawPicture(painter, draw, layer, family, resolution / 2);
    return;
  }
  const shape = [...Object.values(ink), alignment[0], layout.baseline, layout.pitch];
  const key = `text ${shape} ${layout.lines.map(({ text, width, isRightToLeft }) => `${width} ${isRightToLeft} ${text}`).join('\n')}`;
  const gutter = isWhole ? 0 : TILE_GUTTER;
  for (const tile of tiles) {
    const padded: Tile = [tile[0] - gutter, tile[1] - gutter, tile[2] + 2 * gutter, tile[3] + 2 * gutter];
    const texture = painter.textures.painted(`${padded} ${key}`, () => paint(draw, ink, margin, padded));
    const [u, v] = [gutter / padded[2], gutter / padded[3]];
    const place = boundsOf(tile);
    painter.use(draw.material, texture, draw.blend);
    painter.quad(place.left, place.bottom, place.right, place.top, u, v, 1 - u, 1 - v, draw.colors[layer]);
  }
}

/** As pixel art, text has the art's own pixels, however large those are shown. */
function onArtPixels({ matrix }: TextPainter, draw: TextDraw): TextDraw {
  const resolution = Math.max(1, magnificationOf(matrix));
  const round = (corner: Vec2): Vec2 => corner.map((part) => Math.round(part * resolution) / resolution) as Vec2;
  return { ...draw, resolution, snap: draw.snap ?? round };
}

/** From `atlas` wherever that looks the same, and otherwise as a picture of the whole text. */
export function drawText(painter: TextPainter, wanted: TextDraw, atlas?: GlyphAtlas): void {
  const { isPixelArt } = painter.textures;
  const draw = isPixelArt ? onArtPixels(painter, wanted) : wanted;
  const { style, width, height } = draw.layout;
  if (width === 0 || !Number.isFinite((width + height) * draw.resolution) || draw.resolution <= 0) return;
  const { data, context } = draw;
  const isRich = data.markup || data.visibleCharacters > -1;
  const drawRich = isRich && context.world.game.services.find(RICH_TEXT_PAINTER);
  if (drawRich) {
    drawRich(painter, draw);
    return;
  }
  if (style.sheet) {
    drawGlyphs(painter, draw);
    return;
  }
  const family = familyOf(painter.textures, draw.layout);
  for (const layer of layersOf(draw)) {
    if (!(atlas && drawFromAtlas(painter, atlas, draw, layer, family)))
      drawPicture(painter, draw, layer, family, draw.resolution);
  }
}

/** Text fades whole: its outline and its shadow with its face. */
export function textColors({ outline, shadow }: TextData, [r, g, b]: Color, alpha: number): TextDraw['colors'] {
  const faded = (color: Color): Color => [color[0], color[1], color[2], color[3] * alpha];
  return { face: [r, g, b, alpha], outline: faded(outline), shadow: faded(shadow) };
}
