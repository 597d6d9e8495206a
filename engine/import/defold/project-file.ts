import { ProblemError } from '../../base/problem';

export const PROJECT_FILE = '/game.project';

/** By `section.key`. */
export function parseSettings(text: string): Map<string, string> {
  const settings = new Map<string, string>();
  let section = '';
  for (const [i, raw] of text.split(/\r\n|\r|\n/).entries()) {
    const line = raw.trim();
    const equals = line.indexOf('=');
    if (line.startsWith('[') && line.endsWith(']')) section = line.slice(1, -1).trim();
    else if (equals > 0 && section !== '')
      settings.set(`${section}.${line.slice(0, equals).trim()}`, line.slice(equals + 1).trim());
    else if (!/^([#;]|$)/.test(line))
      throw new ProblemError(
        PROJECT_FILE,
        `Expected a [section] or a key = value in one, and found "${line.slice(0, 40)}".`,
        { line: i + 1 },
      );
  }
  return settings;
}

/** The addresses may hold passwords. */
export const isDependencyKey = (key: string): boolean => /^project\.dependencies(#\d+)?$/.test(key);

/** The address of each library. Older projects list them all under one key. */
export function dependenciesOf(settings: ReadonlyMap<string, string>): string[] {
  const values = [...settings].filter(([key]) => isDependencyKey(key));
  return [...new Set(values.flatMap(([, value]) => value.split(/[,\s]+/)).filter(Boolean))];
}
