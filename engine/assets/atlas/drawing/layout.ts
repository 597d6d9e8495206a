import type { Vec2, Vec4 } from '../../../base/math/quaternion';
import { type Box, type Page, packPages } from '../../../render/packing';
import { type Atlas, type Frame, type FrameShape, shapeOf } from '../atlas';

/** A page has this many mip levels, the full one among them. */
export const MIP_LEVELS = 3;
/**
 * Each frame's edge is repeated outward for at least this many pixels, and boxes lie on a grid of that size. That is
 * one whole pixel of the smallest mip level, so no filter at any zoom can reach a neighbour.
 */
export const EXTRUSION = 1 << (MIP_LEVELS - 1);

export interface Placement extends Box {
  frame: Frame;
  shape: FrameShape;
  page: number;
  /** The left, top, width and height of its pixels, as fractions of the page. */
  uv: Vec4;
}

export interface Layout {
  /** By the index of the frame. */
  placements: Placement[];
  pages: Page<Placement>[];
}

const padded = (side: number): number => (Math.ceil(side / EXTRUSION) + 2) * EXTRUSION;

export function layOutAtlas(
  { frames, data }: { frames: Frame[]; data: Pick<Atlas['data'], 'pageSize'> },
  sizeOf: (image: string) => Vec2,
): Layout {
  const placements = frames.map((frame): Placement => {
    const shape = shapeOf(frame, sizeOf(frame.image));
    return { frame, shape, x: 0, y: 0, w: padded(shape.trim[2]), h: padded(shape.trim[3]), page: 0, uv: [0, 0, 0, 0] };
  });
  const pages = packPages(placements, data.pageSize);
  for (const [page, { width, height, boxes }] of pages.entries()) {
    for (const box of boxes) {
      const [, , w, h] = box.shape.trim;
      box.page = page;
      box.uv = [(box.x + EXTRUSION) / width, (box.y + EXTRUSION) / height, w / width, h / height];
    }
  }
  return { placements, pages };
}
