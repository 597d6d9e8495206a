import { expect, test } from 'vitest';
import { exportFindings, gameIdFor, newGameId } from './export-settings';

const faultsOf = (settings) =>
  exportFindings({ gameId: '', gameVersion: '', exportPresets: [], ...settings }).map(({ field }) => field);

test('any name gives an id that stores take, and that another name does not give', () => {
  const ids = ['Café Rush!', '2048', '冒険', '物語', ''].map(gameIdFor);
  expect([ids[0], new Set(ids).size]).toEqual(['games.diorama.caferush', ids.length]);
  expect([...ids, newGameId('')].flatMap((gameId) => faultsOf({ gameId }))).toEqual([]);
});

test('an id, a version or a preset that would fail an export is an error on its field', () => {
  const exportPresets = [{ name: 'a' }, { name: 'a' }];
  expect(faultsOf({ gameId: 'my game', gameVersion: '1.0', exportPresets })).toEqual([
    'gameId',
    'gameVersion',
    'exportPresets[1].name',
  ]);
});
