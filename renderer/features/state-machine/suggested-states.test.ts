import { expect, test } from 'vitest';
import { suggestedStates } from './suggested-states';

const statesFor = (names) => suggestedStates(names.split(',')).map(({ values }) => values);

test('animations that differ by a direction become one state, with the smallest set that holds them', () => {
  expect(statesFor('walk_down,hurt,walk_side,walk_up,Run Left,Run Right,fly-up,fly-up-left')).toEqual([
    { name: 'walk', directions: 'four', animation: 'walk_side', down: 'walk_down', up: 'walk_up' },
    { name: 'hurt', animation: 'hurt' },
    { name: 'Run', directions: 'two', animation: 'Run Right', left: 'Run Left' },
    { name: 'fly', directions: 'eight', animation: '', up: 'fly-up', upLeft: 'fly-up-left' },
  ]);
});

test('a name that only ends like a direction stays a state of its own', () => {
  expect(statesFor('get_up,pickup').map(({ name }) => name)).toEqual(['get_up', 'pickup']);
});
