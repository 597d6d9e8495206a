// Finds and replaces in texts. It runs in a worker, since a regular expression can take for ever.

export interface Query {
  text: string;
  matchesCase: boolean;
  isWholeWord: boolean;
  isRegex: boolean;
  /** Patterns apart by commas, such as `*.lua, enemies/, !old`. Empty for every file. */
  files: string;
}

export interface Match {
  /** Where it starts in the file. */
  offset: number;
  /** From 1, as the columns are. */
  line: number;
  columns: [first: number, end: number];
  /** The part of its first line that is shown. */
  before: string;
  text: string;
  after: string;
  /** What would take its place. */
  replacement: string;
}

export interface Results {
  files: { path: string; count: number; matches: Match[] }[];
  count: number;
}

/** Matches past this many are counted and replaced, but not listed. */
export const MAX_LISTED = 10_000;
const SHOWN_BEFORE = 40;
const SHOWN_AFTER = 200;

const escaped = (text: string): string => text.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&');

/** Throws a `SyntaxError` for a regular expression that is not valid. */
export function patternOf({ text, matchesCase, isWholeWord, isRegex }: Query): RegExp {
  const [source, flags] = [isRegex ? text : escaped(text), matchesCase ? 'gm' : 'gmi'];
  // Compiled by itself first, so that an error quotes what was typed.
  const plain = new RegExp(source, flags);
  const letter = '[\\w\\u00c0-\\u1fff]';
  return isWholeWord ? new RegExp(`(?<!${letter})(?:${source})(?!${letter})`, flags) : plain;
}

/** A pattern matches any part of a path, and one with `*` the end of it. `!` leaves files out. */
function fileFilter(patterns: string): (path: string) => boolean {
  const all = patterns.split(',').flatMap((each) => each.trim() || []);
  const toRegex = (pattern: string): RegExp =>
    new RegExp(pattern.split(/\*+/).map(escaped).join('.*') + (pattern.includes('*') ? '$' : ''), 'i');
  const included = all.filter((each) => !each.startsWith('!')).map(toRegex);
  const excluded = all.filter((each) => each.startsWith('!') && each !== '!').map((each) => toRegex(each.slice(1)));
  return (path) =>
    (included.length === 0 || included.some((each) => each.test(path))) && !excluded.some((each) => each.test(path));
}

/** With a regular expression, `$1`, `$<name>`, `$&`, `\n` and `\t` have their usual meanings. */
function expand(template: string, query: Query, match: RegExpExecArray): string {
  if (!query.isRegex) return template;
  return template.replace(/\$(\d\d?|[&$])|\$<(\w+)>|\\([nt\\])/g, (whole, group, name, letter) => {
    if (letter === 'n') return match.input.includes('\r\n') ? '\r\n' : '\n';
    if (letter) return letter === 't' ? '\t' : '\\';
    if (name) return match.groups && name in match.groups ? (match.groups[name] ?? '') : whole;
    if (group === '$' || group === '&') return group === '$' ? '$' : match[0];
    return Number(group) < match.length ? (match[Number(group)] ?? '') : whole;
  });
}

function* matchesIn(text: string, pattern: RegExp): Generator<RegExpExecArray> {
  // JavaScript sees an empty line between a carriage return and its line feed.
  for (const match of text.matchAll(pattern))
    if (match[0] !== '' || text.slice(match.index - 1, match.index + 1) !== '\r\n') yield match;
}

export function search(texts: ReadonlyMap<string, string>, query: Query, template: string): Results {
  const [pattern, isWanted] = [patternOf(query), fileFilter(query.files)];
  const results: Results = { files: [], count: 0 };
  for (const path of [...texts.keys()].filter(isWanted).sort()) {
    const text = texts.get(path) as string;
    const file: Results['files'][number] = { path, count: 0, matches: [] };
    let [line, lineStart, lineEnd] = [0, 0, -1];
    for (const match of matchesIn(text, pattern)) {
      file.count++;
      if (++results.count > MAX_LISTED) continue;
      for (; lineEnd < match.index; line++) {
        lineStart = lineEnd + 1;
        lineEnd = text.indexOf('\n', lineStart);
        if (lineEnd < 0) lineEnd = text.length;
      }
      const [start, end] = [match.index, Math.min(match.index + match[0].length, lineEnd)];
      const isCut = start - lineStart > SHOWN_BEFORE;
      file.matches.push({
        offset: start,
        line,
        columns: [start - lineStart + 1, end - lineStart + 1],
        before: (isCut ? '…' : '') + text.slice(Math.max(lineStart, start - SHOWN_BEFORE), start).trimStart(),
        text: text.slice(start, Math.min(end, start + SHOWN_AFTER)),
        after: text.slice(end, Math.min(lineEnd, end + SHOWN_AFTER)).trimEnd(),
        replacement: expand(template, query, match).slice(0, SHOWN_AFTER),
      });
    }
    if (file.count > 0) results.files.push(file);
  }
  return results;
}

/** Narrows a replacement to one file, or to one match of it. */
export interface Only {
  path: string;
  offset?: number;
}

export interface Replaced {
  /** The new text of each file that changes. */
  texts: [path: string, text: string][];
  count: number;
}

export function replace(texts: ReadonlyMap<string, string>, query: Query, template: string, only?: Only): Replaced {
  const pattern = patternOf(query);
  const replaced: Replaced = { texts: [], count: 0 };
  for (const path of only ? [only.path] : [...texts.keys()].filter(fileFilter(query.files)).sort()) {
    const text = texts.get(path) ?? '';
    let [result, copied, count] = ['', 0, 0];
    for (const match of matchesIn(text, pattern)) {
      if (only?.offset !== undefined && only.offset !== match.index) continue;
      result += text.slice(copied, match.index) + expand(template, query, match);
      copied = match.index + match[0].length;
      count++;
    }
    result += text.slice(copied);
    if (result === text) continue;
    replaced.texts.push([path, result]);
    replaced.count += count;
  }
  return replaced;
}
