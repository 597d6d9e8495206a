/** A whole string in a script's source. */
export interface ScriptString {
  text: string;
  /** Of its opening quote. */
  offset: number;
  /** From 1. */
  line: number;
}

/** Strings come first, so that a comment's marker inside one starts no comment, and the other way round. */
const STRING_OR_COMMENT = /(["'`])((?:(?!\1)[^\\\n]|\\.)*)\1|(?:--(?=[\s[])|\/\/).*|\n/g;

/** Replaces the text of one-line strings, in Lua or TypeScript. Those in line comments are passed over. */
export function mapScriptStrings(source: string, map: (string: ScriptString) => string): string {
  let line = 1;
  return source.replace(STRING_OR_COMMENT, (whole, quote: string | undefined, text: string, offset: number) => {
    if (whole === '\n') line++;
    return quote ? quote + map({ text, offset, line }) + quote : whole;
  });
}

/** Whether it can stand between any quotes as it is. A name that would need escapes is never written into code. */
export const isPlainText = (text: string): boolean => !/["'`\\\p{Cc}]|\$\{/u.test(text);

export const staleNameWarning = (path: string, line: number, name: string): string =>
  `${path}, line ${line}, may still mean ${name}. Change it by hand.`;
