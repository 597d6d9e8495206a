// The text of a cell. Its forms are those of ICU's MessageFormat: {name}, {n, plural, one {# coin} other {# coins}}, and select.

import * as PLURAL_RULES from 'make-plural/cardinals';
import type { TextValues } from '../../assets/text/keys';
import { own } from '../../base/json';
import { lineageOf } from './codes';

export interface Placeholder {
  name: string;
  /** The placeholder's own text, which is shown when it has no value. */
  source: string;
  kind?: 'plural' | 'select';
  branches?: Map<string, Piece[]>;
}

export type Piece = string | Placeholder;

const MAX_DEPTH = 8;
const OPENING = /\{\s*([^\s{},]+)\s*(?:\}|,\s*(\w+)\s*,)/y;
const BRANCH = /\s*(?:([^\s{}]+)\s*\{|\})/y;

class Parser {
  private readonly text: string;
  private at = 0;

  constructor(text: string) {
    this.text = text;
  }

  /** Up to the brace that ends a branch. `count` names the value that a `#` stands for. Any other brace is plain text. */
  pieces(depth: number, count?: string): Piece[] {
    const { text } = this;
    const pieces: Piece[] = [];
    let plainFrom = this.at;
    while (this.at < text.length && !(depth > 0 && text[this.at] === '}')) {
      const start = this.at;
      const placeholder = text[start] === '{' ? this.placeholder(depth, count) : undefined;
      const piece = placeholder ?? (count !== undefined && text[start] === '#' && { name: count, source: '#' });
      if (!placeholder) this.at++;
      if (!piece) continue;
      pieces.push(text.slice(plainFrom, start), piece);
      plainFrom = this.at;
    }
    return [...pieces, text.slice(plainFrom, this.at)];
  }

  private take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  private placeholder(depth: number, count?: string): Placeholder | undefined {
    const start = this.at;
    const [source = '', name, kind] = this.take(OPENING) ?? [];
    if (name === undefined) return undefined;
    if (kind === undefined) return { name, source };
    const example = `Write it like {${name}, plural, one {# coin} other {# coins}}.`;
    if (kind !== 'plural' && kind !== 'select') throw new Error(`"${kind}" is neither plural nor select. ${example}`);
    if (depth >= MAX_DEPTH) throw new Error(`Its forms nest more than ${MAX_DEPTH} deep. Split the text.`);
    const branches = new Map<string, Piece[]>();
    for (let match = this.take(BRANCH); match?.[0].trim() !== '}'; match = this.take(BRANCH)) {
      if (!match) throw new Error(`The braces of {${name}} do not pair up. ${example}`);
      branches.set(match[1], this.pieces(depth + 1, kind === 'plural' ? name : count));
      this.at++;
    }
    if (!branches.has('other')) throw new Error(`{${name}} has no "other" form. ${example}`);
    return { name, kind, branches, source: this.text.slice(start, this.at) };
  }
}

/** A text that cannot be parsed is one plain piece, and has a `fault`. */
export function parseMessage(text: string): { pieces: Piece[]; fault?: string } {
  try {
    return { pieces: text.includes('{') ? new Parser(text).pieces(0) : [text] };
  } catch (error) {
    return { pieces: [text], fault: (error as Error).message };
  }
}

type PluralRule = (count: number) => string;

/** CLDR's. A language that it does not know has only the form "other". */
export function pluralRuleOf(language: string): PluralRule {
  const rules: Record<string, PluralRule> = PLURAL_RULES;
  const found = lineageOf(language).flatMap((code) => own(rules, code.replace('-', '_')) ?? []);
  return found[0] ?? (() => 'other');
}

/** Rounds to the 14 digits that Lua prints, which hides float noise. */
const tidy = (value: number): number => (Number.isInteger(value) ? value : Number(value.toPrecision(14)));

export function formatMessage(
  pieces: readonly Piece[],
  values: TextValues,
  language: string,
  escapeValue: (text: string) => string,
): string {
  const format = (piece: Piece): string => {
    if (typeof piece === 'string') return piece;
    const given = own(values, piece.name);
    const value = typeof given === 'number' ? tidy(given) : given;
    if (!piece.branches) return value === undefined ? piece.source : escapeValue(String(value));
    const isCount = piece.kind === 'plural' && value !== undefined;
    const names = isCount ? [`=${value}`, pluralRuleOf(language)(Math.abs(Number(value)))] : [String(value)];
    const form = names.find((name) => piece.branches?.has(name)) ?? 'other';
    return (piece.branches.get(form) ?? []).map(format).join('');
  };
  return pieces.map(format).join('');
}

/** The pieces, with those of all their branches. */
export const allPieces = (pieces: readonly Piece[]): Piece[] =>
  pieces.flatMap((piece) =>
    typeof piece === 'string' ? piece : [piece, ...[...(piece.branches?.values() ?? [])].flatMap(allPieces)],
  );
