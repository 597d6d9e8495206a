import { ANONYMOUS, MAX_STACK_FRAMES, type StackFrame } from '../../../base/problem';

/** Marks a game's own frames in a stack trace. */
export const SOURCE_SCHEME = 'game:';

/** V8 writes `at name (game:/a.ts:3:5)`, and other engines `name@game:/a.ts:3:5`. */
const FRAME = new RegExp(`^(?:\\s+at (?:(.*?) \\()?|([^\\s@]*)@)${SOURCE_SCHEME}(/[^\\s:]+):(\\d+)`, 'gm');

// V8 keeps ten frames by default, and the engine's own would crowd out the game's.
Object.assign(Error, { stackTraceLimit: Math.max(Reflect.get(Error, 'stackTraceLimit') ?? 0, 2 * MAX_STACK_FRAMES) });

/** Without what engines add for the receiver, an alias or an enclosing function. */
function plainName(name = ''): string {
  const plain = name.replace(/^(?:Object|Function|Array|Module|exports)\.| \[as .*|^.*\/<*/g, '');
  return ['', 'eval', '<anonymous>'].includes(plain) ? ANONYMOUS : plain;
}

/** The calls of game code that led to an error, innermost first. */
export function stackOf(error: unknown): StackFrame[] {
  const matches = [...(error instanceof Error ? (error.stack ?? '') : '').matchAll(FRAME)];
  return matches
    .slice(0, MAX_STACK_FRAMES)
    .map(([, v8, other, file, line]) => ({ file: decodeURI(file), line: Number(line), name: plainName(v8 ?? other) }));
}
