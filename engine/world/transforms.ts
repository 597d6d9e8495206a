import {
  AFFINE_LENGTH,
  type Affine,
  invert,
  multiplyAt,
  type Pose,
  transformPoint,
  writeAxes,
} from '../base/math/affine';
import { writeSinCosDegrees } from '../base/math/deterministic';
import type { Quat, Vec3 } from '../base/math/quaternion';
import { type Entity, grown, indexOf, PAGE_SHIFT } from './entity';
import { NONE } from './hierarchy';
import type { ObjectTable } from './objects';
import type { Revisions } from './revisions';

/** How much of a matrix is out of date. */
const [SHIFTED, CHANGED] = [1, 2];
/** Where the origin starts in a matrix, after its three axes. */
const ORIGIN = 9;

/** Reads and writes transforms, and derives world matrices from them on demand. Nothing here is simulation state. */
export class Transforms {
  /** The world position of each object: three numbers. Call `flush` before reading this or the columns below. */
  origins = new Float64Array(0);
  /** Twelve numbers an object. Its axes are current, but its origin only once `worldMatrix` has been asked for it. */
  matrices = new Float64Array(0);
  /** The step in which each matrix last changed, and its origin from before that step. */
  movedIn = new Uint32Array(0);
  previousOrigins = new Float64Array(0);
  /** The step in which its axes or its z may last have changed, and its axes from before. Most moves leave both alone. */
  turnedIn = new Uint32Array(0);
  private previousAxes = new Float64Array(0);
  /** The step in which it, or an ancestor, last teleported. */
  teleportedIn = new Uint32Array(0);
  /** Counts steps for the columns above. Unlike the game's, it never goes back. */
  step = 1;
  /** The object table's own two columns, one look-up nearer for the loops of game code. */
  entities = new Float64Array(0);
  positions = new Float64Array(0);
  private staleness = new Uint8Array(0);
  /** The first `staleCount` are the indexes whose `staleness` is set. */
  private stale = new Int32Array(0);
  private staleCount = 0;
  /** Lists of indexes that are stale too, and have not been looked through yet. */
  private batches: { indexes: Int32Array; isOnlyShifted: boolean }[] = [];
  private objects: ObjectTable;
  private readonly revisions: Revisions;

  constructor(objects: ObjectTable, revisions: Revisions) {
    this.objects = objects;
    this.revisions = revisions;
  }

  position(entity: Entity): Vec3 {
    const at = indexOf(entity) * 3;
    const { positions } = this.objects;
    return [positions[at], positions[at + 1], positions[at + 2]];
  }

  rotation(entity: Entity): Quat {
    const at = indexOf(entity) * 4;
    const { rotations } = this.objects;
    return [rotations[at], rotations[at + 1], rotations[at + 2], rotations[at + 3]];
  }

  scale(entity: Entity): Vec3 {
    const at = indexOf(entity) * 3;
    const { scales } = this.objects;
    return [scales[at], scales[at + 1], scales[at + 2]];
  }

  /** Without `z`, it keeps its own. */
  setPosition(entity: Entity, x: number, y: number, z?: number): void {
    const index = indexOf(entity);
    const { positions } = this.objects;
    positions[index * 3] = x;
    positions[index * 3 + 1] = y;
    if (z !== undefined) positions[index * 3 + 2] = z;
    this.markShifted(index);
  }

  setRotation(entity: Entity, x: number, y: number, z: number, w: number): void {
    const index = indexOf(entity);
    const { rotations } = this.objects;
    rotations[index * 4] = x;
    rotations[index * 4 + 1] = y;
    rotations[index * 4 + 2] = z;
    rotations[index * 4 + 3] = w;
    this.markMoved(index);
  }

  /** A flat rotation, counter-clockwise. */
  setAngle(entity: Entity, degrees: number): void {
    this.setRotation(entity, 0, 0, 0, 1);
    writeSinCosDegrees(this.objects.rotations, indexOf(entity) * 4 + 2, degrees / 2);
  }

  setScale(entity: Entity, x: number, y: number, z: number): void {
    const index = indexOf(entity);
    const { scales } = this.objects;
    scales[index * 3] = x;
    scales[index * 3 + 1] = y;
    scales[index * 3 + 2] = z;
    this.markMoved(index);
  }

  setPose(entity: Entity, { position, rotation, scale }: Pose): void {
    this.setPosition(entity, position[0], position[1], position[2]);
    this.setRotation(entity, rotation[0], rotation[1], rotation[2], rotation[3]);
    this.setScale(entity, scale[0], scale[1], scale[2]);
  }

  /** A view into shared storage: read it at once, or copy it. */
  worldMatrix(entity: Entity): Affine {
    this.flush();
    const at = this.completeMatrix(indexOf(entity));
    return this.matrices.subarray(at, at + AFFINE_LENGTH);
  }

  worldPosition(entity: Entity): Vec3 {
    this.flush();
    const at = indexOf(entity) * 3;
    return [this.origins[at], this.origins[at + 1], this.origins[at + 2]];
  }

  /** Without `z`, it keeps its own. Under a parent with a scale of 0 there is no such place, and nothing moves. */
  setWorldPosition(entity: Entity, x: number, y: number, z?: number): void {
    const parent = this.objects.hierarchy.parent[indexOf(entity)];
    if (parent === NONE) {
      this.setPosition(entity, x, y, z);
      return;
    }
    const inverse = invert(this.worldMatrix(parent));
    if (inverse) this.setPosition(entity, ...transformPoint(inverse, x, y, z ?? this.worldPosition(entity)[2]));
  }

  /** Draws this step's move of the object and its children as a jump, not as a sweep across the screen. */
  teleport(entity: Entity): void {
    this.teleportedIn[indexOf(entity)] = this.step;
    this.markMoved(indexOf(entity));
  }

  /** Whether the object, or an ancestor, has teleported in this step. */
  hasTeleported(entity: Entity): boolean {
    this.flush();
    return this.teleportedIn[indexOf(entity)] === this.step;
  }

  /** Call it after writing to the columns of the object table directly. */
  markMoved(index: number): void {
    this.markShifted(index);
    this.staleness[index] = CHANGED;
  }

  /** Cheaper than `markMoved`, for when only the position was written. */
  markShifted(index: number): void {
    if (this.staleness[index] !== 0) return;
    this.staleness[index] = SHIFTED;
    this.stale[this.staleCount++] = index;
  }

  /** Marks many objects at no cost until the next flush, before which the list must not change. */
  markAll(indexes: Int32Array, isOnlyShifted: boolean): void {
    this.batches.push({ indexes, isOnlyShifted });
  }

  /** Brings every world matrix up to date, at a cost in proportion to what moved. */
  flush(): void {
    if (this.batches.length > 0) this.takeBatches();
    if (this.staleCount === 0) return;
    const { stale, staleness, staleCount } = this;
    const { hierarchy, entities } = this.objects;
    const { parent, firstChild } = hierarchy;
    const revision = this.revisions.advance();
    for (let i = 0; i < staleCount; i++) {
      const root = stale[i];
      const amount = staleness[root];
      staleness[root] = 0;
      if (amount === 0 || entities[root] < 0) continue;
      // An ancestor later in the list redoes this subtree, so the order of the list does not matter.
      if (amount !== SHIFTED || parent[root] !== NONE || !this.slide(root, revision)) this.derive(root, revision);
      for (let at = firstChild[root]; at !== NONE; at = hierarchy.next(at, root)) this.derive(at, revision);
    }
    this.staleCount = 0;
  }

  /** Writes the matrix at `alpha` of the way through the last step. Returns whether that depends on `alpha`. */
  interpolate(index: number, alpha: number, out: Affine): boolean {
    const { matrices, origins, previousAxes: axes, step } = this;
    const at = index * AFFINE_LENGTH;
    const old = index * ORIGIN;
    const hasTurned = this.turnedIn[index] === step;
    // An axis that turned by 90 degrees or more, as in a mirror flip, would pass through nothing on its way.
    const hasFlipped =
      hasTurned &&
      !(
        axes[old] * matrices[at] + axes[old + 1] * matrices[at + 1] > 0 &&
        axes[old + 3] * matrices[at + 3] + axes[old + 4] * matrices[at + 4] > 0
      );
    const blends = this.hasMoved(index) && this.teleportedIn[index] !== step && !hasFlipped;
    if (blends && hasTurned && alpha < 1) {
      for (let i = 0; i < ORIGIN; i++) out[i] = axes[old + i] + (matrices[at + i] - axes[old + i]) * alpha;
    } else {
      for (let i = 0; i < ORIGIN; i++) out[i] = matrices[at + i];
    }
    const from = blends && alpha < 1 ? this.previousOrigins : origins;
    for (let i = 0, v = index * 3; i < 3; i++, v++) out[ORIGIN + i] = from[v] + (origins[v] - from[v]) * alpha;
    return blends;
  }

  /** Whether its matrix may have changed in the last step. */
  hasMoved(index: number): boolean {
    return this.movedIn[index] === this.step;
  }

  beginStep(): void {
    this.flush();
    this.step++;
  }

  /** Follows the object table after it has grown. */
  reserve(count: number): void {
    this.follow(this.objects);
    if (count <= this.movedIn.length) return;
    this.matrices = grown(this.matrices, count * AFFINE_LENGTH);
    this.origins = grown(this.origins, count * 3);
    this.previousOrigins = grown(this.previousOrigins, count * 3);
    this.previousAxes = grown(this.previousAxes, count * ORIGIN);
    this.movedIn = grown(this.movedIn, count);
    this.teleportedIn = grown(this.teleportedIn, count);
    this.turnedIn = grown(this.turnedIn, count);
    this.staleness = grown(this.staleness, count);
    this.stale = grown(this.stale, count);
  }

  /** Starts over from a restored object table, which is never larger than the one before. */
  reset(objects: ObjectTable): void {
    this.follow(objects);
    this.batches = [];
    this.staleCount = 0;
    this.staleness.fill(0);
    for (const entity of objects.entities) if (entity >= 0) this.teleport(entity);
  }

  private follow(objects: ObjectTable): void {
    this.objects = objects;
    this.entities = objects.entities;
    this.positions = objects.positions;
  }

  private takeBatches(): void {
    const revision = this.revisions.advance();
    for (const { indexes, isOnlyShifted } of this.batches.splice(0)) {
      if (isOnlyShifted) this.slideAll(indexes, revision);
      else for (const index of indexes) this.markMoved(index);
    }
  }

  /** An object that stands alone is placed at once, which saves a second pass over most of a crowd. */
  private slideAll(indexes: Int32Array, revision: number): void {
    const { origins, previousOrigins, movedIn, step } = this;
    const { positions, hierarchy } = this.objects;
    const { parent, firstChild } = hierarchy;
    const { ofObject, ofPage } = this.revisions;
    for (let i = 0; i < indexes.length; i++) {
      const index = indexes[i];
      const at = index * 3;
      const z = origins[at + 2];
      if (parent[index] !== NONE || firstChild[index] !== NONE || !Object.is(z, positions[at + 2])) {
        this.markShifted(index);
        continue;
      }
      // This is `placeOrigin`, written out so that no column is looked up twice.
      if (movedIn[index] !== step) {
        movedIn[index] = step;
        previousOrigins[at] = origins[at];
        previousOrigins[at + 1] = origins[at + 1];
        previousOrigins[at + 2] = z;
      }
      origins[at] = positions[at];
      origins[at + 1] = positions[at + 1];
      ofObject[index] = ofPage[index >> PAGE_SHIFT] = revision;
    }
  }

  /** All that an object at the top level needs when only its x and y have changed. False if its z has too. */
  private slide(index: number, revision: number): boolean {
    const { positions } = this.objects;
    const at = index * 3;
    const z = this.origins[at + 2];
    if (!Object.is(z, positions[at + 2])) return false;
    this.placeOrigin(index, positions[at], positions[at + 1], z, revision);
    return true;
  }

  private placeOrigin(index: number, x: number, y: number, z: number, revision: number): void {
    const { origins, previousOrigins } = this;
    const at = index * 3;
    if (this.movedIn[index] !== this.step) {
      this.movedIn[index] = this.step;
      previousOrigins[at] = origins[at];
      previousOrigins[at + 1] = origins[at + 1];
      previousOrigins[at + 2] = origins[at + 2];
    }
    origins[at] = x;
    origins[at + 1] = y;
    origins[at + 2] = z;
    this.revisions.ofObject[index] = this.revisions.ofPage[index >> PAGE_SHIFT] = revision;
  }

  /** Copies an object's origin into its matrix, and returns where that starts. */
  private completeMatrix(index: number): number {
    const { matrices, origins } = this;
    const at = index * AFFINE_LENGTH;
    for (let i = 0; i < 3; i++) matrices[at + ORIGIN + i] = origins[index * 3 + i];
    return at;
  }

  private derive(index: number, revision: number): void {
    const { matrices, step } = this;
    const { positions, rotations, scales, hierarchy } = this.objects;
    const at = index * AFFINE_LENGTH;
    if (this.turnedIn[index] !== step) {
      this.turnedIn[index] = step;
      for (let i = 0; i < ORIGIN; i++) this.previousAxes[index * ORIGIN + i] = matrices[at + i];
    }
    const q = index * 4;
    const v = index * 3;
    writeAxes(
      matrices,
      at,
      rotations[q],
      rotations[q + 1],
      rotations[q + 2],
      rotations[q + 3],
      scales[v],
      scales[v + 1],
      scales[v + 2],
    );
    for (let i = 0; i < 3; i++) matrices[at + ORIGIN + i] = positions[v + i];
    const parent = hierarchy.parent[index];
    if (parent !== NONE) {
      multiplyAt(matrices, at, matrices, this.completeMatrix(parent), matrices, at);
      if (this.teleportedIn[parent] === step) this.teleportedIn[index] = step;
    }
    this.placeOrigin(index, matrices[at + ORIGIN], matrices[at + ORIGIN + 1], matrices[at + ORIGIN + 2], revision);
    this.staleness[index] = 0;
  }
}
