import { tidy } from '@diorama/engine/base/math/scalar';

/** A number with a dot or a comma for its decimals, an operator, or any other character, which is an error. */
const TOKEN = /(?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?|\S/gi;

/** Arithmetic with + - * / and brackets. NaN for anything else. */
function evaluate(text: string): number {
  const tokens = text.replaceAll('−', '-').match(TOKEN) ?? [];
  let at = 0;
  const accept = (symbol: string): boolean => tokens[at] === symbol && ++at > 0;

  const factor = (): number => {
    if (accept('-')) return -factor();
    if (accept('+')) return factor();
    if (!accept('(')) return Number((tokens[at++] ?? 'end').replace(',', '.'));
    const inner = sum();
    return accept(')') ? inner : Number.NaN;
  };
  const product = (): number => {
    let value = factor();
    for (;;) {
      if (accept('*')) value *= factor();
      else if (accept('/')) value /= factor();
      else return value;
    }
  };
  const sum = (): number => {
    let value = product();
    for (;;) {
      if (accept('+')) value += product();
      else if (accept('-')) value -= product();
      else return value;
    }
  };

  const value = tokens.length > 200 ? Number.NaN : sum();
  return at === tokens.length ? value : Number.NaN;
}

/**
 * What typing this into a number field does to the value that was there: `16*3` and `1,5` replace it, and `+=8`
 * changes it. Undefined for text that is no finite number, such as `abc` or `1/0`.
 */
export function parseNumberEntry(text: string): ((current: number) => number) | undefined {
  const [, operator, rest] = /^\s*(?:([-+*/])=)?(.*)$/s.exec(text) as RegExpExecArray;
  const value = evaluate(rest);
  if (!Number.isFinite(value) || (operator === '/' && value === 0)) return undefined;
  if (operator === undefined)
    return () => (Number.isInteger(value) || Math.abs(value) < 1e-9 ? value + 0 : tidy(value));
  return (current) =>
    tidy({ '+': current + value, '-': current - value, '*': current * value }[operator] ?? current / value);
}
