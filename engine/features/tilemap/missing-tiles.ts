import type { Json, JsonObject } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import type { Finding } from '../../base/problem';
import type { PictureSizes } from '../../document/schema/schema';
import { tileOf } from './cell';
import { numberInMap, setOfTile, setsOf, type UsedSet } from './map';
import { type PlacedCell, type Row, readRows, withCells } from './rows';
import { firstNumberOfNextSet, type TileMapData } from './schema';
import { picturesByNumber, type TilePicture } from './tile-set';

/** A row that a stroke has not changed is the same object, so checking a map costs what was painted. */
const tilesByRow = new WeakMap<Row, number[]>();

function tilesIn(row: Row): number[] {
  const tiles = tilesByRow.get(row) ?? [...new Set(row.cells.map(tileOf))].filter((tile) => tile > 0);
  tilesByRow.set(row, tiles);
  return tiles;
}

/** Undefined while the size of the sheet is unknown, when nothing can be said. */
function tilesOf({ set }: UsedSet, sizeOf: PictureSizes): ReadonlyMap<number, TilePicture> | undefined {
  return set.image === '' || sizeOf(set.image)
    ? picturesByNumber(set, (image): Vec2 => sizeOf(image) ?? [1, 1])
    : undefined;
}

/** Whether a map with these sets shows anything for a tile number. It errs toward yes. */
export function tileTester(sets: readonly UsedSet[], sizeOf: PictureSizes): (tile: number) => boolean {
  const known = new Map(sets.map((used) => [used, tilesOf(used, sizeOf)]));
  return (tile) => {
    const used = setOfTile(sets, tile);
    if (!used) return false;
    const own = tile - used.first + 1;
    // A tile with no picture may still be there to collide.
    return used.set.byNumber.has(own) || known.get(used)?.has(own) !== false;
  };
}

function missingTiles({ layers }: TileMapData, exists: (tile: number) => boolean): Finding[] {
  return layers.flatMap(({ id, rows: texts }, i): Finding | [] => {
    const rows = [...readRows(texts)].filter(([, row]) => !tilesIn(row).every(exists));
    if (rows.length === 0) return [];
    const tiles = [...new Set(rows.flatMap(([, row]) => tilesIn(row)))]
      .filter((tile) => !exists(tile))
      .sort((a, b) => a - b);
    const erased = rows.flatMap(([y, { x, cells }]) =>
      [...cells].flatMap((cell, at): PlacedCell | [] =>
        cell !== 0 && !exists(tileOf(cell)) ? { x: x + at, y, cell: 0 } : [],
      ),
    );
    const field = `layers[${i}].rows`;
    const list = `${tiles.slice(0, 5).join(', ')}${tiles.length > 5 ? ' and more' : ''}`;
    const message = `The layer "${id}" uses tiles that its tile sets do not have: ${list}. Restore them in the picture, or erase them.`;
    return {
      severity: 'warning',
      field,
      message,
      quickFix: { label: 'Erase them', set: [{ field, value: withCells(texts, erased) }] },
    };
  });
}

/** A set that has grown into the numbers of the next one can be listed again, further on. */
function unreachableTiles(data: TileMapData, sets: UsedSet[], sizeOf: PictureSizes): Finding[] {
  return sets.flatMap((used, i): Finding | [] => {
    if (!sets[i + 1] || used.set.numbering.length === 0) return [];
    const last = [...(tilesOf(used, sizeOf)?.keys() ?? [])].reduce((a, b) => Math.max(a, b), 1);
    if (numberInMap(sets, used.path, last) !== undefined) return [];
    const value: Json = [...data.tileSets, { tileSet: used.path, first: firstNumberOfNextSet(data.tileSets) }];
    const message = `${used.path} has grown, and this map has no free numbers for its new tiles. The old ones are as they were.`;
    return {
      severity: 'warning',
      field: 'tileSets',
      message,
      quickFix: { label: 'Make room for them', set: [{ field: 'tileSets', value }] },
    };
  });
}

export function checkTiles(
  data: TileMapData,
  read: (path: string) => JsonObject | undefined,
  sizeOf: PictureSizes,
): Finding[] {
  const files = data.tileSets.map(({ tileSet }) => [tileSet, read(tileSet)] as const);
  // A set that is missing or invalid has an error of its own.
  if (files.length === 0 || files.some(([, values]) => !values)) return [];
  const sets = setsOf({ data: Object.fromEntries(files) as Record<string, JsonObject> }, data);
  return [...missingTiles(data, tileTester(sets, sizeOf)), ...unreachableTiles(data, sets, sizeOf)];
}
