/** The place in `lines`, between two others, of the nearest that reads like `text`. */
function nearestLike(
  lines: readonly string[],
  text: string,
  near: number,
  from: number,
  to: number,
): number | undefined {
  const places = lines.slice(from, to).flatMap((each, i) => (each.trim() === text.trim() ? from + i : []));
  return places.sort((a, b) => Math.abs(a - near) - Math.abs(b - near))[0];
}

export const linesOf = (text: string): string[] => text.split(/\r\n|\r|\n/);

/** Where a line of one version of a file is in another. Lines count from 1. One that is gone gives way to what replaced it. */
export function followLine(before: string, after: string, line: number): number {
  if (before === after) return line;
  const [old, now, at] = [linesOf(before), linesOf(after), line - 1];
  const shorter = Math.min(old.length, now.length);
  let [head, tail] = [0, 0];
  while (head < shorter && old[head] === now[head]) head++;
  while (head + tail < shorter && old.at(-1 - tail) === now.at(-1 - tail)) tail++;
  if (at < head) return line;
  if (at >= old.length - tail) return line + now.length - old.length;
  const end = now.length - tail;
  return 1 + (nearestLike(now, old[at], at, head, end) ?? Math.min(at, Math.max(head, end - 1), now.length - 1));
}

/** The same when all that is known of the earlier version is the line's own text. */
export function findLine(text: string, line: number, lineText: string): number {
  const lines = linesOf(text);
  return 1 + (nearestLike(lines, lineText, line - 1, 0, lines.length) ?? Math.min(line, lines.length) - 1);
}

const NO_CODE = /^\s*($|--|\/\/|\/\*|\*)/;

/** The first line from this one on that is neither blank nor a comment. */
export function nextCodeLine(text: string, line: number): number {
  const found = linesOf(text).findIndex((each, i) => i >= line - 1 && !NO_CODE.test(each));
  return found < 0 ? line : found + 1;
}
