import { NO_ENTITY } from '@diorama/engine/world/entity';
import { TIME_TOLERANCE } from '../../base/math/scalar';
import type { ResourceType } from '../../world/systems';
import type { World } from '../../world/world';
import { constants, type ScriptModule, scriptFunction } from '../api/api';
import { runtimeOf } from '../api/runtime';
import type { Callback } from '../api/values';

interface Timer {
  delay: number;
  repeating: boolean;
  callback: Callback;
  remaining: number;
  /** Seconds since it was started, or last fired. */
  elapsed: number;
}

const TIMERS: ResourceType<{ last: number; running: Map<number, Timer> }> = {
  name: 'timers',
  create: () => ({ last: 0, running: new Map() }),
};

function cancel(world: World, handle: number): boolean {
  const { running } = world.resource(TIMERS);
  runtimeOf(world.game).release(running.get(handle)?.callback);
  return running.delete(handle);
}

function fire(world: World, handle: number, timer: Timer): void {
  const runtime = runtimeOf(world.game);
  if (timer.repeating) runtime.invoke(timer.callback, handle, timer.elapsed);
  else if (world.resource(TIMERS).running.delete(handle)) runtime.finish(timer.callback, handle, timer.elapsed);
}

export function stepTimers(world: World): void {
  const { running } = world.resource(TIMERS);
  for (const [handle, timer] of [...running]) {
    if (!runtimeOf(world.game).isAlive(timer.callback)) cancel(world, handle);
    const dt = world.dtOf(timer.callback.owner?.entity ?? NO_ENTITY);
    timer.remaining -= dt;
    timer.elapsed += dt;
    if (!running.has(handle) || timer.remaining > TIME_TOLERANCE) continue;
    fire(world, handle, timer);
    timer.elapsed = 0;
    // The overshoot is carried over, so a repeating timer keeps its rate, up to once a step.
    timer.remaining = Math.max(0, timer.remaining + timer.delay);
  }
}

export const timerModule: ScriptModule = {
  name: 'timer',
  doc: "Calls after a delay, in the scene's own time. A timer ends with the script that started it.",
  constants: constants('A handle that no timer has.', { INVALID_TIMER_HANDLE: -1 }),
  functions: {
    delay: scriptFunction(
      'Calls callback(self, handle, time_elapsed) after some seconds, once or again and again. It fires at most once a step, however short the delay, and time_elapsed says how long it really was. Returns its handle.',
      { delay: 'number', repeating: 'boolean', callback: 'callback' },
      'number',
      ({ world }, values) => {
        if (values.delay < 0) throw new Error('delay must be 0 or more.');
        const timers = world.resource(TIMERS);
        timers.running.set(++timers.last, { ...values, remaining: values.delay, elapsed: 0 });
        return timers.last;
      },
    ),
    cancel: scriptFunction(
      'Stops a timer. Returns whether it was running.',
      { handle: 'number' },
      'boolean',
      ({ world }, { handle }) => cancel(world, handle),
    ),
    trigger: scriptFunction(
      "Calls a timer's function now. Returns whether it was running.",
      { handle: 'number' },
      'boolean',
      ({ world }, { handle }) => {
        const timer = world.resource(TIMERS).running.get(handle);
        if (timer) fire(world, handle, timer);
        return timer !== undefined;
      },
    ),
    get_info: scriptFunction(
      'The time_remaining, delay and repeating of a running timer, or nil.',
      { handle: 'number' },
      'table?',
      ({ world }, { handle }) => {
        const timer = world.resource(TIMERS).running.get(handle);
        return timer && { time_remaining: timer.remaining, delay: timer.delay, repeating: timer.repeating };
      },
    ),
  },
};
