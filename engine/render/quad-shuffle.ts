import { QuadBuffer } from './quad-buffer';

/** The quads from `from` up to `to` are to start at `at`. */
interface Move {
  from: number;
  to: number;
  at: number;
}

/** Rearranges a buffer in place: some of its quads stay, in their order, and new ones go between them. */
export class QuadShuffle {
  /** New quads wait here, since their places may still hold ones that stay. */
  readonly staging = new QuadBuffer();
  private kept: Move[] = [];
  private inserted: Move[] = [];

  /** Call it before each rearrangement. */
  reset(): void {
    this.kept = [];
    this.inserted = [];
  }

  keep(from: number, to: number, at: number): void {
    if (from !== at && to > from) this.kept.push({ from, to, at });
  }

  /** `from` and `to` are in `staging`. */
  insert(from: number, to: number, at: number): void {
    const last = this.inserted.at(-1);
    if (last && last.at - last.from === at - from) last.to = to;
    else if (to > from) this.inserted.push({ from, to, at });
  }

  apply(quads: QuadBuffer, count: number): void {
    quads.reserve(count);
    quads.count = count;
    // In this order, nothing is written over before it has moved.
    for (const { from, to, at } of this.kept) if (at < from) quads.copy(quads, from, to, at);
    for (const { from, to, at } of this.kept.reverse()) if (at > from) quads.copy(quads, from, to, at);
    for (const { from, to, at } of this.inserted) quads.copy(this.staging, from, to, at);
  }
}
