// A level's origin is its bottom left, so resizing it in Tiled or LDtk can move all that it has. The last import and the
// project are moved by as much, so that what the user has added stays beside the same things.

import { type JsonObject, jsonEqual, withKey } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { hasSuffix } from '../../base/paths';
import { sceneAt } from '../../document/follow/instances';
import { poseOf } from '../../document/model/expansion';
import { type ObjectRecord, Scene } from '../../document/model/scene';
import { editValues } from '../../document/schema/field-edit';
import { OBJECT_FIELDS } from '../../document/schema/schema';
import { gridOf, setsOf } from '../../features/tilemap/map';
import { cellAt, formatRow, type Rows, rangeOf, readRows } from '../../features/tilemap/rows';
import { TILE_MAP_SUFFIX, type TileMapData } from '../../features/tilemap/schema';
import { putData } from './sides';
import { dataOf } from './tile-maps';
import { soundIn, type TileContext } from './tile-sets';

/** The share of a map's tiles that must be found at their new place. The rest may have been repainted meanwhile. */
const LEAST_SHARE = 0.75;
/** Fewer tiles than this may line up by chance. */
const LEAST_TILES = 4;

/** In cells. Undefined unless the tiles are found there better than where they were. */
function shiftBetween(before: TileMapData, after: TileMapData): Vec2 | undefined {
  const pairs = before.layers.map(({ id, rows }): [Rows, Rows] => [
    readRows(rows),
    readRows(after.layers.find((layer) => layer.id === id)?.rows ?? []),
  ]);
  const [old, now] = [0, 1].map((side) => rangeOf(pairs.map((pair) => pair[side])));
  if (!old || !now) return undefined;
  const found = ([dx, dy]: Vec2, side: 0 | 1 = 1): number => {
    let count = 0;
    for (const pair of pairs)
      for (const [y, { x, cells }] of pair[0])
        for (const [i, cell] of cells.entries())
          if (cell !== 0 && cell === cellAt(pair[side], x + i + dx, y + dy)) count++;
    return count;
  };
  const [xs, ys] = [
    [0, now.minX - old.minX, now.maxX - old.maxX],
    [0, now.maxY - old.maxY, now.minY - old.minY],
  ].map((each) => [...new Set(each)]);
  const scored = ys.flatMap((dy) => xs.map((dx) => ({ shift: [dx, dy] as Vec2, count: found([dx, dy]) })));
  const best = scored.reduce((most, each) => (each.count > most.count ? each : most));
  return best !== scored[0] && best.count >= Math.max(LEAST_TILES, LEAST_SHARE * found([0, 0], 0))
    ? best.shift
    : undefined;
}

function shiftCells(values: JsonObject, [dx, dy]: Vec2): JsonObject {
  const layers = (values.layers as JsonObject[] | undefined)?.map((layer) => {
    const rows = [...readRows((layer.rows ?? []) as string[])].flatMap(
      ([y, { x, cells }]) => formatRow(y + dy, x + dx, cells) ?? [],
    );
    return rows.length > 0 ? { ...layer, rows } : layer;
  });
  return withKey(values, 'layers', layers);
}

/** Moves every object but those that the source has left where they were, such as layers, and what hangs under a moved one. */
function shiftObjects({ registry, sides: { base, ours, theirs } }: TileContext, path: string, [dx, dy]: Vec2): void {
  const [was, now] = [base, theirs].map((files) => sceneAt({ registry, files }, path));
  const stays = ({ key }: ObjectRecord): boolean => {
    const [before, after] = [was?.get(key), now?.get(key)];
    return !!before && !!after && jsonEqual(before.values.position, after.values.position);
  };
  for (const side of [base, ours]) {
    const file = side.get(path);
    if (file?.kind !== 'scene') continue;
    const records = Array.from(file.scene.descendants(), (record) => {
      if (stays(record) || ![...file.scene.lineage(record.parent)].every(stays)) return record;
      const [x, y, z] = poseOf(record.values).position;
      return { ...record, values: editValues(OBJECT_FIELDS, record.values, {}, ['position'], [x + dx, y + dy, z]) };
    });
    side.set(path, { ...file, scene: new Scene(records, file.scene.extras) });
  }
}

/** Cells and objects must already have the same numbers and keys on all sides. */
export function alignShifts(context: TileContext, isEdited: (path: string) => boolean): void {
  const { registry, sides, warn } = context;
  const shifted = new Set<string>();
  for (const path of [...sides.theirs.keys()].filter((each) => hasSuffix(each, [TILE_MAP_SUFFIX]))) {
    const [was, mine, yours] = [sides.base, sides.ours, sides.theirs].map((side) => soundIn(registry, side, path));
    const shift = was && mine && yours && !jsonEqual(was, yours) && shiftBetween(dataOf(was), dataOf(yours));
    if (!shift) continue;
    const scenes = [...sides.theirs].flatMap(([each, file]) =>
      file.kind === 'scene' && file.scene.recordsUsing([path]).length > 0 ? each : [],
    );
    if (![path, ...scenes].some(isEdited)) continue;
    const data = dataOf(yours);
    const files = data.tileSets.map(({ tileSet }) => [tileSet, soundIn(registry, sides.theirs, tileSet) ?? {}]);
    const { kind, width, height } = gridOf(data, setsOf({ data: Object.fromEntries(files) }, data));
    putData(registry, sides.base, path, shiftCells(was, shift));
    putData(registry, sides.ours, path, shiftCells(mine, shift));
    for (const scene of kind === 'orthogonal' ? scenes.filter((each) => !shifted.has(each)) : []) {
      shiftObjects(context, scene, [shift[0] * width, shift[1] * height]);
      shifted.add(scene);
    }
    const objects =
      kind === 'orthogonal'
        ? ' and the objects of its scene have moved along'
        : ' have moved along, but not the objects that you added';
    warn(
      path,
      `The source has moved its tiles by ${shift.join(', ')} cells. Your tiles${objects}. Check any script that has their places.`,
    );
  }
}
