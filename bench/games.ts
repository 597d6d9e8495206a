import { type Files, startGame } from '@diorama/engine/testing/projects';
import { check } from './measure';

export type Started = Awaited<ReturnType<typeof startGame>>;

export const many = <T>(count: number, make: (i: number) => T): T[] => Array.from({ length: count }, (_, i) => make(i));

/** From 0 to 1, and the same for every side. */
export const scatter = (i: number, salt: number): number => (Math.imul(i * 7919 + salt, 0x9e3779b1) >>> 0) / 2 ** 32;

/** A game from a project's files, which must run without a problem. */
export async function gameOf(objects: unknown[], files: Files = {}): Promise<Started> {
  const started = await startGame(objects, files);
  const refuse = (): void => check(started.problems.length === 0, `the game runs (${started.problems[0]})`);
  refuse();
  started.game.problems.subscribe(refuse);
  return started;
}
