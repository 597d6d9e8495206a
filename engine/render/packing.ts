import potpack from 'potpack';

/** In pixels from the top left. Packing sets `x` and `y`. */
export interface Box {
  x: number;
  y: number;
  w: number;
  h: number;
}

export interface Page<T extends Box> {
  width: number;
  height: number;
  boxes: T[];
}

/** Places boxes on pages no larger than `limit`. A box that is larger by itself gets a page of its own. */
export function packPages<T extends Box>(boxes: readonly T[], limit: number): Page<T>[] {
  if (boxes.length === 0) return [];
  const { w: width, h: height } = potpack([...boxes]);
  if (boxes.length === 1 || Math.max(width, height) <= limit) return [{ width, height, boxes: [...boxes] }];
  // Neighbours stay together, since the frames of one animation usually are.
  const half = Math.ceil(boxes.length / 2);
  return [...packPages(boxes.slice(0, half), limit), ...packPages(boxes.slice(half), limit)];
}
