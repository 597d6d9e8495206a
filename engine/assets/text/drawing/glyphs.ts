import { glyphsOf } from '../style';
import type { TextDraw, TextPainter } from './placement';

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
      const [x, y, w, h] = glyph.rect;
      const [left, upper] = [pen + glyph.offset[0], top - i * pitch - glyph.offset[1]];
      const [across, down] = [texture.width, texture.height];
      painter.quad(
        left,
        upper - h,
        left + w,
        upper,
        x / across,
        y / down,
        (x + w) / across,
        (y + h) / down,
        colors.face,
      );
      pen += glyph.advance + (glyph.advance > 0 ? letterSpacing : 0);
    }
  }
}
