import type { Context } from '../../../assets/text/drawing/clusters';
import { thresholdAlpha } from '../../../assets/text/drawing/ink';
import type { Bounds } from '../../../base/math/affine';
import { clamp } from '../../../base/math/scalar';
import type { Color } from '../../../document/schema/fields';
import type { Painter } from '../../../render/drawing';

/** In pixels. A larger corner is stretched from a picture of this size. */
const MAX_CORNER = 256;

export interface RoundedBox {
  bounds: Bounds;
  radius: number;
  /** Draws only a line this wide, just inside the edge. */
  line?: number;
  /** Pixels to one of its units. */
  resolution: number;
}

/** White, with corners of `corner` pixels about a middle of two. */
function paint(corner: number, radius: number, line: number | undefined, isHard: boolean): OffscreenCanvas {
  const side = 2 * corner + 2;
  const canvas = new OffscreenCanvas(side, side);
  const context = canvas.getContext('2d') as Context;
  context.fillStyle = '#fff';
  context.roundRect(0, 0, side, side, radius);
  if (line !== undefined) context.roundRect(line, line, side - 2 * line, side - 2 * line, Math.max(0, radius - line));
  context.fill('evenodd');
  if (isHard) thresholdAlpha(context, 0, 0, side, side);
  return canvas;
}

/** As a nine-slice of a painted picture, which has smooth edges, or hard ones in pixel art. */
export function drawRounded(
  painter: Pick<Painter, 'textures' | 'quad'>,
  use: (texture: ReturnType<Painter['textures']['painted']>) => void,
  { bounds, radius, line, resolution }: RoundedBox,
  color: Color,
): void {
  const { left, bottom, right, top } = bounds;
  const most = Math.min(right - left, top - bottom) / 2;
  if (!(most > 0 && color[3] > 0)) return;
  const { isPixelArt } = painter.textures;
  const reach = Math.min(Math.max(radius, line ?? 0), most);
  const corner = clamp(Math.ceil(reach * (isPixelArt ? 1 : resolution)), 1, MAX_CORNER);
  const inPixels = (length: number): number => Math.round((Math.min(length, reach) / reach) * corner * 4) / 4;
  const [round, width] = [inPixels(radius), line && inPixels(line)];
  use(painter.textures.painted(`gui box ${corner} ${round} ${width}`, () => paint(corner, round, width, isPixelArt)));
  const [xs, ys] = [
    [left, left + reach, right - reach, right],
    [top, top - reach, bottom + reach, bottom],
  ];
  const cuts = [0, corner, corner + 2, 2 * corner + 2].map((at) => at / (2 * corner + 2));
  // The stretched parts read the very middle of the picture, so that no corner bleeds into them.
  const spanOf = (i: number): number[] => (i === 1 ? [0.5, 0.5] : cuts.slice(i, i + 2));
  for (let row = 0; row < 3; row++) {
    for (let column = 0; column < 3; column++) {
      if (line !== undefined && row === 1 && column === 1) continue;
      const [[u0, u1], [v0, v1]] = [spanOf(column), spanOf(row)];
      painter.quad(xs[column], ys[row + 1], xs[column + 1], ys[row], u0, v0, u1, v1, color);
    }
  }
}
