import type { Affine, Bounds } from '../base/math/affine';
import type { Color } from '../document/schema/fields';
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

/** Quads are uploaded and culled in blocks of this many. */
export const BLOCK_QUADS = 256;
export const BLOCK_SHIFT = 8;

/** Which blocks have changed. */
export class Changes {
  blocks = new Uint8Array(1);

  include(from: number, to: number): void {
    for (let block = from >> BLOCK_SHIFT; block <= (to - 1) >> BLOCK_SHIFT; block++) this.blocks[block] = 1;
  }

  /** Returns the changed quads below `end` as runs, each a start and a count, and forgets them. */
  take(end: number): [number, number][] {
    const { blocks } = this;
    const runs: [number, number][] = [];
    for (let first = blocks.indexOf(1); first >= 0 && first * BLOCK_QUADS < end; first = blocks.indexOf(1, first)) {
      const start = first * BLOCK_QUADS;
      while (blocks[first] === 1) blocks[first++] = 0;
      runs.push([start, Math.min(first * BLOCK_QUADS, end) - start]);
    }
    return runs;
  }
}

/** With the numbers that each has for a quad. */
const COLUMNS = [
  ['positions', 12],
  ['texcoords', 8],
  ['colors', 4],
  ['edges', 4],
  ['offsets', 8],
  ['shifts', 2],
] as const;

/** The vertices of a pass's quads. Positions are kept apart, since most frames change nothing else. */
export class QuadBuffer {
  /** In world space, less the quad's shift: x, y and z for each of four corners, counter-clockwise from the bottom left. */
  positions = new Float32Array(64 * 12);
  texcoords = new Float32Array(64 * 8);
  colorBytes = new Uint8Array(64 * 16);
  /**
   * An x and y for each quad, which the graphics card adds to its corners. They are 0 except in a crowd on the move, where
   * a quad then costs a frame two numbers in place of twelve.
   */
  shifts = new Float32Array(64 * 2);
  /** False while every shift is known to be 0. */
  hasShifts = false;
  /** How many are in use, blank ones among them. */
  count = 0;
  /**
   * Triangles that draw some of the quads in another order, six indices a quad. A batch whose `firstQuad` is `capacity` or
   * more draws from here. Whoever writes to them sets `hasChanged`.
   */
  readonly sorted = { indices: new Uint32Array(0), hasChanged: false };
  /** What the GPU has not seen yet. */
  readonly moved = new Changes();
  readonly repainted = new Changes();
  readonly shifted = new Changes();
  private colors = new Uint32Array(this.colorBytes.buffer);
  /** Each quad's left, bottom, right and top in its component's space. */
  private edges = new Float64Array(64 * 4);
  /** The x and y of each corner, from its component's origin. */
  offsets = new Float32Array(64 * 8);

  get capacity(): number {
    return this.edges.length / 4;
  }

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
    this.reserve(index + 1);
    const { edges, texcoords, colors } = this;
    edges[index * 4] = left;
    edges[index * 4 + 1] = bottom;
    edges[index * 4 + 2] = right;
    edges[index * 4 + 3] = top;
    this.move(index, m);
    this.repainted.blocks[index >> BLOCK_SHIFT] = 1;
    const packed = toByte(color[0]) | (toByte(color[1]) << 8) | (toByte(color[2]) << 16) | (toByte(color[3]) << 24);
    const at = index * 8;
    texcoords[at] = texcoords[at + 6] = u0;
    texcoords[at + 2] = texcoords[at + 4] = u1;
    texcoords[at + 1] = texcoords[at + 3] = v1;
    texcoords[at + 5] = texcoords[at + 7] = v0;
    colors[index * 4] = colors[index * 4 + 1] = colors[index * 4 + 2] = colors[index * 4 + 3] = packed;
  }

  /** Places a rectangle that has been written before. */
  move(index: number, m: Affine): void {
    const { edges, offsets, positions } = this;
    for (let corner = 0, at = index * 4; corner < 4; corner++, at++) {
      const across = edges[index * 4 + (corner === 1 || corner === 2 ? 2 : 0)];
      const up = edges[index * 4 + (corner < 2 ? 1 : 3)];
      const x = m[0] * across + m[3] * up;
      const y = m[1] * across + m[4] * up;
      offsets[at * 2] = x;
      offsets[at * 2 + 1] = y;
      positions[at * 3] = x + m[9];
      positions[at * 3 + 1] = y + m[10];
      positions[at * 3 + 2] = m[2] * across + m[5] * up + m[11];
    }
    this.moved.blocks[index >> BLOCK_SHIFT] = 1;
    if (this.hasShifts) this.clearShift(index);
  }

  /** Makes quads that draw nothing. Their corners are NaN, so that no vertex shader can open them out. */
  blank(from: number, to: number): void {
    if (to <= from) return;
    this.positions.fill(Number.NaN, from * 12, to * 12);
    this.moved.include(from, to);
  }

  /** Moves every shift into its quad's corners. */
  applyShifts(): void {
    const { positions, shifts, count } = this;
    for (let corner = 0; corner < count * 4; corner++)
      for (let axis = 0; axis < 2; axis++) positions[corner * 3 + axis] += shifts[(corner >> 2) * 2 + axis];
    shifts.fill(0);
    this.hasShifts = false;
    this.moved.include(0, count);
  }

  /** A quad that is no rectangle, and so cannot be moved. `vertices` has x, y, u and v for each corner. */
  writeCorners(index: number, m: Affine, vertices: readonly number[], color: Color): void {
    this.write(index, m, 0, 0, 0, 0, 0, 0, 0, 0, color);
    const { positions, texcoords } = this;
    for (let from = 0, at = index * 4; from < 16; from += 4, at++) {
      for (let axis = 0; axis < 3; axis++)
        positions[at * 3 + axis] = m[axis] * vertices[from] + m[axis + 3] * vertices[from + 1] + m[axis + 9];
      texcoords[at * 2] = vertices[from + 2];
      texcoords[at * 2 + 1] = vertices[from + 3];
    }
  }

  /** False when all four corners lie beyond one side of `area`. */
  mayReach(index: number, area: Bounds): boolean {
    const { positions: p, shifts } = this;
    const left = area.left - shifts[index * 2];
    const right = area.right - shifts[index * 2];
    const bottom = area.bottom - shifts[index * 2 + 1];
    const top = area.top - shifts[index * 2 + 1];
    const x = index * 12;
    const y = x + 1;
    return !(
      (p[x] < left && p[x + 3] < left && p[x + 6] < left && p[x + 9] < left) ||
      (p[x] > right && p[x + 3] > right && p[x + 6] > right && p[x + 9] > right) ||
      (p[y] < bottom && p[y + 3] < bottom && p[y + 6] < bottom && p[y + 9] < bottom) ||
      (p[y] > top && p[y + 3] > top && p[y + 6] > top && p[y + 9] > top)
    );
  }

  /** Copies the quads from `from` up to `to` of any buffer, this one too, so that they start at `at`. */
  copy(source: QuadBuffer, from: number, to: number, at: number): void {
    for (const [name, width] of COLUMNS) {
      if (source === this) this[name].copyWithin(at * width, from * width, to * width);
      else this[name].set(source[name].subarray(from * width, to * width), at * width);
    }
    this.moved.include(at, at + to - from);
    this.repainted.include(at, at + to - from);
    if (this.hasShifts) this.shifted.include(at, at + to - from);
  }

  reserve(count: number): void {
    while (count * 4 > this.edges.length) this.grow();
  }

  private clearShift(index: number): void {
    const { shifts } = this;
    if (shifts[index * 2] === 0 && shifts[index * 2 + 1] === 0) return;
    shifts[index * 2] = shifts[index * 2 + 1] = 0;
    this.shifted.blocks[index >> BLOCK_SHIFT] = 1;
  }

  private grow(): void {
    this.shifts = grown(this.shifts, this.shifts.length * 2);
    this.offsets = grown(this.offsets, this.offsets.length * 2);
    this.edges = grown(this.edges, this.edges.length * 2);
    this.positions = grown(this.positions, this.positions.length * 2);
    this.texcoords = grown(this.texcoords, this.texcoords.length * 2);
    this.colorBytes = grown(this.colorBytes, this.colorBytes.length * 2);
    this.colors = new Uint32Array(this.colorBytes.buffer);
    for (const changes of [this.moved, this.repainted, this.shifted])
      changes.blocks = grown(changes.blocks, Math.ceil(this.colors.length / 4 / BLOCK_QUADS));
  }
}
