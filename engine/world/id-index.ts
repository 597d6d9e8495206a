import { type Entity, NO_ENTITY } from './entity';

/** Ids that are no longer in use are kept until they outnumber those that are by this many. */
const MAX_UNUSED = 1024;

/**
 * Entities by id. An id that is given up keeps its entry for a while: V8 leaves each deleted entry in its bucket until the
 * whole map is rebuilt, so in a large world an id that comes and goes in every step would take ever longer to look up.
 */
export class IdIndex {
  private entities = new Map<string, Entity>();
  private used = 0;

  /** `NO_ENTITY` for an id that is not in use. */
  get(id: string): Entity {
    return this.entities.get(id) ?? NO_ENTITY;
  }

  set(id: string, entity: Entity): void {
    if (this.get(id) === NO_ENTITY) this.used++;
    this.entities.set(id, entity);
  }

  /** It does nothing if another entity has taken the id. */
  release(id: string, entity: Entity): void {
    if (this.get(id) !== entity) return;
    this.entities.set(id, NO_ENTITY);
    if (this.entities.size <= 2 * --this.used + MAX_UNUSED) return;
    const kept = new Map<string, Entity>();
    this.entities.forEach((each, key) => {
      if (each !== NO_ENTITY) kept.set(key, each);
    });
    this.entities = kept;
  }
}
