import type { Json } from '../base/json';
import { tidy } from '../base/math/scalar';
import { messageOf } from '../base/problem';
import type { Variable, VariableKind } from '../player/inspection/debug-protocol';

/** What a value is, without its children. */
export type Summary =
  | { kind: Exclude<VariableKind, 'table' | 'error'>; text: string; json: Json }
  /** `firstIndex` is the name of the first item, if it is a list. `className` shows before its braces. */
  | { kind: 'table'; firstIndex?: number; className?: string };

/**
 * A value of either language. Reading one runs none of the game's code. One of Lua's is a place on its stack, so a
 * value is good only during the call that it is passed to.
 */
export interface Value {
  summary(): Summary;
  /** Iteration stops once `visit` returns true. */
  eachChild(visit: (name: string, child: Value) => unknown): void;
  /** What stands between a key and its value in this language. */
  readonly assignment: string;
}

/** Variables under one heading. */
export type Scope = Pick<Value, 'eachChild'> & { name: string };

const MAX_CHILDREN = 500;
const MAX_TEXT_LENGTH = 2000;
const PREVIEW_LENGTH = 80;
/** Of a value as JSON. A game's tables may hold each other. */
const [MAX_DEPTH, MAX_PARTS] = [6, 2000];

export const numberText = (value: number): string => String(Math.abs(value) < 1e-9 ? value : tidy(value));

export function numberSummary(value: number, text = numberText(value)): Summary {
  return { kind: 'number', text, json: Number.isFinite(value) ? value : text };
}

export const stringSummary = (value: string): Summary => ({
  kind: 'string',
  get text(): string {
    return JSON.stringify(value.length > MAX_TEXT_LENGTH ? `${value.slice(0, MAX_TEXT_LENGTH)}…` : value);
  },
  json: value,
});

/** Undefined when there is no such child. */
export function withChild<T>(
  parent: Pick<Value, 'eachChild'>,
  wanted: string,
  use: (child: Value) => T,
): T | undefined {
  let result: T | undefined;
  parent.eachChild((name, child) => {
    if (name === wanted) result = use(child);
    return name === wanted;
  });
  return result;
}

/** One line. A table shows its first few children, and nothing of theirs. */
export function textOf(value: Value, isNested = false): string {
  const summary = value.summary();
  if (summary.kind !== 'table') return summary.text;
  const isList = summary.firstIndex !== undefined;
  const parts: string[] = [];
  let length = 0;
  value.eachChild((name, child) => {
    const isOver = isNested || length > PREVIEW_LENGTH;
    parts.push(isOver ? '…' : (isList ? '' : name + value.assignment) + textOf(child, true));
    length += (parts.at(-1) as string).length + 2;
    return isOver;
  });
  const [open, close] = summary.firstIndex === 0 ? '[]' : '{}';
  return `${summary.className ? `${summary.className} ` : ''}${open}${parts.join(', ')}${close}`;
}

/** In the form that a file would store: a vector is a list, and a hash is its text. */
export function jsonOf(root: Value): Json {
  let parts = 0;
  const convert = (value: Value, depth: number): Json => {
    const summary = value.summary();
    if (summary.kind !== 'table') return summary.json;
    if (depth > MAX_DEPTH) return '…';
    const entries: [string, Json][] = [];
    value.eachChild((name, child) => entries.push([name, convert(child, depth + 1)]) && ++parts > MAX_PARTS);
    entries.sort(([a], [b]) => byName(a, b));
    return summary.firstIndex === undefined ? Object.fromEntries(entries) : entries.map(([, item]) => item);
  };
  return convert(root, 0);
}

/** Numbers first, by size. Lua's own order means nothing. */
function byName(a: string, b: string): number {
  const [isANumber, isBNumber] = [a, b].map((name) => !Number.isNaN(Number(name)));
  if (isANumber && isBNumber) return Number(a) - Number(b);
  return Number(isBNumber) - Number(isANumber) || Number(a > b) - Number(a < b);
}

/** Turns values into what the editor shows, with the children of those that it has unfolded. */
export class VariableWriter {
  private readonly open: ReadonlySet<string>;

  constructor(open: readonly string[]) {
    this.open = new Set(open);
  }

  variable(path: readonly string[], value: Value): Variable {
    const { kind } = value.summary();
    const variable = { name: path.at(-1) ?? '', kind, text: textOf(value) };
    if (!this.open.has(JSON.stringify(path)) || (kind !== 'table' && kind !== 'vector')) return variable;
    const listed = this.childrenOf(path, value);
    const order = kind === 'vector' ? (name: string): string => name.replace('w', 'zz') : String;
    listed.children.sort((a, b) => byName(order(a.name), order(b.name)));
    return { ...variable, ...listed };
  }

  /** A scope is always listed, in the order of its declarations. */
  scope(scope: Scope): Variable {
    return { name: scope.name, kind: 'table', text: '', ...this.childrenOf([scope.name], scope) };
  }

  /** `evaluate` passes the value of an expression on, or throws. */
  result(path: readonly string[], evaluate: (use: (value: Value) => Variable) => Variable): Variable {
    try {
      return evaluate((value) => this.variable(path, value));
    } catch (error) {
      return { name: path.at(-1) ?? '', kind: 'error', text: messageOf(error) };
    }
  }

  private childrenOf(
    path: readonly string[],
    parent: Pick<Value, 'eachChild'>,
  ): { children: Variable[]; unlisted?: number } {
    const children: Variable[] = [];
    let unlisted = 0;
    parent.eachChild((name, child) => {
      if (children.length < MAX_CHILDREN) children.push(this.variable([...path, name], child));
      else unlisted++;
    });
    return unlisted > 0 ? { children, unlisted } : { children };
  }
}
