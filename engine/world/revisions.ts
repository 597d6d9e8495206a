/** Counters that only grow, by which drawing finds what changed. They are no part of the simulation's state. */
export class Revisions {
  /** Grows at every change. */
  latest = 0;
  /** Grows when objects and components come, go, are enabled or disabled, or change their order in the outline. */
  structure = 0;
  /** By entity index: the value of `latest` when the object's matrix or one of its components last changed. */
  ofObject = new Float64Array(0);
  /** The same for its components alone. */
  ofLook = new Float64Array(0);

  advance(): number {
    return ++this.latest;
  }
}
