import { isJsonArray, isJsonObject, type Json } from '@diorama/engine/base/json';
import { clamp } from '@diorama/engine/base/math/scalar';
import { MAX_STOPS, type Stop, sampleStops } from '@diorama/engine/features/particles/ramp';
import { roundTo } from '../../viewport/geometry';

/** As a fraction of the track. A new stop nearer than this would hide another, as after a double click. */
const LEAST_GAP = 0.015;

/**
 * The stops of a ramp whose values are `width` numbers each; a colour may lack its alpha. Numbers out of range are
 * kept, so that they can be corrected in place. Undefined for anything of another shape.
 */
export function readStops(ramp: Json | undefined, width: number): Stop[] | undefined {
  const items = isJsonObject(ramp) ? [ramp.start, ramp.end] : ramp;
  if (!isJsonArray(items) || items.length === 0) return undefined;
  const stops = items.map((item, i) => {
    const { at, value } = isJsonObject(item) ? item : { at: i / Math.max(1, items.length - 1), value: item };
    if (width === 1 && typeof value === 'number') return { at, value: [value] };
    return { at, value: isJsonArray(value) && value.length === 3 ? [...value, 1] : value };
  });
  const isSound = stops.every(
    ({ at, value }) => isJsonArray(value) && value.length === width && [at, ...value].every(Number.isFinite),
  );
  return isSound ? (stops as Stop[]) : undefined;
}

/** Evenly spaced stops keep the short form. */
export function writeStops(stops: readonly Stop[]): Json {
  const isEven = stops.every(({ at }, i) => at === i / Math.max(1, stops.length - 1));
  return stops.map(({ at, value }) => (isEven ? value : { at: roundTo(at, 0.001), value }));
}

/** Adds a stop that leaves the ramp as it looks, and tells where it went. Undefined when there is no room. */
export function withStopAt(stops: readonly Stop[], fraction: number): { stops: Stop[]; index: number } | undefined {
  if (stops.length >= MAX_STOPS) return undefined;
  const at = roundTo(clamp(fraction, 0, 1), 0.01);
  if (stops.some((stop) => Math.abs(stop.at - at) < LEAST_GAP)) return undefined;
  const index = stops.filter((stop) => stop.at <= at).length;
  const value = sampleStops(stops, at).map((part) => roundTo(part, 0.001));
  return { stops: stops.toSpliced(index, 0, { at, value }), index };
}

/** Adds a stop with the same value, halfway to the next one, or for one at the very end halfway to the one before. */
export function withDuplicate(stops: readonly Stop[], index: number): { stops: Stop[]; index: number } {
  const { at, value } = stops[index];
  const [towards, place] = at < 1 ? [stops[index + 1]?.at ?? 1, index + 1] : [stops[index - 1]?.at ?? 0, index];
  return { stops: stops.toSpliced(place, 0, { at: roundTo((at + towards) / 2, 0.001), value }), index: place };
}

export function middleOfWidestGap(stops: readonly Stop[]): number {
  const edges = [0, ...stops.map(({ at }) => at), 1];
  const gaps = edges.slice(1).map((edge, i) => edge - edges[i]);
  const widest = gaps.indexOf(Math.max(...gaps));
  return edges[widest] + gaps[widest] / 2;
}

/** As near to `fraction` as the stop's neighbours allow. */
export const placeBetween = (stops: readonly Stop[], index: number, fraction: number): number =>
  clamp(roundTo(fraction, 0.01), stops[index - 1]?.at ?? 0, stops[index + 1]?.at ?? 1);
