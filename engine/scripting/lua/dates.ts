// `os.date` and `os.time` of a table, in the C locale. They are in seconds, and `offset` is how far the zone is ahead of UTC.

import type { ScriptTable } from '../api/values';

const DAYS = 'Sunday Monday Tuesday Wednesday Thursday Friday Saturday'.split(' ');
const MONTHS = 'January February March April May June July August September October November December'.split(' ');
const SHORTHANDS: Record<string, string | undefined> = {
  ...{ c: '%a %b %e %H:%M:%S %Y', x: '%m/%d/%y', X: '%H:%M:%S' },
  ...{ D: '%m/%d/%y', F: '%Y-%m-%d', T: '%H:%M:%S', R: '%H:%M', r: '%I:%M:%S %p' },
};

const padded = (value: number, width = 2, fill = '0'): string => String(value).padStart(width, fill);

export function luaDate(format: string, time: number, localOffset: number): string | ScriptTable {
  const offset = format.startsWith('!') ? 0 : localOffset;
  // biome-ignore lint/style/noRestrictedGlobals: only its calendar is used, never the clock.
  const [date, UTC] = [new Date((Math.floor(time) + offset) * 1000), Date.UTC];
  if (Number.isNaN(date.getTime())) throw new Error(`os.date cannot show the time ${time}.`);
  const [year, month, day, weekday] = [date.getUTCFullYear(), date.getUTCMonth(), date.getUTCDate(), date.getUTCDay()];
  const [hour, min, sec] = [date.getUTCHours(), date.getUTCMinutes(), date.getUTCSeconds()];
  const yday = (UTC(year, month, day) - UTC(year, 0, 0)) / 86_400_000;
  const pattern = format.replace(/^!/, '');
  if (pattern.startsWith('*t'))
    return { year, month: month + 1, day, hour, min, sec, wday: weekday + 1, yday, isdst: false };
  const minutes = Math.abs(offset) / 60;
  const zone = `${offset < 0 ? '-' : '+'}${padded(Math.floor(minutes / 60))}${padded(minutes % 60)}`;
  const weekFrom = (firstDay: number): string => padded(Math.floor((yday + 6 - ((weekday + 7 - firstDay) % 7)) / 7));
  const parts: Record<string, string | number | undefined> = {
    ...{
      Y: year,
      y: padded(year % 100),
      m: padded(month + 1),
      d: padded(day),
      e: padded(day, 2, ' '),
      j: padded(yday, 3),
    },
    ...{ A: DAYS[weekday], a: DAYS[weekday].slice(0, 3), B: MONTHS[month], b: MONTHS[month].slice(0, 3) },
    ...{ H: padded(hour), I: padded(hour % 12 || 12), M: padded(min), S: padded(sec), p: hour < 12 ? 'AM' : 'PM' },
    ...{ w: weekday, u: weekday || 7, U: weekFrom(0), W: weekFrom(1), z: zone, Z: offset === 0 ? 'UTC' : zone },
    ...{ n: '\n', t: '\t', '%': '%' },
  };
  const fill = (text: string): string =>
    text.replace(/%(.?)/gs, (whole, letter: string) => {
      const part = SHORTHANDS[letter] ? fill(SHORTHANDS[letter]) : parts[letter];
      if (part === undefined) throw new Error(`os.date does not support "${whole}".`);
      return String(part);
    });
  return fill(pattern);
}

export function luaTime(date: ScriptTable, offset: number): number {
  const part = (name: string, absent = Number.NaN): number => {
    const value = Number(date[name] ?? absent);
    if (!Number.isInteger(value)) throw new Error(`os.time needs a whole number for "${name}".`);
    return value;
  };
  // biome-ignore lint/style/noRestrictedGlobals: only its calendar is used, never the clock.
  const utc = Date.UTC(part('year'), part('month') - 1, part('day'), part('hour', 12), part('min', 0), part('sec', 0));
  return utc / 1000 - offset;
}
