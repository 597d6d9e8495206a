import { LIMITS } from './limits';
import type { Vec2 } from './math/quaternion';

export const MEGABYTE = 2 ** 20;
/** However small the budget, no picture is made smaller than this. */
const LEAST_SIDE = 64;

/** Four bytes a pixel, and a third more for its smaller levels. */
export const textureBytes = ([width, height]: Vec2): number => (width * height * 16) / 3;

/** Halved until no side is over `longestSide`. */
export function reducedSize([width, height]: Vec2, longestSide: number): Vec2 {
  const factor = 2 ** Math.max(0, Math.ceil(Math.log2(Math.max(width, height) / longestSide)));
  return [Math.ceil(width / factor), Math.ceil(height / factor)];
}

/** The longest side, a power of two, with which these pictures fit into `budget` bytes. */
export function longestSideWithin(sizes: readonly Vec2[], budget: number): number {
  const bytesAt = (side: number): number => sizes.reduce((sum, size) => sum + textureBytes(reducedSize(size, side)), 0);
  let side: number = LIMITS.pictureSide;
  while (side > LEAST_SIDE && bytesAt(side) > budget) side /= 2;
  return side;
}
