import { expect, it } from 'vitest';
import { cellsIn, rangeBetween } from './strokes';
import { readTileSet } from './tile-set';
import { weightedChooser } from './weights';

function sharesOf(weights: number[]) {
  const set = readTileSet({ tiles: weights.map((weight, i) => ({ tile: i + 1, weight })) });
  const choose = weightedChooser([{ path: '/a.tileset.json', first: 1, set }], [1, 2, 3], 7);
  const chosen = cellsIn(rangeBetween([-50, -50], [49, 49])).map(([x, y]) => choose(x, y));
  return [1, 2, 3].map((tile) => chosen.filter((each) => each === tile).length / chosen.length);
}

it('tiles come as often as their weights say, and evenly when all weigh nothing', () => {
  expect(sharesOf([9, 0, 1])).toEqual([expect.closeTo(0.9, 1.5), 0, expect.closeTo(0.1, 1.5)]);
  expect(sharesOf([0, 0, 0])).toEqual(Array(3).fill(expect.closeTo(1 / 3, 1.5)));
});
