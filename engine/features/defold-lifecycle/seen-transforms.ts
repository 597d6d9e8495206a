import { AFFINE_LENGTH, type Affine } from '../../base/math/affine';
import { type Entity, grown, indexOf, NO_ENTITY, PAGE_SLOTS } from '../../world/entity';
import type { World } from '../../world/world';

/**
 * The world matrices of one world as they were when the current pass began, which is what Defold's scripts read. This
 * is no simulation state: it is used only within the step in which it was last brought up to date.
 */
export class SeenTransforms {
  private matrices = new Float64Array(0);
  /** By entity index: whose matrix is held there. */
  private owners = new Float64Array(0);
  /** The world's latest revision when all were last copied. */
  private revision = -1;
  private upheaval = 0;
  /** The step in which the copies are in use. */
  private frame: number | undefined;
  private readonly world: World;

  constructor(world: World) {
    this.world = world;
  }

  /** Copies what has changed, and holds it until the next call or `release`. */
  hold(): void {
    const { game, transforms, revisions, state } = this.world;
    this.frame = game.state.frame;
    transforms.flush();
    if (revisions.upheaval !== this.upheaval) {
      // After a rewind, objects that were copied in the abandoned steps are spawned again, as the same entities.
      this.upheaval = revisions.upheaval;
      this.owners.fill(NO_ENTITY);
      this.revision = -1;
    }
    if (revisions.latest === this.revision) return;
    const { entities } = state.objects;
    for (let page = 0; page < revisions.ofPage.length; page++) {
      if (revisions.ofPage[page] <= this.revision) continue;
      const end = Math.min((page + 1) * PAGE_SLOTS, entities.length);
      for (let index = page * PAGE_SLOTS; index < end; index++)
        if (entities[index] >= 0 && revisions.ofObject[index] > this.revision) this.copy(entities[index]);
    }
    this.revision = revisions.latest;
  }

  /** Between steps, the inspector and a hot reload see objects where they are. */
  release(): void {
    this.frame = undefined;
  }

  /** An object that is newer than the pass is seen where it is, until it has been copied. */
  matrixOf(entity: Entity): Affine {
    const { game, transforms } = this.world;
    if (this.frame !== game.state.frame || !this.has(entity)) return transforms.worldMatrix(entity);
    const at = indexOf(entity) * AFFINE_LENGTH;
    return this.matrices.subarray(at, at + AFFINE_LENGTH);
  }

  /** Lets a spawned object be seen where it was spawned. */
  admit(entity: Entity): void {
    if (!this.has(entity)) this.copy(entity);
  }

  catchUp(entity: Entity): void {
    for (let each = entity; each !== NO_ENTITY; each = this.world.parentOf(each)) this.copy(each);
  }

  copy(entity: Entity): void {
    const index = indexOf(entity);
    if (index >= this.owners.length) {
      const { capacity } = this.world.state.objects;
      this.owners = grown(this.owners, capacity, NO_ENTITY);
      this.matrices = grown(this.matrices, capacity * AFFINE_LENGTH);
    }
    this.owners[index] = entity;
    this.matrices.set(this.world.transforms.worldMatrix(entity), index * AFFINE_LENGTH);
  }

  private has(entity: Entity): boolean {
    return this.owners[indexOf(entity)] === entity;
  }
}
