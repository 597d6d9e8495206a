// What navigation reads of a map, beside its collision.
import type { Bounds } from '../../base/math/affine';
import { invertFlat, movedBy, placedBounds, toFlatMatrix, unionOf, widenedBy } from '../../base/math/bounds';
import type { Vec2 } from '../../base/math/quaternion';
import type { Bundle } from '../../world/bundle';
import { inObjectSpace, mergeBoxes, outlineOfBlock, shifted } from './collision';
import { collisionIndexOf } from './collision-index';
import { isStaggered, outlineOf, rangeUnder } from './grid';
import { dataOfCell, gridOf, rowsOf, setsOf, type TileMap } from './map';
import { type CellRange, forEachTile, MAX_COORDINATE } from './rows';

/** The cells, of any layer, whose shapes may reach into an area of the map's object. */
export function cellsNear(bundle: Bundle, map: TileMap, area: Bounds): CellRange | undefined {
  const inverse = map.matrix && invertFlat(toFlatMatrix(map.matrix));
  if ((map.matrix && !inverse) || map.data.layers.length === 0) return undefined;
  const { grid, overhang } = collisionIndexOf(bundle, map);
  const inMap = widenedBy(inverse ? placedBounds(inverse, area) : area, overhang);
  const range = rangeUnder(grid, map.data.layers.map(({ offset: [x, y] }) => movedBy(inMap, [-x, -y])).reduce(unionOf));
  return { ...range, minY: Math.max(range.minY, -MAX_COORDINATE), maxY: Math.min(range.maxY, MAX_COORDINATE) };
}

/** The cells of every layer whose tiles have a cost other than 1, merged, in the space of the map's object. */
export function costOutlines(bundle: Bundle, map: TileMap, range: CellRange): { outline: Vec2[]; cost: number }[] {
  const sets = setsOf(bundle, map.data);
  const grid = gridOf(map.data, sets);
  return map.data.layers.flatMap((layer) => {
    const byCost = new Map<number, Bounds[]>();
    forEachTile(rowsOf(map, layer), range, (x, y, cell) => {
      const cost = dataOfCell(sets, cell)?.cost ?? 1;
      if (cost === 1) return;
      if (!byCost.has(cost)) byCost.set(cost, []);
      byCost.get(cost)?.push({ left: x, bottom: y, right: x + 1, top: y + 1 });
    });
    return [...byCost].flatMap(([cost, cells]) => {
      const outlines = isStaggered(grid)
        ? cells.map(({ left, bottom }) => outlineOf(grid, left, bottom))
        : mergeBoxes(cells, true).map((block) => outlineOfBlock(grid, block));
      const placed = outlines.map((outline) => shifted(outline, layer.offset));
      return inObjectSpace(map, placed).map((outline) => ({ outline, cost }));
    });
  });
}
