// The rule `lua51`, for source text: our compiler reads a file as Lua 5.1 or LuaJIT would. No line moves.

import type { Thread } from '../c-api';
import { type Token, tokenize } from '../tokens';
import type { LuaWasm } from '../wasm';

/** Any escape. One that Lua 5.4 knows is captured. */
const ESCAPE = /(\\(?:[abfnrtvz\\"'\d\r\n]|x[\da-fA-F]{2}|u\{[\da-fA-F]+\}))|\\/g;
const WHOLE_NUMBER = /^(?:\d+|0[xX][\da-fA-F]+)$/;
/** Lua's classes of the characters from "0" to "A". The table has one byte for each character. */
const CHARACTER_CLASSES = [...Array(10).fill(0x16), ...Array(7).fill(0x04), 0x15];
const LETTER_CLASS = 0x05;
/** The byte of a `TString` that says which keyword it is. */
const KEYWORD_OFFSET = 6;

const isSymbol = (token: Token | undefined, text: string): boolean => token?.kind === 'symbol' && token.text === text;
const isKeyword = (token: Token, text: string): boolean => token.kind === 'name' && token.text === text;

/**
 * Lua 5.1 has only floats, which neither wrap around nor fail in `% 0`. So whole literals become floats, except those
 * that count a loop or index a table, where integers are faster. It also reads an unknown escape as its character.
 */
function rewritten(source: string, tokens: Token[]): string {
  const parts: string[] = [];
  let copied = 0;
  const replace = ({ start, end }: Token, text: string): void => {
    parts.push(source.slice(copied, start), text);
    copied = end;
  };
  // The tokens of a name with other letters than A to Z are several.
  const isInName = ({ start, end }: Token): boolean => source[start - 1] > '~' || source[end] > '~';
  let [brackets, isInLoopHeader] = [0, false];
  for (const [i, token] of tokens.entries()) {
    const [before, after, text] = [tokens[i - 1], tokens[i + 1], source.slice(token.start, token.end)];
    if (isKeyword(token, 'for') || isKeyword(token, 'do')) isInLoopHeader = token.text === 'for';
    brackets += Number(isSymbol(token, '[')) - Number(isSymbol(token, ']'));
    if (
      token.kind === 'number' &&
      WHOLE_NUMBER.test(text) &&
      !/[\w.]/.test(source[token.end] ?? '') &&
      !isInName(token)
    ) {
      const counts = (brackets > 0 || isInLoopHeader) && text.length < 10;
      if (!counts) replace(token, `${text}.0`);
    } else if (token.kind === 'string' && text[0] !== '[' && text.includes('\\')) {
      replace(token, text.replace(ESCAPE, '$1'));
    } else if (isSymbol(token, '%') && isSymbol(after, '#') && before?.kind !== 'string') {
      // A length is an integer, and that of an empty list is 0.
      replace(token, '*1.0%');
    }
  }
  return parts.join('') + source.slice(copied);
}

const classTables = new WeakMap<LuaWasm, number>();

/** Where Lua keeps the class of the character 0. */
function classTableOf(wasm: LuaWasm): number {
  const known = classTables.get(wasm);
  if (known !== undefined) return known;
  const constants = wasm.used().subarray(0, wasm.c.emscripten_stack_get_end());
  const at = constants.findIndex((_, start) => CHARACTER_CLASSES.every((byte, i) => constants[start + i] === byte));
  if (at < 0) throw new Error('This build of Lua does not have the layout that Diorama expects.');
  classTables.set(wasm, at - 0x30);
  return at - 0x30;
}

/** As `LuaWasm.compile`. Names may have any letters, and `goto` is a name in a file that has no label. */
export function compileAsLua51(wasm: LuaWasm, thread: Thread, source: string, chunkName: string): boolean {
  const tokens = tokenize(source);
  const hasLabels = tokens.some((token, i) => isSymbol(token, ':') && isSymbol(tokens[i + 1], ':'));
  wasm.pushString(thread, 'goto');
  const keywordAt = wasm.c.lua_topointer(thread, -1) + KEYWORD_OFFSET;
  wasm.c.lua_settop(thread, -2);
  const [keyword, classes] = [wasm.used()[keywordAt], classTableOf(wasm)];
  const setLexer = (gotoKeyword: number, highClass: number): void => {
    wasm.used().fill(highClass, classes + 128, classes + 256)[keywordAt] = gotoKeyword;
  };
  setLexer(hasLabels ? keyword : 0, LETTER_CLASS);
  try {
    return wasm.compile(thread, rewritten(source, tokens), chunkName);
  } finally {
    setLexer(keyword, 0);
  }
}
