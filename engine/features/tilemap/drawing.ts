import { materialOf, tagsOf } from '../../assets/material/drawing/materials';
import { transformPoint } from '../../base/math/affine';
import type { Color } from '../../document/schema/fields';
import type { Drawer, Drawing, Painter } from '../../render/drawing';
import { indexOf } from '../../world/entity';
import { buildLayer, type LayerMesh } from './drawing/layer';
import { Overview, RowVersions } from './drawing/overview';
import { type Sheets, sheetsOf } from './drawing/sheets';
import { windowsOf } from './drawing/window';
import { boundsOfRange } from './grid';
import { gridOf, rangeOfMap, rowsOf, setsOf, type TileMap } from './map';
import { type CellRange, rangeOf } from './rows';
import { type TileMapData, tileMapType } from './schema';
import { areaOf } from './strokes';

/** With more cells than this in view, a cell is a few pixels at most, and the overview stands in for the tiles. */
const MAX_DRAWN_CELLS = 160_000;

/** What was last drawn of one layer. */
interface Shown {
  sheets: Sheets;
  /** The grid and the order. */
  style: string;
  /** The object's revision when `extent` was found. */
  revision: number;
  extent: CellRange | undefined;
  near?: { windows: string; witness: RowVersions; mesh: LayerMesh };
  far?: Overview;
}

/** By the painter, since each pass holds its own meshes; then by the map, and the index of the layer. */
const shownBy = new WeakMap<Painter, WeakMap<TileMap, Shown[]>>();

function shownLayers(painter: Painter, map: TileMap): Shown[] {
  const maps = shownBy.get(painter) ?? new WeakMap<TileMap, Shown[]>();
  const layers = maps.get(map) ?? [];
  shownBy.set(painter, maps.set(map, layers));
  return layers;
}

function drawLayer(map: TileMap, painter: Painter, part: number): void {
  const { data } = map;
  const { world, textures, time } = painter;
  const layers = shownLayers(painter, map);
  const layer = data.layers[part];
  if (!layer?.visible) {
    delete layers[part];
    return;
  }
  const sets = setsOf(world.game.bundle, data);
  const [grid, sheets, rows] = [gridOf(data, sets), sheetsOf(sets, textures), rowsOf(map, layer)];
  const style = `${Object.values(grid)} ${data.drawOrder}`;
  if (layers[part]?.sheets !== sheets || layers[part].style !== style)
    layers[part] = { sheets, style, revision: -1, extent: undefined };
  const shown = layers[part];
  const revision = world.revisions.ofObject[indexOf(map.entity)];
  if (shown.revision !== revision) Object.assign(shown, { revision, extent: rangeOf([rows]) });

  const matrix = painter.matrix.slice();
  matrix.set(transformPoint(matrix, ...layer.offset, layer.z), 9);
  const windows = shown.extent ? windowsOf(painter.lenses, matrix, grid, shown.extent, sheets.reach) : [];
  if (windows.reduce((sum, range) => sum + areaOf(range), 0) > MAX_DRAWN_CELLS) {
    shown.near = undefined;
    shown.far ??= new Overview(grid, sheets);
  } else {
    const key = windows.map(Object.values).join();
    const { near } = shown;
    shown.far = undefined;
    if (near?.windows !== key || !near.witness.holdsFor(rows) || !near.mesh.animate(time)) {
      const mesh = buildLayer(rows, windows, { grid, sheets, drawOrder: data.drawOrder }, time);
      shown.near = { windows: key, witness: new RowVersions(rows, windows), mesh };
    }
  }

  const material = materialOf(world.game.bundle, textures, data);
  const tint = data.tint.map((channel, i) => channel * layer.tint[i]) as Color;
  // This is how the painter learns that the layer changes with time.
  painter.use(shown.near?.mesh.isAnimated ? { ...material, usesTime: true } : material, textures.white, data.blendMode);
  for (const batch of shown.far?.batches(rows, windows, textures) ?? shown.near?.mesh.batches ?? []) {
    batch.place(matrix, tint);
    painter.mesh({
      geometry: batch.geometry,
      material,
      texture: batch.texture,
      blend: data.blendMode,
      uniforms: {},
      strips: () => batch.strips(layer.isFloor),
    });
  }
}

const tileMapDrawer: Drawer<TileMapData, TileMap['state']> = {
  type: tileMapType.name,
  culls: true,
  tags: ({ data }, { world }) => tagsOf(world.game.bundle, data),
  parts: ({ data }) => Math.max(1, data.layers.length),
  zOffset: ({ data }, part) => data.layers[part]?.z ?? 0,
  draw: drawLayer,
  bounds(map, { world }) {
    const range = rangeOfMap(map);
    return range && boundsOfRange(gridOf(map.data, setsOf(world.game.bundle, map.data)), range);
  },
};

export const drawing: Drawing = { drawers: [tileMapDrawer] };
