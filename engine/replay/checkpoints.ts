import type { Game } from '../world/game';
import { isCode, isUnfinished } from '../world/plain-state';
import type { SavedTable } from '../world/saved-table';
import { canSnapshot, restoreSnapshot, type Snapshot, takeSnapshot } from '../world/snapshot';
import { Packer } from './packing';
import { bytesBeyond } from './shared-bytes';
import { decodeWords, encodeWords } from './word-coding';

/** In steps, for as long as the budget allows. */
export const CHECKPOINT_INTERVAL = 120;
/** In bytes. With the paths and the input, a recording then stays within 256 MB. */
export const CHECKPOINT_BUDGET = 200e6;

/** In words. Chunks end where their content says, so an insertion does not shift all that come after it. */
const [SHORTEST_CHUNK, LONGEST_CHUNK] = [64, 2048];
const BOUNDARY_BITS = 7;
/** In bytes: what the JavaScript engine spends on a chunk beyond its bytes, and on a reference. */
const [CHUNK_OVERHEAD, REFERENCE_BYTES] = [80, 10];

interface Chunk {
  code: string;
  /** In words. */
  length: number;
  users: number;
}

interface Place {
  chunk: Chunk;
  start: number;
}

interface Checkpoint {
  frame: number;
  chunks: Chunk[];
  held: unknown[];
  /** By world id. They are among what is held. */
  tables: Map<number, SavedTable>;
  /** In bytes: the parts of its tables that the checkpoint before it does not have. */
  tableBytes: number;
}

/** All but its chunks, which it may share with any other. */
const ownBytes = ({ chunks, held, tableBytes }: Checkpoint): number =>
  (chunks.length + held.length) * REFERENCE_BYTES + tableBytes;

function isSameRun(a: Uint32Array, aStart: number, b: Uint32Array, bStart: number, length: number): boolean {
  for (let i = 0; i < length; i++) if (a[aStart + i] !== b[bStart + i]) return false;
  return true;
}

/**
 * Snapshots that store only what changed since the last. Their object tables share pages already; the rest, such as Lua's
 * heap, is packed and cut into chunks. Each lists all of its pages and chunks, so any is one restore away.
 */
export class Checkpoints {
  /** In steps. It doubles whenever the budget is passed. */
  interval = CHECKPOINT_INTERVAL;
  bytes = 0;
  private readonly budget: number;
  private readonly packer = new Packer();
  /** The last one that was taken, as plain words, with its chunks by their hashes. */
  private last = { words: new Uint32Array(0), places: new Map<number, Place>() };
  /** In the order of their steps. */
  private list: Checkpoint[] = [];
  private isPutOff = false;

  constructor(budget = CHECKPOINT_BUDGET) {
    this.budget = budget;
  }

  /** Keeps the game as it is now, if one is due. While a task waits it is put off, to the first step when none does. */
  offer(game: Game): void {
    const { frame } = game.state;
    if ((frame % this.interval !== 0 && !this.isPutOff) || frame <= (this.list.at(-1)?.frame ?? -1)) return;
    this.isPutOff = !canSnapshot(game);
    if (this.isPutOff) return;
    const snapshot = takeSnapshot(game, (states) => states);
    const { words, held } = this.packer.pack(snapshot);
    if (held.some(isUnfinished)) return;
    const tables = new Map(snapshot.worlds.map(({ id, table }) => [id, table]));
    const tableBytes = bytesBeyond(tables, this.list.at(-1)?.tables);
    const checkpoint = { frame, chunks: this.split(words), held, tables, tableBytes };
    this.list.push(checkpoint);
    this.bytes += ownBytes(checkpoint);
    while (this.bytes > this.budget && this.list.length > 0) {
      this.interval *= 2;
      const isLast = this.list.length === 1;
      this.keepOnly((each) => !isLast && each % this.interval < this.interval / 2);
    }
  }

  /** The step of the latest one at or before `frame`. */
  before(frame: number): number | undefined {
    return this.list.findLast((each) => each.frame <= frame)?.frame;
  }

  /** `frame` comes from `before`. */
  restore(game: Game, frame: number): void {
    const { chunks, held } = this.list.find((each) => each.frame === frame) as Checkpoint;
    const words = new Uint32Array(chunks.reduce((total, chunk) => total + chunk.length, 0));
    let at = 0;
    for (const { code } of chunks) at = decodeWords(code, words, at);
    restoreSnapshot(game, this.packer.unpack({ words, held }) as Snapshot);
  }

  /** For a new game, in which the old one's closures would not work. It takes those checkpoints again as it plays. */
  dropFromFirstCode(): void {
    const first = this.list.find(({ held }) => held.some(isCode));
    if (first) this.keepOnly((frame) => frame < first.frame);
  }

  keepOnly(isKept: (frame: number) => boolean): void {
    for (const checkpoint of this.list.filter(({ frame }) => !isKept(frame))) {
      this.bytes -= ownBytes(checkpoint);
      for (const chunk of checkpoint.chunks) if (--chunk.users === 0) this.bytes -= chunk.code.length + CHUNK_OVERHEAD;
    }
    const all = this.list;
    this.list = all.filter(({ frame }) => isKept(frame));
    // What a dropped one shared with the next now counts for that.
    for (const [i, checkpoint] of this.list.entries()) {
      if (all[all.indexOf(checkpoint) - 1] === this.list[i - 1]) continue;
      this.bytes -= checkpoint.tableBytes;
      checkpoint.tableBytes = bytesBeyond(checkpoint.tables, this.list[i - 1]?.tables);
      this.bytes += checkpoint.tableBytes;
    }
  }

  private split(words: Uint32Array): Chunk[] {
    const chunks: Chunk[] = [];
    const places = new Map<number, Place>();
    let [start, key, rolling] = [0, 0, 0];
    for (let end = 1; end <= words.length; end++) {
      const mixed = Math.imul(words[end - 1] ^ (words[end - 1] >>> 15), 0x9e3779b1) + 0x7f4a7c15;
      // Shifting forgets a word after eight more.
      rolling = ((rolling << 4) + mixed) | 0;
      key = (Math.imul(key ^ (key >>> 13), 0x01000193) + mixed) | 0;
      const length = end - start;
      const isBoundary = length >= SHORTEST_CHUNK && rolling >>> (32 - BOUNDARY_BITS) === 0;
      if (!isBoundary && length < LONGEST_CHUNK && end < words.length) continue;
      const known = this.last.places.get(key);
      const isSame = known?.chunk.length === length && isSameRun(this.last.words, known.start, words, start, length);
      const chunk = isSame ? known.chunk : { code: encodeWords(words.subarray(start, end)), length, users: 0 };
      if (chunk.users++ === 0) this.bytes += chunk.code.length + CHUNK_OVERHEAD;
      places.set(key, { chunk, start });
      chunks.push(chunk);
      [start, key] = [end, 0];
    }
    this.last = { words: words.slice(), places };
    return chunks;
  }
}
