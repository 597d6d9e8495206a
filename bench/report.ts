export interface Figure {
  label: string;
  value: number;
  unit: string;
  /** The target, if it has one. */
  atLeast?: number;
  atMost?: number;
}

export interface Case {
  name: string;
  about: string;
  /** Throws when a side did not really do the work. */
  run(): Promise<Figure[]>;
}

export type Target = Pick<Figure, 'atLeast' | 'atMost'>;

export const ratio = (label: string, value: number, target: Target = {}): Figure => ({
  label,
  value,
  unit: 'x',
  ...target,
});

export const times = (byName: Record<string, number>, suffix = ''): Figure[] =>
  Object.entries(byName).map(([name, value]) => ({ label: name + suffix, value, unit: 'ms' }));

/** Work that must grow in step with its size, and beat the release. With `wasStopped`, the release's time is a lower bound. */
export function scalingFigures(
  name: string,
  { tenth, full, release }: Record<'tenth' | 'full' | 'release', number>,
  wasStopped = false,
): Figure[] {
  const bound = wasStopped ? ', stopped unfinished' : '';
  return [
    ...times({ [`${name}, a tenth`]: tenth, [name]: full, [`${name}, the release${bound}`]: release }),
    ratio(`${name}, whole / a tenth`, full / tenth, { atMost: 12 }),
    ratio(`${name}, release / today${wasStopped ? ', at least' : ''}`, release / full, { atLeast: 5 }),
  ];
}

/** Undefined for a figure with no target. */
export function isMet({ value, atLeast, atMost }: Figure): boolean | undefined {
  if (atLeast === undefined && atMost === undefined) return undefined;
  return value >= (atLeast ?? Number.NEGATIVE_INFINITY) && value <= (atMost ?? Number.POSITIVE_INFINITY);
}

export function describe(figure: Figure): string {
  const { label, value, unit, atLeast, atMost } = figure;
  const shown = `${Number(value.toPrecision(3))} ${unit}`;
  const target = atLeast === undefined ? `at most ${Number(atMost?.toPrecision(4))}` : `at least ${atLeast}`;
  const verdict = isMet(figure) === undefined ? '' : `${isMet(figure) ? 'met' : 'MISSED'}: ${target}`;
  return `  ${label.padEnd(58)}${shown.padEnd(14)}${verdict}`.trimEnd();
}
