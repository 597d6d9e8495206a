import { LIMITS } from '../base/limits';
import type { Vec2 } from '../base/math/quaternion';
import { longestSideWithin, textureBytes } from '../base/texture-size';

/** Counts the memory of loaded pictures, and says how large each may be for all to fit. */
export class TextureBudget {
  /** In bytes. */
  limit = Infinity;
  private readonly sizes = new Map<string, Vec2>();
  private total = 0;

  /** Whether they would be over the limit at their own sizes. */
  get isExceeded(): boolean {
    return this.total > this.limit;
  }

  get longestSide(): number {
    return this.isExceeded ? longestSideWithin([...this.sizes.values()], this.limit) : LIMITS.pictureSide;
  }

  /** With no `size`, the picture no longer counts. */
  count(path: string, size?: Vec2): void {
    const old = this.sizes.get(path);
    this.total += Math.ceil(size ? textureBytes(size) : 0) - Math.ceil(old ? textureBytes(old) : 0);
    if (size) this.sizes.set(path, size);
    else this.sizes.delete(path);
  }
}
