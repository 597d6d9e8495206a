import { AFFINE_LENGTH, type Affine, invert, multiplyAt, type Pose, transformPoint, writeAxes } from '../math/affine';
import { cosDegrees, sinDegrees } from '../math/deterministic';
import type { Quat, Vec3 } from '../math/quaternion';
import { type Entity, grown, indexOf } from './entity';
import { NONE } from './hierarchy';
import type { ObjectTable } from './objects';
import type { Revisions } from './revisions';

/** Reads and writes transforms, and derives world matrices from them on demand. Nothing here is simulation state. */
export class Transforms {
  /** Twelve numbers an object. Call `flush` before reading it directly. */
  matrices = new Float64Array(0);
  private previous = new Float64Array(0);
  /** The step in which each matrix last changed; `previous` holds what it was before that step. */
  private movedIn = new Uint32Array(0);
  private teleportedIn = new Uint32Array(0);
  private isStale = new Uint8Array(0);
  private stale: number[] = [];
  private step = 1;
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
    this.markMoved(index);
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
    this.setRotation(entity, 0, 0, sinDegrees(degrees / 2), cosDegrees(degrees / 2));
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
    this.setPosition(entity, ...position);
    this.setRotation(entity, ...rotation);
    this.setScale(entity, ...scale);
  }

  /** A view into shared storage: read it at once, or copy it. */
  worldMatrix(entity: Entity): Affine {
    this.flush();
    const at = indexOf(entity) * AFFINE_LENGTH;
    return this.matrices.subarray(at, at + AFFINE_LENGTH);
  }

  worldPosition(entity: Entity): Vec3 {
    this.flush();
    const at = indexOf(entity) * AFFINE_LENGTH + 9;
    return [this.matrices[at], this.matrices[at + 1], this.matrices[at + 2]];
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
    if (this.isStale[index] === 1) return;
    this.isStale[index] = 1;
    this.stale.push(index);
  }

  /** Brings every world matrix up to date, at a cost in proportion to what moved. */
  flush(): void {
    if (this.stale.length === 0) return;
    const { hierarchy, entities } = this.objects;
    const revision = this.revisions.advance();
    for (const root of this.stale) {
      if (this.isStale[root] === 0) continue;
      this.isStale[root] = 0;
      if (entities[root] < 0) continue;
      // An ancestor later in the list redoes this subtree, so the order of the list does not matter.
      this.derive(root, revision);
      for (let at = hierarchy.firstChild[root]; at !== NONE; at = hierarchy.next(at, root)) this.derive(at, revision);
    }
    this.stale.length = 0;
  }

  /** Writes the matrix at `alpha` of the way through the last step. Returns whether that depends on `alpha`. */
  interpolate(index: number, alpha: number, out: Affine): boolean {
    const { matrices, previous } = this;
    const at = index * AFFINE_LENGTH;
    const isMoving = this.movedIn[index] === this.step && this.teleportedIn[index] !== this.step;
    // An axis that turned by 90 degrees or more, as in a mirror flip, would pass through nothing on its way.
    const blends =
      isMoving &&
      previous[at] * matrices[at] + previous[at + 1] * matrices[at + 1] > 0 &&
      previous[at + 3] * matrices[at + 3] + previous[at + 4] * matrices[at + 4] > 0;
    if (blends && alpha < 1) {
      for (let i = 0; i < AFFINE_LENGTH; i++) out[i] = previous[at + i] + (matrices[at + i] - previous[at + i]) * alpha;
    } else {
      for (let i = 0; i < AFFINE_LENGTH; i++) out[i] = matrices[at + i];
    }
    return blends;
  }

  beginStep(): void {
    this.flush();
    this.step++;
  }

  /** Follows the object table after it has grown. */
  reserve(count: number): void {
    this.matrices = grown(this.matrices, count * AFFINE_LENGTH);
    this.previous = grown(this.previous, count * AFFINE_LENGTH);
    this.movedIn = grown(this.movedIn, count);
    this.teleportedIn = grown(this.teleportedIn, count);
    this.isStale = grown(this.isStale, count);
  }

  /** Starts over from a restored object table, which is never larger than the one before. */
  reset(objects: ObjectTable): void {
    this.objects = objects;
    this.stale = [];
    this.isStale.fill(0);
    for (const entity of objects.entities) if (entity >= 0) this.teleport(entity);
  }

  private derive(index: number, revision: number): void {
    const { matrices, step } = this;
    const { positions, rotations, scales, hierarchy } = this.objects;
    const at = index * AFFINE_LENGTH;
    if (this.movedIn[index] !== step) {
      this.movedIn[index] = step;
      for (let i = at; i < at + AFFINE_LENGTH; i++) this.previous[i] = matrices[i];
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
    matrices[at + 9] = positions[v];
    matrices[at + 10] = positions[v + 1];
    matrices[at + 11] = positions[v + 2];
    const parent = hierarchy.parent[index];
    if (parent !== NONE) {
      multiplyAt(matrices, at, matrices, parent * AFFINE_LENGTH, matrices, at);
      if (this.teleportedIn[parent] === step) this.teleportedIn[index] = step;
    }
    this.isStale[index] = 0;
    this.revisions.ofObject[index] = revision;
  }
}
