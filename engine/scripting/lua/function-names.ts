import { ANONYMOUS } from '../../base/problem';

const HEADER = /\bfunction\s+([\w.:]+)|([\w.]+)\s*=\s*function\b/;

/**
 * The name in the header of the function that starts on a line. Lua knows only what a caller called it, and the engine
 * calls every lifecycle function through one variable. Line 0 stands for the file's top level.
 */
export function functionNameAt(source: string, line: number): string {
  const [, declared, assigned] = HEADER.exec(source.split('\n', line)[line - 1] ?? '') ?? [];
  return declared ?? assigned ?? ANONYMOUS;
}
