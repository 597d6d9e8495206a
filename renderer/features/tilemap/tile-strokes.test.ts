import { readTileSet } from '@diorama/engine/features/tilemap/tile-set';
import { expect, test } from 'vitest';
import { animationStroke, solidStroke, terrainBlockStroke, terrainStroke } from './tile-strokes';

/** In tiles, from the top left of a board that is three wide. */
function spot(x, y) {
  const [column, row] = [Math.floor(x), Math.floor(y)];
  return { column, row, tile: { tile: row * 3 + column + 1 }, within: [x - column, y - row] };
}
const setOf = (tiles) => readTileSet({ tiles });

test('a 3x3 terrain is marked whole when its zones are painted row by row', () => {
  const tiles = new Map();
  const middles = [1, 2, 3, 4, 5, 6, 7].map((zone) => (zone + 0.5) / 3);
  for (const y of middles) {
    const stroke = terrainStroke(setOf([...tiles.values()]), 'ground', false);
    for (const x of middles) for (const [tile, values] of stroke(spot(x, y))) tiles.set(tile, { tile, ...values });
  }
  expect([...tiles.values()].map(({ joins }) => joins.split(' ').length)).toEqual([3, 5, 3, 5, 8, 5, 3, 5, 3]);
});

test('a block is marked by one drag from any corner, and shrinks when the pointer goes back', () => {
  const stroke = terrainBlockStroke([1, 2, 3, 4, 5, 6, 7, 8, 9], 3, 'ground', spot(2.5, 2.5));
  const joinsAt = (x, y) => Object.fromEntries([...stroke(spot(x, y))].map(([tile, { joins }]) => [tile, joins]));
  expect(joinsAt(0.5, 0.5)).toMatchObject({ 1: 'e se s', 5: 'n ne e se s sw w nw', 9: 'n w nw' });
  expect(joinsAt(1.5, 2.5)).toEqual({ 8: 'e', 9: 'w' });
});

test('erasing takes a side off a tile, or with its middle the whole tile', () => {
  const erase = (x, y) =>
    terrainStroke(setOf([{ tile: 1, terrain: 'ground', joins: 'e s' }]), 'ground', true)(spot(x, y));
  expect(erase(0.9, 0.5).get(1)).toEqual({ terrain: 'ground', joins: 's' });
  expect(erase(0.5, 0.5).get(1)).toEqual({ terrain: '', joins: '' });
});

test('a click that slips onto the next tile makes no animation, and a drag does', () => {
  const stroke = animationStroke([1, 2, 3, 4, 5, 6], spot(0.95, 0.95));
  expect([stroke(spot(1.15, 0.95)).size, stroke(spot(0.95, 1.15)).size]).toEqual([0, 0]);
  expect(stroke(spot(2.5, 0.5)).get(1).frames).toEqual([1, 2, 3]);
});

test('a slope that is clicked twice in Solid mode is a slope again', () => {
  const slope = { tile: 1, solid: false, shapes: [[0, 0, 16, 0, 16, 16]] };
  const click = (tile) => ({ ...tile, ...solidStroke(setOf([tile]), spot(0.5, 0.5))(spot(0.5, 0.5)).get(1) });
  expect(click(slope).solid).toBe(true);
  expect(click(click(slope))).toEqual(slope);
});
