import type { Game } from '../../../world/game';
import { dateOf } from '../../../world/platform';

type Moment = InstanceType<DateConstructor>;

const RealDate = globalThis.Date;
const PARTS = ['FullYear', 'Month', 'Date', 'Hours', 'Minutes', 'Seconds', 'Milliseconds'] as const;
/** A text that names its zone, or is only a day, which the standard takes for UTC. */
const ABSOLUTE = /^\d{4}(?:-\d\d){0,2}$|(?:\dZ|GMT|UTC?|[ECMP][SD]T|:\d\d(?:\.\d+)? ?[+-]\d\d:?\d\d)/;

/** The `Date` of game code. Now and the time zone are the platform's, and so are recorded, never the machine's. */
export function gameDate(game: Game): DateConstructor {
  const offset = (): number => game.platform.utcOffset * 60_000;
  const now = (): number => Math.round(dateOf(game));
  const parse = (text: string): number => {
    const date = new RealDate(text);
    return ABSOLUTE.test(text) ? date.getTime() : date.getTime() - date.getTimezoneOffset() * 60_000 - offset();
  };
  const timeOf = (values: unknown[]): unknown => {
    if (values.length > 1) return Reflect.apply(RealDate.UTC, undefined, values) - offset();
    return values.length === 0 ? now() : typeof values[0] === 'string' ? parse(values[0]) : values[0];
  };
  /** Its UTC parts are the local parts of `date`. */
  const shifted = (date: Moment): Moment => new RealDate(date.getTime() + offset());

  class GameDate extends RealDate {
    static override now = now;
    static override parse = parse;
    static override [Symbol.hasInstance] = (value: unknown): boolean => value instanceof RealDate;

    constructor(...values: unknown[]) {
      super(timeOf(values) as number);
    }

    override getTimezoneOffset(): number {
      return 0 - game.platform.utcOffset;
    }

    override getDay(): number {
      return shifted(this).getUTCDay();
    }
  }
  for (const part of PARTS) {
    const methods = {
      [`get${part}`](this: Moment): number {
        return shifted(this)[`getUTC${part}`]();
      },
      [`set${part}`](this: Moment, ...values: number[]): number {
        return this.setTime(Reflect.apply(RealDate.prototype[`setUTC${part}`], shifted(this), values) - offset());
      },
    };
    for (const [name, value] of Object.entries(methods))
      Object.defineProperty(GameDate.prototype, name, { value, writable: true, configurable: true });
  }
  return new Proxy(GameDate, { apply: () => new RealDate(now()).toUTCString() }) as object as DateConstructor;
}
