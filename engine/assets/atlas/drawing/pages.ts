import type { Texture, Textures } from '../../../render/drawing';
import type { Page } from '../../../render/packing';
import type { Atlas, FrameShape } from '../atlas';
import { EXTRUSION, type Layout, layOutAtlas, MIP_LEVELS, type Placement } from './layout';

type Context = OffscreenCanvasRenderingContext2D | CanvasRenderingContext2D;

export const contextOf = (width: number, height: number): OffscreenCanvasRenderingContext2D =>
  // In memory, since a page is thousands of small copies that are then read once.
  new OffscreenCanvas(width, height).getContext('2d', {
    willReadFrequently: true,
  }) as OffscreenCanvasRenderingContext2D;

/** Paints a frame's pixels upright, with their top left at the origin. */
export function paintFrame(context: Context, image: CanvasImageSource, { rect, rotated }: FrameShape): void {
  const [x, y, w, h] = rect;
  context.save();
  if (rotated) context.transform(0, -1, 1, 0, 0, w);
  context.drawImage(image, x, y, w, h, 0, 0, w, h);
  context.restore();
}

/** Where each of three bands is read, how long it is there, where it is written, and how long it is then. */
const bandsOf = (side: number, boxSide: number): number[][] => [
  [0, 1, 0, EXTRUSION],
  [0, side, EXTRUSION, side],
  [side - 1, 1, EXTRUSION + side, boxSide - EXTRUSION - side],
];

export function paintPage(
  { width, height, boxes }: Page<Placement>,
  imageOf: (path: string) => CanvasImageSource,
): OffscreenCanvas {
  const context = contextOf(width, height);
  context.imageSmoothingEnabled = false;
  for (const { x, y, w, h, frame, shape } of boxes) {
    const { rect, trim, rotated } = shape;
    let [source, left, top] = [imageOf(frame.image), rect[0], rect[1]];
    if (rotated) {
      const upright = contextOf(trim[2], trim[3]);
      upright.imageSmoothingEnabled = false;
      paintFrame(upright, source, shape);
      [source, left, top] = [upright.canvas, 0, 0];
    }
    for (const [fromX, fromW, toX, toW] of bandsOf(trim[2], w))
      for (const [fromY, fromH, toY, toH] of bandsOf(trim[3], h))
        context.drawImage(source, left + fromX, top + fromY, fromW, fromH, x + toX, y + toY, toW, toH);
  }
  return context.canvas;
}

export function withMipLevels(page: OffscreenCanvas): OffscreenCanvas[] {
  const levels = [page];
  for (let last = page; levels.length < MIP_LEVELS; levels.push(last)) {
    const context = contextOf(last.width / 2, last.height / 2);
    context.drawImage(last, 0, 0, last.width / 2, last.height / 2);
    last = context.canvas;
  }
  return levels;
}

export interface PackedAtlas extends Layout {
  textures: Texture[];
}

const packed = new WeakMap<Textures, Map<string, { atlas: Atlas; revision: number; result: PackedAtlas }>>();

/** The atlas on the graphics card. It is painted again only when its pictures or their places change. */
export function packedAtlas(path: string, atlas: Atlas, textures: Textures): PackedAtlas {
  const cache = packed.get(textures) ?? new Map();
  const known = cache.get(path);
  if (known?.atlas === atlas && known.revision === textures.revision) return known.result;
  const layout = layOutAtlas(atlas, (image) => [textures.image(image).width, textures.image(image).height]);
  const version = layout.placements
    .map(({ frame, shape, page, x, y }) => [textures.image(frame.image).id, shape.rect, shape.rotated, page, x, y])
    .join();
  const paint = (): OffscreenCanvas[][] =>
    layout.pages.map((page) => withMipLevels(paintPage(page, (image) => textures.pixelsOf(textures.image(image)))));
  const result = { ...layout, textures: textures.pages(path, version, paint) };
  packed.set(textures, cache.set(path, { atlas, revision: textures.revision, result }));
  return result;
}
