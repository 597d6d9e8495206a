/** What is left of a line's start with its strings emptied, and whether it ends inside a comment or a string. */
function scan(line: string): { code: string; isInText: boolean } {
  const closed = line.replace(/"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(--.*)/g, (_, comment) => (comment ? '--' : '()'));
  const code = closed.replace(/(--|["']).*/, '');
  return { code, isInText: code !== closed };
}

/** Whether a known name could follow this start of a line: not in a comment, a string, a number or a declaration. */
export function takesKnownName(before: string): boolean {
  const { code, isInText } = scan(before);
  const declares = /\b(?:local\s+function\s+|(?:local|for)\s+(?:\w+\s*,\s*)*|function\b[\w.:\s]*\([\w\s,]*)$/;
  return !isInText && !declares.test(code) && !/\b\d+\.$/.test(code);
}

/** Any stretch of a line before its comment, with each string taken whole. */
const CODE = String.raw`(?:"(?:[^"\\]|\\.)*"|'(?:[^'\\]|\\.)*'|(?!--)[^"'])`;
const OPENS_BLOCK = String.raw`\b(?:then|do|else|repeat|function)\b(?:(?!\b(?:end|until)\b)${CODE})*`;

/** A line that leaves a block or a bracket open indents the next, and one that starts by closing it moves back out. */
export const LUA_INDENTATION = {
  increaseIndentPattern: new RegExp(String.raw`^${CODE}*(?:${OPENS_BLOCK}|[{(]\s*)(?:--.*)?$`),
  decreaseIndentPattern: /^\s*(?:(?:end|else|elseif|until)\b|[})])/,
};
