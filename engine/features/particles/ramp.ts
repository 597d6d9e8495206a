import { isJsonArray, isJsonObject, type Json } from '../../base/json';

/** A value at a moment of a particle's life, from 0 at birth to 1 at death. */
export interface Stop<Value extends number[] = number[]> {
  at: number;
  value: Value;
}

/** A value over a particle's life: its two ends, evenly spaced values, or stops in order. */
export type Ramp<Value extends number[] = number[]> = { start: Value; end: Value } | Value[] | Stop<Value>[];

/** What the shader has room for. */
export const MAX_STOPS = 8;
const MAX_SIZE = 1e6;

/** Any form of a valid ramp as stops. A colour may still lack its alpha. */
export function stopsOf<Value extends number[]>(ramp: Ramp<Value>): Stop<Value>[] {
  const items: (Value | Stop<Value>)[] = Array.isArray(ramp) ? ramp : [ramp.start, ramp.end];
  return items.map((item, i) => (Array.isArray(item) ? { at: i / Math.max(1, items.length - 1), value: item } : item));
}

/** Linear between stops, and level beyond the first and the last. */
export function sampleStops(stops: readonly Stop[], fraction: number): number[] {
  const next = stops.findIndex(({ at }) => at > fraction);
  if (next <= 0) return [...stops[next === 0 ? 0 : stops.length - 1].value];
  const [from, to] = [stops[next - 1], stops[next]];
  const along = (fraction - from.at) / (to.at - from.at);
  return from.value.map((value, i) => value + (to.value[i] - value) * along);
}

function rampFault(ramp: Json, shape: string, isValue: (value: readonly Json[]) => boolean): string | undefined {
  const items = isJsonObject(ramp) ? [ramp.start, ramp.end] : ramp;
  if (!isJsonArray(items) || items.length === 0) {
    return `must be [start, end] or a list of { "at": 0.5, "value": ... }, where each value is ${shape}`;
  }
  if (items.length > MAX_STOPS) return `has ${items.length} stops, over the limit of ${MAX_STOPS}. Remove some`;
  const hasStops = isJsonArray(ramp) && isJsonObject(items[0]);
  let previous = 0;
  for (const item of items) {
    const value = hasStops ? isJsonObject(item) && item.value : item;
    if (!isJsonArray(value) || !isValue(Array.from(value))) return `needs every value to be ${shape}`;
    const at = hasStops && isJsonObject(item) ? item.at : 0;
    if (typeof at !== 'number' || !(at >= previous && at <= 1))
      return 'needs its stops in order, each "at" from 0 to 1';
    previous = at;
  }
  return undefined;
}

const allWithin = (values: readonly Json[], max: number): boolean =>
  values.every((value) => typeof value === 'number' && value >= 0 && value <= max);

export const gradientFault = (ramp: Json): string | undefined =>
  rampFault(ramp, '[red, green, blue, alpha], each from 0 to 1', (v) => [3, 4].includes(v.length) && allWithin(v, 1));

export const curveFault = (ramp: Json): string | undefined =>
  rampFault(ramp, `[width, height], each from 0 to ${MAX_SIZE}`, (v) => v.length === 2 && allWithin(v, MAX_SIZE));
