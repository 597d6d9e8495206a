import type { Entity } from '../../../world/entity';
import type { Game } from '../../../world/game';
import type { Message } from '../../../world/messages';
import type { ResourceType } from '../../../world/systems';
import type { World } from '../../../world/world';
import type { Progress } from '../../api/api';
import { Deferred } from './deferred';
import type { Host } from './host';
import type { Owner } from './tasks';

/** A wait is frozen, as a `Continuation` is. */
interface Wait {
  readonly owner: Owner;
  readonly deferred: Deferred;
  /** Settles `deferred` if the time has come. One that listens is given each message, and the others nothing. */
  check(message?: Message, component?: string): void;
  stop(): void;
}

/** By the entity whose messages they listen to, or `POLLED`. Each set is in the order of beginning, and is never empty. */
const WAITS: ResourceType<Map<Entity, Set<Wait>>> = { name: 'waits', create: () => new Map() };
const POLLED = -1;

const peek = ({ state }: World): Map<Entity, Set<Wait>> | undefined =>
  state.resources.get(WAITS.name) as Map<Entity, Set<Wait>> | undefined;

export const hasWaits = ({ worlds }: Game): boolean => worlds.some((world) => (peek(world)?.size ?? 0) > 0);

interface WaitOptions {
  listensTo?: Entity;
  /** For one that leaves no trace in the game until it is awaited. */
  hasEnded?(): boolean;
  /** All that `check` changes. It becomes a property of that function, where no hash looks but the debugger's undo log does. */
  counters?: object;
}

export function createWait(
  host: Host,
  world: World,
  check: (deferred: Deferred, message?: Message, component?: string) => void,
  { listensTo: key = POLLED, hasEnded, counters }: WaitOptions = {},
): Deferred {
  const start = (): void => {
    const all = world.resource(WAITS);
    all.set(key, (all.get(key) ?? new Set()).add(wait));
    if (hasEnded) check(deferred);
  };
  const stop = (): void => {
    const all = peek(world);
    if (all?.get(key)?.delete(wait) && all.get(key)?.size === 0) all.delete(key);
  };
  const deferred: Deferred = new Deferred(host.tasks, { start, stop, hasEnded });
  const wait: Wait = Object.freeze({
    owner: host.tasks.owner,
    deferred,
    stop,
    check: Object.assign(check.bind(undefined, deferred), { counters }),
  });
  if (!hasEnded) start();
  return deferred;
}

/** A promise of an animation's end: true if it finished, and false if it was stopped or replaced. */
export function promiseOfEnd(host: Host, world: World, progress: Progress): PromiseLike<unknown> {
  const check = (deferred: Deferred): void => {
    const state = progress();
    if (state !== 'running') deferred.resolve(state === 'finished');
  };
  return host.promises.wrap(createWait(host, world, check, { hasEnded: () => progress() !== 'running' }));
}

/** Ends the tasks and the waits of the owners that `isGone` picks. A wait that another owner awaits goes on. */
export function endTasks(host: Host, world: World, isGone: (owner: Owner) => boolean): void {
  host.tasks.end(isGone);
  for (const waits of peek(world)?.values() ?? [])
    for (const wait of waits) if (isGone(wait.owner) && !wait.deferred.isAwaited) wait.stop();
}

function checkAll(host: Host, world: World, key: Entity, message?: Message, component?: string): void {
  for (const wait of [...(peek(world)?.get(key) ?? [])]) {
    if (!peek(world)?.get(key)?.has(wait)) continue;
    wait.check(message, component);
    host.tasks.drain();
  }
}

/** Once in each step of a world. */
export function stepWaits(host: Host, world: World): void {
  endTasks(host, world, (owner) => !host.tasks.isAlive(owner));
  host.tasks.drain();
  checkAll(host, world, POLLED);
}

/** The message that each world last delivered. Several components of an object hear it, and a new wait must not. */
export const lastDeliveredMessage = new WeakMap<World, Message>();

/** Runs `hear`, which is a component's own handling of a message, and then the tasks that wait for the message. */
export function deliver(host: Host, world: World, message: Message, component: string, hear: () => void): void {
  lastDeliveredMessage.set(world, message);
  hear();
  if (peek(world)) checkAll(host, world, message.to.entity, message, component);
}
