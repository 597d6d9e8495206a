import type { Color } from '../document/fields';
import type { Affine, Bounds } from '../math/affine';
import { grown } from '../world/entity';

const QUAD_CORNERS = [0, 1, 2, 0, 2, 3];

export function quadIndices(count: number): Uint32Array {
  const indices = new Uint32Array(count * 6);
  for (let quad = 0, at = 0; quad < count; quad++) {
    for (const corner of QUAD_CORNERS) indices[at++] = quad * 4 + corner;
  }
  return indices;
}

const toByte = (channel: number): number => (channel >= 1 ? 255 : channel > 0 ? (channel * 255 + 0.5) | 0 : 0);

/** Past any real index, and small enough to be stored as an integer. */
const NO_QUAD = 0x3fffffff;

/** The quads from `from` up to `to`, which the GPU has not seen yet. */
export class Changes {
  from = NO_QUAD;
  to = 0;

  get count(): number {
    return Math.max(0, this.to - this.from);
  }

  include(index: number): void {
    if (index < this.from) this.from = index;
    if (index >= this.to) this.to = index + 1;
  }

  clear(): void {
    this.from = NO_QUAD;
    this.to = 0;
  }
}

/** The vertices of a pass's quads. Positions are kept apart, since most frames change nothing else. */
export class QuadBuffer {
  /** In world space: x, y and z for each of four corners, counter-clockwise from the bottom left. */
  positions = new Float32Array(64 * 12);
  texcoords = new Float32Array(64 * 8);
  colorBytes = new Uint8Array(64 * 16);
  readonly moved = new Changes();
  readonly repainted = new Changes();
  private colors = new Uint32Array(this.colorBytes.buffer);
  /** Each quad's left, bottom, right and top in its component's space. */
  private edges = new Float64Array(64 * 4);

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
    if (index * 4 >= this.edges.length) this.grow();
    const { edges, texcoords, colors } = this;
    edges[index * 4] = left;
    edges[index * 4 + 1] = bottom;
    edges[index * 4 + 2] = right;
    edges[index * 4 + 3] = top;
    this.move(index, m, m, 0);
    this.repainted.include(index);
    const packed = toByte(color[0]) | (toByte(color[1]) << 8) | (toByte(color[2]) << 16) | (toByte(color[3]) << 24);
    for (let corner = 0, at = index * 4; corner < 4; corner++, at++) {
      texcoords[at * 2] = corner === 1 || corner === 2 ? u1 : u0;
      texcoords[at * 2 + 1] = corner < 2 ? v1 : v0;
      colors[at] = packed;
    }
  }

  /** Puts a rectangle that has been written before at the origin of `m`, along the axes at `axesAt` in `axes`. */
  move(index: number, m: Affine, axes: Float64Array, axesAt: number): void {
    const { edges, positions } = this;
    const left = edges[index * 4];
    const bottom = edges[index * 4 + 1];
    const right = edges[index * 4 + 2];
    const top = edges[index * 4 + 3];
    for (let axis = 0, at = index * 12; axis < 3; axis++, at++) {
      const across = axes[axesAt + axis];
      const up = axes[axesAt + axis + 3];
      const origin = m[axis + 9];
      positions[at] = across * left + up * bottom + origin;
      positions[at + 3] = across * right + up * bottom + origin;
      positions[at + 6] = across * right + up * top + origin;
      positions[at + 9] = across * left + up * top + origin;
    }
    this.moved.include(index);
  }

  /** Moves the corners of a quad that has just been written. `vertices` has x, y, u and v for each. */
  place(index: number, m: Affine, vertices: readonly number[]): void {
    const { positions, texcoords } = this;
    for (let from = 0, at = index * 4; from < 16; from += 4, at++) {
      for (let axis = 0; axis < 3; axis++)
        positions[at * 3 + axis] = m[axis] * vertices[from] + m[axis + 3] * vertices[from + 1] + m[axis + 9];
      texcoords[at * 2] = vertices[from + 2];
      texcoords[at * 2 + 1] = vertices[from + 3];
    }
  }

  /** False when all four corners lie beyond one side of `area`. */
  mayReach(index: number, { left, bottom, right, top }: Bounds): boolean {
    const p = this.positions;
    const x = index * 12;
    const y = x + 1;
    return !(
      (p[x] < left && p[x + 3] < left && p[x + 6] < left && p[x + 9] < left) ||
      (p[x] > right && p[x + 3] > right && p[x + 6] > right && p[x + 9] > right) ||
      (p[y] < bottom && p[y + 3] < bottom && p[y + 6] < bottom && p[y + 9] < bottom) ||
      (p[y] > top && p[y + 3] > top && p[y + 6] > top && p[y + 9] > top)
    );
  }

  private grow(): void {
    this.edges = grown(this.edges, this.edges.length * 2);
    this.positions = grown(this.positions, this.positions.length * 2);
    this.texcoords = grown(this.texcoords, this.texcoords.length * 2);
    this.colorBytes = grown(this.colorBytes, this.colorBytes.length * 2);
    this.colors = new Uint32Array(this.colorBytes.buffer);
  }
}
