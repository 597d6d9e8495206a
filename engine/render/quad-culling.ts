import { grown } from '../world/entity';
import type { Batch, QuadBatch } from './batch';
import type { Lens } from './commands';
import { BLOCK_QUADS, type QuadBuffer } from './quad-buffer';
import { QUAD_VERTEX_SHADER } from './quad-material';

/** With fewer quads, drawing them all costs less than choosing. */
const WORTH_CULLING = 4 * BLOCK_QUADS;
/** Hidden blocks in a row that pay for the draw call that it takes to skip them. */
const WORTH_SKIPPING = 4;
/** What is known of a block's bounds. One that has just changed is likely to again, so it is not measured yet. */
const [UNSETTLED, UNMEASURED, MEASURED] = [0, 1, 2];

/** The left, right, bottom and top of what a lens sees: a point is inside where `a x + b y + c z + d` is positive. */
function sidesOf({ view, projection }: Lens): number[][] {
  const parts = [0, 1, 2, 3];
  const row = (r: number): number[] =>
    parts.map((column) => parts.reduce((sum, i) => sum + projection[i * 4 + r] * view[column * 4 + i], 0));
  const w = row(3);
  return [row(0), row(1)].flatMap((axis) => [1, -1].map((sign) => parts.map((i) => w[i] + sign * axis[i])));
}

/** Leaves out the blocks of a buffer that have come to rest out of sight. It costs nothing for quads that move. */
export class QuadCulling {
  private readonly quads: QuadBuffer;
  /** For each block. */
  private states = new Uint8Array(0);
  /** For each block: its least x, y and z, then its greatest. */
  private bounds = new Float32Array(0);
  private settledCount = 0;

  constructor(quads: QuadBuffer) {
    this.quads = quads;
  }

  /** Call it once a frame, between writing the quads and uploading them. */
  follow(): void {
    const { blocks } = this.quads.moved;
    const shifted = this.quads.shifted.blocks;
    if (blocks.length > this.states.length) {
      this.states = grown(this.states, blocks.length);
      this.bounds = grown(this.bounds, blocks.length * 6);
    }
    const { states } = this;
    const used = Math.ceil(this.quads.count / BLOCK_QUADS);
    this.settledCount = 0;
    for (let i = 0; i < blocks.length; i++) {
      states[i] = blocks[i] | shifted[i] ? UNSETTLED : Math.max(states[i], UNMEASURED);
      if (i < used && states[i] !== UNSETTLED) this.settledCount++;
    }
  }

  visible(batches: readonly Batch[], lens: Lens): readonly Batch[] {
    if (this.quads.count < WORTH_CULLING || this.settledCount === 0) return batches;
    const sides = sidesOf(lens);
    const isSeen = new Uint8Array(Math.ceil(this.quads.count / BLOCK_QUADS));
    for (let block = 0; block < isSeen.length; block++) isSeen[block] = Number(this.mayBeSeen(block, sides));
    if (!isSeen.includes(0)) return batches;
    // Another vertex shader could put a quad anywhere, and sorted quads come from any block.
    return batches.flatMap((batch): Batch[] =>
      'mesh' in batch || batch.material.vertex !== QUAD_VERTEX_SHADER || batch.firstQuad >= this.quads.capacity
        ? [batch]
        : seenParts(batch, isSeen),
    );
  }

  private mayBeSeen(block: number, sides: number[][]): boolean {
    if (this.states[block] === UNSETTLED) return true;
    if (this.states[block] === UNMEASURED) this.measure(block);
    const { bounds } = this;
    for (const side of sides) {
      let farthest = side[3];
      for (let axis = 0; axis < 3; axis++) farthest += side[axis] * bounds[block * 6 + axis + (side[axis] > 0 ? 3 : 0)];
      if (farthest < 0) return false;
    }
    return true;
  }

  private measure(block: number): void {
    const { positions, shifts, count } = this.quads;
    const end = Math.min((block + 1) * BLOCK_QUADS, count) * 12;
    for (let axis = 0; axis < 3; axis++) {
      let least = Number.POSITIVE_INFINITY;
      let greatest = Number.NEGATIVE_INFINITY;
      for (let at = block * BLOCK_QUADS * 12 + axis; at < end; at += 3) {
        const value = axis < 2 ? positions[at] + shifts[Math.floor(at / 12) * 2 + axis] : positions[at];
        if (value < least) least = value;
        if (value > greatest) greatest = value;
      }
      this.bounds[block * 6 + axis] = least;
      this.bounds[block * 6 + 3 + axis] = greatest;
    }
    this.states[block] = MEASURED;
  }
}

function seenParts(batch: QuadBatch, isSeen: Uint8Array): QuadBatch[] {
  const parts: QuadBatch[] = [];
  const end = batch.firstQuad + batch.quadCount;
  for (let block = Math.floor(batch.firstQuad / BLOCK_QUADS); block * BLOCK_QUADS < end; block++) {
    if (!isSeen[block]) continue;
    const from = Math.max(batch.firstQuad, block * BLOCK_QUADS);
    const to = Math.min(end, (block + 1) * BLOCK_QUADS);
    const last = parts.at(-1);
    if (last && from - last.firstQuad - last.quadCount < WORTH_SKIPPING * BLOCK_QUADS)
      last.quadCount = to - last.firstQuad;
    else parts.push({ ...batch, firstQuad: from, quadCount: to - from });
  }
  return parts;
}
