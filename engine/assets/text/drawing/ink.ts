import type { Vec2 } from '../../../base/math/quaternion';
import type { TextLayout } from '../layout';
import { type Context, setFont } from './clusters';

export type Layer = 'shadow' | 'outline' | 'face';

/** How one layer of text is painted: in white, to be tinted. Lengths are in the text's own units. */
export interface Ink {
  /** In CSS. */
  readonly font: string;
  readonly letterSpacing: number;
  /** Pixels to a unit. */
  readonly resolution: number;
  readonly outlineWidth: number;
  readonly blur: number;
  /** How far the outline and the blur go beyond the letters. */
  readonly reach: number;
  /** Each pixel is either inked or clear. */
  readonly isHard: boolean;
}

export const cssFont = (family: string, bold: boolean, size: number): string =>
  `${bold ? 700 : 400} ${size}px ${family}`;

export function inkOf(
  { style, letterSpacing }: TextLayout,
  family: string,
  layer: Layer,
  resolution: number,
  isPixelArt: boolean,
): Ink {
  const outlineWidth = layer === 'face' ? 0 : style.outlineWidth;
  const blur = layer === 'shadow' ? style.shadowBlur : 0;
  const font = cssFont(family, style.bold, style.fontSize);
  return {
    font,
    letterSpacing,
    resolution,
    outlineWidth,
    blur,
    reach: outlineWidth + blur * 1.5,
    isHard: isPixelArt && blur === 0,
  };
}

/** `origin` is where the text's 0, 0 goes, and `width` is more than any that the text has, both in pixels. */
export function applyInk(context: Context, ink: Ink, origin: Vec2, width: number): void {
  const { resolution, blur } = ink;
  // A blurred shape is drawn out of sight, and casts its shadow into the picture.
  const away = blur > 0 ? width : 0;
  context.setTransform(resolution, 0, 0, resolution, origin[0] - away, origin[1]);
  setFont(context, ink.font, ink.letterSpacing);
  Object.assign(context, {
    fillStyle: '#fff',
    strokeStyle: '#fff',
    lineJoin: ink.isHard ? 'miter' : 'round',
    miterLimit: 2,
    lineWidth: ink.outlineWidth * 2,
    ...(away > 0 && { shadowColor: '#fff', shadowOffsetX: away, shadowBlur: blur * resolution }),
  });
}

/** Text that is wider than `room` is narrowed to it. */
export function paintText(context: Context, ink: Ink, text: string, x: number, y: number, room?: number): void {
  if (ink.outlineWidth > 0) context.strokeText(text, x, y, room);
  context.fillText(text, x, y, room);
}

/** Makes each pixel of a part of the canvas fully inked or clear. */
export function thresholdAlpha(context: Context, x: number, y: number, width: number, height: number): void {
  const pixels = context.getImageData(x, y, width, height);
  const words = new Uint32Array(pixels.data.buffer);
  for (let i = 0; i < words.length; i++) words[i] = pixels.data[i * 4 + 3] < 128 ? 0 : 0xffffffff;
  context.putImageData(pixels, x, y);
}

/** Where a line starts, given where it should. Hard ink starts on a whole pixel, or a pixel font would lose its stems. */
export const penAt = ({ isHard, resolution }: Ink, at: number): number =>
  isHard ? Math.round(at * resolution) / resolution : at;
