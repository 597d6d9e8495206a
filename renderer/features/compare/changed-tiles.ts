import type { JsonObject } from '@diorama/engine/base/json';
import { transformAll } from '@diorama/engine/base/math/affine';
import { invertFlat, placedBounds, toFlatMatrix } from '@diorama/engine/base/math/bounds';
import { plus } from '@diorama/engine/base/math/vec2';
import { rooted } from '@diorama/engine/base/paths';
import type { Difference } from '@diorama/engine/document/commands/comparison';
import { componentAddress } from '@diorama/engine/document/model/ids';
import { checkValues } from '@diorama/engine/document/schema/field-check';
import { liveData } from '@diorama/engine/document/schema/field-values';
import { outlineOf, rangeUnder } from '@diorama/engine/features/tilemap/grid';
import { gridOf, setsOf, type TileMap } from '@diorama/engine/features/tilemap/map';
import { type CellRange, cellAt, type Rows, readRows } from '@diorama/engine/features/tilemap/rows';
import { type LayerData, type TileMapData, tileMapType } from '@diorama/engine/features/tilemap/schema';
import type { Overlay } from '../../viewport/overlay';
import type { Stage } from '../../viewport/stage';

type Kind = Difference['change'];

/** In one layer and one frame. More would cost more than they tell. */
const MAX_CELLS = 4000;

const oldLayers = new WeakMap<JsonObject, LayerData[]>();

/** None if the values have a fault. */
function layersIn(values: JsonObject): LayerData[] {
  if (!oldLayers.has(values)) {
    const isSound = checkValues(tileMapType.storedFields, values).every(({ severity }) => severity !== 'error');
    oldLayers.set(values, isSound ? (liveData(tileMapType.fields, values) as object as TileMapData).layers : []);
  }
  return oldLayers.get(values) ?? [];
}

function changedCells(old: Rows, now: Rows, range: CellRange): { x: number; y: number; kind: Kind }[] {
  const cells: ReturnType<typeof changedCells> = [];
  for (const y of new Set([...old.keys(), ...now.keys()])) {
    // Rows with the same text are one object.
    if (y < range.minY || y > range.maxY || old.get(y) === now.get(y)) continue;
    const rows = [old, now].flatMap((each) => each.get(y) ?? []);
    const end = Math.min(range.maxX + 1, Math.max(...rows.map(({ x, cells: { length } }) => x + length)));
    for (let x = Math.max(range.minX, Math.min(...rows.map((row) => row.x))); x < end; x++) {
      const [was, is] = [cellAt(old, x, y), cellAt(now, x, y)];
      if (was !== is) cells.push({ x, y, kind: was === 0 ? 'added' : is === 0 ? 'removed' : 'changed' });
      if (cells.length === MAX_CELLS) return cells;
    }
  }
  return cells;
}

function paintMap(
  overlay: Overlay,
  stage: Stage,
  map: TileMap,
  before: LayerData[],
  colors: Record<Kind, string>,
): void {
  const [matrix, grid] = [stage.matrixOf(map), gridOf(map.data, setsOf(stage.preview.game.bundle, map.data))];
  const inverse = invertFlat(toFlatMatrix(matrix));
  if (!inverse) return;
  const { left, bottom, right, top } = placedBounds(inverse, overlay.viewpoint.visible);
  const paths = { added: new Path2D(), changed: new Path2D(), removed: new Path2D() };
  const { layers } = map.data;
  const hasId = (list: LayerData[], id: string): boolean => list.some((each) => each.id === id);
  // A layer that has been renamed is the one in its place.
  const pairs = layers.map((layer, i) => ({
    layer,
    old:
      before.find(({ id }) => id === layer.id) ?? (before[i] && !hasId(layers, before[i].id) ? before[i] : undefined),
  }));
  const gone = before.filter((old) => !pairs.some((pair) => pair.old === old));
  for (const { layer, old } of [...pairs, ...gone.map((each) => ({ layer: { ...each, rows: [] }, old: each }))]) {
    const [dx, dy] = layer.offset;
    const range = rangeUnder(grid, { left: left - dx, bottom: bottom - dy, right: right - dx, top: top - dy });
    for (const { x, y, kind } of changedCells(readRows(old?.rows ?? []), readRows(layer.rows), range)) {
      const corners = outlineOf(grid, x, y).map((corner) => plus(corner, layer.offset));
      overlay.trace(paths[kind], transformAll(matrix, corners));
    }
  }
  for (const kind of ['added', 'changed', 'removed'] as const)
    overlay.paint(paths[kind], { fill: `${colors[kind]}40`, stroke: colors[kind], width: 1 });
}

/** Marks the cells that differ from the `old` values of a map's file, wherever the scene shows that map. */
export function paintChangedTiles(
  overlay: Overlay,
  stage: Stage,
  file: string,
  old: JsonObject,
  colors: Record<Kind, string>,
): void {
  const { preview } = stage;
  for (const address of preview.scene.withType(tileMapType.name))
    for (const { key, record } of preview.scene.get(address)?.components ?? []) {
      const map = rooted(record.file ?? '') === file ? preview.componentAt(componentAddress(address, key)) : undefined;
      if (map?.enabled) paintMap(overlay, stage, map as TileMap, layersIn(old), colors);
    }
}
