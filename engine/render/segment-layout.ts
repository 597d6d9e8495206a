import { addQuads, type Batch } from './batch';
import { QuadBuffer } from './quad-buffer';
import type { Segment } from './segment';

/** Blank quads beyond this many, and beyond half of the real ones, are not worth drawing. */
const MAX_BLANKS = 1024;

/** New segments, and the part of the buffer that those which they replace took up. */
export interface Replacement {
  /** Where they are in the new list of segments. There may be none. */
  first: number;
  end: number;
  oldStart: number;
  oldEnd: number;
}

/** The quads from `from` up to `to` are to start at `at`. */
interface Move {
  from: number;
  to: number;
  at: number;
}

const endOf = (segment: Segment | undefined): number => (segment ? segment.base + segment.quadCount : 0);

/** Where the segments of a pass lie in its buffer: in order, with blank quads between them as room to grow into. */
export class SegmentLayout {
  /** New quads wait here, since their places may still hold ones that stay. */
  readonly staging = new QuadBuffer();
  private readonly quads: QuadBuffer;

  constructor(quads: QuadBuffer) {
    this.quads = quads;
  }

  /** For segments whose quads were all written to the pass's buffer, one after another. */
  adopt(segments: readonly Segment[]): void {
    let base = 0;
    for (const segment of segments) {
      Object.assign(segment, { base, arrivals: undefined });
      base += segment.quadCount;
    }
    this.quads.count = base;
  }

  /** Brings the quads of new segments into place. The others move only when the new ones do not fit between them. */
  apply(segments: readonly Segment[], replacements: readonly Replacement[]): void {
    const used = segments.reduce((sum, { quadCount }) => sum + quadCount, 0);
    const fits = replacements.every((each) => fitIn(segments, each));
    if (!fits || endOf(segments.at(-1)) - used > MAX_BLANKS + used / 2) {
      spaceOut(segments);
      this.settle(segments, [{ first: 0, end: segments.length, oldStart: 0, oldEnd: Infinity }]);
    } else this.settle(segments, replacements);
  }

  private settle(segments: readonly Segment[], replacements: readonly Replacement[]): void {
    const { quads } = this;
    const [kept, inserted]: Move[][] = [[], []];
    for (const { first, end } of replacements) {
      for (let i = first; i < end; i++) {
        const segment = segments[i];
        for (const { isNew, from, to, at } of segment.arrivals ?? [])
          (isNew ? inserted : kept).push({ from, to, at: segment.base + at });
        segment.arrivals = undefined;
      }
    }
    quads.count = endOf(segments.at(-1));
    quads.reserve(quads.count);
    // In this order, nothing is written over before it has moved.
    for (const { from, to, at } of kept) if (at < from) quads.copy(quads, from, to, at);
    for (const { from, to, at } of kept.reverse()) if (at > from) quads.copy(quads, from, to, at);
    for (const { from, to, at } of inserted) quads.copy(this.staging, from, to, at);
    for (const { first, end, oldStart, oldEnd } of replacements) {
      for (let i = first; i <= end && i < segments.length; i++) {
        const gapStart = i > 0 ? endOf(segments[i - 1]) : 0;
        // The outer gaps were blank already, beyond what the old segments took up.
        const from = i === first ? Math.max(gapStart, oldStart) : gapStart;
        quads.blank(from, i === end ? Math.min(segments[i].base, oldEnd) : segments[i].base);
      }
    }
  }
}

/** Gives new segments their bases between their neighbours, sharing out the room. False if there is too little. */
function fitIn(segments: readonly Segment[], { first, end, oldStart }: Replacement): boolean {
  const added = segments.slice(first, end);
  const needed = added.reduce((sum, { quadCount }) => sum + quadCount, 0);
  const limit = end < segments.length ? segments[end].base : oldStart + needed;
  let base = Math.min(oldStart, limit - needed);
  if (base < (first > 0 ? endOf(segments[first - 1]) : 0)) return false;
  const gap = Math.floor((limit - base - needed) / added.length);
  for (const segment of added) {
    segment.base = base;
    base += segment.quadCount + gap;
  }
  return true;
}

function spaceOut(segments: readonly Segment[]): void {
  let base = 0;
  for (const segment of segments) {
    segment.arrivals ??= [{ isNew: false, from: segment.base, to: endOf(segment), at: 0 }];
    segment.base = base;
    base += Math.ceil(segment.quadCount * (1 + segment.slack));
  }
}

/** The draw calls of a whole pass. Neither the end of a segment nor the blank quads after it end a batch. */
export function joinBatches(segments: readonly Segment[]): Batch[] {
  const joined: Batch[] = [];
  for (const { batches, base } of segments) {
    for (const batch of batches) {
      if ('mesh' in batch) joined.push(batch);
      else addQuads(joined, batch, base + batch.firstQuad, batch.quadCount);
    }
  }
  return joined;
}
