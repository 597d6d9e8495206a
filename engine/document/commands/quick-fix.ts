import type { Json } from '../../base/json';
import type { Problem, QuickFix } from '../../base/problem';
import type { Command } from './command';

export const fixesOf = ({ quickFix, choices = [] }: Problem): QuickFix[] =>
  quickFix ? [quickFix, ...choices] : choices;

export function commandsOfFix({ file, object, component }: Problem, { set, reset = [] }: QuickFix): Command[] {
  const edit = (field: string, value?: Json): Command => {
    if (object === undefined)
      return value === undefined ? { op: 'resetData', file, field } : { op: 'setData', file, field, value };
    const target = { scene: file, object, component, field };
    return value === undefined ? { op: 'reset', ...target } : { op: 'set', ...target, value };
  };
  return [...set.map(({ field, value }) => edit(field, value)), ...reset.map((field) => edit(field))];
}
