import { expect, test } from 'vitest';
import { RegionMoves } from './region-moves';

const ROWS = ['0,0: 1 2 3 4'];
const FIRST = { minX: 0, minY: 0, maxX: 0, maxY: 0 };

test('a region that is moved a cell at a time gives back the tiles that it passes over', () => {
  const moves = new RegionMoves();
  let now = { texts: ROWS, region: FIRST };
  for (let i = 0; i < 3; i++) now = moves.move(now.texts, now.region, [1, 0]);
  expect(now).toEqual({ texts: ['1,0: 2 3 1'], region: { ...FIRST, minX: 3, maxX: 3 } });
});

test('a copy leaves its tiles behind, and moves on without leaving more', () => {
  const moves = new RegionMoves();
  const copy = moves.move(ROWS, FIRST, [1, 0], true);
  expect(moves.move(copy.texts, copy.region, [1, 0]).texts).toEqual(['0,0: 1 2 1 4']);
});

test('the region goes with its tiles through undo and redo, and stays through other edits', () => {
  const moves = new RegionMoves();
  const { texts, region } = moves.move(ROWS, FIRST, [0, 2]);
  expect(moves.regionFor([...ROWS], region)).toEqual(FIRST);
  expect(moves.regionFor(texts, FIRST)).toEqual(region);
  expect(moves.regionFor(['0,0: 4'], region)).toBe(region);
});
