import { lerp } from '../../../base/math/scalar';

interface Stop<Value> {
  at: number;
  value: Value;
}

const stopsOf = <Value>(given: readonly (Value | Stop<Value>)[]): Stop<Value>[] =>
  given.map((each, i) =>
    Object.hasOwn(Object(each), 'at')
      ? (each as Stop<Value>)
      : { at: i / Math.max(1, given.length - 1), value: each as Value },
  );

/** The editor has already read these calls; at run time each is only its default. */
export const FIELD = {
  number: (value: number) => value,
  color: (value = [1, 1, 1, 1]) => value,
  entity: () => -1,
  asset: () => '',
  key: () => '',
  choice: (value: string) => value,
  name: (value: string) => value,
  point: (value = {}) => ({ x: 0, y: 0, ...value }),
  rect: (value = {}) => ({ x: 0, y: 0, width: 100, height: 100, ...value }),
  radius: (value = 100) => value,
  curve: (values = [0, 1]) => stopsOf(values),
  gradient: (
    values = [
      [1, 1, 1, 1],
      [1, 1, 1, 0],
    ],
  ) => stopsOf(values),
  list: (_item: unknown, items = []) => items,
};

/** The stops on either side of a place, and the share of the way from one to the other. Past an end, both are that end. */
function between<Value>(stops: readonly Stop<Value>[], at: number): [Value, Value, number] {
  if (stops.length === 0) throw new Error('This curve or gradient has no stops. Give it one in Properties.');
  let [before, after]: (Stop<Value> | undefined)[] = [];
  // A file may list them in any order.
  for (const stop of stops) {
    if (stop.at <= at && stop.at >= (before?.at ?? -Infinity)) before = stop;
    if (stop.at > at && stop.at < (after?.at ?? Infinity)) after = stop;
  }
  const [from, to] = [before ?? after ?? stops[0], after ?? before ?? stops[0]];
  return [from.value, to.value, from === to ? 0 : (at - from.at) / (to.at - from.at)];
}

export const sampleCurve = (curve: readonly Stop<number>[], at: number): number => lerp(...between(curve, at));

export function sampleGradient(gradient: readonly Stop<number[]>[], at: number): number[] {
  const [from, to, share] = between(gradient, at);
  return [0, 1, 2, 3].map((i) => lerp(from[i] ?? 1, to[i] ?? 1, share));
}
