import type { Bounds } from '../../math/affine';
import type { Drawer, Drawing, Textures } from '../../render/drawing';
import { materialOf, tagsOf } from '../material/drawing/materials';
import { DEFAULT_FONT, FONTS } from './drawing/default-font';
import { type LabelData, labelType } from './schema';

/** The longest side of a label's picture, in pixels. Past it the text is drawn softer, not cut. */
const MAX_PICTURE_SIZE = 4096;

interface Layout {
  /** Equal for two labels exactly when their pictures are. */
  key: string;
  font: string;
  lines: string[];
  width: number;
  height: number;
}

const layouts = new WeakMap<LabelData, Layout>();
let ruler: OffscreenCanvasRenderingContext2D | undefined;

const contextOf = (canvas: OffscreenCanvas): OffscreenCanvasRenderingContext2D =>
  canvas.getContext('2d') as OffscreenCanvasRenderingContext2D;

function layOut(data: LabelData, textures: Textures): Layout {
  const font = `${data.bold ? 700 : 400} ${data.fontSize}px ${textures.fontFamily(data.font || DEFAULT_FONT)}`;
  const key = `label ${font} ${data.align} ${data.lineHeight} ${data.text}`;
  const known = layouts.get(data);
  if (known?.key === key) return known;
  ruler ??= contextOf(new OffscreenCanvas(1, 1));
  ruler.font = font;
  const lines = data.text.split(/\r?\n/);
  let width = 0;
  for (const line of lines) width = Math.max(width, ruler.measureText(line).width);
  const layout = { key, font, lines, width, height: lines.length * data.fontSize * data.lineHeight };
  layouts.set(data, layout);
  return layout;
}

function boundsOf({ pivot }: LabelData, { width, height }: Layout): Bounds {
  return {
    left: -pivot[0] * width,
    bottom: -pivot[1] * height,
    right: (1 - pivot[0]) * width,
    top: (1 - pivot[1]) * height,
  };
}

/** Whole lines go through the browser, so that every script is shaped and joined as it should be. */
function paint(data: LabelData, layout: Layout, margin: number, resolution: number): OffscreenCanvas {
  const side = (length: number): number => Math.max(1, Math.ceil((length + 2 * margin) * resolution));
  const canvas = new OffscreenCanvas(side(layout.width), side(layout.height));
  const context = contextOf(canvas);
  context.scale(resolution, resolution);
  context.font = layout.font;
  context.fillStyle = '#fff';
  context.textAlign = data.align;
  context.textBaseline = 'middle';
  const x = margin + layout.width * { left: 0, center: 0.5, right: 1 }[data.align];
  for (const [i, line] of layout.lines.entries())
    context.fillText(line, x, margin + (i + 0.5) * data.fontSize * data.lineHeight);
  return canvas;
}

const labelDrawer: Drawer<LabelData> = {
  type: labelType.name,
  tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),

  draw({ data }, painter) {
    if (data.text === '') return;
    const layout = layOut(data, painter.textures);
    // Room for accents and italics that overhang their line.
    const margin = data.fontSize / 4;
    const [xx, xy, , yx, yy] = painter.matrix;
    const magnification = 2 ** Math.ceil(Math.log2(Math.max(Math.hypot(xx, xy), Math.hypot(yx, yy), 1 / 8)) - 0.1);
    const limit = MAX_PICTURE_SIZE / (Math.max(layout.width, layout.height) + 2 * margin);
    const resolution = Math.min(painter.pixelsPerUnit * magnification, limit);
    const texture = painter.textures.painted(`${resolution} ${layout.key}`, () =>
      paint(data, layout, margin, resolution),
    );
    const bounds = boundsOf(data, layout);
    const [left, top] = [bounds.left - margin, bounds.top + margin];
    painter.use(materialOf(painter.world.game.bundle, painter.textures, data), texture, 'alpha');
    painter.quad(
      left,
      top - texture.height / resolution,
      left + texture.width / resolution,
      top,
      0,
      0,
      1,
      1,
      data.color,
    );
  },

  bounds: ({ data }, { textures }) => boundsOf(data, layOut(data, textures)),
};

export const drawing: Drawing = { drawers: [labelDrawer], fonts: FONTS };
