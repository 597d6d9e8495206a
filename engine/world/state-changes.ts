import { grown, PAGE_SHIFT, PAGE_SLOTS } from './entity';
import type { World } from './world';

/**
 * Where a world's objects may have changed, for snapshots and hashes. Moves are not noted here, since `Revisions` has
 * them. It is no part of the simulation's state: noting too much costs time, and never changes a result.
 */
export class StateChanges {
  /** Each reader raises it, so that it can tell later changes from those that it has seen. */
  clock = 1;
  /** By entity index: the clock when the object came, went, got another parent, or handed out a component. */
  ofObject = new Float64Array(0);
  /** The latest of those in each page, or of a write to one of its exposed columns. */
  ofPage = new Float64Array(0);
  /** The bits that each exposed column had at the last comparison. */
  private readonly shadows = new WeakMap<Float64Array, BigInt64Array>();

  note(index: number): void {
    this.ofObject[index] = this.ofPage[index >> PAGE_SHIFT] = this.clock;
  }

  /** For a change that may have reached any component, as a hot reload may. */
  noteAll(): void {
    this.ofObject.fill(this.clock);
    this.ofPage.fill(this.clock);
  }

  /** Game code that has been given a column can write anywhere in it at any time, so only a comparison can tell. */
  compare(values: Float64Array, width: number): void {
    const bits = new BigInt64Array(values.buffer);
    const shadow = this.shadows.get(values);
    if (!shadow) {
      this.shadows.set(values, bits.slice());
      this.ofPage.fill(this.clock);
      return;
    }
    const length = width * PAGE_SLOTS;
    for (let at = firstDifference(bits, shadow, 0); at >= 0; at = firstDifference(bits, shadow, at)) {
      const page = Math.floor(at / length);
      this.ofPage[page] = this.clock;
      for (const end = Math.min((page + 1) * length, bits.length); at < end; at++) shadow[at] = bits[at];
    }
  }

  reserve(count: number): void {
    this.ofObject = grown(this.ofObject, count);
    this.ofPage = grown(this.ofPage, Math.ceil(count / PAGE_SLOTS));
  }
}

function firstDifference(a: BigInt64Array, b: BigInt64Array, from: number): number {
  for (let at = from; at < a.length; at++) if (a[at] !== b[at]) return at;
  return -1;
}

/** Follows the changes of one world. To a new reader, everything has changed. */
export class ChangeReader {
  private readonly world: World;
  private clock = -1;
  private revision = -1;
  private pageCount = 0;

  constructor(world: World) {
    this.world = world;
  }

  /** Visits each page that may have changed since the last call, after the objects in it whose components may have. */
  read(visitPage: (page: number) => void, visitObject: (index: number) => void): void {
    const { changes, revisions, transforms, state } = this.world;
    const { capacity, pageCount } = state.objects;
    transforms.flush();
    for (const { values, width } of state.objects.exposedColumns()) changes.compare(values, width);
    const { clock, revision } = this;
    const [noted, moved] = [changes.ofPage, revisions.ofPage];
    // A table that has grown has new slots, in its old last page too.
    const firstNew = pageCount === this.pageCount ? pageCount : this.pageCount - 1;
    for (let page = 0; page < pageCount; page++) {
      if (noted[page] <= clock && moved[page] <= revision && page < firstNew) continue;
      const end = Math.min(capacity, (page + 1) * PAGE_SLOTS);
      for (let index = page * PAGE_SLOTS; index < end; index++) if (changes.ofObject[index] > clock) visitObject(index);
      visitPage(page);
    }
    [this.clock, this.revision, this.pageCount] = [changes.clock++, revisions.latest, pageCount];
  }

  /** Takes the world as it is now for seen. */
  skip(): void {
    const ignore = (): void => undefined;
    this.read(ignore, ignore);
  }
}
