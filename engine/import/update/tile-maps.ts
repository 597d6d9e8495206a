// A map numbers the tiles of all its sets in one range, and Tiled hands those ranges out again at every save. All three
// sides get the same ranges, so that a number means one picture when cells are compared.
import { type JsonObject, jsonEqual, withKey } from '../../base/json';
import { hasSuffix } from '../../base/paths';
import { liveData } from '../../document/schema/field-values';
import { cellOf, orientationOf, tileOf } from '../../features/tilemap/cell';
import { formatRow, readRows } from '../../features/tilemap/rows';
import { TILE_MAP_SUFFIX, type TileMapData, tileMapType } from '../../features/tilemap/schema';
import { lean } from '../scene-builder';
import { putData } from './sides';
import { type Renumbering, soundIn, type TileContext } from './tile-sets';

type SetUse = TileMapData['tileSets'][number];

export const dataOf = (values: JsonObject): TileMapData => liveData(tileMapType.fields, values) as TileMapData;
const usesOf = (values: JsonObject | undefined): SetUse[] =>
  values ? dataOf(values).tileSets.toSorted((a, b) => a.first - b.first) : [];

/** By tile set, the numbers within it that the map has painted. */
function paintedTiles(values: JsonObject | undefined): Map<string, Set<number>> {
  const numbers = new Set<number>();
  for (const { rows } of values ? dataOf(values).layers : [])
    for (const { cells } of readRows(rows).values()) for (const cell of cells) numbers.add(tileOf(cell));
  const uses = usesOf(values);
  const painted = new Map(uses.map(({ tileSet }) => [tileSet, new Set<number>()]));
  for (const number of numbers) {
    const use = uses.findLast(({ first }) => first <= number);
    if (use) painted.get(use.tileSet)?.add(number - use.first + 1);
  }
  return painted;
}

/** The map with its cells in the ranges that start at `firsts`. */
function withRanges(values: JsonObject, firsts: Map<string, number>, sets?: Map<string, Renumbering>): JsonObject {
  const uses = usesOf(values);
  const known = new Map<number, number>();
  const translate = (cell: number): number => {
    if (!known.has(cell)) {
      const use = uses.findLast(({ first }) => first <= tileOf(cell));
      const tile = tileOf(cell) - (use?.first ?? 0) + 1;
      const number =
        use && (firsts.get(use.tileSet) ?? use.first) - 1 + (sets?.get(use.tileSet)?.numberOf(tile) ?? tile);
      known.set(cell, number === undefined ? cell : cellOf(number, orientationOf(cell)));
    }
    return known.get(cell) as number;
  };
  const layers = (values.layers as JsonObject[] | undefined)?.map((layer) => {
    const texts = (layer.rows ?? []) as string[];
    const rows = Array.from(readRows(texts), ([y, { x, cells }], i) =>
      cells.every((cell) => translate(cell) === cell) ? texts[i] : (formatRow(y, x, cells.map(translate)) ?? texts[i]),
    );
    return rows.length > 0 ? { ...layer, rows } : layer;
  });
  return withKey(values, 'layers', layers);
}

function withSets(values: JsonObject, paths: string[], firsts: Map<string, number>): JsonObject {
  const tileSets = paths.map((tileSet) => ({ tileSet, first: firsts.get(tileSet) }));
  return withKey(values, 'tileSets', lean(tileMapType.fields, { tileSets }).tileSets);
}

/** Returns the source's map with only its own tile sets, which is what the next import compares with. */
function alignTileMap(context: TileContext, path: string, sets: Map<string, Renumbering>): JsonObject | undefined {
  const { registry, sides, warn } = context;
  const versions = [sides.base, sides.ours, sides.theirs].map((side) => soundIn(registry, side, path));
  const [was, mine, yours] = versions;
  const [oldUses, myUses, freshUses] = versions.map(usesOf);
  const [oldSets, mySets, freshSets] = [oldUses, myUses, freshUses].map((uses) => uses.map(({ tileSet }) => tileSet));
  if (!yours) return undefined;
  // A map that lists one set twice has no one range for it.
  if ([oldSets, mySets, freshSets].some((paths) => new Set(paths).size < paths.length)) return undefined;

  const [oldTiles, myTiles, freshTiles] = versions.map(paintedTiles);
  const firsts = new Map<string, number>();
  let next = 1;
  for (const { tileSet, first } of [...myUses, ...freshUses, ...oldUses]) {
    if (firsts.has(tileSet)) continue;
    const renumbering = sets.get(tileSet);
    const fresh = Array.from(freshTiles.get(tileSet) ?? [], (tile) => renumbering?.numberOf(tile) ?? tile);
    const painted = [...(oldTiles.get(tileSet) ?? []), ...(myTiles.get(tileSet) ?? []), ...fresh];
    const start = Math.max(first, next);
    firsts.set(tileSet, start);
    next = start + painted.reduce((most, tile) => Math.max(most, tile), renumbering?.highest ?? 1);
    if (start !== first && mySets.includes(tileSet))
      warn(
        path,
        `Its numbers for ${tileSet} now start at ${start}, not ${first}, since the set before has grown. Its cells have followed. Check any script that has these numbers.`,
      );
  }

  const own = withSets(
    withRanges(yours, firsts, sets),
    dataOf(yours).tileSets.map(({ tileSet }) => tileSet),
    firsts,
  );
  putData(registry, sides.theirs, path, own);
  if (!mine) return own;
  const [base, ours] = [was && withRanges(was, firsts), withRanges(mine, firsts)];
  // A set that one side has taken off the map stays if the other has painted with it since.
  const isStillPainted = (tileSet: string, side: JsonObject): boolean => {
    const first = firsts.get(tileSet) ?? 0;
    const end = Math.min(...[...firsts.values()].filter((each) => each > first));
    const cellsOf = (values: JsonObject): Set<string> => {
      const found = new Set<string>();
      for (const { rows } of dataOf(values).layers)
        for (const [y, { x, cells }] of readRows(rows))
          for (const [i, cell] of cells.entries())
            if (tileOf(cell) >= first && tileOf(cell) < end) found.add(`${x + i} ${y} ${cell}`);
      return found;
    };
    const before = cellsOf(base ?? {});
    return [...cellsOf(side)].some((cell) => !before.has(cell));
  };
  const kept = [...new Set([...dataOf(mine).tileSets.map(({ tileSet }) => tileSet), ...freshSets])].filter(
    (tileSet) =>
      !oldSets.includes(tileSet) ||
      (mySets.includes(tileSet) && freshSets.includes(tileSet)) ||
      isStillPainted(tileSet, mySets.includes(tileSet) ? ours : own),
  );
  const { tileSets } = withSets({}, kept, firsts);
  const shared = jsonEqual(usesOf({ tileSets }), myUses) ? mine.tileSets : tileSets;
  if (base) putData(registry, sides.base, path, withKey(base, 'tileSets', shared));
  putData(registry, sides.ours, path, withKey(ours, 'tileSets', shared));
  putData(registry, sides.theirs, path, withKey(own, 'tileSets', shared));
  return own;
}

/** Returns, by path, the source's maps as the record is to keep them. */
export function alignTileMaps(context: TileContext, sets: Map<string, Renumbering>): Map<string, JsonObject> {
  const paths = [...context.sides.theirs.keys()].filter((path) => hasSuffix(path, [TILE_MAP_SUFFIX]));
  return new Map(
    paths.flatMap((path) => {
      const own = alignTileMap(context, path, sets);
      return own ? [[path, own]] : [];
    }),
  );
}
