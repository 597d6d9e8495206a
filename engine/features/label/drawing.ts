import { materialOf, tagsOf } from '../../assets/material/drawing/materials';
import { FONTS } from '../../assets/text/drawing/default-font';
import { glyphAtlases } from '../../assets/text/drawing/glyph-atlas';
import type { TextDraw } from '../../assets/text/drawing/placement';
import { drawText, magnificationOf, textColors } from '../../assets/text/drawing/text';
import type { TextLayout } from '../../assets/text/layout';
import { shownLayout } from '../../assets/text/shown-text';
import type { Bounds } from '../../base/math/affine';
import type { Drawer, Drawing } from '../../render/drawing';
import { QUAD_MATERIAL } from '../../render/quad-material';
import { type LabelData, labelType } from './schema';

const glyphAtlasOf = glyphAtlases(labelType.name);

const FRACTIONS = { left: 0, bottom: 0, center: 0.5, middle: 0.5, right: 1, top: 1 };

function boxOf({ pivot, size }: LabelData, layout: TextLayout): Bounds {
  const [width, height] = [size[0] || layout.width, size[1] || layout.height];
  const [left, bottom] = [-pivot[0] * width, -pivot[1] * height];
  return { left, bottom, right: left + width, top: bottom + height };
}

const labelDrawer: Drawer<LabelData> = {
  type: labelType.name,
  tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),

  draw({ data }, painter) {
    const { bundle } = painter.world.game;
    const layout = shownLayout(painter.world.game, data, data.size[0]);
    const material = materialOf(bundle, painter.textures, data);
    const draw: TextDraw = {
      data,
      context: painter,
      layout,
      box: boxOf(data, layout),
      alignment: [FRACTIONS[data.align], FRACTIONS[data.verticalAlign]],
      colors: textColors(data, data.color, data.color[3]),
      resolution: painter.pixelsPerUnit * magnificationOf(painter.matrix),
      material,
      blend: data.blendMode,
    };
    // A project's shaders may count on texture coordinates that run across the whole text.
    drawText(painter, draw, material === QUAD_MATERIAL ? glyphAtlasOf(painter.textures) : undefined);
  },

  bounds: ({ data }, { world }) => boxOf(data, shownLayout(world.game, data, data.size[0])),
};

export const drawing: Drawing = {
  drawers: [labelDrawer],
  fonts: FONTS,
  epoch: (textures) => glyphAtlasOf(textures).beginFrame(),
};
