import { preprocess } from '@shaderfrog/glsl-parser/preprocessor/index.js';

/** What a browser defines for every shader. */
const PREDEFINED = { GL_ES: '1', GL_FRAGMENT_PRECISION_HIGH: '1', __VERSION__: '300' };
/** Macros that use macros can grow exponentially, so a shader beyond either limit is left to the browser. */
const [MAX_MACROS, MAX_EXPANDED_TOKENS] = [500, 200_000];

const COMMENT = /\/\/.*|\/\*[\s\S]*?\*\/|(\/\*[\s\S]*)/g;
const DIRECTIVE = /^\s*#/;
/** The directives that change no code. The library misreads several of them. */
const INERT_DIRECTIVE = /^\s*#\s*(?:$|(?:version|extension|pragma|line|error|include)\b)/;
const DEFINITION = /^\s*#\s*define\s+(\w+)(.*)/;
/** The library drops lines, so each line of code carries its number through it, after a private-use character. */
const LINE_MARK = /\uE000(\d+);/g;
const TOKEN = new RegExp(`${LINE_MARK.source}|\\.?\\d[\\w.]*|\\w+|[^ \\t\\n]`, 'gu');

export interface Token {
  text: string;
  /** Its offset in the preprocessed text. */
  at: number;
  /** In the file, from 1. */
  line: number;
}

export interface Preprocessed {
  text: string;
  tokens: Token[];
}

/**
 * A shader's lines, with comments blanked and continued lines joined. Each keeps its index. Only a comment that is never
 * closed is left in.
 */
export function logicalLines(source: string): string[] {
  const joined = (text: string, lineEnd: string): string => {
    const parts = text.split(lineEnd);
    return parts.join('') + '\n'.repeat(parts.length - 1);
  };
  return (
    source
      .replace(/\r\n?/g, '\n')
      .replace(/[\f\v]/g, ' ')
      .replace(/^(?:.*\\\n)+.*/gm, (lines) => joined(lines, '\\\n'))
      // A line break within a comment does not end a directive, so it is kept apart as \r for now.
      .replace(COMMENT, (comment, unclosed) => unclosed ?? ` ${comment.replace(/[^\n]/g, '').replaceAll('\n', '\r')}`)
      .split('\n')
      .flatMap((line) => (DIRECTIVE.test(line) ? joined(line, '\r') : line).split(/[\r\n]/))
  );
}

/** The text after each macro's name. One that is defined in several branches has the texts of all. */
export function macrosIn(lines: readonly string[]): Map<string, string> {
  const macros = new Map<string, string>();
  for (const line of lines) {
    const [, name, body] = DEFINITION.exec(line) ?? [];
    if (name) macros.set(name, `${macros.get(name) ?? ''} ${body}`);
  }
  return macros;
}

/** An upper bound on how many tokens `code` expands to. It is infinite if a macro leads back to itself. */
function expandedSize(code: string, macros: Map<string, string>, sizes = new Map<string, number>()): number {
  // How many copies may be made of what stands in each open bracket.
  const copies = [1];
  let [total, size] = [0, 1];
  for (const [text] of code.matchAll(TOKEN)) {
    if (text === '(') copies.push(copies[copies.length - 1] * size);
    if (text === ')' && copies.length > 1) copies.pop();
    const body = macros.get(text);
    if (body !== undefined && !sizes.has(text)) {
      sizes.set(text, Infinity);
      sizes.set(text, 1 + expandedSize(body, macros, sizes));
    }
    size = sizes.get(text) ?? 1;
    total += size * copies[copies.length - 1];
  }
  return total;
}

/**
 * The library substitutes text and not tokens. This keeps `1-N` from becoming `1--1`, and the `f` of `1.f` from being
 * taken for a macro.
 */
function spacedOut(line: string, macros: Map<string, string>): string {
  const head = /^\s*#\s*define\s+\w+(?:\([^)]*\))?/.exec(line)?.[0] ?? '';
  const rest = line
    .slice(head.length)
    .replace(/(?<=\b\d+\.)(?=[ef])/gi, '0')
    // In a macro's body any name may be a parameter.
    .replace(/\b[a-z_]\w*/gi, (name) => (head || macros.has(name) ? ` ${name} ` : name));
  return head + rest;
}

function expand(lines: readonly string[]): string | undefined {
  const marked = lines.map((line, i) => {
    if (DIRECTIVE.test(line)) return INERT_DIRECTIVE.test(line) ? '' : line;
    // A mark before a bracket could part a macro from its arguments.
    return /^\s*(?:$|\()/.test(line) ? line : `\uE000${i + 1};${line}`;
  });
  try {
    return preprocess(`${marked.join('\n')}\n`, { defines: PREDEFINED, preserveComments: true });
  } catch {
    // It refuses some valid directives, such as an #if with a hexadecimal number, so this is no sign of a mistake.
    return undefined;
  }
}

/** Expands the macros of `logicalLines` and takes the active branches. Undefined where only a browser can do that. */
export function preprocessShader(lines: readonly string[]): Preprocessed | undefined {
  const macros = macrosIn(lines);
  const code = lines.filter((line) => !DEFINITION.test(line)).join('\n');
  if (macros.size > MAX_MACROS || expandedSize(code, macros) > MAX_EXPANDED_TOKENS) return undefined;
  const expanded = expand(lines.map((line) => spacedOut(line, macros)));
  // The library leaves in place an #if that it cannot decide.
  if (expanded === undefined || /^[ \t]*#/m.test(expanded)) return undefined;
  const tokens: Token[] = [];
  let line = 1;
  for (const { 0: text, 1: number, index: at } of expanded.matchAll(TOKEN)) {
    if (number) line = Number(number);
    else tokens.push({ text, at, line });
  }
  return { text: expanded.replace(LINE_MARK, (mark) => ' '.repeat(mark.length)), tokens };
}
