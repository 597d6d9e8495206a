import { isJsonArray, isJsonObject, type Json, own } from './json';

export type PathStep = string | number;

/** Reads `emitters[0].speed` and `emitters.0.speed` alike. */
export function parseFieldPath(path: string): PathStep[] {
  if (/^[a-z]\w*$/i.test(path)) return [path];
  const steps = path.split(/[.[\]]+/).filter((step) => step !== '');
  return steps.map((step) => (/^\d+$/.test(step) ? Number(step) : step));
}

export function joinFieldPath(parent: string, step: PathStep): string {
  if (typeof step === 'number') return `${parent}[${step}]`;
  return parent === '' ? step : `${parent}.${step}`;
}

export function valueAt(root: Json | undefined, steps: readonly PathStep[]): Json | undefined {
  let value = root;
  for (const step of steps) {
    if (isJsonArray(value) && typeof step === 'number') value = value[step];
    else value = isJsonObject(value) ? own(value, String(step)) : undefined;
  }
  return value;
}

/** True when `path` is `parent` or lies inside it. */
export function isWithinField(path: string, parent: string): boolean {
  return path === parent || path.startsWith(`${parent}.`) || path.startsWith(`${parent}[`);
}
