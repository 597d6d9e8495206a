import * as exact from '../../../base/math/deterministic';
import { nextFloat } from '../../../base/math/random';
import type { Game } from '../../../world/game';
import { gameDate } from './game-date';

/** The longest that one call into a game's code may spend in loops. */
export const LONGEST_CALL_SECONDS = 1.5;
const ITERATIONS_BETWEEN_CHECKS = 2000;

/** Ends an endless loop. The clock decides only when to give up, so it never reaches a game that goes on. */
export class LoopGuard {
  /** Compiled loops count it down, and call `check` when it runs out. */
  left = ITERATIONS_BETWEEN_CHECKS;
  isTripped = false;
  private deadline: number | undefined;

  reset(): void {
    this.left = ITERATIONS_BETWEEN_CHECKS;
    this.isTripped = false;
    this.deadline = undefined;
  }

  /** Once tripped it throws at every iteration, so that no `catch` inside a loop can swallow it. */
  check(): void {
    const now = globalThis.performance.now();
    this.deadline ??= now + LONGEST_CALL_SECONDS * 1000;
    this.isTripped ||= now > this.deadline;
    if (this.isTripped)
      throw new Error(
        `An endless loop: this code ran for over ${LONGEST_CALL_SECONDS} seconds. Give the loop a way out.`,
      );
    this.left = ITERATIONS_BETWEEN_CHECKS;
  }
}

function deterministicMath(game: Game): object {
  const { sin, cos, tan, asin, acos, atan, atan2, exp, log, pow } = exact;
  const nearestWhole = (value: number, isRight: (whole: number) => boolean): number =>
    isRight(Math.round(value)) ? Math.round(value) : value;
  const logTo = (base: number) => (x: number) => nearestWhole(log(x) / log(base), (whole) => pow(base, whole) === x);
  return {
    ...Object.fromEntries(Object.getOwnPropertyNames(Math).map((name) => [name, Reflect.get(Math, name)])),
    ...{ sin, cos, tan, asin, acos, atan, atan2, exp, log, pow },
    log2: logTo(2),
    log10: logTo(10),
    log1p: (x: number) => log(1 + x),
    expm1: (x: number) => exp(x) - 1,
    cbrt: (x: number) => nearestWhole(Math.sign(x) * pow(Math.abs(x), 1 / 3), (whole) => whole * whole * whole === x),
    hypot: (...sides: number[]) => Math.sqrt(sides.reduce((sum, side) => sum + side * side, 0)),
    sinh: (x: number) => (exp(x) - exp(-x)) / 2,
    cosh: (x: number) => (exp(x) + exp(-x)) / 2,
    tanh: (x: number) => 1 - 2 / (exp(2 * x) + 1),
    asinh: (x: number) => Math.sign(x) * log(Math.abs(x) + Math.sqrt(x * x + 1)),
    acosh: (x: number) => log(x + Math.sqrt(x * x - 1)),
    atanh: (x: number) => log((1 + x) / (1 - x)) / 2,
    random: () => nextFloat(game.state.random),
  };
}

function printed(value: unknown): string {
  if (typeof value !== 'object' || value === null || value instanceof Error) return String(value);
  try {
    return JSON.stringify(value, (key, item) =>
      key === '$' ? undefined : item instanceof Map || item instanceof Set ? [...item] : item,
    );
  } catch {
    return '(an object that contains itself)';
  }
}

const unsupported = (name: string, advice: string) => (): never => {
  throw new Error(`${name} is not supported, since a game must play the same way every time. ${advice}`);
};

/** What game code sees in place of the globals that would make it differ from one run to the next. */
export function gameGlobals(game: Game): Record<string, unknown> {
  const elapsed = (): number => game.state.frame * game.dt * 1000;
  const print = (...values: unknown[]): void => game.log.emit(values.map(printed).join(' '));
  const timers = ['setTimeout', 'setInterval', 'requestAnimationFrame', 'queueMicrotask'];
  return {
    Math: deterministicMath(game),
    Date: gameDate(game),
    performance: { now: elapsed },
    console: { log: print, info: print, debug: print, warn: print, error: print },
    fetch: unsupported('fetch', 'Put the data in the project.'),
    ...Object.fromEntries(timers.map((name) => [name, unsupported(name, 'Use timer.delay, or await wait().')])),
  };
}

/** What only Node or only a page has. Packages test for these, so they are absent in both. */
const HOST_GLOBALS = [
  ...['window', 'document', 'navigator', 'location', 'localStorage', 'crypto', 'XMLHttpRequest', 'WebSocket'],
  ...['Buffer', 'setImmediate', 'MessageChannel', 'MutationObserver', 'Worker', 'define'],
];

/** What JavaScript files see beyond `globals`: one environment, whether the game runs in Node or in a page. */
export function javaScriptGlobals(globals: Record<string, unknown>): Record<string, unknown> {
  const extras: Record<string, unknown> = {
    ...Object.fromEntries(HOST_GLOBALS.map((name) => [name, undefined])),
    process: { env: { NODE_ENV: 'production' }, browser: true },
  };
  const global = new Proxy({ ...globals, ...extras } as Record<string | symbol, unknown>, {
    get: (own, key) => (key in own ? own[key] : Reflect.get(globalThis, key)),
    has: (own, key) => (key in own ? own[key] !== undefined : key in globalThis),
  });
  const names = { global, globalThis: global, self: global };
  Object.assign(global, names);
  return { ...extras, ...names };
}
