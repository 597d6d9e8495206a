import { expect } from 'vitest';
import { hashGame } from '../world/hash';
import { restoreSnapshot, takeSnapshot } from '../world/snapshot';

/** Plays on from here twice, the second time from a snapshot, and expects the same state. */
export function expectToRewind({ game, step }, steps: number) {
  const snapshot = takeSnapshot(game);
  step(steps);
  const straight = hashGame(game);
  restoreSnapshot(game, snapshot);
  step(steps);
  expect(hashGame(game)).toBe(straight);
}
