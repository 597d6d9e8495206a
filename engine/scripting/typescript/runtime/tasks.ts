import type { Entity } from '../../../world/entity';
import type { Game } from '../../../world/game';
import type { ResourceType } from '../../../world/systems';
import type { CallContext } from '../../api/api';
import type { Host } from './host';

/** Whose code it is. A system's has no entity, and that of a module's top level has no world either. */
export interface Owner {
  readonly path: string;
  readonly world?: number;
  readonly entity?: Entity;
  readonly component?: string;
}

/** Code that waits for a promise. It is frozen, so snapshots share it and cannot bring back one that has run. */
export interface Continuation {
  readonly owner: Owner;
  run(): void;
  /** Its owner is gone or has cancelled it, so it will never run. */
  drop?(): void;
}

interface TaskState {
  suspended: Set<Continuation>;
  /** In the order that their promises settled. */
  ready: Continuation[];
  /** Each throws its promise's error, unless something has handled that by the time that nothing is ready. */
  failures: Continuation[];
}

/** Only a game that makes a promise has it, so the hashes of others do not depend on it. */
const TASKS: ResourceType<TaskState> = {
  name: 'tasks',
  create: () => ({ suspended: new Set(), ready: [], failures: [] }),
};

/** How many continuations may follow from those that were ready, with no step between: a base, and more for each. */
const [MAX_FOLLOWERS, FOLLOWERS_EACH] = [300_000, 100];

const peek = ({ state }: Game): TaskState | undefined => state.resources.get(TASKS.name) as TaskState | undefined;

/** Runs what waits for promises: inside the step, first come first served, and never on the host's microtask queue. */
export class Tasks {
  private readonly host: Host;
  private isDraining = false;

  constructor(host: Host) {
    this.host = host;
  }

  get isIdle(): boolean {
    const state = peek(this.host.game);
    return !state || state.suspended.size + state.ready.length + state.failures.length === 0;
  }

  /** Of the code that is running. */
  get owner(): Owner {
    const { currentPath, loading, activeContext: context } = this.host;
    const path = loading?.path ?? currentPath;
    return Object.freeze({ path, world: context?.world.id, entity: context?.entity, component: context?.component });
  }

  get state(): TaskState {
    return this.host.game.resource(TASKS);
  }

  isAlive({ world: id, entity, component }: Owner): boolean {
    if (id === undefined) return true;
    const world = this.host.game.world(id);
    if (!world || entity === undefined) return world !== undefined;
    return world.isAlive(entity) && (component === undefined || world.components.byId(entity, component) !== undefined);
  }

  /** Runs game code as that of `owner`. */
  callAs(owner: Owner, work: () => void): void {
    const { game } = this.host;
    const world = game.world(owner.world ?? 0) ?? game.mainWorld;
    const context: CallContext = { game, world, entity: owner.entity, component: owner.component };
    this.host.call(owner.path, context, work, work);
  }

  /** Ends the tasks of the owners that `isGone` picks. Neither their `catch` nor their `finally` runs. */
  end(isGone: (owner: Owner) => boolean): void {
    const state = peek(this.host.game);
    if (!state) return;
    for (const each of state.suspended) if (isGone(each.owner)) each.drop?.();
    for (const [i, { owner }] of state.ready.entries()) if (isGone(owner)) state.ready[i] = { owner, run() {} };
  }

  /** Runs all that is ready, and all that becomes so meanwhile. */
  drain(): void {
    const state = peek(this.host.game);
    if (!state || this.isDraining || state.ready.length + state.failures.length === 0) return;
    this.isDraining = true;
    try {
      this.runReady(state.ready);
      for (const { owner, run } of state.failures.splice(0)) this.callAs(owner, run);
    } finally {
      this.isDraining = false;
      state.ready.length = 0;
    }
  }

  private runReady(ready: readonly Continuation[]): void {
    const limit = MAX_FOLLOWERS + ready.length * FOLLOWERS_EACH;
    for (let i = 0; i < ready.length; i++) {
      const { owner, run } = ready[i];
      if (!this.isAlive(owner)) continue;
      this.callAs(owner, i < limit ? run : failAsEndless);
    }
  }
}

function failAsEndless(): never {
  throw new Error('An endless loop: this task awaits again and again in one step. Await wait() or waitSteps() in it.');
}
