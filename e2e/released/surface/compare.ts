/** A line like `command set needs [object field value]`. Asking for less keeps the promise, and asking for more breaks it. */
const NEEDS = /^(.* needs) \[(.*)\]$/;
/** An argument that has come to take any value still takes what it did. */
const ARGUMENT_TYPE = /^(function \S+ argument \d+ is) \S+$/;

const wordsOf = (text: string): string[] => text.split(' ').filter(Boolean);

/** The promised lines that today's surface does not keep. */
export function brokenPromises(promised: readonly string[], current: readonly string[]): string[] {
  const kept = new Set(current);
  const needs = new Map(
    current.map((line) => NEEDS.exec(line)).flatMap((match) => (match ? [[match[1], match[2]]] : [])),
  );
  return promised.filter((line) => {
    if (kept.has(line.replace(ARGUMENT_TYPE, '$1 any'))) return false;
    const [, subject, before] = NEEDS.exec(line) ?? [];
    const now = needs.get(subject);
    return now === undefined ? !kept.has(line) : !wordsOf(now).every((name) => wordsOf(before).includes(name));
  });
}
