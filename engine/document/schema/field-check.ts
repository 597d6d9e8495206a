import { joinFieldPath } from '../../base/field-path';
import { isJsonArray, isJsonObject, type Json, type JsonObject, own } from '../../base/json';
import { hasSuffix } from '../../base/paths';
import type { Finding, QuickFix } from '../../base/problem';
import { didYouMean, sortedBySimilarity } from '../../base/suggest';
import type { Field, Fields, NumberRules } from './fields';

function shown(value: unknown): string {
  const text = typeof value === 'number' ? String(value) : (JSON.stringify(value) ?? String(value));
  return text.length > 40 ? `${text.slice(0, 39)}…` : text;
}

function numberFault(value: Json, rules: NumberRules): string | undefined {
  if (typeof value !== 'number' || !Number.isFinite(value)) return `must be a finite number, not ${shown(value)}`;
  if (rules.integer && !Number.isInteger(value)) return `must be a whole number, not ${value}`;
  if (rules.above !== undefined && value <= rules.above) return `must be greater than ${rules.above}, not ${value}`;
  if (rules.min !== undefined && value < rules.min) return `must be at least ${rules.min}, not ${value}`;
  if (rules.max !== undefined && value > rules.max) return `must be at most ${rules.max}, not ${value}`;
  return undefined;
}

function numbersFault(value: Json, lengths: number[], shape: string, rules: NumberRules): string | undefined {
  if (!isJsonArray(value) || !lengths.includes(value.length)) return `must be ${shape}, not ${shown(value)}`;
  for (const item of value) {
    const fault = numberFault(item, rules);
    if (fault !== undefined) return fault;
  }
  return undefined;
}

/** Finishes the sentence "<field> ..." for a bad value. Does not look inside records and lists. */
function faultOf(field: Field, value: Json): string | undefined {
  switch (field.kind) {
    case 'number':
      return numberFault(value, field);
    case 'range':
      return numbersFault(value, [2], '[min, max]', field);
    case 'vector': {
      const { axes } = field;
      return numbersFault(value, axes.length === 3 ? [2, 3] : [axes.length], `[${axes.join(', ')}]`, field);
    }
    case 'color':
      return numbersFault(value, [3, 4], '[red, green, blue, alpha], each from 0 to 1', { min: 0, max: 1 });
    case 'rotation':
      return typeof value === 'number' ? numberFault(value, {}) : numbersFault(value, [3], 'degrees or [x, y, z]', {});
    case 'boolean':
      return typeof value === 'boolean' ? undefined : `must be true or false, not ${shown(value)}`;
    case 'string':
      return typeof value === 'string' ? undefined : `must be text in quotes, not ${shown(value)}`;
    case 'object':
      return typeof value === 'string' ? undefined : `must be the id of an object, not ${shown(value)}`;
    case 'choice':
      if (typeof value === 'string' && field.options.includes(value)) return undefined;
      return `must be one of ${field.options.map(shown).join(', ')}, not ${shown(value)}`;
    case 'asset':
      if (typeof value === 'string' && (value === '' || hasSuffix(value, field.accepts))) return undefined;
      return `must be a path that ends in ${field.accepts.join(' or ')}, not ${shown(value)}`;
    case 'record':
      return isJsonObject(value) ? undefined : `must be an object in { }, not ${shown(value)}`;
    case 'list':
      return isJsonArray(value) ? undefined : `must be a list in [ ], not ${shown(value)}`;
    case 'custom':
      return field.fault(value);
  }
}

export function checkValue(field: Field, value: Json, path: string): Finding[] {
  const fault = faultOf(field, value);
  if (fault !== undefined) return [{ severity: 'error', field: path, message: `${path} ${fault}.` }];
  if (field.kind === 'record') return checkValues(field.fields, value as JsonObject, path);
  if (field.kind === 'list') {
    return (value as Json[]).flatMap((item, i) => checkValue(field.item, item, joinFieldPath(path, i)));
  }
  if (field.kind !== 'range') return [];
  const [min, max] = value as number[];
  if (min <= max) return [];
  const message = `${path} is reversed: its minimum ${min} is above its maximum ${max}. Swap the two.`;
  const quickFix = { label: 'Swap minimum and maximum', set: [{ field: path, value: [max, min] }] };
  return [{ severity: 'error', field: path, message, quickFix }];
}

const MAX_MOVES_OFFERED = 3;

/** For a value whose field has gone, as when code renames it: moves to the unset fields that it fits, and dropping it. */
function fixesOfUnknown(fields: Fields, values: JsonObject, name: string, parentPath: string): QuickFix[] {
  const [value = null, reset] = [values[name], [joinFieldPath(parentPath, name)]];
  // A path cannot address a name such as "a.b".
  if (!/^[^.[\]\d][^.[\]]*$/.test(name)) return [];
  const fitting = Object.keys(fields).filter(
    (other) => own(values, other) === undefined && checkValue(fields[other], value, other).length === 0,
  );
  const moves = sortedBySimilarity(name, fitting)
    .slice(0, MAX_MOVES_OFFERED)
    .map((other) => ({
      label: `Move it to ${other}`,
      set: [{ field: joinFieldPath(parentPath, other), value }],
      reset,
    }));
  return [...moves, { label: 'Drop the value', set: [], reset }];
}

/** Checks the shape and range of each value. A name that `fields` lacks is a warning: it is kept, and unused. */
export function checkValues(fields: Fields, values: JsonObject, parentPath = ''): Finding[] {
  const findings: Finding[] = [];
  for (const name of Object.keys(values)) {
    const value = values[name];
    if (value === undefined || (name === '$schema' && parentPath === '')) continue;
    const path = joinFieldPath(parentPath, name);
    const field = own(fields, name);
    if (field) {
      for (const finding of checkValue(field, value, path)) findings.push(finding);
    } else {
      const message = `Unknown field "${path}" is kept but has no effect.${didYouMean(name, Object.keys(fields))}`;
      findings.push({
        severity: 'warning',
        field: path,
        message,
        choices: fixesOfUnknown(fields, values, name, parentPath),
      });
    }
  }
  return findings;
}
