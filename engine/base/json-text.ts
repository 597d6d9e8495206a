import {
  findNodeAtLocation,
  getNodeValue,
  type Node,
  type ParseError,
  parseTree,
  printParseErrorCode,
} from 'jsonc-parser';
import type { PathStep } from './field-path';
import type { Json } from './json';
import { LIMITS } from './limits';
import { ProblemError } from './problem';
import { lineAt } from './text';

const SYNTAX_MESSAGES: Record<string, string> = {
  InvalidSymbol: 'This is not JSON. Put text in straight double quotes',
  PropertyNameExpected: 'A name in double quotes is expected here',
  ValueExpected: 'A value is missing here',
  ColonExpected: 'A colon is missing here',
  CommaExpected: 'A comma is missing before this',
  CloseBraceExpected: 'A closing } is missing; the file may have been cut short',
  CloseBracketExpected: 'A closing ] is missing; the file may have been cut short',
  EndOfFileExpected: 'There is more text after the end of the JSON',
  UnexpectedEndOfString: 'A closing quote is missing on this line',
  UnexpectedEndOfComment: 'A comment is never closed',
  InvalidEscapeCharacter: 'A backslash in text must be doubled, and paths use "/"',
};

/** Both parsers and every later walk recurse, so depth is measured first, without recursion. */
function refuseDeepNesting(path: string, text: string): void {
  let depth = 0;
  for (const token of text.matchAll(/"[^"\\\n]*(?:\\.[^"\\\n]*)*"|\/\/.*|[[\]{}]/g)) {
    if (token[0].length > 1) continue;
    depth = Math.max(0, depth + (token[0] === '[' || token[0] === '{' ? 1 : -1));
    if (depth > LIMITS.jsonDepth) {
      const line = lineAt(text, token.index);
      throw new ProblemError(path, `Brackets nest more than ${LIMITS.jsonDepth} deep. Flatten the value.`, { line });
    }
  }
}

/** Parses JSON as people write it, comments and trailing commas included. */
export function parseJson(path: string, text: string): Json {
  refuseDeepNesting(path, text);
  try {
    return JSON.parse(text);
  } catch {
    // The slower parser below either accepts the text or knows where it goes wrong.
  }
  if (text.trim() === '') {
    throw new ProblemError(path, 'The file is empty. Restore it from a backup, or delete it.', { line: 1 });
  }
  const marker = /^(<{7}|={7}|>{7})(\s|$)/m.exec(text);
  if (marker) {
    const message = 'A merge conflict is unresolved. Keep one side and remove the <<<<<<<, ======= and >>>>>>> lines.';
    throw new ProblemError(path, message, { line: lineAt(text, marker.index) });
  }
  const errors: ParseError[] = [];
  const tree = parseTree(text, errors, { allowTrailingComma: true });
  if (tree && errors.length === 0) return getNodeValue(tree);
  const cause = (errors[0] && SYNTAX_MESSAGES[printParseErrorCode(errors[0].error)]) ?? 'This is not valid JSON';
  throw new ProblemError(path, `${cause}. Fix it in a text editor.`, { line: lineAt(text, errors[0]?.offset ?? 0) });
}

/** Finds the lines that values are written on. Build one only when there is something to report. */
export class LineFinder {
  readonly root: Node | undefined;
  private readonly lineStarts: number[];

  constructor(text: string) {
    this.root = parseTree(text, [], { allowTrailingComma: true });
    this.lineStarts = [0, ...Array.from(text.matchAll(/\r\n|\r|\n/g), (match) => match.index + match[0].length)];
  }

  /** The line of the value at `steps`, or of the nearest value around it that the text does hold. */
  lineOf(steps: readonly PathStep[]): number {
    let node = this.root;
    for (const step of steps) {
      const child = node && findNodeAtLocation(node, [step]);
      if (!child) break;
      node = child;
    }
    let [low, high] = [0, this.lineStarts.length];
    while (high - low > 1) {
      const middle = (low + high) >> 1;
      if (this.lineStarts[middle] <= (node?.offset ?? 0)) low = middle;
      else high = middle;
    }
    return low + 1;
  }
}

/** The names and values of an object in sound JSON, as they are written, so with any name that comes twice. */
export function membersAt(text: string, steps: PathStep[]): [string, Json][] {
  const tree = parseTree(text, [], { allowTrailingComma: true });
  const members = (tree && findNodeAtLocation(tree, steps)?.children) ?? [];
  return members.map(({ children: [name, value] = [] }) => [name.value, getNodeValue(value)]);
}
