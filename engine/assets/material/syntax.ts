import { hasSuffix } from '../../base/paths';
import { ProblemError } from '../../base/problem';
import { lineAt } from '../../base/text';
import { INCLUDE_SUFFIX } from './format';

/** A comment, a directive with the lines that continue it, a word or a number, or any other character. */
const TOKEN = /\/\/.*|\/\*[\s\S]*?(?:\*\/|$)|#(?:\\\r?\n|\/\*[\s\S]*?\*\/|.)*|[\w.]+|[^ \t-\r\\]/gu;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };

interface Token {
  text: string;
  /** In the source. */
  at: number;
}
type Fault = [Token, message: string];

function bracketFault(code: readonly Token[]): Fault | undefined {
  const open: Token[] = [];
  for (const token of code) {
    if ('([{'.includes(token.text)) open.push(token);
    if (!')]}'.includes(token.text)) continue;
    const opener = open.pop();
    if (!opener) return [token, `This ${token.text} closes nothing.`];
    if (CLOSERS[opener.text] !== token.text) return [opener, `This ${opener.text} is never closed.`];
  }
  const last = open.at(-1);
  return last && [last, `This ${last.text} is never closed.`];
}

/** A statement that runs into the end of its block, or an assigned value that runs into a word. */
function semicolonFault(code: readonly Token[], isMacro: (word: string) => boolean): Fault | undefined {
  let [depth, isValue, hasMacro] = [0, false, false];
  for (const [i, token] of code.entries()) {
    const [{ text }, next] = [token, code[i + 1]?.text ?? ''];
    depth += Number(text === '(') - Number(text === ')');
    hasMacro ||= isMacro(text);
    if (depth > 0) continue;
    if (';{}'.includes(text)) [isValue, hasMacro] = [false, false];
    const runsOn = next === '}' || (isValue && /^[a-z_]/i.test(next) && !isMacro(next));
    if (runsOn && !hasMacro && /([\w)\]]|\d\.)$/.test(text)) return [token, 'A ; is missing after this line.'];
    isValue ||= text === '=' || text === 'return';
  }
  return undefined;
}

/**
 * Throws at the slips that no compiler accepts, since only a browser has one. Directives are not expanded, so it passes
 * over whatever they may change.
 */
export function checkShaderSyntax(path: string, source: string): void {
  const tokens = Array.from(source.matchAll(TOKEN), ({ 0: text, index: at }): Token => ({ text, at }));
  const directives = tokens.flatMap(({ text }) => (text.startsWith('#') ? text : [])).join('\n');
  const code = tokens.filter(({ text }) => !/^(#|\/[/*])/.test(text));
  const macros = new Set(Array.from(directives.matchAll(/^#\s*define\s+(\w+)/gm), ([, name]) => name));
  const isMacro = (word: string): boolean => macros.has(word) || /^[A-Z][A-Z\d_]+$/.test(word);
  const endless = tokens.find(({ text }) => text.startsWith('/*') && !text.slice(2).endsWith('*/'));
  const stray = code.find(({ text }) => /[^ -~]|["'`$@]/.test(text));
  const isConditional = /^#\s*(if|elif|else)\b/m.test(directives);
  let fault: Fault | undefined = endless && [endless, 'This comment is never closed.'];
  if (!isConditional) {
    fault ??= stray && [stray, `GLSL has no character ${JSON.stringify(stray.text)}. Type the line again.`];
    fault ??= bracketFault(code) ?? semicolonFault(code, isMacro);
  }
  if (fault) throw new ProblemError(path, fault[1], { line: lineAt(source, fault[0].at) });
  const mayLackMain = hasSuffix(path, [INCLUDE_SUFFIX]) || /\b(include|main)\b/.test(directives);
  if (!mayLackMain && !code.some(({ text }) => text === 'main'))
    throw new ProblemError(path, 'It has no main function. Add void main() { }.', { line: 1 });
}
