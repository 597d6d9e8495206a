import type { Bounds } from '../../../base/math/affine';
import type { Vec2 } from '../../../base/math/quaternion';
import type { Color } from '../../../document/schema/fields';
import type { BlendMode, Material, Painter, Textures } from '../../../render/drawing';
import type { ServiceKey } from '../../../world/services';
import type { TextLayout, TextLine } from '../layout';
import { DEFAULT_FONT, PIXEL_FONT, type TextData } from '../style';
import type { Layer } from './ink';

export interface TextDraw {
  data: TextData;
  /** The painter of the component that has the text. */
  context: Painter;
  layout: TextLayout;
  /** What it is aligned in. */
  box: Bounds;
  /** From 0, 0 for the bottom left of the box to 1, 1 for its top right. */
  alignment: Vec2;
  colors: Record<Layer, Color>;
  /** Pixels to one of the text's units. */
  resolution: number;
  material: Material;
  blend: BlendMode;
  /** Moves the picture's top left corner, as onto a whole pixel. */
  snap?(corner: Vec2): Vec2;
}

export type TextPainter = Pick<Painter, 'matrix' | 'textures' | 'lenses' | 'use' | 'quad' | 'followView'>;

/** Draws text that has markup or is partly revealed. */
export const RICH_TEXT_PAINTER: ServiceKey<(painter: TextPainter, draw: TextDraw) => void> = {
  name: 'rich text painter',
};

/** In CSS: the text's font, its fallbacks, and then the player's own fonts. */
export const familyOf = (textures: Textures, { style, fallbacks }: TextLayout): string =>
  textures.fontFamily(style.font || (textures.isPixelArt ? PIXEL_FONT : DEFAULT_FONT), fallbacks);

/** The visible layers of a text, from back to front. */
export function layersOf({ layout: { style }, colors }: TextDraw): Layer[] {
  const hasShadow = style.shadowBlur > 0 || style.shadowOffset[0] !== 0 || style.shadowOffset[1] !== 0;
  const layers: Layer[] = [];
  if (hasShadow && colors.shadow[3] > 0) layers.push('shadow');
  if (style.outlineWidth > 0 && colors.outline[3] > 0) layers.push('outline');
  if (colors.face[3] > 0) layers.push('face');
  return layers;
}

/** Around the text: room for accents and italics that overhang their line, with the first baseline on a whole pixel. */
export const marginOf = ({ style, baseline }: TextLayout, reach: number, resolution: number): number =>
  Math.ceil((style.fontSize / 2 + reach + baseline) * resolution) / resolution - baseline;

/** The top left of a layer's picture, margin included. */
export function cornerOf({ layout, box, alignment, snap }: TextDraw, layer: Layer, margin: number): Vec2 {
  const isShadow = layer === 'shadow';
  const { shadowOffset } = layout.style;
  const corner: Vec2 = [
    box.left + (box.right - box.left - layout.width) * alignment[0] - margin + (isShadow ? shadowOffset[0] : 0),
    box.top - (box.top - box.bottom - layout.height) * (1 - alignment[1]) + margin + (isShadow ? shadowOffset[1] : 0),
  ];
  return snap?.(corner) ?? corner;
}

/** The widest that a line may be drawn. One whose width was underestimated is narrowed to fit what scripts were told. */
export const roomOf = ({ letterSpacing, style }: TextLayout, line: TextLine): number =>
  Math.max(line.width, 1e-3) + Math.max(0, letterSpacing) + style.fontSize / 8;

/** From the left of the text to the pen of a line that the browser draws this wide, its last letter spacing included. */
export const startOf = ({ layout, alignment }: TextDraw, drawn: number): number =>
  (layout.width - (drawn - layout.letterSpacing)) * alignment[0];
