import { grown } from './entity';

/** Stands for "no object" in every column, and for the top level where a parent is asked for. */
export const NONE = -1;

/** Parents and ordered children, as linked lists over entity indexes. The links follow from `parent` and `order`. */
export class Hierarchy {
  parent = new Int32Array(0);
  /** Of two siblings, the one with the lower number comes first. */
  order = new Float64Array(0);
  firstChild = new Int32Array(0);
  nextSibling = new Int32Array(0);
  private lastChild = new Int32Array(0);
  private previousSibling = new Int32Array(0);
  private firstRoot = NONE;
  private lastRoot = NONE;

  reserve(count: number): void {
    this.parent = grown(this.parent, count, NONE);
    this.order = grown(this.order, count);
    this.firstChild = grown(this.firstChild, count, NONE);
    this.nextSibling = grown(this.nextSibling, count, NONE);
    this.lastChild = grown(this.lastChild, count, NONE);
    this.previousSibling = grown(this.previousSibling, count, NONE);
  }

  /** Makes a detached object the last child of `parent`. `order` is higher than that of any of its siblings. */
  append(index: number, parent: number, order: number): void {
    this.parent[index] = parent;
    this.order[index] = order;
    this.link(parent, parent === NONE ? this.lastRoot : this.lastChild[parent], index);
    this.link(parent, index, NONE);
  }

  detach(index: number): void {
    this.link(this.parent[index], this.previousSibling[index], this.nextSibling[index]);
    this.parent[index] = NONE;
  }

  first(parent: number): number {
    return parent === NONE ? this.firstRoot : this.firstChild[parent];
  }

  /** The object after `index` in outline order, or `NONE` once the subtree of `root` is done. */
  next(index: number, root = NONE): number {
    if (this.firstChild[index] !== NONE) return this.firstChild[index];
    for (let at = index; at !== root; at = this.parent[at]) {
      if (this.nextSibling[at] !== NONE) return this.nextSibling[at];
    }
    return NONE;
  }

  /** True when `index` is `ancestor` or lies beneath it. */
  isWithin(index: number, ancestor: number): boolean {
    let at = index;
    while (at !== NONE && at !== ancestor) at = this.parent[at];
    return at !== NONE;
  }

  /** Negative when `a` comes before `b` in outline order. It costs as much as they are deep. */
  compare(a: number, b: number): number {
    const { parent, order } = this;
    if (parent[a] === parent[b]) return order[a] - order[b];
    const deeper = this.depthOf(a) - this.depthOf(b);
    let [left, right] = [a, b];
    for (let i = deeper; i > 0; i--) left = parent[left];
    for (let i = deeper; i < 0; i++) right = parent[right];
    if (left === right) return deeper;
    while (parent[left] !== parent[right]) [left, right] = [parent[left], parent[right]];
    return order[left] - order[right];
  }

  private depthOf(index: number): number {
    let depth = 0;
    for (let at = this.parent[index]; at !== NONE; at = this.parent[at]) depth++;
    return depth;
  }

  private link(parent: number, left: number, right: number): void {
    if (left !== NONE) this.nextSibling[left] = right;
    else if (parent === NONE) this.firstRoot = right;
    else this.firstChild[parent] = right;
    if (right !== NONE) this.previousSibling[right] = left;
    else if (parent === NONE) this.lastRoot = left;
    else this.lastChild[parent] = left;
  }
}
