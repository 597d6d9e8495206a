import type { Component } from './component';
import { grown, indexOf, PAGE_SHIFT, PAGE_SLOTS } from './entity';

/** How many of the latest changes of structure can be found without a search. */
const JOURNAL_LENGTH = 4096;

/** Counters that only grow, by which drawing and queries find what changed. They are no part of the simulation's state. */
export class Revisions {
  /** Grows at every change. */
  latest = 0;
  /** Grows when objects and components come, go, are enabled or disabled, or change their order in the outline. */
  structure = 0;
  /** The value of `structure` when something last happened that may have changed any object. */
  upheaval = 0;
  /** By entity index: the value of `latest` when the object's matrix or one of its components last changed. */
  ofObject = new Float64Array(0);
  /** The latest of those in each page. */
  ofPage = new Float64Array(0);
  /** Like `ofObject`, but only for changes to the object's components. */
  ofLook = new Float64Array(0);
  /** By entity index: the value of `structure` when the object last moved in the outline, or `restructure` named it. */
  ofMakeup = new Float64Array(0);
  /** By type name: the value of `structure` when `restructure` last named a component of the type. */
  readonly ofType = new Map<string, number>();
  /** The entity index that got each recent value of `structure`, as a ring. Some values went to no object. */
  private readonly journal = new Int32Array(JOURNAL_LENGTH);

  /** Says that a component has come or gone, has been enabled or disabled, or may belong to another pass. */
  restructure({ entity, type }: Component): void {
    this.rearrange(indexOf(entity));
    this.ofType.set(type, this.structure);
  }

  /** Says that an object has moved in the outline. */
  rearrange(index: number): void {
    this.ofMakeup[index] = ++this.structure;
    this.journal[this.structure % JOURNAL_LENGTH] = index;
  }

  /** Each entity index below `end` whose `ofMakeup` is above `structure`, which is -1 for them all. */
  rearrangedSince(structure: number, end: number): number[] {
    const { ofMakeup, journal } = this;
    const indexes: number[] = [];
    if (structure < 0 || this.structure - structure > JOURNAL_LENGTH) {
      for (let index = 0; index < end; index++) if (ofMakeup[index] > structure) indexes.push(index);
    } else {
      for (let each = structure + 1; each <= this.structure; each++) {
        const index = journal[each % JOURNAL_LENGTH];
        if (ofMakeup[index] === each) indexes.push(index);
      }
    }
    return indexes;
  }

  /** Says that one of an object's components looks different. */
  repaint(index: number): void {
    this.ofLook[index] = this.ofObject[index] = this.ofPage[index >> PAGE_SHIFT] = this.advance();
  }

  /** Says that everything must be looked at again. */
  invalidate(): void {
    this.upheaval = ++this.structure;
  }

  reserve(count: number): void {
    this.ofObject = grown(this.ofObject, count);
    this.ofPage = grown(this.ofPage, Math.ceil(count / PAGE_SLOTS));
    this.ofLook = grown(this.ofLook, count);
    this.ofMakeup = grown(this.ofMakeup, count);
  }

  advance(): number {
    return ++this.latest;
  }
}
