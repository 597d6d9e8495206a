import { NO_ENTITY } from '../../../world/entity';
import type { Message } from '../../../world/messages';
import { runtimeOf } from '../../api/runtime';
import { requireObject, toUrl } from '../../api/urls';
import { moduleType } from '../schema';
import { isOwnType } from './component-data';
import type { Deferred } from './deferred';
import type { Host } from './host';
import { toGame } from './script-modules';
import type { Owner } from './tasks';
import { createWait, endTasks, lastDeliveredMessage } from './waits';

/** In seconds. It covers the rounding of a scene's clock after a day of play. */
const CLOCK_TOLERANCE = 1e-6;

function requireAmount(name: string, what: string, amount: unknown): void {
  if (typeof amount !== 'number' || !(amount >= 0)) throw new Error(`${name} takes a number of ${what}, 0 or more.`);
}

/** The functions of `diorama` that a task awaits. */
export function waitFunctions(host: Host): object {
  const { tasks, game } = host;
  const { wrap } = host.promises;
  return {
    wait(seconds: number): PromiseLike<unknown> {
      requireAmount('wait', 'seconds', seconds);
      const { world, entity = NO_ENTITY } = host.caller;
      const counters = { left: seconds, time: world.state.time, unscaledTime: world.state.unscaledTime };
      const check = (deferred: Deferred): void => {
        const { time, unscaledTime } = world.state;
        counters.left -= world.ignoresTimeScale(entity) ? unscaledTime - counters.unscaledTime : time - counters.time;
        [counters.time, counters.unscaledTime] = [time, unscaledTime];
        if (counters.left <= CLOCK_TOLERANCE) deferred.resolve(undefined);
      };
      return wrap(createWait(host, world, check, { counters }));
    },

    waitSteps(count = 1): PromiseLike<unknown> {
      requireAmount('waitSteps', 'steps', count);
      const { world, entity = NO_ENTITY } = host.caller;
      const { frame } = game.state;
      const counters = { left: count };
      const check = (deferred: Deferred): void => {
        if (game.state.frame > frame && world.dtOf(entity) > 0) counters.left--;
        if (counters.left <= 0) deferred.resolve(undefined);
      };
      return wrap(createWait(host, world, check, { counters }));
    },

    waitUntil(condition: () => unknown): PromiseLike<unknown> {
      if (typeof condition !== 'function') throw new Error('waitUntil takes a function, as in () => self.isReady.');
      const { owner } = tasks;
      const ask = (deferred: Deferred): void => {
        try {
          const answer = condition();
          if (answer) deferred.resolve(answer);
        } catch (error) {
          deferred.reject(error);
          host.rethrowFatal(error);
        }
      };
      const deferred = createWait(host, host.caller.world, (each) => tasks.callAs(owner, () => ask(each)));
      ask(deferred);
      return wrap(deferred);
    },

    waitForMessage(name: string, receiver?: unknown): PromiseLike<unknown> {
      if (typeof name !== 'string') throw new Error('waitForMessage takes the name of a message.');
      const url = toUrl(host.caller, receiver);
      const { world, entity } = requireObject(host.caller, url);
      const hears = world.components
        .of(entity)
        .flatMap((each) => each.guests ?? each)
        .some(
          ({ id, type }) => [id, ''].includes(url.fragment) && (type === moduleType.name || isOwnType(world, type)),
        );
      if (!hears)
        throw new Error(`${url.path} has no TypeScript script or component of yours, so it hears no messages.`);
      const earlier = lastDeliveredMessage.get(world);
      const check = (deferred: Deferred, message?: Message, component?: string): void => {
        if (message?.name === name && message !== earlier && [component, ''].includes(url.fragment))
          deferred.resolve(toGame(runtimeOf(game).dataOf(message)));
      };
      return wrap(createWait(host, world, check, { listensTo: entity }));
    },

    cancelTasks(): void {
      const { world } = host.caller;
      const own = tasks.owner;
      const isOwn = (other: Owner): boolean =>
        other.world === own.world &&
        other.entity === own.entity &&
        other.component === own.component &&
        other.path === own.path;
      endTasks(host, world, isOwn);
    },
  };
}
