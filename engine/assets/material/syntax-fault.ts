import { parse } from '@shaderfrog/glsl-parser';
import { logicalLines, macrosIn, type Preprocessed, preprocessShader, type Token } from './preprocess';

/** The parser remembers every attempt, so its time is linear however deep the nesting, but this many take a second. */
const MAX_TOKENS = 10_000;
const CLOSERS: Record<string, string> = { '(': ')', '[': ']', '{': '}' };
const WORD = /^[a-z_]/i;
const INCLUDE = /^\s*#\s*include\b/;
const INCLUDE_GUARD = /#\s*ifndef\s+(\w+)\s+#\s*define\s+\1\b/g;
/** Keywords of desktop GLSL that are plain names in a browser. */
const DESKTOP_KEYWORD =
  /\b(?:buffer|shared|precise)\b(?!\s+\w)|\b(?:dmat|[iu]?image[123CB]|[iu]?samplerCubeA|isampler1Da)\w+/g;
/** The text before and after a file's code: none for a whole shader, and a function or a list for part of one. */
const SURROUNDINGS = [
  ['', ''],
  ['void f() {', '}'],
  ['int a = f(', ');'],
];

export interface SyntaxFault {
  line: number;
  message: string;
}

/** Respells the valid GLSL that the parser refuses. Every offset stays the same. */
function respelled(text: string): string {
  return text
    .replace(DESKTOP_KEYWORD, (word) => `_${word.slice(1)}`)
    .replace(/\.\s*length\s*\(\s*\)/g, (call) => call.replace(/[()]/g, ' '))
    .replace(/\bswitch(?=\s*\([^{};]*\)\s*\{\s*\})/g, 'while ');
}

/** The offset at which the parser gives up, or Infinity if it does not. That is at or before the mistake. */
function parsedLength(text: string, [before, after] = SURROUNDINGS[0]): number {
  try {
    parse(before + respelled(text) + after, { quiet: true });
    return Infinity;
  } catch (error) {
    const { location } = error as { location?: { start: { offset: number } } };
    // An error with no place is the parser's own failure, such as a full stack under thousands of brackets.
    return location ? location.start.offset - before.length : Infinity;
  }
}

const isKeyword = (word: string): boolean => parsedLength(`int ${word};`) < Infinity;

/** The tokens of the statement in which the parser gave up, with the `;` or brace that ends it. */
function statementAt(tokens: readonly Token[], offset: number): Token[] {
  const isEnd = ({ text }: Token): boolean => ';{}'.includes(text);
  const start = tokens.findLastIndex((token) => token.at < offset && isEnd(token)) + 1;
  const end = tokens.findIndex((token) => token.at >= offset && isEnd(token));
  return tokens.slice(Math.min(start, tokens.length - 1), end < 0 ? undefined : end + 1);
}

/** Whether a statement has a name that the file does not declare, in a place where a macro could change its syntax. */
function mayUseForeignMacro(statement: readonly Token[], code: string): boolean {
  const declarations = code.matchAll(/\b(?!return\b|else\b)\w+[ \t]+(\w+)(?=\s*[=;,()[{])/g);
  const declared = new Set(Array.from(declarations, ([, name]) => name));
  return statement.some(({ text }, i) => {
    const [before, after] = [statement[i - 1]?.text ?? '', statement[i + 1]?.text ?? ''];
    const isOperand = before === '.' || (/^[-+*/=(,<>?:]$/.test(before) && /^[-+*/(),;.[]$/.test(after));
    return WORD.test(text) && !isOperand && !declared.has(text) && !text.startsWith('gl_') && !isKeyword(text);
  });
}

function characterFault(tokens: readonly Token[]): SyntaxFault | undefined {
  const stray = tokens.find(({ text }) => /[^ -~]|["'`$@\\]/.test(text));
  return (
    stray && { line: stray.line, message: `GLSL has no character ${JSON.stringify(stray.text)}. Type the line again.` }
  );
}

/** The parser notices a missing bracket only later, so this finds the one that lacks its partner. */
function bracketFault(tokens: readonly Token[]): SyntaxFault | undefined {
  const open: Token[] = [];
  for (const token of tokens) {
    if ('([{'.includes(token.text)) open.push(token);
    if (!')]}'.includes(token.text)) continue;
    const opener = open.at(-1);
    if (!opener || (opener.text === '{' && token.text !== '}'))
      return {
        line: token.line,
        message: `This ${token.text} closes nothing. Remove it, or add what it should close.`,
      };
    if (CLOSERS[opener.text] !== token.text) break;
    open.pop();
  }
  const last = open.at(-1);
  return last && { line: last.line, message: `This ${last.text} is never closed. Add its ${CLOSERS[last.text]}.` };
}

/** Tries a `;` at the first few places where a statement could end, and names the one that lets the parser go on. */
function semicolonFault(
  statement: readonly Token[],
  parses: (semicolonAt: number) => boolean,
): SyntaxFault | undefined {
  const ends = statement.filter(({ text, line }, i) => {
    const next = statement[i + 1];
    const isLast = !next || next.text === '}' || (next.line > line && WORD.test(next.text));
    return isLast && /[\w.)\]+-]$/.test(text);
  });
  const end = ends.slice(0, 3).find(({ text, at }) => parses(at + text.length));
  return end && { line: end.line, message: 'A ; is missing at the end of this statement. Add it.' };
}

function grammarFault(
  { text, tokens }: Preprocessed,
  isInclude: boolean,
  isExcused: (statement: Token[]) => boolean,
): SyntaxFault | undefined {
  if (tokens.length === 0) return undefined;
  if (tokens.length > MAX_TOKENS) return bracketFault(tokens);
  const reach = (code: string): number =>
    SURROUNDINGS.slice(0, isInclude ? undefined : 1).reduce(
      (best, around) => (best === Infinity ? best : Math.max(best, parsedLength(code, around))),
      0,
    );
  const offset = reach(text);
  if (offset === Infinity) return undefined;
  const statement = statementAt(tokens, offset);
  if (isExcused(statement)) return undefined;
  const last = statement[statement.length - 1];
  const { line } = statement.find(({ at }) => at >= offset) ?? last;
  const quoted = text.slice(statement[0].at, last.at + last.text.length).replace(/\s+/g, ' ');
  const excerpt = quoted.length > 60 ? `${quoted.slice(0, 60)}…` : quoted;
  return (
    bracketFault(tokens) ??
    semicolonFault(statement, (at) => reach(`${text.slice(0, at)};${text.slice(at)}`) > Math.max(at + 1, last.at)) ?? {
      line,
      message: `"${excerpt}" is not valid GLSL. Look for a missing or extra operator, comma or value, or a keyword used as a name.`,
    }
  );
}

/**
 * The first mistake in a shader's syntax. It sees one file alone, so it passes over whatever the macros of an included
 * or including file could make valid.
 */
export function findSyntaxFault(source: string, isInclude: boolean): SyntaxFault | undefined {
  const lines = logicalLines(source);
  const unclosed = lines.findIndex((line) => line.includes('/*'));
  if (unclosed >= 0) return { line: unclosed + 1, message: 'This comment is never closed. End it with */.' };
  const code = lines.join('\n');
  const seesOtherFiles = isInclude || lines.some((line) => INCLUDE.test(line));
  if (!seesOtherFiles && !/\bmain\b/.test(code))
    return { line: 1, message: 'It has no main function. Add void main() { }.' };
  // Another file may decide which branches count.
  if (seesOtherFiles && /#\s*(?:if|el)/.test(code.replace(INCLUDE_GUARD, ''))) return undefined;
  const preprocessed = preprocessShader(lines);
  if (!preprocessed) return undefined;
  const macros = macrosIn(lines);
  const isExcused = (statement: Token[]): boolean =>
    // The library does not expand a macro whose name comes out of another macro.
    statement.some(({ text }) => macros.has(text)) ||
    lines.slice(statement[0].line, statement[statement.length - 1].line).some((line) => INCLUDE.test(line)) ||
    (seesOtherFiles && mayUseForeignMacro(statement, preprocessed.text));
  return characterFault(preprocessed.tokens) ?? grammarFault(preprocessed, isInclude, isExcused);
}
