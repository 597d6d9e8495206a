export interface Token {
  kind: 'name' | 'number' | 'string' | 'symbol';
  /** For a string, its content. */
  text: string;
  line: number;
  /** Where it starts in the source, and where the next could. */
  start: number;
  end: number;
}

const TOKEN = new RegExp(
  [
    /(?<comment>--\[(?<a>=*)\[[\s\S]*?(?:\]\k<a>\]|$)|--[^\n]*|[ \t-\r]+)/,
    /\[(?<b>=*)\[(?<long>[\s\S]*?)(?:\]\k<b>\]|$)/,
    /(?<quoted>"(?:[^"\\\n]|\\(?:z\s*(?!\s)|\r\n|[^z]))*"|'(?:[^'\\\n]|\\(?:z\s*(?!\s)|\r\n|[^z]))*')/,
    /(?<number>0[xX][\da-fA-F]+(?:\.[\da-fA-F]+)?(?:[pP][+-]?\d+)?|(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?)/,
    /(?<name>[A-Za-z_]\w*)/,
    /\.\.\.?|[\ud800-\udbff]?[\s\S]/,
  ]
    .map(({ source }) => source)
    .join('|'),
  'g',
);

const ESCAPES: Record<string, string> = { n: '\n', t: '\t', r: '\r' };

/** Splits Lua into tokens, without comments. It never fails, so a file that does not compile still yields most of them. */
export function tokenize(source: string): Token[] {
  const tokens: Token[] = [];
  let line = 1;
  for (const { 0: text, groups = {}, index: start } of source.matchAll(TOKEN)) {
    const end = start + text.length;
    const { comment, long, quoted, number, name } = groups;
    const content = long ?? quoted?.slice(1, -1).replace(/\\([\s\S])/g, (_, letter) => ESCAPES[letter] ?? letter);
    if (content !== undefined) tokens.push({ kind: 'string', text: content, line, start, end });
    else if (!comment) tokens.push({ kind: number ? 'number' : name ? 'name' : 'symbol', text, line, start, end });
    if (text.includes('\n')) line += text.split('\n').length - 1;
  }
  return tokens;
}
