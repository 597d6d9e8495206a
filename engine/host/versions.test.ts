import { expect, test } from 'vitest';
import { versionBeside } from './versions';

const VERSIONS = [
  [20, 'overwritten'],
  [20, 'written'],
  [30, 'discarded'],
  [40, 'written'],
  [60, 'overwritten'],
  [60, 'written'],
].map(([time, reason]) => ({ id: `${reason} ${time}`, path: '/map', time, reason }));

test.each([
  [10, 'written', 'overwritten 20'],
  [20, 'overwritten', 'overwritten 20'],
  [20, 'written', 'written 20'],
  [35, 'written', 'written 20'],
  [50, 'written', 'overwritten 60'],
  [70, 'overwritten', 'written 60'],
])('beside a version at %d that was %s, a map is as %s', (time, reason, id) => {
  expect(versionBeside(VERSIONS, { path: '/scene', time, reason }, '/map').id).toBe(id);
  expect(versionBeside(VERSIONS, { path: '/scene', time, reason }, '/other')).toBeUndefined();
});
