import type { Color } from '../../../document/schema/fields';
import type { Texture } from '../../../render/drawing';
import { type Glyph, glyphsOf } from '../style';
import type { TextDraw, TextPainter } from './placement';

/** One letter of a bitmap font, with its pen at `x` and the top of its line at `top`. */
export function drawGlyph(
  painter: TextPainter,
  { width, height }: Texture,
  { rect: [u, v, w, h], offset }: Glyph,
  [x, top, scale]: [x: number, top: number, scale: number],
  color: Color,
): void {
  const [left, upper] = [x + offset[0] * scale, top - offset[1] * scale];
  const [right, lower] = [left + w * scale, upper - h * scale];
  painter.quad(left, lower, right, upper, u / width, v / height, (u + w) / width, (v + h) / height, color);
}

/** Text in a bitmap font: a quad for each letter, with no outline or shadow but what the picture has. */
export function drawGlyphs(painter: TextPainter, { layout, box, alignment, colors, material, blend }: TextDraw): void {
  const { style, lines, height, pitch, baseline, ascent, letterSpacing } = layout;
  const texture = painter.textures.image(style.sheet ?? '');
  const glyphs = glyphsOf(style);
  const top = box.top - (box.top - box.bottom - height) * (1 - alignment[1]) - baseline + ascent;
  painter.use(material, texture, blend);
  for (const [i, line] of lines.entries()) {
    let pen = box.left + (box.right - box.left - line.width) * alignment[0];
    for (const character of line.text) {
      const glyph = glyphs.get(character);
      if (!glyph) continue;
      drawGlyph(painter, texture, glyph, [pen, top - i * pitch, 1], colors.face);
      pen += glyph.advance + (glyph.advance > 0 ? letterSpacing : 0);
    }
  }
}
