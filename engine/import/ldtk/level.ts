import { isJsonArray, isJsonObject, type Json, type JsonObject } from '../../base/json';
import type { Vec2 } from '../../base/math/quaternion';
import { TILE_MAP_SUFFIX } from '../../features/tilemap/schema';
import type { AtlasBuilder } from '../atlas-builder';
import type { Entry } from '../entry';
import { bringPicture } from '../picture-file';
import { metadata, ONE_WAY_NAME, type SceneBuilder, SOLID_NAME, writeData } from '../scene-builder';
import { resolveSource } from '../source';
import { cellsOf, GRID_SIZE, type LdtkSet, MAX_PIXELS, tileLayersOf, valueName, valueRowsOf } from './tiles';

/** Values with such a name stay passable, even in a layer that is named as solid. */
const PASSABLE_NAME = /ladder|water|lava|air|empty/i;

/** What the levels of one project share. */
export interface Definitions {
  atlas: AtlasBuilder;
  layer(uid: number): Entry;
  entity(uid: number): Entry | undefined;
  tileSet(uid: number): Promise<LdtkSet | undefined>;
  /** The tile set that shows an IntGrid layer's values. */
  values(definition: Entry): string;
  /** The path of the project's file, which pictures are relative to. */
  file: string;
}

interface Placed {
  entry: Entry;
  position: Vec2;
  components: JsonObject[];
}

interface Layer extends Placed {
  entities: Placed[];
}

export interface Level {
  entry: Entry;
  name: string;
  /** LDtk's own id for it. */
  origin: string;
  size: Vec2;
  backdrop: JsonObject[];
  /** From back to front. */
  layers: Layer[];
}

async function entitySprite(entity: Entry, definitions: Definitions, size: Vec2): Promise<JsonObject | undefined> {
  if (!entity.has('__tile')) return undefined;
  const tile = entity.entry('__tile');
  const set = await definitions.tileSet(tile.count('tilesetUid'));
  if (!set) return undefined;
  const pixels = { min: 0, max: MAX_PIXELS, integer: true };
  const rect = tile.has('srcRect')
    ? tile.numbers('srcRect', 4, pixels)
    : ['x', 'y', 'w', 'h'].map((name) => tile.number(name, undefined, pixels));
  const definition = definitions.entity(entity.count('defUid'));
  const mode = definition?.text('tileRenderMode', 'FitInside') ?? 'FitInside';
  if (['Repeat', 'Cover', 'FullSizeCropped'].includes(mode))
    entity.warn(`${entity.text('__identifier')} is drawn as "${mode}" in LDtk, and is stretched here.`);
  const scale = mode === 'FullSizeUncropped' ? 1 : Math.min(size[0] / (rect[2] || 1), size[1] / (rect[3] || 1));
  const [pivotX, pivotY] = entity.numbers('__pivot', 2);
  const [top, right, bottom, left] =
    mode === 'NineSlice' ? (definition?.numbers('nineSliceBorders', 4, pixels) ?? []) : [0, 0, 0, 0];
  return {
    type: 'sprite',
    atlas: definitions.atlas.path,
    animation: definitions.atlas.frame(entity.text('__identifier'), set.image.path, rect),
    size: mode === 'FitInside' || mode === 'FullSizeUncropped' ? [rect[2] * scale, rect[3] * scale] : size,
    slice9: [left, top, right, bottom],
    pivot: [pivotX, 1 - pivotY],
  };
}

const entitySize = (entity: Entry): Vec2 => [entity.count('width', 16), entity.count('height', 16)];

async function convertLayer(
  entry: Entry,
  level: Pick<Level, 'name' | 'origin' | 'size'>,
  definitions: Definitions,
): Promise<Layer> {
  const { job } = entry;
  const definition = definitions.layer(entry.count('layerDefUid'));
  const [name, gridSize, [, rows]] = [
    entry.text('__identifier'),
    entry.number('__gridSize', undefined, GRID_SIZE),
    cellsOf(entry),
  ];
  const look = {
    tint: [1, 1, 1, entry.number('__opacity', 1, { min: 0, max: 1 })],
    enabled: entry.flag('visible', true),
  };
  const components: JsonObject[] = [];
  const addMap = (id: string, tileSet: string, layers: JsonObject[], position?: number[]): void => {
    const path = job.freePath(`${level.name} ${name}${id === 'tiles' ? '' : ' values'}`, TILE_MAP_SUFFIX);
    const file = writeData(
      job,
      path,
      {
        cellSize: [gridSize, gridSize],
        tileSets: [{ tileSet }],
        layers,
        tint: look.tint,
      },
      `${level.origin} ${entry.origin('layer', 'layerDefUid')} ${id}`,
    );
    components.push({ id, file, enabled: look.enabled ? undefined : false, position });
  };

  const layers = tileLayersOf(entry);
  const set = layers.length > 0 ? await definitions.tileSet(entry.count('__tilesetDefUid')) : undefined;
  if (entry.text('__type') === 'IntGrid') {
    addMap('values', definitions.values(definition), [
      { id: 'values', visible: !entry.has('__tilesetDefUid'), rows: valueRowsOf(entry) },
    ]);
    const names = definition.entries('intGridValues').map(valueName);
    const solid = names.filter((value) => SOLID_NAME.test(value));
    const blocking =
      solid.length > 0 ? solid : SOLID_NAME.test(name) ? names.filter((value) => !PASSABLE_NAME.test(value)) : [];
    const groups = names.filter((value) => blocking.includes(value) || ONE_WAY_NAME.test(value));
    const shapes =
      groups.length === names.length ? [{ type: 'tiles' }] : groups.map((tileGroup) => ({ type: 'tiles', tileGroup }));
    if (groups.length > 0) components.push({ id: 'body', type: 'collisionObject', bodyType: 'static', shapes });
  }
  // LDtk places a tile by its top left, and we by its bottom left.
  if (set) addMap('tiles', set.path, layers, set.tileSize === gridSize ? undefined : [0, gridSize - set.tileSize, 0]);
  const factor = ['parallaxFactorX', 'parallaxFactorY'].map((key) => 1 - definition.number(key, 0));
  if (factor.some((each) => each !== 1)) {
    components.push({ type: 'parallax', factor, origin: level.size.map((side) => side / 2) });
    if (definition.flag('parallaxScaling'))
      entry.unsupported(`The parallax scaling of "${name}". It scrolls, at its own size.`);
  }

  const entities: Placed[] = [];
  for (const entity of entry.entries('entityInstances')) {
    const [x, y] = entity.numbers('px', 2);
    const sprite = await entitySprite(entity, definitions, entitySize(entity));
    entities.push({
      entry: entity,
      position: [x, rows * gridSize - y],
      components: sprite ? [{ ...sprite, ...look }] : [],
    });
  }
  const position: Vec2 = [
    entry.number('__pxTotalOffsetX', 0),
    level.size[1] - rows * gridSize - entry.number('__pxTotalOffsetY', 0),
  ];
  return { entry, position, components, entities };
}

async function backdropOf(level: Entry, size: Vec2, definitions: Definitions): Promise<JsonObject[]> {
  const plain = {
    id: 'background',
    type: 'sprite',
    size,
    pivot: [0, 0],
    tint: level.color('__bgColor'),
    position: [0, 0, -2],
  };
  if (!level.has('bgRelPath') || !level.has('__bgPos')) return [plain];
  const image = await bringPicture(level.job, resolveSource(definitions.file, level.text('bgRelPath')));
  const placing = level.entry('__bgPos');
  const [[left, top], scale] = [placing.numbers('topLeftPx', 2), placing.numbers('scale', 2, { min: 0 })];
  const rect = placing.numbers('cropRect', 4, { min: 0, max: MAX_PIXELS }).map(Math.round);
  if (level.text('bgPos', '') === 'Repeat')
    level.unsupported(`The repeating of the background of "${level.text('identifier')}". It is shown once.`);
  const { atlas } = definitions;
  const picture = {
    id: 'picture',
    type: 'sprite',
    atlas: atlas.path,
    animation: atlas.frame('background', image.path, rect),
    pivot: [0, 1],
  };
  return [plain, { ...picture, size: [rect[2] * scale[0], rect[3] * scale[1]], position: [left, size[1] - top, -1] }];
}

/** Writes the level's tile maps, and returns what its scenes are built from. */
export async function convertLevel(entry: Entry, definitions: Definitions): Promise<Level> {
  const name = entry.text('identifier');
  const origin = entry.origin('level', 'iid', 'uid') ?? `level ${name}`;
  const size: Vec2 = [entry.count('pxWid'), entry.count('pxHei')];
  const layers: Layer[] = [];
  for (const layer of entry.entries('layerInstances').reverse())
    layers.push(await convertLayer(layer, { name, origin, size }, definitions));
  return { entry, name, origin, size, backdrop: await backdropOf(entry, size, definitions), layers };
}

function fieldsOf(holder: Entry, convert: (value: JsonObject) => Json): JsonObject {
  const plain = (value: Json | undefined): Json =>
    isJsonArray(value) ? value.map(plain) : isJsonObject(value) ? convert(value) : (value ?? null);
  return Object.fromEntries(
    holder
      .entries('fieldInstances')
      .flatMap((each) => (each.has('__value') ? [[each.text('__identifier'), plain(each.raw('__value'))]] : [])),
  );
}

/** Adds levels to a scene. References between entities become ids where both are in it. */
export function addLevels(scene: SceneBuilder, levels: readonly { level: Level; at: Vec2; z: number }[]): void {
  const entities = levels.flatMap(({ level }) => level.layers.flatMap((layer) => layer.entities));
  const ids = new Map(
    entities.map((entity) => [
      entity,
      scene.reserve(entity.entry.text('__identifier'), 'object', entity.entry.origin('entity', 'iid')),
    ]),
  );
  const idsByIid = new Map(entities.map((entity) => [entity.entry.raw('iid'), ids.get(entity)]));
  for (const { level, at, z } of levels) {
    const { entry } = level;
    const place = {
      worldX: entry.number('worldX', 0),
      worldY: entry.number('worldY', 0),
      width: level.size[0],
      height: level.size[1],
    };
    const notes = metadata('level', {
      ...place,
      ...fieldsOf(entry, (value) => idsByIid.get(value.entityIid) ?? value),
    });
    const parent = scene.add(scene.reserve(level.name, 'level', level.origin), { position: [...at, z] }, [
      ...level.backdrop,
      ...notes,
    ]);
    for (const [i, layer] of level.layers.entries()) {
      const layerId = scene.add(
        scene.reserve(
          layer.entry.text('__identifier'),
          'layer',
          layer.entry.origin(`${level.origin} layer`, 'layerDefUid'),
        ),
        { parent, position: [...layer.position, i] },
        layer.components,
      );
      const [gridSize, [, rows]] = [layer.entry.number('__gridSize'), cellsOf(layer.entry)];
      const convert = (value: JsonObject): Json => {
        if (typeof value.cx !== 'number' || typeof value.cy !== 'number')
          return (value.entityIid !== undefined && idsByIid.get(value.entityIid)) || value;
        return {
          x: at[0] + layer.position[0] + (value.cx + 0.5) * gridSize,
          y: at[1] + layer.position[1] + (rows - value.cy - 0.5) * gridSize,
        };
      };
      for (const entity of layer.entities) {
        const [width, height] = entitySize(entity.entry);
        const values = { width, height, ...fieldsOf(entity.entry, convert) };
        scene.add(ids.get(entity) as string, { parent: layerId, position: [...entity.position, 0] }, [
          ...entity.components,
          ...metadata(entity.entry.text('__identifier'), values),
        ]);
      }
    }
  }
}
