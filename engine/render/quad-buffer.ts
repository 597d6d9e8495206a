import type { Color } from '../document/fields';
import type { Affine } from '../math/affine';

/** Floats a vertex: x, y, z, u, v. Its colour is four bytes in a buffer of its own. */
export const VERTEX_WORDS = 5;
export const QUAD_WORDS = VERTEX_WORDS * 4;

export function quadIndices(count: number): Uint32Array {
  const indices = new Uint32Array(count * 6);
  for (let quad = 0, at = 0; quad < count; quad++) {
    for (const corner of QUAD_CORNERS) indices[at++] = quad * 4 + corner;
  }
  return indices;
}

const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

const toByte = (channel: number): number => (channel >= 1 ? 255 : channel > 0 ? (channel * 255 + 0.5) | 0 : 0);

/** The vertices of a pass's quads, in world space, with a note of which of them the GPU has not seen yet. */
export class QuadBuffer {
  floats = new Float32Array(64 * QUAD_WORDS);
  colorBytes = new Uint8Array(64 * 16);
  private colors = new Uint32Array(this.colorBytes.buffer);
  /** The quads from `changedFrom` up to `changedTo` were written since `markUploaded`. */
  changedFrom = Number.POSITIVE_INFINITY;
  changedTo = 0;

  write(
    index: number,
    m: Affine,
    left: number,
    bottom: number,
    right: number,
    top: number,
    u0: number,
    v0: number,
    u1: number,
    v1: number,
    color: Color,
  ): void {
    if ((index + 1) * QUAD_WORDS > this.floats.length) this.grow();
    if (index < this.changedFrom) this.changedFrom = index;
    if (index >= this.changedTo) this.changedTo = index + 1;
    const { floats, colors } = this;
    const packed = toByte(color[0]) | (toByte(color[1]) << 8) | (toByte(color[2]) << 16) | (toByte(color[3]) << 24);
    for (let corner = 0, at = index * QUAD_WORDS; corner < 4; corner++, at += VERTEX_WORDS) {
      const isRight = corner === 1 || corner === 2;
      const x = isRight ? right : left;
      const y = corner < 2 ? bottom : top;
      floats[at] = m[0] * x + m[3] * y + m[9];
      floats[at + 1] = m[1] * x + m[4] * y + m[10];
      floats[at + 2] = m[2] * x + m[5] * y + m[11];
      floats[at + 3] = isRight ? u1 : u0;
      floats[at + 4] = corner < 2 ? v1 : v0;
      colors[index * 4 + corner] = packed;
    }
  }

  /** Moves the corners of a quad that has just been written. `vertices` has x, y, u and v for each. */
  place(index: number, m: Affine, vertices: readonly number[]): void {
    const { floats } = this;
    for (let from = 0, at = index * QUAD_WORDS; from < 16; from += 4, at += VERTEX_WORDS) {
      for (let axis = 0; axis < 3; axis++)
        floats[at + axis] = m[axis] * vertices[from] + m[axis + 3] * vertices[from + 1] + m[axis + 9];
      floats[at + 3] = vertices[from + 2];
      floats[at + 4] = vertices[from + 3];
    }
  }

  markUploaded(): void {
    this.changedFrom = Number.POSITIVE_INFINITY;
    this.changedTo = 0;
  }

  private grow(): void {
    const { floats, colorBytes } = this;
    this.floats = new Float32Array(floats.length * 2);
    this.floats.set(floats);
    this.colorBytes = new Uint8Array(colorBytes.length * 2);
    this.colorBytes.set(colorBytes);
    this.colors = new Uint32Array(this.colorBytes.buffer);
  }
}
